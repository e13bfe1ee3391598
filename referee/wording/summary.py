"""A report in a sentence or two. It is worded from the report's gist, which is small enough to keep with an answer."""

import re
from operator import itemgetter
from typing import Any

from referee.language import N_, _, listed
from referee.verdict import outcome
from referee.wording.findings import finding_message
from referee.wording.gaps import hands_text
from referee.wording.ledger import entries_message
from referee.wording.numbering import as_called, called
from referee.wording.options import preset_text
from referee.wording.person import to_you
from referee.wording.words import sentences

Data = dict[str, Any]
_HEADLINES = {
    "empty": N_("Nothing has been played yet."),
    "as_written": N_("No fault was found, with each hand's scores taken as written."),
    "valid": N_("Every move and score follows the rules."),
    "legal": N_("Every move here is legal."),
    "suits": N_("It depends on the suits, which are not all given."),
    "incomplete": N_("No fault was found, but the record leaves some things out."),
}


def sure_turn(report: Data) -> str | None:
    """Whose turn it is, unless a foul or an unknown seating makes that unsafe to say."""
    unsure = report["findings"] or any(gap["code"] == "seating_unknown" for gap in report["unchecked"])
    return None if unsure or not report["position"] else report["position"]["turn"]


def _of_the_findings(findings: list[Data], reading: Data) -> Data:
    # An instant win that was ignored is not the fault of whoever led.
    of_moves = all(each["move"] is not None and each["code"] != "instant_win_ignored" for each in findings)
    rules_assumed = [each["data"] for each in reading.get("assumed", ()) if each["code"] == "rules"]
    return {
        "accused": list(dict.fromkeys(each["player"] for each in findings)) if of_moves else [],
        "hedged": all(each["unless"] for each in findings),
        "cleared_by": [name for each in rules_assumed for name in each["cleared_by"]],
    }


def gist(report: Data) -> Data:
    reading, findings, notes = report["reading"] or {}, report["findings"], report["notes"]
    odd = [note for note in notes if note["code"] == "odd_hand"]
    return {
        "outcome": outcome(report),
        "you": reading.get("you"),
        "faults": len(findings),
        "truncated": report["truncated"],
        **(_of_the_findings(findings, reading) if findings else {"accused": [], "hedged": True, "cleared_by": []}),
        "unaccounted": next((note["data"] for note in notes if note["code"] == "out_not_shown"), None),
        "odd": [called(report, note["hand"]) for note in odd],
        "unbalanced": all("sum" in note["data"] for note in odd),
        "adjusted": [
            called(report, number)
            for number, hand in enumerate(report["hands"], 1)
            if "adjustment" in map(itemgetter("reason"), hand["ledger"])
        ],
        "owed": (report["position"] or {}).get("ledger", []),
        "stake": report["stake"],
        "winners": report["winners"],
        "best": report["ruleset"]["best_total"],
        "turn": sure_turn(report),
    }


def _at_fault(gist: Data) -> str:
    if gist["truncated"]:
        return _("Something is wrong in more than {count} places.", count=gist["faults"])
    if gist["accused"] and gist["hedged"]:
        return _("{players} broke the rules, unless the record leaves something out.", players=listed(gist["accused"]))
    if gist["accused"]:
        return _("{players} broke the rules.", players=listed(gist["accused"]))
    if gist["faults"] > 1:
        return _("Something is wrong in {count} places.", count=gist["faults"])
    return _("Something is wrong in one place.")


def _unaccounted(data: Data) -> str:
    left, player = data.get("left", 0), data["player"]
    if left == 1:
        return _("A card is unaccounted for: {player} is written as out, with one card not played.", player=player)
    return _("Cards are unaccounted for: {player} is written as out before playing them all.", player=player)


def _odd(gist: Data) -> str:
    if gist["unbalanced"]:
        return _("The scores do not balance in {hands}.", hands=hands_text(gist["odd"]))
    return _("The pattern of the scores is broken in {hands}.", hands=hands_text(gist["odd"]))


def _other_rules(cleared_by: list[str]) -> str:
    return _(
        "That is by {rules}, which were assumed; there is no fault under {others}.",
        rules=preset_text("standard"),
        others=listed(map(preset_text, cleared_by)),
    )


def _winners(gist: Data) -> str:
    values = {"players": listed(gist["winners"]), "best": _("lowest") if gist["best"] == "lowest" else _("highest")}
    if gist["faults"]:
        return _("By the referee's count, the {best} total gives the match to {players}.", **values)
    if gist["odd"] or gist["unaccounted"]:
        return _("As it is written, the {best} total gives the match to {players}.", **values)
    if len(gist["winners"]) > 1:
        return _("{players} share the win, with the {best} total.", **values)
    return _("{players} wins, with the {best} total.", **values)


def _summary(gist: Data) -> str:
    headline, owed = _HEADLINES.get(gist["outcome"]), gist["owed"] and entries_message(gist["owed"], gist.get("stake"))
    return sentences(
        _at_fault(gist) if gist["faults"] else _(headline) if headline else "",
        _other_rules(gist["cleared_by"]) if gist["cleared_by"] else "",
        _unaccounted(gist["unaccounted"]) if gist["unaccounted"] else "",
        _odd(gist) if gist["odd"] else "",
        _("Adjustments in {hands} were taken on trust.", hands=hands_text(gist["adjusted"]))
        if gist["adjusted"]
        else "",
        _("As the hand stands, {payments}.", payments=owed) if owed else "",
        _winners(gist) if gist["winners"] else "",
        _("It is {player}'s turn.", player=gist["turn"]) if gist["turn"] and not gist["unaccounted"] else "",
    )


def summary(gist: Data) -> str:
    return to_you(gist["you"], _summary, gist)


def _within_a_sentence(text: str, report: Data) -> str:
    you = (report["reading"] or {}).get("you")
    opens_with_a_name = any(re.match(re.escape(name) + r"(?!\w)", text) for name in report["players"] if name != you)
    return text if opens_with_a_name or text[1:2] == " " else text[0].lower() + text[1:]


def proposal(report: Data) -> str:
    """For a report with questions: what is sure already, or else what would follow from every first answer."""
    if report["findings"]:
        return sentences(summary(gist(report | {"notes": []})), _("The rest depends on an answer."))
    proposed = report["proposed"]
    faults, ruling = proposed["findings"], summary(gist(proposed))
    if len(faults) == 1 and faults[0]["move"]:
        ruling = finding_message(as_called(proposed, faults[0]), with_premise=bool(faults[0]["unless"]))
    if report["reading"] and report["reading"]["grid"]:
        opening = N_("If the sheet is read as shown, {ruling}")
    elif any(question["code"] == "reading" for question in report["questions"]):
        opening = N_("If that is what happened, {ruling}")
    elif any(question["code"] == "house_rule" for question in report["questions"]):
        opening = N_("If that is how your table plays, {ruling}")
    else:
        opening = N_("If nothing is left out, {ruling}")
    return _(opening, ruling=_within_a_sentence(ruling, report))
