"""Messages for faulty moves. Each takes the player's name and the finding's data."""

from collections.abc import Callable
from functools import partial
from typing import Any

from referee.evidence import (
    DoesNotBeat,
    Gone,
    HandOver,
    InstantWinIgnored,
    LowestMissing,
    NoCombination,
    NotTheirCard,
    NotTheirTurn,
    OfAMove,
    WrongLeader,
)
from referee.language import N_, _
from referee.wording.plays import FLAWS, repeated_text, sightings_text, why_not_beaten
from referee.wording.words import INSTANT_WIN_NAMES, card_text, cards_text, play_text, sentences, when, who

EXITS = {
    "out": N_("{player} went out {when}"),
    "frozen": N_("{player} was frozen {when}, having played no card when the first player went out"),
    "stuck": N_("{player} was stuck {when}, having to lead with only a two"),
    "left": N_("{player} left {when}"),
    "instant": N_("{player} won at the deal"),
}


def _did(player: str, data: OfAMove) -> str:
    if data["cards"]:
        return _("{player} played {cards}", player=player, cards=play_text(data["cards"], True))
    return _("{player} passed", player=player)


def _but(player: str, data: OfAMove, reason: str) -> str:
    return _("{move}, but {reason}.", move=_did(player, data), reason=reason)


def _instant_win_ignored(player: str, data: InstantWinIgnored) -> str:
    """Whoever led could not know what another held."""
    holder = who(data["holder"])
    if data["kind"] is None:
        won = _("The record says that {holder} won at the deal.", holder=holder)
    else:
        template = (
            N_("{holder} was dealt {kind}, which wins at once.")
            if data["dealt"]
            else N_("The cards played show that {holder} held {kind}, which wins at once.")
        )
        won = _(template, holder=holder, kind=_(INSTANT_WIN_NAMES[data["kind"]]))
    return sentences(won, _("So the hand was over before {player}'s first move.", player=player))


def _finish_on_two(player: str, data: Gone) -> str:
    if data.get("how") == "stuck":
        reason = _("had been stuck with only a two at the lead, and nobody may finish on a two here")
    else:
        reason = _("that left no cards, and nobody may finish on a two here")
    return _but(player, data, reason)


def _hand_over(player: str, data: HandOver) -> str:
    if data["first_out"]:
        reason = _("the hand had ended {when}, when {winner} won it", when=when(data["at"]), winner=who(data["winner"]))
    else:
        reason = _("the hand had ended {when}, when no two players were left in it", when=when(data["at"]))
    return _but(player, data, reason)


def _player_out(player: str, data: Gone) -> str:
    exit = _(EXITS[data["how"]], player=player, when=when(data["at"]))
    return _but(player, data, _("had left the hand: {exit}", exit=exit))


def _duplicate_card(player: str, data: OfAMove) -> str:
    return _but(player, data, repeated_text(data["cards"]))


def _card_already_played(player: str, data: NotTheirCard) -> str:
    if "card" not in data:
        return _no_such_card(player, data)
    values = {"other": who(data["by"]), "card": card_text(data["card"]), "when": when(data["at"])}
    return _but(player, data, _("{other} had already played {card} {when}", **values))


def _no_such_card(player: str, data: NotTheirCard) -> str:
    if "elsewhere" not in data:
        return _but(player, data, _("cannot have held {cards}", cards=cards_text(data["of_rank"])))
    values = {"cards": cards_text(data["of_rank"]), "seen": sightings_text(data["elsewhere"])}
    if not data["elsewhere"]:
        return _but(player, data, _("had not been dealt {card}", card=values["cards"]))
    if data.get("own"):
        return _but(player, data, _("cannot have held {cards}: {seen}", **values))
    return _but(player, data, _("cannot have held {cards}: the pack has four of that rank, and {seen}", **values))


def _card_not_held(player: str, data: NotTheirCard) -> str:
    if "left" in data:
        return _but(player, data, _("had only {count} left in hand", count=data["left"]))
    if "card" not in data:
        return _no_such_card(player, data)
    if data["holder"] is None:
        return _but(player, data, _("had not been dealt {card}", card=card_text(data["card"])))
    return _but(player, data, _("{card} was dealt to {holder}", card=card_text(data["card"]), holder=data["holder"]))


_LEADS = {
    "winner": N_("{leader} won the last hand, so must lead this one"),
    "start": N_("the record says that {leader} leads"),
    "leave": N_("the lead had gone to {leader}"),
    "lowest": N_("{leader} holds the lowest card dealt, so must lead"),
    "not_winner": N_("the last hand's winner leads, and that was somebody else"),
    "not_lowest": N_("the holder of the lowest card dealt leads, and the cards show that it is somebody else"),
}


def _wrong_leader(player: str, data: WrongLeader) -> str:
    leader = who(data.get("leader"))
    if "lowest" not in data:
        return _but(player, data, _(_LEADS[data["why"]], leader=leader))
    reason = _(
        "{leader} holds {card}, the lowest card dealt, so must lead", leader=leader, card=card_text(data["lowest"])
    )
    return _but(player, data, reason)


def _no_jump(data: NotTheirTurn) -> str:
    if not data["chop"]:
        return ""
    if not data["jumps_open"]:
        return _("Nobody may chop once a player is stuck in the round.")
    if data["passed_at"] is not None:
        return _("At this table that bomb may not be played after a pass.")
    return _("At this table that bomb must wait for its turn.")


