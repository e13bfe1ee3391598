"""Reads what follows the keyword on a line about a hand's result."""

import re

from referee.formats.notation import read_cards
from referee.formats.text import Unreadable
from referee.formats.transcript import keywords
from referee.formats.transcript.draft import Document
from referee.formats.transcript.moves import action
from referee.formats.transcript.roster import Roster
from referee.formats.transcript.span import Span
from referee.game.cards import codes
from referee.language import _

COMMA = re.compile(r"[,;]| (?:and|va|&) ")
_LIST = re.compile(r"[,;>/]| - | (?:and|va|&) ")
_ITEM = re.compile(r"[,;/]")
_SEMICOLON = re.compile(";")
_ARROW = re.compile(r"-?>")
_BARE_NUMBERS = re.compile(r"[-+]?\d{1,12}(?:[ ,;/|]+[-+]?\d{1,12})*")
_AS_WRITTEN_BACK = re.compile(r"(?:^|, )([^\W\d][^,\d]{0,80}) (-?[0-9]{1,9})(?=,|$)")
_BEFORE_NUMBER = re.compile(r" *[:=]| +[-+]? *\d|[-+]\d")
_NUMBER = re.compile(
    r"[:= ]*(\+ *|-)?(\d{1,12})(?!\d|[.,]\d)(?: *(?:points?|pts?|diem|cards?|la|cay|con)(?![a-z])(?! *[-+:=]? *\d))?"
)
_BEFORE_CARDS = re.compile(
    r" *:| +(?=[\d♠♣♦♥]|[tjqka]+[scdh]?\b|(?:heo|doi|tu quy|pair|quad|red|black|ba doi|bon doi)\b)"
)
_ORDINAL = rf"(?:ve +|came +|hang +|thu +)?({'|'.join(keywords.ORDINALS)})"
_ORDINAL_LAST = re.compile(rf"[ :]+{_ORDINAL}$")
_ORDINAL_FIRST = re.compile(rf"(?:{_ORDINAL}[ :]+|([1-4])[.)] *)")
_PAYS = re.compile(r"(?:-?>|(?:pays|tra)(?![a-z]))")
_BEFORE_AMOUNT = re.compile(rf"{_BEFORE_NUMBER.pattern}| *-?>| +(?:pays|tra) ")


def names(span: Span, roster: Roster) -> list[str]:
    if keywords.NOTHING.match(span.plain) and not roster.players.matches(span.text):
        return []
    if not span:
        raise span.unreadable(_("A name is missing here."))
    return [roster.player(name) for name in span.split(_LIST)]


def _number(span: Span) -> tuple[int, Span]:
    match = _NUMBER.match(span.plain)
    if match is None and span.plain.startswith("-"):
        raise span.unreadable(_("This dash could be a minus sign or not. Write “An 2” or “An -2”."))
    if match is None:
        raise span.unreadable(_("A whole number is missing here, as in “An 2, Bình -1”."))
    return int(match[2]) * (-1 if match[1] == "-" else 1), span[match.end() :].trimmed()


def numbers(span: Span, roster: Roster, of_everybody: bool = False) -> dict[str, int]:
    """`An 2, Bình -1`, or bare numbers in the order of the players."""
    players = roster.dealt_in if roster.dealt_in and not of_everybody else roster.players.names
    as_written_back = _AS_WRITTEN_BACK.findall(span.text) if roster.listed else []
    if as_written_back and sum(len(name + number) + 3 for name, number in as_written_back) == len(span.text) + 2:
        exact = {name: int(number) for name, number in as_written_back if name in roster.players.seats}
        if len(exact) == len(as_written_back):
            return exact
    if _BARE_NUMBERS.fullmatch(span.plain) and not any(roster.known_at_start(span)):
        found = [int(number) for number in re.findall(r"[-+]?\d+", span.plain)]
        if not roster.listed:
            raise span.unreadable(_("Scores without names need a “Players:” line that gives their order."))
        if len(found) != len(players):
            message = _("There are {count} numbers for {players} players.", count=len(found), players=len(players))
            raise span.unreadable(message)
        return dict(zip(players, found, strict=True))
    if not span or not re.search(r"[^\d ,;/|+-]", span.plain):
        raise span.unreadable(_("Write whole numbers apart, as in “2 0 -1” or “An 2, Bình -1”."))
    scores: dict[str, int] = {}
    for rest in span.split(_ITEM):
        while rest:
            name, after = roster.opening_name(rest, _BEFORE_NUMBER)
            if name in scores:
                raise rest.unreadable(_("{name} is named twice.", name=name))
            if after.plain.startswith("-") and span.plain[after.start - span.start - 1] not in " :=":
                raise after.unreadable(_("This dash could be a minus sign or not. Write “An 2” or “An -2”."))
            scores[name], rest = _number(after)
    return scores


