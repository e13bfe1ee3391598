"""Reads what follows the keyword on a line about the whole match, and tells a title from a slip."""

import re
from typing import Any

from referee.formats.card_words import WORDS
from referee.formats.json_text import parse_json
from referee.formats.text import Unreadable, plain
from referee.formats.transcript import keywords
from referee.formats.transcript.results import COMMA
from referee.formats.transcript.roster import Roster
from referee.formats.transcript.span import Span
from referee.game.presets import PRESETS, STANDARD
from referee.language import _
from referee.problem import Problem, clipped, suggestion

_OPTION = re.compile(r"(?:^|[,; ]) *([a-z_]{1,40}) *=")
_BARE_WORD = re.compile(r'"[^"]*"|(?<![\w.])(?!(?:true|false|null)\b)([a-z][\w-]*)')
_CHOICES = {
    "passes": {"recorded": "recorded", "omitted": "omitted", "ghi du": "recorded", "khong ghi": "omitted"},
    "seating": {"known": "known", "unknown": "unknown", "biet": "known", "khong ro": "unknown"},
}
_SUIT_WORDS = "|".join(word for word, (kind, suits) in WORDS.items() if kind == "suit" and suits.bit_count() == 1)
_RANK = r"(?:10|[2-9jqka]|heo|ace|king|queen|jack)"
_HOLDS_CARDS = re.compile(
    rf"[\djqkat] ?[♠♣♦♥]|[♠♣♦♥]\u200b?(?:\d|[jqka]\b)|\b(?:10|[2-9])[scd]\b|\b(?:(?:10|[2-9jqk])[scdh][ ,]*){{2,}}\b"
    rf"|\b{_RANK} (?:of )?(?:{_SUIT_WORDS})\b|\b(?:doi|sam|tu quy|sanh|thong|pair|triple|quad|run)(?: of)? {_RANK}s?\b"
    rf"|\b(?:heo|kings?|queens?|jacks?|aces?|con (?:gia|xi|dam|boi))\b|(?:\bwith|\bdi|>) (?:an? )?{_RANK}$"
    rf"|(?<![\d/.:-])\b{_RANK}(?:[ ,]+{_RANK}\b){{2,}}|\b(?:played|plays|danh|chat|bombed|chopped) (?:an? )?{_RANK}\b"
)
_WITHOUT_COLON = re.compile(
    r"(rules|luat|players|nguoi choi|passes|leader|di truoc|places|thu hang|scores)\b(?! *:) *\S"
)
_BEFORE_COLON_OR_NUMBER = re.compile(r"([a-z ]{3,14}?) *(?::|(\d+) *(?::|$))")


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
        return _value(span)
    options = list(_OPTION.finditer(span.plain))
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
    return changes if options else preset


def start(span: Span) -> dict[str, Any]:
    typographic = '"' not in span.text
    found = _json(span, re.sub("[“”]", '"', span.text) if typographic else span.text)
    if not isinstance(found, dict):
        raise span.unreadable(_("This must be an object, in braces."))
    return found


def choice(key: str, span: Span) -> str:
    choices = _CHOICES[key]
    if span.plain not in choices:
        hint = suggestion(span.plain, dict.fromkeys(choices.values()))
        raise span.unreadable(_("“{value}” is not allowed here. {hint}", value=clipped(span.text), hint=hint))
    return choices[span.plain]


def seat_players(span: Span, roster: Roster) -> list[str]:
    for name in span.split(COMMA):
        name.read(roster.players.add)
    if len(roster.players.names) < 2:
        raise span.unreadable(_("List two to four players with commas between them, as in “Players: An, Bình”."))
    return roster.players.names


def mistyped_keyword(span: Span) -> Unreadable | None:
    label, _colon, value = span.plain[:200].rpartition(":")
    if "-".join(re.split("[,;]", value)[0].split()) in PRESETS or any(o in STANDARD for o in _OPTION.findall(value)):
        return _not_a_keyword(span, span.text[: len(label) or None], "Rules:")
    if match := _WITHOUT_COLON.match(span.plain):
        meant = keywords.SPELLED[match[1]] + ":"
    elif not (match := _BEFORE_COLON_OR_NUMBER.match(span.plain)):
        return None
    elif match[2] and (word := keywords.one_typo_from(match[1], keywords.HEADING_WORDS)):
        meant = f"{keywords.HEADING_WORDS[word]} {match[2]}"
    elif not match[2] and (word := keywords.one_typo_from(match[1], keywords.KEYWORDS)):
        meant = keywords.SPELLED[word] + ":"
    elif not match[2] and " " in match[1] and keywords.one_typo_from(match[1].split()[0], ["deal"]):
        meant = "Deal"
    else:
        return None
    return _not_a_keyword(span, span.text[: match.end(1)], meant)


def _not_a_keyword(span: Span, written: str, meant: str) -> Unreadable:
    return span.unreadable(
        _("“{word}” is not a keyword as it stands. Did you mean “{meant}”?", word=clipped(written), meant=meant)
    )


def holds_cards(span: Span) -> bool:
    return bool(_HOLDS_CARDS.search(plain(span.text[:2_000])))
