"""A report as people read it in a terminal."""

import re
from functools import cache
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from referee.cli.terminal import inert
from referee.game.log import Log
from referee.language import _, listed
from referee.wording.context import VERDICTS, moves_around, place_of
from referee.wording.options import preset_text
from referee.wording.person import to_you
from referee.wording.summary import sure_turn
from referee.wording.words import number, play_text, who

_STYLES = {"valid": "bold green", "invalid": "bold red", "inconclusive": "bold yellow"}
_LINES_SHOWN = 60
_RED_CARD = re.compile(r"(?:10|[2-9JQKA])[♦♥]")


@cache
def _console() -> Console:
    return Console(highlight=False)


def _text(words: str, style: str = "") -> Text:
    text = Text(inert(words), style)
    text.highlight_regex(_RED_CARD, "red")
    return text


def _say(words: str, style: str = "", indent: int = 0) -> None:
    # Left to the terminal to wrap, so that a message stays one line for grep and for pasting.
    _console().print(_text(" " * indent + words, style), soft_wrap=True)


def print_report(name: str, log: Log, report: dict[str, Any]) -> None:
    if report["reading"]:
        _print_reading(name, report["reading"])
    _say(f"{name}: {_(VERDICTS[report['verdict']])}", _STYLES[report["verdict"]])
    if log.title:
        _say(log.title, "italic")
    _say(report["summary"])
    _say(report["judged_by"], "dim")
    for finding in report["findings"]:
        _print_finding(log, finding)
    if any(hand["scores"] for hand in report["hands"]):
        _say("")
        _console().print(_score_table(report))
    if sure_turn(report) is not None:
        _say("")
        _say(to_you((report["reading"] or {}).get("you"), _whose_move, report["position"]))
    if report["fits"] and report["findings"]:
        _say("")
        _say(_("No fault is found under: {rulesets}.", rulesets=listed(map(preset_text, report["fits"]))))
    if gaps := report["unchecked"] + report["notes"]:
        _say("")
        _say(_("Not checked"), "dim bold")
        for gap in gaps:
            _say("- " + gap["message"], "dim")
    _say("")


def _print_reading(name: str, reading: dict[str, Any]) -> None:
    _say(_("{name} is read as", name=name), "bold")
    lines = [line for line in reading["transcript"].split("\n") if line]
    for line in lines[:_LINES_SHOWN]:
        _say(line, indent=2)
    if len(lines) > _LINES_SHOWN:
        more = _(
            "…and {count} more lines. “referee convert --to text” prints them all.", count=len(lines) - _LINES_SHOWN
        )
        _say(more, "dim", indent=2)
    assumed = [(each["line"], each["message"]) for each in reading["assumed"]]
    set_aside = [(each["line"], each["text"]) for each in reading["set_aside"]]
    for heading, items in ((_("Assumed"), assumed), (_("Set aside"), set_aside)):
        if items:
            _say(heading, "bold")
        for line, words in items:
            _say(f"{_('Line {line}', line=line)}: {words}" if line else words, indent=2)
    _say("")


def _print_finding(log: Log, finding: dict[str, Any]) -> None:
    _say("")
    _say(f"{place_of(finding)} [{finding['code']}]", "bold")
    _say(finding["message"], indent=2)
    for move, player, did in moves_around(log, finding):
        at_fault = move == finding["move"]
        _say(f"{'>' if at_fault else ' '} {move:>3}. {player}: {did}", "bold" if at_fault else "dim", indent=2)
    for remedy in finding["remedies"]:
        _say(_("Allowed where {rule}.", rule=remedy), "cyan", indent=2)


def _score_table(report: dict[str, Any]) -> Table:
    players = report["players"]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column(_("Hand"), justify="right")
    for player in players:
        table.add_column(_text(player), justify="right", overflow="fold")
    table.add_column(_("Places"), overflow="fold")
    for index, hand in enumerate(report["hands"], 1):
        scores = [number(hand["scores"][player]) if hand["scores"] else "?" for player in players]
        places = _("cancelled") if hand["cancelled"] else ", ".join(map(who, hand["places"]))
        if hand["instant_win"]:
            places = _("{player} won at the deal", player=places)
        table.add_row(str(index), *scores, _text(places))
    table.add_row(_("Total"), *(number(report["totals"][player]) for player in players), style="bold")
    return table


def _whose_move(position: dict[str, Any]) -> str:
    if position["leading"]:
        return _("{player} leads next.", player=position["turn"])
    table = position["table"]
    values = {"player": position["turn"], "owner": who(table["player"]), "cards": play_text(table["cards"])}
    return _("{player} is to answer {owner}'s {cards}.", **values)
