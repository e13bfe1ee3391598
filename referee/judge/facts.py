"""What a score sheet states about a hand that its moves do not finish, and whether that can be true."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.evidence import ImpossibleFact
from referee.game.cards import ANY_SUIT, Card, can_differ, card, codes, may_be, rank_of
from referee.game.combinations import Play
from referee.game.log import Hand, Move
from referee.game.ruleset import Ruleset
from referee.game.table import Table
from referee.judge.one_play import ruling_on


class Impossible(NamedTuple):
    """`path` leads from the hand to the fact."""

    seat: int | None
    path: tuple[str | int, ...]
    data: ImpossibleFact


def _in_the_chops(hand: Hand, rules: Ruleset) -> Iterator[Impossible]:
    for index, chain in enumerate(hand.chops or ()):
        for place, (before, move) in enumerate(pairwise([Move("pass"), *chain])):
            assert move.play is not None
            _legal, code, data = ruling_on(move.play, before.play, rules, passed=False, in_turn=True)
            if code not in (None, "card_already_played", "cannot_lead"):
                yield Impossible(move.seat, ("chops", index, place), {"why": "chop", "chop": (code or "", data)})
            elif move.seat == before.seat:
                yield Impossible(move.seat, ("chops", index, place), {"why": "own_play"})


def _is_the_same_play(one: Move, other: Move) -> bool:
    if not (one.play and other.play) or (one.seat, one.play.size) != (other.seat, other.play.size):
        return False
    return all(any(may_be(each, its) for its in other.play.cards) for each in one.play.cards)


def _stated_cards(hand: Hand, winner: int | None) -> Iterator[tuple[int | None, tuple[str | int, ...], Sequence[Card]]]:
    """Leaving out a play that was given before: among the moves or, for the last play, in a chop."""
    unmatched = [move for move in hand.moves if move.play and move.play.kind]
    for index, chain in enumerate(hand.chops or ()):
        for place, move in enumerate(chain):
            if same := next((each for each in unmatched if _is_the_same_play(move, each)), None):
                unmatched.remove(same)
            elif move.play:
                yield move.seat, ("chops", index, place), move.play.cards
    yield from ((seat, ("left",), cards) for seat, cards in (hand.left or {}).items())
    if hand.last_play:
        last, earlier = Play(hand.last_play), (move for moves in (hand.moves, *(hand.chops or ())) for move in moves)
        if not any(_is_the_same_play(Move("play", m.seat if winner is None else winner, last), m) for m in earlier):
            yield winner, ("last_play",), last.cards


def _too_many_cards(hand: Hand, winner: int | None) -> Iterator[Impossible]:
    seen: dict[int, tuple[int, ...]] = {}

    def fits(each: Card) -> bool:
        suits = (*seen.get(rank_of(each), ()), each & ANY_SUIT)
        if len(suits) == 1 or can_differ(suits):
            seen[rank_of(each)] = suits
        return seen[rank_of(each)] is suits

    # A move with a card too many has its own finding.
    for move in hand.moves:
        for each in move.play.cards if move.play else ():
            fits(each)
    for seat, path, cards in _stated_cards(hand, winner):
        for each in cards:
            if not fits(each):
                named = [card(rank_of(each), suits) for suits in seen[rank_of(each)]]
                yield Impossible(seat, path, {"why": "too_many", "cards": codes([*named, each])})


def _has_every_card(hand: Hand, table: Table, seat: int) -> bool | None:
    """By the sheet's count, if it has one."""
    if not hand.cards_left or seat not in hand.cards_left or table.rules.frozen_payment is None:
        return None
    played = sum(move.play.size for move in hand.moves if move.play and move.seat == seat)
    dealt = max(table.rules.dealt_at(table.seats.size), table.cards_left[seat] + played)
    return hand.cards_left[seat] >= (len(hand.deal[seat]) if seat in hand.deal else dealt)


def frozen_on_a_sheet(hand: Hand, table: Table) -> list[int]:
    """Those who are called so, and then those whose count shows it."""
    said = hand.frozen or []
    settled = {*said, *table.gone("left"), *table.gone("stuck")}
    return said + [seat for seat in hand.cards_left or () if seat not in settled and _has_every_card(hand, table, seat)]


def _among_the_frozen(hand: Hand, table: Table, places: Sequence[int], playing: list[int]) -> Iterator[Impossible]:
    frozen = frozen_on_a_sheet(hand, table)
    played = {move.seat for moves in (hand.moves, *(hand.chops or ())) for move in moves if move.play}
    for index, seat in enumerate(frozen):
        above = places[: places.index(seat)] if seat in places else playing
        is_placed_too_high = not above or any(other not in {*above, *frozen} for other in playing)
        if index >= len(hand.frozen or ()):
            if seat in played or is_placed_too_high:
                yield Impossible(seat, ("cards_left",), {"why": "full_played" if seat in played else "full_placed"})
        elif seat in played or is_placed_too_high:
            yield Impossible(seat, ("frozen", index), {"why": "frozen_played" if seat in played else "frozen_placed"})
        elif hand.cards_left and _has_every_card(hand, table, seat) is False:
            yield Impossible(seat, ("cards_left",), {"why": "frozen_with_fewer", "count": hand.cards_left[seat]})


def _went_out(hand: Hand, table: Table, places: Sequence[int], playing: list[int]) -> tuple[set[int], set[int]]:
    """Who surely did, and who surely did not."""
    everyone = set(table.seats.order)
    if table.rules.hand_ends == "first_out":
        return set(places), everyone - set(places) if places else set()
    unfrozen = [seat for seat in playing if seat not in frozen_on_a_sheet(hand, table)]
    placed = unfrozen if len(unfrozen) == 1 else [seat for seat in places if seat in unfrozen]
    # The last of those who played on still has cards, unless that is the winner.
    out = {*placed[: max(1, len(unfrozen) - 1)], *table.gone("out")}
    return out, everyone - (out if len(out) >= len(unfrozen) - 1 else set(unfrozen))


def _in_the_hands(hand: Hand, out: set[int], not_out: set[int]) -> Iterator[Impossible]:
    left, counts = hand.left or {}, hand.cards_left or {}
    for seat in sorted({*left, *counts}):
        cards, count = left.get(seat, ()), counts.get(seat)
        if seat in out and (cards or count):
            yield Impossible(seat, ("left" if cards else "cards_left",), {"why": "out_with_cards"})
        elif seat in not_out and count == 0:
            yield Impossible(seat, ("cards_left",), {"why": "no_cards"})
        elif count is not None and len(cards) > count:
            yield Impossible(seat, ("left",), {"why": "over_count", "cards": codes(cards), "count": count})


def impossible_facts(hand: Hand, table: Table, places: Sequence[int]) -> Iterator[Impossible]:
    """In the rule book's order, of which only the first is reported. `places` run from first, as far as are known."""
    yield from _in_the_chops(hand, table.rules)
    yield from _too_many_cards(hand, places[0] if places else table.places[0])
    dropped = (*table.gone("left"), *table.gone("stuck"), *table.gone("frozen"))
    playing = [seat for seat in table.seats.order if seat not in dropped and not table.seats.unnamed >> seat & 1]
    yield from _among_the_frozen(hand, table, places, playing)
    if not table.seats.unnamed:
        yield from _in_the_hands(hand, *_went_out(hand, table, places, playing))
