"""A transcript's moves: a name, perhaps a verb, and cards or a pass, with no other word."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from referee.formats.card_words import has_another_word
from referee.formats.notation import read_cards
from referee.formats.text import INVISIBLE, Unreadable
from referee.formats.transcript.draft import Document
from referee.formats.transcript.roster import WORD_END, Roster
from referee.formats.transcript.span import Span
from referee.game.cards import TWO, Card, card, codes, rank_of
from referee.game.combinations import Play
from referee.language import _
from referee.problem import clipped

GOES_OUT: Document = {"out": True}
_OUT = "(?:out|ve|het bai)"
_VERBS = "play(?:s|ed)?|drop(?:s|ped)?|puts?(?: down)?|lays?|laid|throws?|threw|danh|ra|di|xuong|chan|de|bat"
_ACTION = re.compile(
    r"(?P<mark> *[:-] *)?(?:(?P<pass>pass(?:e[sd])?|skip(?:s|ped)?|bo(?: +luot| +qua)?)|(?P<leave>leaves|nghi)"
    rf"|(?P<gone>{_OUT})|(?:(?P<verb>{_VERBS}|(?P<chops>bomb(?:s|ed)?|chop(?:s|ped)?|chat)|(?P<leads>leads|led))"
    rf"(?: with)?:? +)?(?P<cards>.*?)(?: (?P<lead>lead|cai))?(?:,? \(?(?P<out>{_OUT})!?\)?)?)"
)
_ALL_PASS = re.compile(r"(?:all|everyone|everybody|others|ca lang|moi nguoi) (?:pass(?:e[sd])?|bo(?: luot)?)")
_NUMBER = re.compile(r"(?P<number>\d{1,4})[.)] *(?=[^\d ])|[-*•] +")
_BETWEEN = re.compile(r"[;/,]|(?:(?<=\w\w)|(?<=[ ,]\w)|(?<=[♠♣♦♥\u200b]))(?<![;/] \d)(?<![;/] \d\d)[.!?]+ (?=\D)")
_CAPITALISED = re.compile(r"(?![TJQKA][scdh]\b)[^\W\d][^\W\d]+")
_BRACKET_AFTER_CARDS = re.compile(r"(?:^|\d |[jqka♠♣♦♥] )(?<!doi \d )(?<!doi [jqka] )(?<!doi 10 )\(|\( *\w+ *\)")
# In a chat these are words: okay, laughter, a cry.
_ALSO_TALK = re.compile(r"k+|a|ah|ad|as|at|ta")
# Cards that make no combination are taken at their word only where each stands by itself, and the first is no count.
_CARD_BY_CARD = re.compile(
    r"(?![2A] [^2]\w?$)(?:(?:10|[2-9JQKA])(?:[♠♣♦♥]|red|black| đỏ| đen)?(?: +|-|$))+"
    r"|(?:(?:10|[2-9TJQKAjqka]) ?[♠♣♦♥SCDHscdh]\W*)+"
)
# These name one card twice, though “2 heo” alone is as likely a pair.
_WITH_ITS_NICKNAME = re.compile(
    r"\b(?:(?:heo|pig) 2|con 2 heo|2 heo \w+|2 pig|(?:xi|at) a|a (?:xi|at)|gia k|k gia|dam q|q dam|boi j|j boi)\b"
)
_PLURAL_OR_LAUGH = re.compile(r"Kk+|(\w)\1+s")
_LONGEST_ACTION, _WORDS_OF_A_NAME = 1_000, 8


class Action(NamedTuple):
    """A move without its player. It `needs_a_list` of players where it could as well be a score, a plural or a count.

    One that `leads` says more than a transcript's verbs do, unless it is the first.
    A `loose` one has words that read as cards, but may not be the cards that were played."""

    move: Document
    needs_a_list: bool = False
    leads: bool = False
    loose: bool = False


def _names_the_chopped_twos(cards: tuple[Card, ...]) -> bool:
    """As `chặt heo` and `chặt heo 7777` do."""
    others = [held for held in cards if rank_of(held) != TWO]
    if not others:
        return len(cards) < 4 and set(cards) == {card(TWO)}
    return Play(cards).shape is None and Play(others).shape in ("quad", "pair_run")


def action(span: Span) -> Action:
    """What follows a name."""
    span = span.without_stops()
    found = _ACTION.fullmatch(span.plain[:_LONGEST_ACTION].replace(INVISIBLE, " "))
    if found is None or found["cards"] == "" or len(span.plain) > _LONGEST_ACTION:
        raise span.trimmed(opening=":").unreadable(_("After the name, write the cards played or “pass”."))
    if found["cards"] is None:
        return Action(GOES_OUT if found["gone"] else {"pass" if found["pass"] else "leave": True})
    written = span[found.start("cards") : found.end("cards")].trimmed()
    cards = written.read(read_cards)
    if not cards or _ALSO_TALK.fullmatch(written.text):
        raise written.unreadable(_("After the name, write the cards played or “pass”."))
    if "(" in written.plain and _BRACKET_AFTER_CARDS.search(written.plain[1:]):
        raise written.unreadable(_("These cards are not what the words before them say. Write only the cards."))
    if found["chops"] and _names_the_chopped_twos(cards):
        raise written.unreadable(_("This names what was chopped. Write the bomb that was played, as in “An: 7 7 7 7”."))
    like_a_score = not (found["mark"] or found["verb"]) and written.text.replace(" ", "").isdigit()
    like_a_plural = found["verb"] and re.fullmatch(r"\w{1,2}s", written.text)
    like_a_count = re.fullmatch("[2-4] [JQKA]", written.text)
    move = {"cards": codes(cards)} | {mark: True for mark in ("lead", "out") if found[mark]}
    needs_a_list = bool(like_a_score or like_a_plural or like_a_count)
    return Action(move, needs_a_list, bool(found["leads"]), _is_loose(found, written.text, cards))


def _is_loose(found: re.Match[str], written: str, cards: tuple[Card, ...]) -> bool:
    """After “chopped”, twos may be the cards that were beaten, and 5 6 7 or 4 J may be short for a bomb."""
    shape = Play(cards).shape if found["chops"] or not _CARD_BY_CARD.fullmatch(written) else "plain"
    may_be_no_chop = found["chops"] and (shape == "run" or {*map(rank_of, cards)} == {TWO})
    has_an_article = found["verb"] and written.startswith("a ")
    may_be_one = len(cards) == 2 and _WITH_ITS_NICKNAME.search(found["cards"])
    may_not_be_out = found["out"] and re.match("thr|lay|laid|put", found["verb"] or "")
    doubts = (may_be_no_chop, has_an_article, may_be_one, may_not_be_out, _PLURAL_OR_LAUGH.fullmatch(written))
    return shape is None or any(doubts) or has_another_word(written)


def is_action(span: Span) -> bool:
    with suppress(Unreadable):
        return bool(action(span))
    return False


def _opens_with_a_name(span: Span) -> bool:
    """Nam and Ba are cards only in lower case."""
    word = _CAPITALISED.match(span.text)
    return bool(word) and span.text[0].isupper() and span.text[1].islower()


def _cuts(span: Span) -> Iterator[tuple[Span, Span]]:
    """Each way to take a name off the front, the shortest first."""
    if (colon := span.plain.find(":")) > 0:
        yield span[:colon].trimmed(), span[colon:]
    for end in islice(WORD_END.finditer(span.plain), _WORDS_OF_A_NAME):
        rest = span[end.end() :].trimmed()
        if span.plain[end.end() : end.end() + 1] == " " and not _opens_with_a_name(rest):
            yield span[: end.end()], rest


def move(clause: Span, roster: Roster) -> tuple[str | None, Action]:
    if _ALL_PASS.fullmatch(clause.without_stops().plain) and not any(roster.known_at_start(clause)):
        return None, Action({"all_pass": True})
    known = [] if roster.gathering else list(roster.known_at_start(clause))
    match [(name, rest) for name, rest in known if is_action(rest)]:
        case [(name, rest)]:
            return name, action(rest)
        case [(name, rest), (other, _rest), *_more]:
            if rest.plain.startswith(":"):
                return name, action(rest)
            message = _(
                "This could be a move by {one} or by {other}. Put a colon after the name.", one=name, other=other
            )
            raise clause.unreadable(
                message, *(clause[: len(each)].rewritten(each, each + ":") for each in (name, other))
            )
    for written, rest in _cuts(clause):
        if is_action(rest) and not (known and roster.listed):
            return roster.player(written), action(rest)
    if known:
        return known[0][0], action(known[0][1])
    if (colon := clause.plain.find(":")) > 0 and (roster.listed or len(clause.plain[colon:].split()) < 4):
        return roster.player(clause[:colon].trimmed()) if roster.listed else None, action(clause[colon:])
    message = _(
        "“{words}” is not understood as a move. Write it as a name and its cards, as in “An: 7 8 9”.",
        words=clipped(clause.text),
    )
    raise clause.unreadable(message)


def clauses(line: Span, roster: Roster) -> Iterator[tuple[int | None, Span]]:
    """Each move on a line, with its number if it has one. A mark between moves may as well stand between cards."""
    parts: list[tuple[int | None, Span]] = []
    cuts = [each.span() for each in _BETWEEN.finditer(line.plain)]
    first = _NUMBER.match(line.plain)
    if (line.plain.count(":") == 1 and roster.players.matches(line.text.partition(":")[0])) or "." in line.plain[:4]:
        # A name may hold a mark, as “Dr. Le” does.
        cuts = [cut for cut in cuts if cut[0] > (first.end() if first else line.plain.find(":"))]
    for start, end in zip(
        [0, *(end for _cut, end in cuts)], [*(cut for cut, _end in cuts), len(line.plain)], strict=True
    ):
        part = line[start:end].trimmed()
        numbered = _NUMBER.match(part.plain)
        if parts and not numbered and _goes_on(part, roster):
            parts[-1] = parts[-1][0], line[parts[-1][1].start - line.start : end].trimmed(closing=";/,")
        elif numbered:
            parts.append((int(numbered["number"]) if numbered["number"] else None, part[numbered.end() :]))
        else:
            parts.append((None, part))
    return iter(parts)


def _goes_on(part: Span, roster: Roster) -> bool:
    """Whether it has more cards for the move before it, or says that they were the last."""
    found = _ACTION.fullmatch(part.without_stops().plain[:_LONGEST_ACTION])
    has_a_name = _opens_with_a_name(part) or any(rest for _name, rest in roster.known_at_start(part))
    more = found and not (found["verb"] or found["mark"] or found["pass"] or found["leave"])
    return not part or (bool(more) and not has_a_name and is_action(part))
