"""Making two players one, undoing that, and finding those who are likely to be one."""

import secrets
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, select

from referee.archive.access.keys import Caller
from referee.archive.chain.entries import Chain
from referee.archive.search.columns import index, remove_rows
from referee.archive.search.merges import NAME, Merges, id_in, player_key
from referee.archive.search.standings import PlayerTotals, latest_name
from referee.archive.storage.schema import match_players, matches, merges, searchable
from referee.formats.names import name_key, search_key
from referee.language import _, listed
from referee.problem import clipped, refusal

_MOST_DOUBLES = 50
_SEATS, _OTHER = match_players.c, match_players.alias("other")


def shown(connection: Connection, key: str) -> dict[str, Any]:
    return {"player": latest_name(connection, key) or id_in(key) or key.removeprefix(NAME), "player_id": id_in(key)}


def is_named(name: str) -> ColumnElement[bool]:
    return (_SEATS.bare_name == searchable(search_key(name))) & (_SEATS.name_key == searchable(name_key(name)))


def keys_under(connection: Connection, name: str) -> list[str]:
    """Everybody who has played under this name."""
    return sorted(connection.scalars(select(_SEATS.player).distinct().where(is_named(name))))


def _find(connection: Connection, typed: str, likeliest: list[str], status: int, at: str, but: str = "") -> str:
    for key in likeliest:
        if key != but and (latest_name(connection, key) is not None or Merges(connection).has(key)):
            return key
    keys = [key for key in keys_under(connection, typed) if key != but]
    if len(keys) == 1:
        return keys[0]
    if keys:
        message = _("{name} has several ids: {ids}. Give one of those.", name=typed, ids=listed(map(id_in, keys[:9])))
        raise refusal(message, 409, at)
    if but in likeliest:
        raise refusal(_("Name two different players."), 422, at)
    raise refusal(_("No stored match has a player called {name}.", name=clipped(typed)), status, at)


def find_player(connection: Connection, typed: str, at: str) -> str:
    """By an id, or else a whole name."""
    return _find(connection, typed, [player_key("", typed), player_key(typed)], 422, at)


def _have_met(connection: Connection, some: set[str], others: set[str]) -> bool:
    opposite = exists().where(_OTHER.c.seq == _SEATS.seq, _OTHER.c.player.in_(others))
    stands = exists().where(matches.c.seq == _SEATS.seq, ~matches.c.void)
    return connection.scalar(select(_SEATS.seq).where(_SEATS.player.in_(some), opposite, stands).limit(1)) is not None


def _undo(chain: Chain, key: str, caller: Caller) -> None:
    for seq, merge_id in chain.connection.execute(
        select(merges.c.seq, merges.c.id).where(merges.c.player == key)
    ).all():
        chain.append("void", merge_id, caller.name, {})
        remove_rows(chain.connection, seq)


def merge(chain: Chain, typed: str, same_as: str | None, caller: Caller) -> dict[str, Any]:
    """With nobody to be the same as, the player is their own again. Saying what is so already appends nothing."""
    connection = chain.connection
    key = _find(connection, typed, [player_key(typed), player_key("", typed)], 404, "")
    if same_as is None:
        _undo(chain, key, caller)
        return shown(connection, key) | {"same_as": None}
    other = _find(connection, same_as, [player_key("", same_as), player_key(same_as)], 422, "/same_as", but=key)
    known = Merges(connection)
    if known.into.pop(key, None) != other:
        if known.person(other) == key:
            raise refusal(_("These two are one already, the other way round. Undo that first."), 409, "/same_as")
        if _have_met(connection, known.spellings(key), known.spellings(other)):
            raise refusal(_("These two have played in the same match, so they are not one player."), 409, "/same_as")
        _undo(chain, key, caller)
        content = {"player": key, "same_as": other}
        index(connection, [chain.append("merge", secrets.token_hex(16), caller.name, content)])
    return shown(connection, key) | {"same_as": shown(connection, other)}


def merged(connection: Connection) -> list[dict[str, Any]]:
    pairs = Merges(connection).into.items()
    return [shown(connection, key) | {"same_as": shown(connection, other)} for key, other in pairs]


def _fullest_first(tally: PlayerTotals) -> tuple[bool, int, bool, int]:
    words = name_key(tally.name)
    return id_in(tally.key) is None, -len(words.split()), words == search_key(words), -tally.matches


def _alike(standing: list[PlayerTotals]) -> Iterator[tuple[PlayerTotals, PlayerTotals]]:
    """Names that differ only in accents or in having an id; and a given name beside a full one that has it."""
    fuller: dict[str, list[PlayerTotals]] = defaultdict(list)
    for tally in sorted(standing, key=_fullest_first):
        bare = search_key(tally.name)
        words = bare.split() or [bare]
        if id_in(tally.key) is None:
            yield from ((tally, other) for other in fuller[bare][:3])
        for name in {bare, words[0], words[-1]}:
            fuller[name].append(tally)


def doubles(connection: Connection, standing: list[PlayerTotals], most: int = _MOST_DOUBLES) -> list[dict[str, Any]]:
    """Rows of the standings that may be one person. Two ids are never suggested, nor two who have met."""
    known = Merges(connection)
    likely = (
        one.to_dict() | {"same_as": other.to_dict()}
        for one, other in islice(_alike(standing), 10 * _MOST_DOUBLES)
        if not _have_met(connection, known.spellings(one.key), known.spellings(other.key))
    )
    return list(islice(likely, most))
