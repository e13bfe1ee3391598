"""A report's verdict in a sentence."""

from typing import Any

from referee.judge.wording.words import sentences
from referee.language import _, listed


def _verdict(report: dict[str, Any]) -> str:
    count = len(report["findings"])
    if report["truncated"]:
        return _("The record breaks the rules in more than {count} places.", count=count)
    if count > 1:
        return _("The record breaks the rules in {count} places.", count=count)
    if count:
        return _("The record breaks the rules in one place.")
    if report["unchecked"]:
        return _("No fault was found, but the record leaves some things out.")
    return _("Every move and score follows the rules.") if report["hands"] else _("Nothing has been played yet.")


def _state(report: dict[str, Any]) -> str:
    winners, position = report["winners"], report["position"]
    if winners and report["findings"]:
        return _("By the referee's count, the match goes to {players}.", players=listed(winners))
    if len(winners) > 1:
        return _("{players} share the win.", players=listed(winners))
    if winners:
        return _("{player} wins.", player=winners[0])
    if position and position["turn"] is not None and not report["findings"]:
        return _("It is {player}'s turn.", player=position["turn"])
    return ""


def summary(report: dict[str, Any]) -> str:
    return sentences(_verdict(report), _state(report))
