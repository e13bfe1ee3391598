"""Messages for findings: those about the log's deal and claims here, those about moves in `moves`."""

from collections.abc import Callable
from typing import Any, TypeAlias

from referee.evidence import (
    BadDeal,
    FalseInstantWin,
    ImpossibleFact,
    MatchOver,
    WrongPlaces,
    WrongScore,
    WrongTotal,
    WrongWinner,
)
from referee.language import N_, _, listed
from referee.wording.cells import cell_text, in_money, uncounted_text
from referee.wording.ledger import term
from referee.wording.moves import EXITS, MOVE_MESSAGES
from referee.wording.options import option_text
from referee.wording.person import to_you
from referee.wording.plays import answer_message
from referee.wording.words import (
    INSTANT_WIN_NAMES,
    capitalised,
    card_text,
    cards_text,
    number,
    place_text,
    sentences,
    when,
    who,
)

Data: TypeAlias = dict[str, Any]
_SUPPOSED = {
    "already_out": N_("{player} had gone out before the record begins"),
    "passed_earlier": N_("{player} had passed earlier in that first round"),
    "last_cards": N_("{player} went out at move {move}"),
    "stuck": N_("{player} was left with only a two after move {move}"),
}
_IMPOSSIBLE = {
    "own_play": N_("{player} is listed twice in a row in this chop, and nobody chops themself."),
    "too_many": N_("{player} cannot have had that card: the record would need {cards}, and the pack has too few."),
    "frozen_played": N_("{player} is listed as frozen, but played a card."),
    "frozen_placed": N_("{player} is listed as frozen, so cannot be placed above anyone who played."),
    "frozen_with_fewer": N_("{player} is listed as frozen, so must have had every card left, not {count}."),
    "full_played": N_("{player} is listed with every card left, but played a card."),
    "full_placed": N_("{player} is listed with every card left, so was frozen, and cannot be above anyone who played."),
    "out_with_cards": N_("{player} went out, so cannot have had cards left."),
    "no_cards": N_("{player} did not go out, so must have had at least one card left."),
    "over_count": N_("{player} is listed with {cards} left, but with a count of only {count}."),
}


def finding_message(finding: Data, with_premise: bool = True) -> str:
    def message(found: Data) -> str:
        return sentences(_message(found), _premise(found) if with_premise else "")

    return to_you(finding["data"].get("you"), message, {"expected": None} | finding)


def _message(finding: Data) -> str:
    if finding["data"].get("withheld"):
        if finding["move"] is None:
            return _("This hand does not fit the rules, so it was not recorded.")
        return _("A move by {player} was against the rules, so it was not made.", player=finding["player"])
    if finding["move"] is not None:
        message = MOVE_MESSAGES[finding["code"]](finding["player"], finding["data"])
        return message if message.startswith(finding["player"]) else capitalised(message)
    data = finding["data"]
    amounts = in_money(data, finding.get("claimed"), finding.get("expected"))
    message = LOG_MESSAGES[finding["code"]](finding, data)
    return sentences(message, amounts, cell_text(data), uncounted_text(data))


def supposed_text(suppositions: list[Data]) -> str:
    return listed(_(_SUPPOSED["stuck" if each["stuck"] else each["code"]], **each) for each in suppositions)


def _premise(finding: Data) -> str:
    if finding["unless"]:
        return _("It is no fault if {supposed}.", supposed=supposed_text(finding["unless"]))
    return _("This assumes that everyone not written as out still had cards.") if "premise" in finding["data"] else ""


def _impossible_fact(finding: Data, data: ImpossibleFact) -> str:
    if "chop" in data:
        opening = _("{player}'s play in this chop cannot have been made.", player=finding["player"])
        return sentences(opening, answer_message(False, *data["chop"]))
    values = {"cards": cards_text(data.get("cards", ())), "count": data.get("count")}
    return _(_IMPOSSIBLE[data["why"]], player=finding["player"] or _("The winner"), **values)


def _bad_deal(finding: Data, data: BadDeal) -> str:
    size = data["size"]
    faults = [
        _("{player} has {count} cards, not {size}", player=name, count=n, size=size) for name, n in data["counts"]
    ]
    faults += [
        _(
            "{card} is dealt more often than the pack allows, to {players}",
            card=card_text(card) if card else _("a card"),
            players=listed(names),
        )
        for card, names in data["twice"]
    ]
    if "no_extra_card" in data:
        faults.append(_("{player} cannot have had a card that was over", player=data["no_extra_card"]))
    if "other_seed" in data:
        faults.append(_("its seed is not the one that was committed to"))
    if "not_as_shuffled" in data:
        faults.append(_("its shuffle gives other cards to {players}", players=listed(data["not_as_shuffled"])))
    return _("The deal is wrong: {faults}.", faults="; ".join(faults))


def _false_instant_win(finding: Data, data: FalseInstantWin) -> str:
    if data["mid_hand"]:
        reason = _("the hand was already being played")
    elif "outranked_by" in data:
        holder, kind = data["outranked_by"]
        held = _(INSTANT_WIN_NAMES[kind]) if kind else _("another winning hand")
        reason = _("{player} held {kind}, which comes first here", player=who(holder), kind=held)
    elif data["kinds"]:
        reason = _(
            "held none of those that count here: {kinds}", kinds=listed(_(INSTANT_WIN_NAMES[k]) for k in data["kinds"])
        )
    else:
        reason = _("no hand wins at the deal under these rules")
    return _("{player} is named as an instant winner, but {reason}.", player=finding["player"], reason=reason)


