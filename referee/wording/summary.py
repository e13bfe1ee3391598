"""A report's verdict in a sentence."""

from typing import Any

from referee.language import _, listed
from referee.wording.gaps import hands_text
from referee.wording.ledger import entry_message
from referee.wording.numbering import called
from referee.wording.options import preset_text
from referee.wording.person import to_you
from referee.wording.words import sentences


def _at_fault(findings: list[dict[str, Any]]) -> str:
    count = len(findings)
    # An instant win that was ignored is not the fault of whoever led.
    if all(finding["move"] is not None and finding["code"] != "instant_win_ignored" for finding in findings):
        players = listed(dict.fromkeys(each["player"] for each in findings))
        if all(finding["unless"] for finding in findings):
            return _("{players} broke the rules, unless the record leaves something out.", players=players)
        return _("{players} broke the rules.", players=players)
    if count > 1:
        return _("Something is wrong in {count} places.", count=count)
    return _("Something is wrong in one place.")


def _assumed(report: dict[str, Any], code: str) -> list[dict[str, Any]]:
    return [each["data"] for each in (report.get("reading") or {}).get("assumed", ()) if each["code"] == code]


def shows_only_legal_moves(report: dict[str, Any]) -> bool:
    """Whether it is fair to say just that, though the record leaves out such things as the deal."""
    moves_missing = any(gap["code"] == "moves_missing" for gap in report["unchecked"])
    return bool(report["hands"]) and not (report["findings"] or moves_missing or _assumed(report, "higher_suit"))


def _as_written(report: dict[str, Any]) -> bool:
    return bool(report["ruleset"].get("scoring") == "as_written")


def _nothing_wrong(report: dict[str, Any]) -> str:
    if not report["hands"]:
        return _("Nothing has been played yet.")
    if _as_written(report):
        return _("No fault was found, with each hand's scores taken as written.")
    return _("Every move and score follows the rules.")


def _remarks(report: dict[str, Any]) -> str:
    """What nobody should miss, though it is no finding."""
    odd = [called(report, note["hand"]) for note in report["notes"] if note["code"] == "odd_hand"]
    ledgers = (hand["ledger"] for hand in report["hands"])
    adjusted = [
        called(report, number)
        for number, ledger in enumerate(ledgers, 1)
        if any(entry["reason"] == "adjustment" for entry in ledger)
    ]
    owed = "; ".join(map(entry_message, (report["position"] or {}).get("ledger", ())))
    return sentences(
        _("The pattern of the scores is broken in {hands}.", hands=hands_text(odd)) if odd else "",
        _("Adjustments in {hands} were taken on trust.", hands=hands_text(adjusted)) if adjusted else "",
        _("As the hand stands, {payments}.", payments=owed) if owed else "",
    )


def _verdict(report: dict[str, Any]) -> str:
    if report["truncated"]:
        return _("Something is wrong in more than {count} places.", count=len(report["findings"]))
    if report["findings"]:
        faults = [{key: each.get(key) for key in ("code", "move", "player", "unless")} for each in report["findings"]]
        return to_you(_you(report), _at_fault, faults)
    if not report["unchecked"]:
        return _nothing_wrong(report)
    if shows_only_legal_moves(report):
        return _("Every move here is legal.")
    if _assumed(report, "higher_suit"):
        return _("It depends on the suits, which are not all given.")
    return _("No fault was found, but the record leaves some things out.")


def _you(report: dict[str, Any]) -> str | None:
    you: str | None = (report.get("reading") or {}).get("you")
    return you


def _other_rules(report: dict[str, Any]) -> str:
    cleared_by = [name for assumed in _assumed(report, "rules") for name in assumed["cleared_by"]]
    if not cleared_by:
        return ""
    return _(
        "That is by {rules}, which were assumed; there is no fault under {others}.",
        rules=preset_text("standard"),
        others=listed(map(preset_text, cleared_by)),
    )


def _state(state: dict[str, Any]) -> str:
    winners = state["winners"]
    if winners and state["faulty"]:
        return _("By the referee's count, the match goes to {players}.", players=listed(winners))
    if len(winners) > 1:
        return _("{players} share the win.", players=listed(winners))
    if winners:
        return _("{player} wins.", player=winners[0])
    return "" if state["turn"] is None else _("It is {player}'s turn.", player=state["turn"])


def sure_turn(report: dict[str, Any]) -> str | None:
    """Whose turn it is, unless a foul or an unknown seating makes that unsafe to say."""
    unsure = report["findings"] or any(gap["code"] == "seating_unknown" for gap in report["unchecked"])
    return None if unsure or not report["position"] else report["position"]["turn"]


def summary(report: dict[str, Any]) -> str:
    state = {"winners": report["winners"], "turn": sure_turn(report), "faulty": bool(report["findings"])}
    return sentences(_verdict(report), _other_rules(report), _remarks(report), to_you(_you(report), _state, state))
