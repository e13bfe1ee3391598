"""What a note says before its moves: who played, what its signs mean, and the labels that only lay it out."""

import re
from typing import NamedTuple

from referee.formats.card_words import COUNTS, WORDS
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.span import Span
from referee.formats.notes.words import PUNCTUATION, Words

_SUIT_SIGNS = {1: "♠", 2: "♣", 4: "♦", 8: "♥"}
NUMBERED_ROUND = re.compile(r"(?:r|rd|v|t|l|round|trick|vong|luot)\d{1,3}")
_BETWEEN_NAMES = ("comma", "and", "dash", "arrow", "break", "then")


class PlayerList(NamedTuple):
    """`in_order` is whether it is said to be the playing order."""

    names: list[Span]
    in_order: bool
    end: int


class Legend(NamedTuple):
    """`sign` stands for a `suit` or a `player`; or, with neither, for what it would be read as anyway."""

    sign: Span
    end: int
    suit: str | None = None
    player: Span | None = None


def round_label_end(grammar: Grammar, at: int) -> int:
    """Past “Round 2:”, “R2”, “(2)” or “2.”, if one stands here."""
    words, end = grammar.words, at
    if grammar.known(at):
        return at
    if NUMBERED_ROUND.fullmatch(words[at].plain):
        end = at + 1
    elif words.at(at, "round") and words[number := words.past(at, "round", most=2)].plain.isdigit():
        labelled = words.at(number + 1, *PUNCTUATION) or grammar.clause(number + 1)
        return words.past(number + 1, "colon", "dash") if labelled and words[at].plain != "play" else at
    elif (spelled := _spelled_round(words, at)) and (words.at(spelled, "colon") or grammar.clause(spelled)):
        end = spelled
    elif words[at].plain.isdigit() and (at == 0 or words.at(at - 1, *PUNCTUATION)):
        end = words.past(at + 1, *PUNCTUATION, most=2)
        closed = words[at + 1].plain in (".", ")") and not words.at(end, "number")
        named = not words.at(end, "signs") and grammar.clause(end)
        return end if named or (closed and (at == 0 or words.at(at - 1, "open"))) else at
    return words.past(end, "colon", "dash") if end > at else at


def _spelled_round(words: Words, at: int) -> int | None:
    """Where “round two”, “second round” or “vòng hai” ends."""
    if words.at(at, "first", "second", "third", "fourth") and words[at + 1].plain in ("round", "trick"):
        return at + 2
    numbered = words[at + 1].plain in COUNTS or words.at(at + 1, "single")
    return at + 2 if words[at].plain in ("round", "trick", "vong") and numbered else None


def player_list(grammar: Grammar, start: int) -> PlayerList | None:
    words = grammar.words
    start += words[start].plain in COUNTS and bool(words.at(start + 1, "roster"))
    if not words.at(start, "seating", "roster"):
        return None
    between = ("seating", "roster", "colon", "dash", "comma", "open", "close", "means", "number", "plain")
    at = start
    while (length := words.at(at, *between)) and at < words.end and not (at > start and words[at].capital):
        at += length
    in_order = words.find(start, at, "seating") is not None
    stop = next(end for end in range(at, words.end + 1) if words.at(end, "stop", "close", "open"))
    apart = words.find(at, stop, *_BETWEEN_NAMES) is not None
    names: list[Span] = []
    while at < stop and len(names) < 5:
        ends = [
            end
            for end in grammar.names(at)
            if end <= stop and (not apart or end == stop or words.at(end, *_BETWEEN_NAMES))
        ]
        if not ends or not (apart or in_order):
            return None
        names.append(words.between(at, ends[0]))
        at = words.past(ends[0], *_BETWEEN_NAMES, most=2) if apart else ends[0]
    counted = words[start - 1].plain
    if at < stop or not 2 <= len(names) <= 4 or COUNTS.get(counted, len(names)) != len(names):
        return None
    return PlayerList(names, in_order, stop)


def legend(grammar: Grammar, at: int) -> Legend | None:
    """“T = Tâm”, “b = bích”, “dấu - là bỏ lượt”."""
    words = grammar.words
    at += words[at].plain in ("dau", "chu")
    length = words.at(at, "blank") or 1
    meaning = at + length + words.at(at + length, "means")
    if meaning == at + length or (len(words[at].plain) > 2 and not words.at(at, "blank")):
        return None
    sign = words.between(at, at + length)
    if words.at(meaning, "pass") and words.at(at, "mark", "dash", "blank"):
        return Legend(sign, meaning + words.at(meaning, "pass"))
    suit = WORDS.get(words[meaning].plain, ("", 0)) if words.at(meaning, "suit") else ("", 0)
    named_suit = _SUIT_SIGNS.get(suit[1]) or (words[meaning].plain if words[meaning].plain in "♠♣♦♥" else None)
    if (
        named_suit
        and len(sign.text) == 1
        and sign.text.isalpha()
        and not (sign.text.isupper() and words[meaning].capital)
    ):
        return Legend(sign, meaning + 1, suit=named_suit)
    if words.at(meaning, "signs", "rank") and sign.plain == "t" and words[meaning].plain in ("10", "ten"):
        return Legend(sign, meaning + 1)
    ends = [end for end in grammar.names(meaning) if words.at(end, *PUNCTUATION) or words[end + 1].plain == "="]
    if ends and words[at + 1].plain == "=" and sign.text[0].isalpha():
        return Legend(sign, ends[0], player=words.between(meaning, ends[0]))
    return None
