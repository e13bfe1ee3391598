"""May this be played on that? One play, judged without a log."""

from collections.abc import Iterator
from itertools import product

from referee.game.cards import BIT, CODES, PACK, SUITS, can_differ, card, codes, rank_of, suits_by_rank
from referee.game.combinations import Play, flaw, is_chop
from referee.game.log import Hand
from referee.game.pack import KnownPack
from referee.game.ruleset import Ruleset
from referee.game.seats import seats
from referee.game.table import MOVE_FAULTS, Table
from referee.judge.evidence import clash
from referee.report import Data
from referee.wording.answers import answer_message

_OWNER, _OTHER, _ASKER = range(3)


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
    """The ruling under each way of filling in the suits."""
    tops = [None] if top is None else [each for each in _with_top_suits(top) if not flaw(each, rules)]
    faults = {
        _table(on, rules, passed, in_turn).turn_fault(_ASKER, filled, 2)
        for on in tops
        for filled in _with_top_suits(play)
        if on is None or not filled.bits & on.bits
    }
    if rules.matching == "northern" and play.shape == "run" and not play.exact:
        faults.add("not_a_combination")
    return faults


def decided_by_suits(hand: Hand, rules: Ruleset) -> Iterator[tuple[int, Data]]:
    """The moves that answer a play of their own rank, where only suits that are not given could say which is higher."""
    top, owner = None, -1
    for number, move in enumerate(hand.moves, 1):
        play = move.play
        tied = play and top and play.top_rank == top.top_rank and play.shape == top.shape and move.seat != owner
        if tied and play and top and not (play.exact and top.exact) and not flaw(top, rules):
            ruling = ruling_on(play, top, rules, False, True)
            if ruling["legal"] is None:
                yield number, ruling["data"]
        if play or move.kind == "all_pass":
            top, owner = play, move.seat


def rule_on(play: Play, top: Play | None, rules: Ruleset, passed: bool, in_turn: bool) -> Data:
    ruling = ruling_on(play, top, rules, passed, in_turn)
    return {"legal": ruling["legal"], "code": ruling["code"], "message": answer_message(**ruling)}


def ruling_on(play: Play, top: Play | None, rules: Ruleset, passed: bool, in_turn: bool) -> Data:
    """`top` must be a combination. Under `pass: turn`, `passed` means a pass made since `top` was played."""
    data: Data = {"cards": codes(play.cards), "table": top and codes(top.cards)}
    together = suits_by_rank((*play.cards, *(top.cards if top else ())))
    table = _table(top, rules, passed, in_turn)
    faults: set[str | None]
    if play.repeats:
        faults = {"duplicate_card"}
    elif shared := [rank for rank, suits in together.items() if not can_differ(suits)]:
        both = [card for card in play.cards if BIT[card] and top and card in top.cards]
        faults, data["card"] = {"card_already_played"}, CODES[both[0] if both else card(shared[0])]
    elif flaw(play, rules):
        faults = {table.turn_fault(_ASKER, play, 2)}
    else:
        faults = _faults(play, top, rules, passed, in_turn) or {"wrong_suit"}
    code = None if None in faults else max(filter(None, faults), key=MOVE_FAULTS.index)
    legal = None if None in faults and len(faults) > 1 else code is None
    data |= {"flaw": flaw(play, rules), "shape": play.shape, "jump": table.turn != _ASKER}
    if top is not None:
        data |= clash(code or "", play, top, table) | {"chop": is_chop(play, top, rules)}
    return {"legal": legal, "code": code, "data": data}
