"""Keywords that are nearly right. A line that was meant to say something must never pass as a remark."""

import re

from referee.formats.text import Unreadable, one_typo_from
from referee.formats.transcript import keywords
from referee.formats.transcript.header import OPTION
from referee.formats.transcript.moves import is_action
from referee.formats.transcript.span import Span
from referee.game.presets import PRESETS
from referee.game.ruleset import STANDARD
from referee.language import _
from referee.problem import clipped

_WITHOUT_COLON = re.compile(r"(passes|leader|places|thu hang|scores)\b(?! *:) *\S")
_BEFORE_COLON_OR_NUMBER = re.compile(r"([a-z ]{4,14}?) *(?::|(\d+) *(?::|$))")


def mistyped_keyword(span: Span, next_hand: int, listed: bool) -> Unreadable | None:
    """Unless the players are `listed`, “Hang 2” is more likely a move than a heading, where another hand is next."""
    label, colon, value = span.plain[:200].rpartition(":")
    preset = colon and "-".join(re.split("[,;]", value)[0].split()) in PRESETS
    if preset or any(option in STANDARD for option in OPTION.findall(value)):
        return _not_a_keyword(
            span, span[: len(label)] if colon else span[:0], "Rules" if colon else "Rules: ", "Rules:"
        )
    if match := _WITHOUT_COLON.match(span.plain):
        meant = keywords.SPELLED[match[1]] + ":"
        return _not_a_keyword(span, span[: match.end(1)], meant, meant)
    if not (match := _BEFORE_COLON_OR_NUMBER.match(span.plain)):
        return None
    written = span[: match.end(1)]
    if match[2]:
        word = one_typo_from(match[1], ["hand", "game"])
        heading = word and word != match[1] and (listed or (next_hand > 1 and match[2] == str(next_hand)))
        return _not_a_keyword(span, written, word.title(), f"{word.title()} {match[2]}") if word and heading else None
    if not written.text.isascii() or is_action(span[match.end(1) :]):
        return None
    if match[1] not in keywords.KEYWORDS and (word := one_typo_from(match[1], keywords.KEYWORDS)):
        return _not_a_keyword(span, written, keywords.SPELLED[word], keywords.SPELLED[word] + ":")
    first = match[1].split()[0]
    if " " in match[1] and first != "deal" and one_typo_from(first, ["deal"]):
        return _not_a_keyword(span, span[: len(first)], "Deal", "Deal")
    return None


def _not_a_keyword(span: Span, written: Span, replacement: str, meant: str) -> Unreadable:
    word = clipped(written.text or span.text)
    message = _("“{word}” is not a keyword as it stands. Did you mean “{meant}”?", word=word, meant=meant)
    return span.unreadable(message, written.rewritten(meant, replacement))