def _wrong_places(finding: Data, data: WrongPlaces) -> str:
    claimed, expected = (", ".join(map(who, finding[key])) for key in ("claimed", "expected"))
    exits = "; ".join(_(EXITS[how], player=who(name), when=when(move)) for name, how, move in data["exits"])
    if not expected:
        return _("The places cannot be {claimed}: {exits}.", claimed=claimed, exits=exits)
    return _("The places are {expected}, not {claimed}: {exits}.", expected=expected, claimed=claimed, exits=exits)


def _impossible_scores(finding: Data, data: WrongScore) -> str:
    values = {
        "scores": ", ".join(f"{name} {number(score)}" for name, score in data["scores"]),
        "sum": number(finding["claimed"]),
    }
    if data["impossible"] != "sum":
        return _("No way of ending this hand gives these scores together: {scores}.", **values)
    if finding["expected"] is None:
        return _("The scores ({scores}) add up to {sum}, which no way of ending this hand gives.", **values)
    right = number(finding["expected"])
    return _("The scores ({scores}) add up to {sum}, but this hand's must add up to {right}.", right=right, **values)


def _wrong_score(finding: Data, data: WrongScore) -> str:
    player, claimed = finding["player"], number(finding["claimed"])
    if player is None:
        return _impossible_scores(finding, data)
    if finding["expected"] is None:
        least, most = data["least"], data["most"]
        return sentences(
            _("No way of ending this hand gives {player} a score of {claimed}.", player=player, claimed=claimed),
            _("The lowest possible is {least} and the highest {most}.", least=number(least), most=number(most))
            if least is not None and most is not None
            else "",
        )
    values = {"player": player, "right": number(finding["expected"]), "claimed": claimed}
    entries = data["entries"]
    if any(entry["reason"] == "on_trust" for entry in entries):
        return _("However this hand ended, {player} scores {right}, not {claimed}.", **values)
    if data["frozen"] and not entries:
        frozen = listed(map(who, data["frozen"]))
        return _(
            "{player} scores 0, not {claimed}: with {frozen} frozen, this place earns nothing.", frozen=frozen, **values
        )
    if data["place"] and all(entry["reason"] == "place" and "times" not in entry for entry in entries):
        place, size = place_text(data["place"]), data["size"]
        return _(
            "{player} came {place} of {size}, which scores {right}, not {claimed}.", place=place, size=size, **values
        )
    if not entries:
        return _("{player} scores 0, not {claimed}, having neither won nor paid anything in this hand.", **values)
    terms = ", ".join(term(entry, player, data["size"]) for entry in entries)
    return _("{player}: {terms} = {right}, not {claimed}.", terms=terms, **values)


def _wrong_total(finding: Data, data: WrongTotal) -> str:
    values = {"player": finding["player"], "claimed": number(finding["claimed"])}
    if finding["player"] is None:
        right = number(finding["expected"])
        return _("The totals add up to {claimed}, but under these rules must add up to {right}.", right=right, **values)
    if finding["expected"] is None:
        bound = number(data["bound"])
        return _(
            "{player}'s scores cannot add up to {claimed}: the nearest possible total is {bound}.",
            bound=bound,
            **values,
        )
    return _("{player}'s scores add up to {right}, not {claimed}.", right=number(finding["expected"]), **values)


def _wrong_winner(finding: Data, data: WrongWinner) -> str:
    totals = ", ".join(f"{name} {number(total)}" for name, total in data["totals"])
    best = option_text("best_total", data["best"])
    if data.get("ties") == "play_on":
        reason = _("the best total is shared, and {rule}", rule=option_text("ties", "play_on"))
    elif data["over"] and finding["expected"]:
        reason = _("{best}, and that belongs to {players}", best=best, players=listed(finding["expected"]))
    elif data["over"]:
        reason = _("{best}, and no way of filling in the scores gives that result", best=best)
    elif data["target"] is not None:
        reason = _("the match is not over: nobody has reached {target}", target=data["target"])
    elif data["hand_limit"] is not None:
        reason = _(
            "the match is not over: {count} of its {limit} hands have been played",
            count=data["counted"],
            limit=data["hand_limit"],
        )
    else:
        reason = _("the match is not over: its last hand has not ended")
    return sentences(
        _("The record gives the match to {players}, but {reason}.", players=listed(finding["claimed"]), reason=reason),
        capitalised(option_text("ties", "earliest_seat")) + "." if data["over"] and "ties" in data else "",
        _("Totals: {totals}.", totals=totals) if totals else "",
    )


def _match_over(finding: Data, data: MatchOver) -> str:
    if "played_off" in data:
        reason = _("its tie had been played off")
    elif "hand_limit" in data:
        reason = _("its limit of hands is {limit}", limit=data["hand_limit"])
    else:
        reason = _("{player} had {total}, and the target is {target}", **data)
    return _("The match was over before hand {hand} was dealt: {reason}.", hand=finding["hand"], reason=reason)


LOG_MESSAGES: dict[str, Callable[[Data, Any], str]] = {
    "bad_deal": _bad_deal,
    "false_instant_win": _false_instant_win,
    "impossible_fact": _impossible_fact,
    "wrong_places": _wrong_places,
    "wrong_score": _wrong_score,
    "wrong_total": _wrong_total,
    "wrong_winner": _wrong_winner,
    "match_over": _match_over,
}
