"""Questions about particular cards, each answered by trying the cards."""

from itertools import product

from referee.game.cards import HAND_SIZE, RANKS, rank_of
from referee.game.combinations import Play, flaw
from referee.game.instant_wins import BY_SUIT, may_win, shows_suits_of
from referee.game.kinds import Named, any_bomb
from referee.game.ruleset import BOMB_KINDS, Ruleset
from referee.interpret.ask.forms import AboutCards
from referee.judge.one_play import PlayRuling, ruling_on
from referee.report.parts import Data
from referee.report.whole import YesOrNo

Found = tuple[YesOrNo | None, Data]


def _length(play: Play) -> int:
    return len({*map(rank_of, play.cards)})


def _rulings(cards: Named, table: Named, rules: Ruleset) -> list[PlayRuling]:
    """For each two plays that they may be, and that the pack can hold together."""
    pairs = ((play, top) for play, top in product(cards.plays(), table.plays()) if not flaw(top, rules))
    rulings = (ruling_on(play, top, rules, False, True) for play, top in pairs)
    return [each for each in rulings if each.code not in ("card_already_played", "duplicate_card")]


def _verdict(rulings: list[PlayRuling]) -> Found:
    outcomes = {each.legal for each in rulings}
    verdict: YesOrNo = "yes" if outcomes == {True} else "no" if outcomes == {False} else "depends"
    return verdict, {"about": "beats", "ruling": rulings[0]._asdict() if len(outcomes) == 1 else None}


def _beats(form: str, cards: Named, table: Named, rules: Ruleset) -> Found | None:
    """Plays of different kinds are not higher or lower, and to beat a play is not always to chop it."""
    rulings = _rulings(cards, table, rules)
    unlike = any(each.code not in (None, "too_low") for each in rulings)
    no_chop = any(each.legal is not False and not each.data["chop"] for each in rulings)
    if not rulings or (form == "higher" and unlike) or (form == "chops" and no_chop):
        return None
    return _verdict(rulings)


def _which(one: Named, other: Named, rules: Ruleset) -> Found | None:
    wins = [{each.legal for each in _rulings(*pair, rules)} == {True} for pair in ((one, other), (other, one))]
    return (None, {"about": "which", "first_is_higher": wins[0]}) if any(wins) else None


def _combination(cards: Named, taken_for: Named | None, rules: Ruleset) -> Found:
    play = Play(cards.cards)
    ruling = ruling_on(play, None, rules, False, True)
    shapes = (play.shape, "bomb" if play.kind in rules.bombs else "")
    is_other = taken_for and (taken_for.shape not in shapes or taken_for.length not in (0, _length(play)))
    verdict, found = _verdict([ruling])
    if ruling.code == "cannot_lead":
        verdict = "yes" if taken_for else "depends"
    return "no" if is_other else verdict, found | {"about": "combination"}


def _instant_win(hand: Named, rules: Ruleset) -> Found:
    """Of a few cards, what they make by themselves."""
    cards, nothing_more = hand.cards, [0] * len(RANKS)
    possible = [kind for kind in rules.instant_wins if may_win(kind, cards, nothing_more, 0)]
    held = [kind for kind in possible if kind not in BY_SUIT or shows_suits_of(kind, cards, len(cards) >= HAND_SIZE)]
    return "yes" if held else "no", {"about": "instant_win", "held": held[:1]}


def _may_beat(cards: Named, table: Named, rules: Ruleset) -> bool:
    return any(each.legal is not False for each in _rulings(cards, table, rules))


def _beaten_by(table: Named, rules: Ruleset) -> Found | None:
    plays = table.plays()
    if len({play.kind for play in plays}) > 1 or flaw(plays[0], rules):
        return None
    others = (kind for kind in BOMB_KINDS if kind in rules.bombs and kind != plays[0].kind)
    kinds = [kind for kind in others if _may_beat(any_bomb(kind), table, rules)]
    its_like = Named(shape=plays[0].shape, length=_length(plays[0]))
    return None, {"about": "beaten_by", "kinds": kinds, "by_its_like": _may_beat(its_like, table, rules)}


def _what_it_beats(cards: Named, rules: Ruleset) -> Found | None:
    kinds = {play.kind for play in cards.plays()}
    if len(kinds) > 1 or not kinds <= {*BOMB_KINDS}:
        return None
    return None, {"about": "what_it_beats", "kinds": list(rules.bombs.get(kinds.pop(), ()))}


def tried(question: AboutCards, rules: Ruleset) -> Found | None:
    """None where the cards leave the question without a plain answer."""
    form, cards, table = question
    if form == "combination":
        return _combination(cards, table, rules)
    if form == "instant_win":
        return _instant_win(cards, rules)
    if table is None:
        return _beaten_by(cards, rules) if form == "beaten_by" else _what_it_beats(cards, rules)
    return _which(cards, table, rules) if form == "which" else _beats(form, cards, table, rules)
