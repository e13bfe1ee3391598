"""A report as people read it in a terminal."""

import re
from functools import cache
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from referee.cli.grids import Column, grids
from referee.cli.terminal import inert
from referee.game.log import Log
from referee.language import _, listed
from referee.wording.context import VERDICTS, moves_around, place_of
from referee.wording.numbering import called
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


def print_proposal(name: str, report: dict[str, Any]) -> None:
    if report["reading"]:
        _print_reading(name, report["reading"])
    _say(report["summary"], _STYLES["inconclusive"])


def _print_question(question: dict[str, Any], marks: list[str]) -> None:
    _say("")
    _say(question["message"], "bold")
    for mark, each in zip(marks, question["answers"], strict=True):
        _say(f"{mark}  {each['label']}", indent=2)
        _say(each["summary"], "dim", indent=6)


def asked(question: dict[str, Any]) -> str | None:
    """The id of the answer that is typed. Enter alone agrees to nothing."""
    ids = {str(number): each["id"] for number, each in enumerate(question["answers"], 1)}
    _print_question(question, [f"{number}." for number in ids])
    prompt = _("Type a number, or just Enter to leave it open")
    typed = click.prompt(prompt, type=click.Choice([*ids, ""]), default="", show_default=False, show_choices=False)
    _say("")
    return ids.get(typed)


def print_report(name: str, log: Log, report: dict[str, Any], with_reading: bool = True) -> None:
    if report["reading"] and with_reading:
        _print_reading(name, report["reading"])
    _say(f"{name}: {_(VERDICTS[report['verdict']])}", _STYLES[report["verdict"]])
    if log.title:
        _say(log.title, "italic")
    _say(report["summary"])
    _say(report["judged_by"], "dim")
    for finding in report["findings"]:
        _print_finding(log, finding, report)
    for topic in report["rules"]:
        _say("")
        _say(topic["title"], "bold")
        for line in topic["text"].split("\n"):
            _say(line, indent=2)
    if report["questions"]:
        for question in report["questions"]:
            _print_question(question, [f"--answer {each['id']}" for each in question["answers"]])
        _say(_("--confirm takes the first answer to each question."), "dim")
        _say("")
        return
    if any(hand["scores"] for hand in report["hands"]):
        _print_scores(report)
    if report["settling"]:
        _print_list(_("Who pays whom"), report["payments"] or [], report["settling"])
    if sure_turn(report) is not None:
        _say("")
        _say(to_you((report["reading"] or {}).get("you"), _whose_move, report["position"]))
    if report["fits"] and report["findings"]:
        _say("")
        _say(_("No fault is found under: {rulesets}.", rulesets=listed(map(preset_text, report["fits"]))))
    if report["notes"]:
        _print_list(_("Notes"), report["notes"], style="yellow")
    if report["unchecked"]:
        _print_list(_("Not checked"), report["unchecked"], style="dim")
    _say("")


def _print_list(heading: str, items: list[dict[str, Any]], opening: str = "", style: str = "") -> None:
    _say("")
    _say(heading, f"{style} bold")
    if opening:
        _say(opening, style)
    for item in items:
        _say("- " + item["message"], style)


def _print_reading(name: str, reading: dict[str, Any]) -> None:
    _say(_("{name} is read as", name=name), "bold")
    if grid := reading.get("grid"):
        _print_sheet(grid)
    else:
        lines = [line for line in reading["transcript"].split("\n") if line]
        for line in lines[:_LINES_SHOWN]:
            _say(line, indent=2)
        _say_how_many_more(len(lines) - _LINES_SHOWN)
    assumed = [(each["line"], each["message"]) for each in reading["assumed"]]
    doubtful, set_aside = (
        [(each["line"], each["text"]) for each in reading["set_aside"] if each["doubtful"] is kind]
        for kind in (True, False)
    )
    for heading, items in ((_("Assumed"), assumed), (_("Not understood"), doubtful), (_("Set aside"), set_aside)):
        if items:
            _say(heading, "bold")
        for line, words in items:
            _say(f"{_('Line {line}', line=line)}: {words}" if line else words, indent=2)
    _say("")


def _print_sheet(grid: dict[str, Any]) -> None:
    rows = grid["rows"]
    shown = [row for index, row in enumerate(rows) if index < _LINES_SHOWN or row["hand"] is None]
    columns = [Column(name, [row["cells"][at] or "" for row in shown]) for at, name in enumerate(grid["players"])]
    if any(row["note"] for row in shown):
        columns.append(Column(_("Notes"), [row["note"] or "" for row in shown], words=True))
    _print_grid([row["label"] for row in shown], columns, totalled=bool(shown) and shown[-1]["hand"] is None)
    _say_how_many_more(len(rows) - len(shown))
    _say("")


def _say_how_many_more(count: int) -> None:
    if count > 0:
        _say(_("…and {count} more lines. “referee convert --to text” prints them all.", count=count), "dim", indent=2)


def _print_finding(log: Log, finding: dict[str, Any], report: dict[str, Any]) -> None:
    _say("")
    _say(f"{place_of(finding, report)} [{finding['code']}]", "bold")
    _say(finding["message"], indent=2)
    for move, player, did in moves_around(log, finding):
        at_fault = move == finding["move"]
        _say(f"{'>' if at_fault else ' '} {move:>3}. {player}: {did}", "bold" if at_fault else "dim", indent=2)
    for remedy in finding["remedies"]:
        _say(_("Allowed where {rule}.", rule=remedy), "cyan", indent=2)


def _print_grid(labels: list[str], columns: list[Column], totalled: bool) -> None:
    for table in grids(Column(_("Hand"), labels), columns, _console().width, totalled):
        _say("")
        _console().print(table)


def _print_scores(report: dict[str, Any]) -> None:
    hands = report["hands"]
    columns = [
        Column(player, [*(_score(hand, player) for hand in hands), number(report["totals"][player])])
        for player in report["players"]
    ]
    if any(places := list(map(_places, hands))):
        columns.append(Column(_("Places"), [*places, ""], words=True))
    labels = [str(called(report, hand)) for hand in range(1, len(hands) + 1)]
    _print_grid([*labels, _("Total")], columns, totalled=True)


def _score(hand: dict[str, Any], player: str) -> str:
    if player not in hand["players"]:
        return ""
    return number(hand["scores"][player]) if hand["scores"] else "?"


def _places(hand: dict[str, Any]) -> str:
    places = _("cancelled") if hand["cancelled"] else ", ".join(map(who, hand["places"]))
    return _("{player} won at the deal", player=places) if hand["instant_win"] else places


def _whose_move(position: dict[str, Any]) -> str:
    if position["leading"]:
        return _("{player} leads next.", player=position["turn"])
    table = position["table"]
    values = {"player": position["turn"], "owner": who(table["player"]), "cards": play_text(table["cards"])}
    return _("{player} is to answer {owner}'s {cards}.", **values)
