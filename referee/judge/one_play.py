"""May this be played on that? One play, judged without replaying a hand."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from referee.evidence import OnePlay
from referee.game.cards import (
    BIT,
    BLACK,
    CODES,
    PACK,
    RED,
    SUITS,
    Card,
    can_differ,
    card,
    codes,
    rank_of,
    suits_by_rank,
)
from referee.game.combinations import Play, flaw, is_chop
from referee.game.legal_plays import legal_plays
from referee.game.log import Hand
from referee.game.pack import KnownPack
from referee.game.ruleset import Ruleset
from referee.game.seats import seats
from referee.game.table import MOVE_FAULTS, Table
from referee.judge.witness import clash

_OWNER, _OTHER, _ASKER = range(3)


class PlayRuling(NamedTuple):
    """`legal` is None where suits that are not given decide."""

    legal: bool | None
    code: str | None
    data: OnePlay


def _as_it_must_be(play: Play, rules: Ruleset) -> Play:
    """Under northern rules one card's suit tells of the others': “5♠ 6 7” is all spades."""
    if rules.matching != "northern" or play.exact or flaw(play, rules):
        return play
    suits = play.shared_suits if play.shape == "run" else 0
    if play.shape == "pair" and not play.kind:
        suits = sum(colour for colour in (BLACK, RED) if all(each & colour for each in play.top_suits))
    return Play([card(rank_of(each), each & suits) for each in play.cards]) if suits else play


def _with_top_suits(play: Play) -> Iterator[Play]:
    """Each way of giving suits to a play's top rank, which is the only one where they decide its height."""
    lower = [card for card in play.cards if rank_of(card) != play.top_rank]
    choices = product(*([suit for suit in SUITS if suit & written] for written in play.top_suits))
    for suits in {frozenset(suits) for suits in choices if len(set(suits)) == len(suits)}:
        yield Play([*lower, *(card(play.top_rank, suit) for suit in suits)])


def _table(top: Play | None, rules: Ruleset, passed: bool, in_turn: bool) -> Table:
    table = Table(rules, seats((_OWNER, _OTHER, _ASKER), 3), KnownPack([0, 0, 0]), _OWNER)
    table.cards_left = [len(PACK) + 1] * 3
    table.started = True
    if top is not None:
        table.play(_OWNER, top, 1)
        table.passed = passed << _ASKER
    table.turn = _ASKER if in_turn and not table.passed else _OTHER
    return table


def _faults(play: Play, top: Play | None, rules: Ruleset, passed: bool, in_turn: bool) -> set[str | None]:
    """The ruling under each way of filling in the suits. Where there is none, the two plays need the same card."""
    if flaw(play, rules) or (rules.matching == "any" and (top is None or top.top_rank != play.top_rank)):
        return {_table(top, rules, passed, in_turn).turn_fault(_ASKER, play, 2)}
    tops: list[Play | None] = (
        [None] if top is None else [each for each in _with_top_suits(top) if not flaw(each, rules)]
    )
    tables = [_table(on, rules, passed, in_turn) for on in tops]
    faults = {
        table.turn_fault(_ASKER, filled, 2)
        for filled in _with_top_suits(play)
        for table in tables
        if table.top is None or not filled.bits & table.top.bits
    }
    if faults and rules.matching == "northern" and play.shape == "run" and not play.exact:
        faults.add("not_a_combination")
    return faults or {"card_already_played"}


def _may_break_suited_runs(play: Play, top: Play | None, rules: Ruleset) -> bool:
    if top is None or rules.suited_runs == "plain" or not play.shape == top.shape == "run":
        return False
    return bool(top.shared_suits) and not (play.exact and play.shared_suits)


def _needed_twice(play: Play, top: Play) -> int | None:
    """A card, or a rank, of which the pack has too few for both plays."""
    together = suits_by_rank((*play.cards, *top.cards))
    short = [card(rank) for rank, suits in together.items() if not can_differ(suits)]
    return next((each for each in play.cards if BIT[each] and each in top.cards), short[0]) if short else None


def ruling_on(play: Play, top: Play | None, rules: Ruleset, passed: bool, in_turn: bool) -> PlayRuling:
    """`top` must be a combination, and is taken to have been led.

    Under `pass: turn`, `passed` means a pass made since `top` was played."""
    written = codes(top.cards) if top else []
    top = top and _as_it_must_be(top, rules)
    twice = top and _needed_twice(play, top)
    faults: set[str | None] = {"duplicate_card" if play.repeats else "card_already_played"}
    if not (play.repeats or twice):
        faults = _faults(play, top, rules, passed, in_turn)
    if passed and in_turn and faults == {"out_of_turn"}:
        # It would not beat the table anyhow, and that is what a player would say.
        return ruling_on(play, top, rules, False, True)
    if None in faults and _may_break_suited_runs(play, top, rules):
        faults.add("wrong_suit")
    code = None if None in faults else max(filter(None, faults), key=MOVE_FAULTS.index)
    data: OnePlay = {
        **clash(code or "", play, top, rules),
        "table": written,
        "card": CODES[twice or card(play.top_rank)],
        "flaw": flaw(play, rules),
        "jump": not in_turn or (passed and top is not None),
        "chop": top is not None and is_chop(play, top, rules),
    }
    return PlayRuling(None if None in faults and len(faults) > 1 else code is None, code, data)


def plays_open_to(cards: Sequence[Card], top: Play | None, rules: Ruleset, passed: bool, in_turn: bool) -> list[Play]:
    """For one who holds just these cards. They, and those of `top`, must have their suits."""
    return legal_plays(_holding(cards, top, rules, passed, in_turn), _ASKER, cards)


def ruling_for_a_holder(
    cards: Sequence[Card], play: Play, top: Play | None, rules: Ruleset, passed: bool, in_turn: bool
) -> PlayRuling:
    """The same cards must have their suits. It may be no play of theirs, or their last."""
    ruling = ruling_on(play, top, rules, passed, in_turn)
    fault = _holding(cards, top, rules, passed, in_turn).play_fault(_ASKER, play, 2)
    return ruling._replace(legal=False, code=fault) if fault in ("card_not_held", "finish_on_two") else ruling


def _holding(cards: Sequence[Card], top: Play | None, rules: Ruleset, passed: bool, in_turn: bool) -> Table:
    table = _table(top, rules, passed, in_turn)
    table.pack, table.cards_left[_ASKER] = KnownPack([0, 0, Play(cards).bits]), len(cards)
    return table


def decided_by_suits(hand: Hand, rules: Ruleset) -> Iterator[tuple[int, Play]]:
    """The moves that answer a play of their own rank, where only suits that are not given could say which is higher."""
    top, owner = None, -1
    for number, move in enumerate(hand.moves, 1):
        play = move.play
        if play and top and play.top_rank == top.top_rank and play.shape == top.shape and move.seat != owner:
            unsure = not (play.exact and top.exact) and not flaw(top, rules)
            if unsure and ruling_on(play, top, rules, False, True).legal is None:
                yield number, play
        if play or move.kind == "all_pass":
            top, owner = play, move.seat
