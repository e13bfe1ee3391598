"""Fair and faulty ways to shuffle and deal. A shuffle takes the pack as the last hand left it."""

from functools import cmp_to_key, partial
from itertools import count, cycle
from random import Random

from referee.game.presets import PRESETS
from referee.shuffle.deal import HandBefore, Origin, WholeDeal
from tests.simulator.match import NAMES
from tests.simulator.rules import code

_RULES = PRESETS["standard"]


def fair(rng, gathered):
    pack = list(range(52))
    rng.shuffle(pack)
    return pack


def swap_with_any(rng, gathered):
    pack = list(range(52))
    for place, other in enumerate(rng.choices(range(52), k=52)):
        pack[place], pack[other] = pack[other], pack[place]
    return pack


def random_comparison(rng, gathered):
    return sorted(range(52), key=cmp_to_key(lambda one, other: rng.random() - 0.5))


def small_seed(rng, gathered):
    return fair(Random(rng.getrandbits(16)), gathered)


def riffles(times, rng, gathered):
    """Gilbert, Shannon and Reeds's model of a riffle."""
    for _ in range(times):
        from_top = [rng.random() < 0.5 for _ in gathered]
        halves = iter(gathered[sum(from_top) :]), iter(gathered[: sum(from_top)])
        gathered = [next(halves[side]) for side in from_top]
    return gathered


def overhands(times, rng, gathered):
    """Packets of six cards or so are dropped in turn, which reverses their order."""
    for _ in range(times):
        cuts = [0, *(place for place in range(1, 52) if rng.random() < 1 / 6), 52]
        gathered = [card for n in range(len(cuts) - 1, 0, -1) for card in gathered[cuts[n - 1] : cuts[n]]]
    return gathered


two_riffles, three_overhands = partial(riffles, 2), partial(overhands, 3)


def in_blocks(pack, players):
    return [pack[13 * seat : 13 * seat + 13] for seat in range(players)]


def one_at_a_time(pack, players):
    return [pack[seat : 13 * players : players] for seat in range(players)]


def by_rank(cards):
    return sum(card // 4 for card in cards)


def by_twos(cards):
    return sum(card >= 48 for card in cards)


def _played(rng, hands):
    """Not by the rules: the seats take turns to lay their lowest few cards, until one has none."""
    left, pile = [sorted(hand) for hand in hands], []
    turns = cycle(left)
    while all(left):
        hand, size = next(turns), 1 + int(3 * rng.random())
        pile += hand[:size]
        del hand[:size]
    return pile, left


def dealings(rng, players, shuffle=fair, deal=in_blocks, better=None):
    """Each hand's cards by seat, and its pile. With `better`, An gets the better of two deals every third hand.

    The players change seats each hand, so that An's luck is no seat's."""
    gathered = fair(rng, [])
    for number in count():
        packs = [shuffle(rng, gathered) for _ in range(2 if better and number % 3 == 2 else 1)]
        names = rng.sample(NAMES[:players], players) if better else NAMES[:players]
        pack = max(packs, key=lambda pack: better(deal(pack, players)[names.index("An")])) if better else packs[0]
        hands = deal(pack, players)
        pile, left = _played(rng, hands)
        gathered = [*pile, *(card for hand in left for card in hand), *pack[13 * players :]]
        yield dict(zip(names, hands, strict=True)), pile


def deals(*arguments, **options):
    before = None
    for number, (cards, pile) in enumerate(dealings(*arguments, **options), 1):
        hands = {name: sum([1 << card for card in held]) for name, held in cards.items()}
        yield WholeDeal(hands, Origin("", number), tuple(_RULES.bombs), _RULES.instant_wins, before)
        before = HandBefore(hands, [1 << card for card in pile])


def dealt_log(dealt, **more):
    """A match of these deals, with no moves."""
    hands = [
        {"players": list(cards), "deal": {name: list(map(code, held)) for name, held in cards.items()}}
        for cards, _pile in dealt
    ]
    return {"players": sorted(hands[0]["players"]), "hands": hands, **more}
