"""Reads what follows the keyword on a line about the whole match."""

import re
from typing import Any

from referee.formats.json_text import parse_json
from referee.formats.names import Players
from referee.formats.text import plain
from referee.formats.transcript.results import COMMA
from referee.formats.transcript.span import Span
from referee.language import _
from referee.problem import Problem, clipped, suggestion

OPTION = re.compile(r"(?:^|[,; ]) *([a-z_]{1,40}) *=")
_BARE_WORD = re.compile(r'"[^"]*"|(?<![\w.])(?!(?:true|false|null)\b)([a-z][\w-]*)')
CHOICES = {
    "passes": {"recorded": "recorded", "omitted": "omitted", "ghi du": "recorded", "khong ghi": "omitted"},
    "seating": {"known": "known", "unknown": "unknown", "biet": "known", "khong ro": "unknown"},
}


def _json(span: Span, text: str) -> Any:
    try:
        return parse_json(text)
    except Problem as problem:
        raise span.unreadable(str(problem)) from None


def _value(span: Span) -> Any:
    if len(span.text) > 10_000:
        raise span.unreadable(_("This is too large to be a ruleset."))
    quoted = _BARE_WORD.sub(lambda word: f'"{word[1]}"' if word[1] else word[0], plain(span.text))
    return _json(span, quoted)


def rules(span: Span) -> Any:
    """`standard, pass=turn, target=5`."""
    if span.plain.startswith("{"):
        return _with_no_target_unless_named(_value(span))
    options = list(OPTION.finditer(span.plain))
    name = span[: options[0].start() if options else None].trimmed(closing=",;")
    if re.search("[,:]", name.plain) or not (name or options):
        raise span.unreadable(_("Write a ruleset and then any changes, as in “Rules: standard, pass=turn, target=5”."))
    preset = "-".join(plain(name.unquoted()).split())
    changes: dict[str, Any] = {"extends": preset} if name else {}
    for option, following in zip(options, [*options[1:], None], strict=False):
        value = span[option.end() : following.start() if following else None].trimmed(closing=",;")
        if option[1] in changes:
            raise value.unreadable(_("The key “{key}” is given more than once.", key=option[1]))
        changes[option[1]] = _value(value)
    return _with_no_target_unless_named(changes) if options else preset


def _with_no_target_unless_named(changes: dict[str, Any]) -> dict[str, Any]:
    """Whoever writes only “pass=turn” has not agreed to stop at the standard rules' 10."""
    return changes if "extends" in changes else {"target": None} | changes


def json_object(span: Span) -> dict[str, Any]:
    typographic = '"' not in span.text
    found = _json(span, re.sub("[“”]", '"', span.text) if typographic else span.text)
    if not isinstance(found, dict):
        raise span.unreadable(_("This must be an object, in braces."))
    return found


def choice(key: str, span: Span) -> str:
    choices = CHOICES[key]
    if span.plain not in choices:
        hint = suggestion(span.plain, dict.fromkeys(choices.values()))
        raise span.unreadable(_("“{value}” is not allowed here. {hint}", value=clipped(span.text), hint=hint))
    return choices[span.plain]


def seat_players(span: Span) -> list[str]:
    players = Players()
    for name in span.split(COMMA):
        name.read(players.add)
    if len(players.names) < 2:
        raise span.unreadable(_("List two or more players with commas between them, as in “Players: An, Bình”."))
    return players.names
