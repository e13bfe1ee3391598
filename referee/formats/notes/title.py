"""Tells a title from a slip. A line that was meant to say something must never pass as one."""

import re

from referee.formats.card_words import WORDS, is_card_word
from referee.formats.names import bare
from referee.formats.notes import keywords
from referee.formats.notes.header import OPTION
from referee.formats.notes.moves import SEPARATOR, is_action
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.text import Unreadable, plain
from referee.game.presets import PRESETS, STANDARD
from referee.language import _
from referee.problem import clipped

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


def mistyped_keyword(span: Span) -> Unreadable | None:
    label, _colon, value = span.plain[:200].rpartition(":")
    if "-".join(re.split("[,;]", value)[0].split()) in PRESETS or any(o in STANDARD for o in OPTION.findall(value)):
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


def opens_with_a_player(span: Span, roster: Roster) -> bool:
    return any(keywords.END_OF_NAME.match(" " + rest.plain) for name, rest in roster.known_at_start(span))


def looks_like_play(span: Span, roster: Roster) -> bool:
    if opens_with_a_player(span, roster) or holds_cards(span):
        return True
    end = keywords.END_OF_NAME.search(span.plain[:200]) or (None if roster.listed else re.search(" ", span.plain))
    if end is None:
        return False
    rest = next(span[end.start() :].split(SEPARATOR), span)
    return is_action(rest) or (
        end[0].endswith(":") and _is_a_slip(span[: end.start()], rest.trimmed(opening=":"), roster)
    )


def _is_a_slip(name: Span, rest: Span, roster: Roster) -> bool:
    """Whether `name: rest` is more likely a mistyped move than a title."""
    if roster.listed:
        return bool(keywords.one_typo_from(name.plain, map(bare, roster.players.names)))
    first = rest.plain.partition(" ")[0]
    like_cards = first[:1].isdigit() or is_card_word(first) or keywords.one_typo_from(first, ["pass"])
    two_words = " " not in name.plain and first == rest.plain
    return bool(like_cards or two_words) and name.text.isprintable() and not name.plain[-1:].isdigit()