def _their_pass(player: str, data: NotTheirTurn) -> str:
    at = data["passed_at"] or 0
    at = (data.get("wrote_pass") or at) if at < 0 else at
    if at < 0:
        return _("{player} was skipped before move {move}, which counts as a pass", player=player, move=-at)
    return _("{player} passed {when}", player=player, when=when(at))


def _already_passed(player: str, data: NotTheirTurn) -> str:
    passed = _their_pass(player, data)
    if data["leading"]:
        over = _("{passed}, and the round was over: {lead}.", passed=passed, lead=_whose_turn(data))
        return sentences(over, _no_jump(data))
    template = (
        N_("{passed}, so must sit out this round and may not play {cards} on {owner}'s {table}.")
        if data["lasts"] == "round"
        else N_("{passed}, so may not come back with {cards} while {owner}'s {table} is still on the table.")
    )
    cards, table = play_text(data["cards"], True), play_text(data["table"])
    return sentences(_(template, passed=passed, cards=cards, owner=who(data["owner"]), table=table), _no_jump(data))


def _whose_turn(data: NotTheirTurn) -> str:
    values = {"turn": who(data["turn"]), "owner": who(data.get("owner")), "table": play_text(data.get("table", ()))}
    if not data["leading"]:
        reason = _("it was {turn}'s turn to answer {owner}'s {table}", **values)
    elif data["owner_gone"]:
        reason = _("it was {turn}'s lead, as the next player still in the hand after {owner}", **values)
    elif "table" in data and data["turn"] == data["owner"]:
        reason = _("it was {turn}'s lead, since nobody had answered that {table}", **values)
    else:
        reason = _("it was {turn}'s lead", **values)
    return reason


def _led_too_soon(player: str, data: NotTheirTurn) -> str:
    values = {"leader": who(data["leader"]), "owner": who(data.get("owner")), "table": play_text(data.get("table", ()))}
    if data["leading"] or data["leader"] == player:
        reason = _whose_turn(data)
    else:
        reason = _("the last play was {owner}'s {table}, and if nobody beats that, {leader} leads", **values)
    led = _("{player} started a new round with {cards}", player=player, cards=play_text(data["cards"], True))
    return _("{move}, but {reason}.", move=led, reason=reason)


def _out_of_turn(player: str, data: NotTheirTurn) -> str:
    if "leader" in data:
        return _led_too_soon(player, data)
    stands = data["passed_at"] is not None and not data["leading"]
    passed = _("{passed}, and that pass still stood.", passed=_their_pass(player, data)) if stands else ""
    return sentences(_but(player, data, _whose_turn(data)), passed, _no_jump(data))


def _pass_on_lead(player: str, data: OfAMove) -> str:
    return _but(player, data, _("had the lead, and the leader must play"))


def _not_a_combination(player: str, data: NoCombination) -> str:
    values = {"player": player, "cards": cards_text(data["cards"]), "reason": _(FLAWS[data["flaw"]])}
    return _("{player}'s {cards} is no combination: {reason}.", **values)


def _cannot_lead(player: str, data: OfAMove) -> str:
    return _but(player, data, _("that was a lead, and at this table that bomb may not be led"))


def _opening_card_missing(player: str, data: LowestMissing) -> str:
    if data.get("sure"):
        reason = _("the first play must include the lowest card dealt, {card}", card=card_text(data["lowest"]))
    elif "lowest" in data:
        seen = sightings_text([{"player": data["holder"], "cards": [data["lowest"]], "move": data["at"]}])
        reason = _("the first play must include the lowest card dealt, and {seen}", seen=seen)
    elif "size" not in data:
        reason = _("the first play must include the lowest card dealt")
    elif data["size"] == 4:
        reason = _("the first play must include the lowest card dealt, which at a table of four is 3♠")
    else:
        reason = _("the first play must include the lowest card dealt, and somebody must hold a lower one")
    return _but(player, data, reason)


def _does_not_beat(code: str, player: str, data: DoesNotBeat) -> str:
    values = {"player": player, "owner": who(data["owner"])}
    values |= {"cards": play_text(data["cards"]), "table": play_text(data["table"])}
    if code == "too_low" and not data["same_rank"] and data["shape"] in ("single", "pair", "triple", "quad"):
        return _("{player}'s {cards} is lower than {owner}'s {table}.", **values)
    return _(
        "{player}'s {cards} does not beat {owner}'s {table}: {reason}.", reason=why_not_beaten(code, data), **values
    )


MOVE_MESSAGES: dict[str, Callable[[str, Any], str]] = {
    "instant_win_ignored": _instant_win_ignored,
    "finish_on_two": _finish_on_two,
    "hand_over": _hand_over,
    "player_out": _player_out,
    "duplicate_card": _duplicate_card,
    "card_already_played": _card_already_played,
    "card_not_held": _card_not_held,
    "wrong_leader": _wrong_leader,
    "already_passed": _already_passed,
    "out_of_turn": _out_of_turn,
    "pass_on_lead": _pass_on_lead,
    "not_a_combination": _not_a_combination,
    "cannot_lead": _cannot_lead,
    "opening_card_missing": _opening_card_missing,
    **{code: partial(_does_not_beat, code) for code in ("wrong_shape", "wrong_suit", "too_low")},
}
