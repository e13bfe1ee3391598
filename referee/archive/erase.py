"""Destroying what a match says, while the chain that it stands in still holds."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, delete, exists, func, select

from referee.archive.chain import Chain
from referee.archive.columns import remove_rows
from referee.archive.database import Database
from referee.archive.keys import Caller
from referee.archive.merges import Merges, id_in, player_key
from referee.archive.players import is_named, keys_under
from referee.archive.record import has_kind, links_of, must_be_known
from referee.archive.schema import bodies, entries, flags, match_players, matches, metadata
from referee.archive.tables import heads
from referee.archive.trouble import Trouble
from referee.formats.names import name_key
from referee.formats.text import INVISIBLE, plain
from referee.language import _
from referee.problem import refusal

_SEATS = match_players.c
_WORD = re.compile(rf"[^\W_][\w{INVISIBLE}]*")


def matches_of(connection: Connection, player: str) -> list[str]:
    """By a whole name or an id, and under every spelling that has been made one with it."""
    keys = Merges(connection).spellings(player_key("", player), *keys_under(connection, player))
    seated = select(_SEATS.seq).where(_SEATS.player.in_(keys))
    return list(connection.scalars(select(matches.c.id).where(matches.c.seq.in_(seated)).order_by(matches.c.seq)))


def _with_earlier_versions(connection: Connection, match_ids: Iterable[str]) -> list[str]:
    earlier = defaultdict(list)
    corrected = select(matches.c.id, matches.c.replaced_by).where(matches.c.replaced_by.is_not(None))
    for match_id, replaced_by in connection.execute(corrected):
        earlier[replaced_by].append(match_id)
    found = list(match_ids)
    for match_id in found:
        found += earlier.pop(match_id, [])
    return list(dict.fromkeys(found))


def _without(names: Iterable[str], reason: str) -> str:
    """The reason is kept for good, and “Bình asked” would keep the name."""

    def words(text: str) -> list[tuple[str, re.Match[str]]]:
        return [(word[0].replace(INVISIBLE, ""), word) for word in _WORD.finditer(plain(text))]

    hidden = {word for name in names for word, _place in words(name)}
    for word, place in reversed(words(reason)):
        if word in hidden:
            reason = reason[: place.start()] + "…" + reason[place.end() :]
    return reason


def _places(connection: Connection, match_id: str) -> list[int]:
    """A match whose entries are gone may still have rows."""
    entered = connection.scalars(select(entries.c.seq).where(entries.c.match_id == match_id)).all()
    return list(entered or connection.scalars(select(matches.c.seq).where(matches.c.id == match_id)))


def _destroy(chain: Chain, match_id: str, caller: Caller, reason: str) -> None:
    connection = chain.connection
    places = _places(connection, match_id)
    remove_rows(connection, *places)
    connection.execute(delete(bodies).where(bodies.c.seq.in_(places)))
    connection.execute(delete(flags).where(flags.c.match_id == match_id))
    chain.append("erase", match_id, caller.name, {"reason": reason})


def _merges_of_nobody(connection: Connection) -> list[str]:
    """Undone ones too, which have no rows but still hold two names."""
    found = []
    unlisted = ~exists().where(matches.c.seq == entries.c.seq), exists().where(bodies.c.seq == entries.c.seq)
    opening = select(entries.c.match_id).where(*unlisted, entries.c.entry.contains('"kind":"merge"'))
    for merge_id in connection.scalars(opening).all():
        link = links_of(connection, merge_id)[0]
        keys = [link.content["player"], link.content["same_as"]] if link.intact() else [""]
        if not all(connection.scalar(select(exists().where(_SEATS.player == key))) for key in keys):
            found.append(merge_id)
    return found


def _still_named(connection: Connection, names: Iterable[str]) -> list[dict[str, Any]]:
    found, seated = [], heads.seated(connection)
    for name in sorted(names):
        counts = {
            "matches": connection.scalar(select(func.count()).where(is_named(name))),
            "tables": len(seated[name_key(name)]),
        }
        if any(counts.values()):
            found.append({"player": name, **counts})
    return found


def erase(
    database: Database, match_ids: list[str], caller: Caller, reason: str, table_ids: Iterable[str] = ()
) -> dict[str, Any]:
    """These matches, the versions that they corrected, their live tables, and merges of anyone left with no match."""
    with database.writing() as connection:
        chain, names, ids = Chain(connection), set[str](), set[str]()
        for match_id in match_ids:
            must_be_known(connection, match_id)
        erased = _with_earlier_versions(connection, match_ids)
        standing = [match_id for match_id in erased if not has_kind(links_of(connection, match_id), "erase")]
        for match_id in standing:
            seats = select(_SEATS.name, _SEATS.player).where(_SEATS.seq.in_(_places(connection, match_id)))
            for name, key in connection.execute(seats):
                names.add(str(name))
                ids.add(id_in(str(key)) or "")
        reason = _without(names | ids, reason)
        for match_id in standing:
            _destroy(chain, match_id, caller, reason)
        for merge_id in _merges_of_nobody(connection):
            _destroy(chain, merge_id, caller, reason)
        for table_id in {*table_ids, *heads.stored_as(connection, set(erased))}:
            heads.remove(connection, table_id)
        still_named = _still_named(connection, names)
    try:
        database.scrub(list(metadata.tables))
    except Trouble as trouble:
        message = _("It is erased, but traces remain in the database's files. Erase it again once this is mended:")
        raise refusal(f"{message} {trouble}", 503) from trouble.__cause__
    return {"erased": erased, "still_named": still_named}
