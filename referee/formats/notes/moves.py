"""Reads a move: a player, and what they did."""

import re
from functools import lru_cache
from typing import Any

from referee.formats.names import bare, name_key
from referee.formats.notation import read_cards
from referee.formats.notes import keywords, prose
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.text import Unreadable
from referee.game.cards import TWO, Card, card, codes, rank_of
from referee.game.combinations import Play
from referee.language import _

Document = dict[str, Any]
SEPARATOR = re.compile(r"[;/]")
_NUMBER = re.compile(r"\d{1,4}[.)] *(?=[^\d ])|[-*•] +")
_NAMES_ITS_VICTIM = re.compile(" (?:bang|with) ")
_FIRST_WORD = re.compile(r"[^\W\d]\w* +")


def _holds_the_chopped_twos(cards: tuple[Card, ...]) -> bool:
    """`chặt heo` and `chặt heo 7777` name the two that was chopped, and not one that was played."""
    others = [held for held in cards if rank_of(held) != TWO]
    if not others:
        return len(cards) < 4 and set(cards) == {card(TWO)}
    return Play(cards).shape is None and Play(others).shape in ("quad", "pair_run")


def _victim_named(span: Span) -> Unreadable:
    return span.unreadable(_("This names what was chopped. Write the bomb that was played, as in “An: 7 7 7 7”."))


def action(span: Span) -> Document:
    """A move without its player. `{"out": True}` alone marks that player's last play."""
    span = span.trimmed(opening=":-")
    verb = keywords.VERB.match(span.plain)
    span = span[verb.end() :] if verb else span
    for pattern, key in ((keywords.PASS, "pass"), (keywords.LEAVE, "leave"), (keywords.OUT, "out")):
        if pattern.match(span.plain):
            return {key: True}
    out = keywords.GOES_OUT.search(span.plain[-40:])
    span = span[: len(span.plain) - len(out[0])] if out else span
    chops = verb and re.fullmatch(keywords.CHOP_VERBS, verb[1])
    if chops and _NAMES_ITS_VICTIM.search(span.plain):
        raise _victim_named(span)
    if span.quoted or not (cards := span.read(read_cards)):
        raise span.unreadable(_("After the name, write the cards played or “pass”."))
    if chops and _holds_the_chopped_twos(cards):
        raise _victim_named(span)
    return {"cards": codes(cards), "out": True} if out else {"cards": codes(cards)}


@lru_cache(maxsize=16384)
def _plain_action(text: str) -> Document | None:
    try:
        found = action(Span.of_line(text).without_stops())
    except Unreadable:
        return None
    return None if found == {"out": True} else found


@lru_cache(maxsize=8192)
def plain_move(name: str, text: str) -> Document | None:
    """The move on a line `name:text`, which must not be changed; or None where the line needs a closer look."""
    done = _plain_action(text)
    return done and {"player": name, **done}


def _readings(span: Span, roster: Roster) -> tuple[list[Document], Unreadable | None]:
    readings, first_error = [], None
    for name, rest in roster.known_at_start(span):
        try:
            readings.append({"player": name, **action(rest)})
        except Unreadable as error:
            first_error = first_error or error
    return readings, first_error


def _is_move(span: Span, roster: Roster) -> bool:
    """Whether the span is a known player's move."""
    return bool(_readings(span, roster)[0])


def read_move(span: Span, roster: Roster) -> Document:
    readings, error = _readings(span, roster)
    if not readings and (unnumbered := span.after(_NUMBER)):
        span = unnumbered
        readings, error = _readings(span, roster)
    if len(readings) > 1:
        names = {"one": readings[0]["player"], "other": readings[1]["player"]}
        raise span.unreadable(_("This could be a move by {one} or by {other}. Put a colon after the name.", **names))
    if readings:
        return readings[0]
    if keywords.ALL_PASS.match(span.plain):
        return {"all_pass": True}
    try:
        return _by_a_stranger(span, roster, error)
    except Unreadable:
        if prose.is_prose(span):
            raise prose.refused(span, roster) from None
        raise


def _by_a_stranger(span: Span, roster: Roster, error: Unreadable | None) -> Document:
    """A move by somebody who is not known yet; or the best account of what is wrong with the line."""
    ends = list(keywords.END_OF_NAME.finditer(span.plain[:200]))
    # Danh, Nghi and Bo are names as well as verbs, so a colon counts for more.
    end = next((end for end in ends if end[0].endswith(":")), ends[0] if ends else None)
    if end and end.start():
        name, rest = span[: end.start()].trimmed(), span[end.start() :].trimmed()
        if len(name.plain.split()) > 4 or (error and not roster.gathering and len(name.plain.split()) > 2):
            raise error or prose.refused(span, roster)
        if roster.listed:
            return {"player": roster.player(name), **action(rest)}
        done = action(rest)
        return {"player": roster.player(name), **done}
    if error:
        raise error
    if rest_of_line := span.after(_FIRST_WORD):
        try:
            done = action(rest_of_line)
        except Unreadable:
            raise prose.refused(span, roster) from None
        # “Table 3” is no proof that somebody is called Table.
        if roster.listed or len(done["cards"]) > 1 or done["cards"][0][-1] in "SCDH":
            return {"player": roster.player(span[: rest_of_line.start - span.start].trimmed()), **done}
    raise prose.refused(span, roster)


def is_action(span: Span) -> bool:
    try:
        action(span)
    except Unreadable:
        return False
    return True


def is_a_players_move(span: Span, roster: Roster) -> bool:
    """Whether a line that opens with a keyword opens with somebody's name instead, as Thắng's moves do."""
    if not (roster.gathering or roster.may_open(span)):
        return False
    word = keywords.KEYWORD.match(span.plain) or keywords.HEADING.match(span.plain)
    first = next(span.split(SEPARATOR), span)
    if word is None:
        return bool(keywords.DEAL.match(span.plain)) and _is_move(first, roster)
    written = name_key(span.text[: word.end(1)])
    spelled_as_a_name = written in map(name_key, roster.players.names)
    spelled_as_the_keyword = written in keywords.ACCENTED
    if roster.gathering and not spelled_as_a_name:
        may_be_a_name = word.re is keywords.KEYWORD and (not spelled_as_the_keyword or written == "thắng")
        return may_be_a_name and is_action(first[word.end(1) :])
    if (spelled_as_the_keyword and not spelled_as_a_name) or not _is_move(first, roster):
        return False
    if (
        word.re is keywords.HEADING
        and word.end() == len(span.plain)
        and (spelled_as_the_keyword or written == bare(written))
    ):
        message = _(
            "This could be a heading or a move. "
            "Put a colon after the number for a heading, or after the name for a move."
        )
        raise span.unreadable(message)
    return True