def _placed(item: Span, roster: Roster) -> tuple[str, int | None]:
    if not roster.gathering and roster.players.matches(item.unquoted()):
        return roster.player(item), None
    last, first = _ORDINAL_LAST.search(item.plain), _ORDINAL_FIRST.match(item.plain)
    if last and (not first or roster.gathering or roster.players.matches(item[: last.start()].unquoted())):
        return roster.player(item[: last.start()]), keywords.ORDINALS[last[1]]
    if first:
        return roster.player(item[first.end() :]), keywords.ORDINALS[first[1]] if first[1] else int(first[2])
    return roster.player(item), None


def has_ordinals(span: Span) -> bool:
    items = list(span.split(_LIST))
    return not re.search(r" [-+]?\d+$", span.plain) and any(
        _ORDINAL_LAST.search(item.plain) or _ORDINAL_FIRST.match(item.plain) for item in items
    )


def places(span: Span, roster: Roster) -> list[str]:
    """Names from first to last, or each with its place."""
    if roster.listed and {*(as_written_back := span.text.split(", "))} <= roster.players.seats.keys():
        return as_written_back
    items = list(span.split(_LIST))
    if roster.gathering and not all(_ORDINAL_LAST.search(i.plain) or _ORDINAL_FIRST.match(i.plain) for i in items):
        return names(span, roster)
    placed = [_placed(item, roster) for item in items]
    if all(place is None for name, place in placed):
        return names(span, roster)
    players = roster.dealt_in or roster.players.names
    order: list[str | None] = [None] * len(players)
    for item, (name, place) in zip(items, placed, strict=True):
        if place is None:
            raise item.unreadable(_("Give {name} a place too: first, second, third or last.", name=name))
        index = place - 1 if place > 0 else len(order) - 1
        if index >= len(order) or order[index] is not None or name in order:
            raise item.unreadable(
                _("{name} cannot take that place: each player has one, and each place one player.", name=name)
            )
        order[index] = name
    if order.count(None) == 1:
        order[order.index(None)] = next(name for name in players if name not in order)
    known = [name for name in order if name is not None]
    if order[: len(known)] != known:
        raise span.unreadable(_("Places must run from first without holes. Name who came in between."))
    return known


def cards(span: Span) -> list[str]:
    return [] if keywords.NOTHING.match(span.plain) else codes(span.read(read_cards))


def _name_before_cards(span: Span, roster: Roster) -> tuple[str, Span]:
    known = None if roster.gathering else next(roster.known_at_start(span), None)
    name, rest = known or roster.opening_name(span, _BEFORE_CARDS)
    if not rest.trimmed(opening=":"):
        raise rest.unreadable(_("The cards are missing here."))
    return name, rest.trimmed(opening=":")


def chops(span: Span, roster: Roster) -> list[list[Document]]:
    if keywords.NOTHING.match(span.plain):
        return []
    chains = []
    for chain in list(span.split(_SEMICOLON)) or [span]:
        plays = list(chain.split(_ARROW))
        if len(plays) < 2:
            raise chain.unreadable(_("Write what was chopped and then each bomb, as in “An 2♥ > Bình 556677”."))
        named = [_name_before_cards(play, roster) for play in plays]
        chains.append([{"player": name, **action(written).move} for name, written in named])
    return chains


def left(span: Span, roster: Roster) -> dict[str, list[str]]:
    """`Bình heo đen, tứ quý 9, Chi 2♥`: an item without a name belongs to the player before it."""
    if keywords.NOTHING.match(span.plain):
        return {}
    held: dict[str, list[str]] = {}
    name = None
    for item in list(span.split(_ITEM)) or [span]:
        if name is not None and not any(roster.known_at_start(item)):
            try:
                held[name] += cards(item)
                continue
            except Unreadable:
                if not _BEFORE_CARDS.search(item.plain, 1):
                    raise
        name, written = _name_before_cards(item, roster)
        held.setdefault(name, []).extend(cards(written))
    return held


def adjustments(span: Span, roster: Roster) -> list[Document]:
    """`An +2 bonus`, `Bình -1` or `Chi pays An 1 misdeal`."""
    found: list[Document] = []
    for item in list(span.split(COMMA)) or [span]:
        if found and "note" in found[-1] and not re.search(r"\d", item.plain):
            found[-1]["note"] += ", " + item.text
            continue
        name, rest = roster.opening_name(item, _BEFORE_AMOUNT)
        if (paid := rest.after(_PAYS)) is not None:
            payee, rest = roster.opening_name(paid, _BEFORE_NUMBER)
            points, note = _number(rest)
            found.append({"from": name, "to": payee, "points": points})
        else:
            points, note = _number(rest)
            found.append({"from": name, "points": -points} if points < 0 else {"to": name, "points": points})
        if re.search(r"[-+]\d", note.plain):
            raise note.unreadable(_("Put a comma between two adjustments, or put this note in quotes."))
        if note:
            found[-1]["note"] = note.unquoted()
    return found
