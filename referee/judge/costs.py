"""Says what something costs by writing it on a score sheet, judging that, and reading the ledger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from referee import limits
from referee.game.cards import ANY_SUIT, BLACK, RED, TWO, Card, card, rank_of
from referee.game.combinations import Play
from referee.game.ending import Ending
from referee.game.log import Hand, Log, Move
from referee.game.payments import ledger
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, Ruleset
from referee.judge.asked import Cards, instant_wins_in
from referee.judge.budget import Budget
from referee.judge.one_play import ruling_on
from referee.judge.seatings import best_ruling
from referee.report import Answer, Data, LedgerEntry, YesOrNo

SEATS = 4
WINNER, LOSER = 0, SEATS - 1
_PLAYERS = list("ABCD")
_REASONS = {"chop": ("chop",), "left": ("leftovers", "cards"), "frozen": ("frozen", "leftovers")}


@dataclass(frozen=True, slots=True)
class Cost:
    """A question about a payment. `cards` were played in turn from `seats` (None is any bomb that chops), or are held.

    It may ask only `whether` anything is paid, or that `amount`; and only about one `payer` or `payee`."""

    of: Literal["chop", "left", "frozen", "instant_win"]
    cards: tuple[Cards | None, ...] = ()
    seats: tuple[int, ...] = ()
    count: int | None = None
    names: tuple[str | None, ...] = (None,) * SEATS
    you: int | None = None
    payer: int | None = None
    payee: int | None = None
    amount: int | None = None
    whether: bool = False


class _Paid(NamedTuple):
    reason: str
    payer: int | None
    payee: int | None
    points: int


def _of_each_rank(kind: str, size: int) -> Iterator[tuple[Card, ...]]:
    """From the fours up, since a three may have a price of its own."""
    each, length = (4, 1) if kind == "quad" else (2, size // 2)
    for low in range(1, TWO - length + 1):
        yield tuple(card(rank) for rank in range(low, low + length) for _ in range(each))


def _candidates(cards: Cards | None, rules: Ruleset) -> list[tuple[Card, ...]]:
    if cards is None:
        kinds = [kind for kind in BOMB_KINDS if kind in rules.bombs] or ["quad"]
        return [each for kind in kinds for each in _of_each_rank(kind, 0 if kind == "quad" else 2 * int(kind[-1]))]
    return list(_of_each_rank(cards.kind, len(cards.examples[0]))) if cards.kind else [cards.examples[0]]


def _examples(cost: Cost, rules: Ruleset) -> list[tuple[Card, ...]]:
    """For what is named only by its kind, the lowest cards that beat the play before, or that join no others held."""
    taken = [each for cards in cost.cards if cards and not cards.kind for each in cards.examples[0]]
    chosen: list[tuple[Card, ...]] = []

    def fits(cards: tuple[Card, ...]) -> bool:
        if cost.of != "chop":
            return all(abs(rank_of(each) - rank_of(other)) > 1 for each in cards for other in taken)
        beats = not chosen or ruling_on(Play(cards), Play(chosen[-1]), rules, False, True).legal
        return bool(beats) and not Play([*cards, *taken]).repeats

    for cards in cost.cards:
        candidates = _candidates(cards, rules)
        chosen.append(next(filter(fits, candidates), candidates[0]))
        taken += chosen[-1] if cards is None or cards.kind else ()
    return chosen


def _colourings(groups: list[tuple[Card, ...]]) -> Iterator[tuple[tuple[Card, ...], ...]]:
    def coloured(cards: tuple[Card, ...]) -> set[tuple[Card, ...]]:
        choices = ((card(TWO, BLACK), card(TWO, RED)) if each == card(TWO, ANY_SUIT) else (each,) for each in cards)
        return {tuple(sorted(each)) for each in product(*choices)}

    return product(*(sorted(coloured(cards)) for cards in groups))


def _sheet(cost: Cost, groups: Sequence[tuple[Card, ...]], rules: Ruleset) -> Hand:
    hand = Hand(places=[WINNER] if rules.hand_ends == "first_out" else list(range(SEATS)), chops=[], frozen=[], left={})
    if cost.of == "chop":
        hand.chops = [[Move("play", seat, Play(cards)) for seat, cards in zip(cost.seats, groups, strict=True)]]
    elif held := tuple(each for cards in groups for each in cards):
        hand.left = {LOSER: held}
    if cost.of == "left":
        hand.cards_left = {LOSER: cost.count or sum(map(len, groups))}
    hand.frozen = [LOSER] if cost.of == "frozen" else []
    return hand


def _paid(entry: LedgerEntry, points: int | None) -> _Paid:
    payer, payee = (_PLAYERS.index(name or "") for name in (entry.payer, entry.payee))
    return _Paid(entry.reason, payer, payee, points or entry.points)


def _on_a_sheet(cost: Cost, rules: Ruleset) -> tuple[list[list[_Paid]], Data | None]:
    """The payments for each colour that the twos may have; or, if there is none, why this cannot have happened."""
    # Place points are no part of the answer, and the table's own may lack this size.
    rules = Ruleset.of(rules.name, rules.options | {"place_points": {str(SEATS): [0] * SEATS}, "target": None})
    outcomes, impossible = [], None
    for groups in _colourings(_examples(cost, rules)):
        ruling = best_ruling(Log(_PLAYERS, [_sheet(cost, groups, rules)]), rules, Budget(limits.WORK))
        assert ruling is not None
        if ruling.findings:
            fault = ruling.findings[0]
            link = int(fault.pointer.rpartition("/")[2]) if "chop" in fault.data else None
            impossible = impossible or {"link": link, "chop": fault.data.get("chop")}
            continue
        entries = [each for each in ruling.match.hands()[0].result.ledger if each.reason in _REASONS[cost.of]]
        entries = [each for each in entries if cost.of == "chop" or each.payer == _PLAYERS[LOSER]]
        outcomes += [[_paid(each, each.points) for each in entries], [_paid(each, each.most) for each in entries]]
    return outcomes, None if outcomes else impossible


def _at_the_deal(cost: Cost, rules: Ruleset) -> list[list[_Paid]]:
    """What one other player pays, or the bank, for each kind that may be meant. Of those held, the dearest counts."""
    hand = cost.cards[0] if cost.cards else None
    size = max(map(int, rules.place_points), default=SEATS)
    endings = [
        Ending(size, (WINNER,), True, kind=kind)
        for kind in (instant_wins_in(hand, rules) if hand else rules.instant_wins)
    ]
    outcomes = [
        [
            _Paid(entry.reason, None if entry.payer is None else LOSER, WINNER, entry.points)
            for entry in ledger(ending, rules)[:1]
        ]
        for ending in endings
    ]
    return [max(outcomes, key=lambda paid: sum(each.points for each in paid))] if hand and outcomes else outcomes


def _verdict(cost: Cost, outcomes: list[list[_Paid]]) -> YesOrNo:
    asked = [[each for each in paid if _is_asked(each, cost)] for paid in outcomes or [[]]]
    totals = [sum(each.points for each in paid) for paid in asked]
    if cost.amount is not None:
        # Where cards are counted too, the amount may be that of the thing named, or of all.
        named = "frozen" if cost.of == "frozen" else "leftovers"
        alone = ([each.points for each in paid if each.reason == named] for paid in asked)
        found = {cost.amount == total or cost.amount in part for total, part in zip(totals, alone, strict=True)}
    elif len(set(totals)) > 1 and not cost.whether:
        return "depends"
    else:
        found = set(map(bool, totals))
    return "depends" if len(found) > 1 else "yes" if found == {True} else "no"


def _is_asked(paid: _Paid, cost: Cost) -> bool:
    return cost.payer in (None, paid.payer) and cost.payee in (None, paid.payee)


def _ruled(cost: Cost, rules: Ruleset) -> tuple[YesOrNo, Data]:
    outcomes, impossible = (_at_the_deal(cost, rules), None) if cost.of == "instant_win" else _on_a_sheet(cost, rules)
    points = [{each[:3]: each.points for each in paid} for paid in outcomes]
    payments = [
        {"reason": key[0], "from": key[1], "to": key[2], "points": sorted({each.get(key, 0) for each in points})}
        for key in dict.fromkeys(key for each in points for key in each)
    ]
    concerned = any(_is_asked(each, cost) for paid in outcomes for each in paid)
    data = {"payments": payments, "impossible": impossible, "happens": bool(outcomes), "concerned": concerned}
    return _verdict(cost, outcomes), data


def answer_cost(cost: Cost, rules: Ruleset) -> Answer:
    verdict, data = _ruled(cost, rules)
    presets = {name: _ruled(cost, preset) for name, preset in PRESETS.items()}
    data |= {
        "about": "cost",
        **{key: getattr(cost, key) for key in cost.__dataclass_fields__},
        "cards": [cards and cards.data() for cards in cost.cards],
        "open_twos": any(card(TWO) in cards.examples[0] for cards in cost.cards if cards),
        "presets": {name: other["payments"] for name, (_verdict, other) in presets.items()},
        "ruleset_name": rules.name,
        "ruleset": rules.options,
    }
    return Answer(verdict, [name for name, (other, _data) in presets.items() if other != verdict], data)
