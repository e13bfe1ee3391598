"""Destroying what a match says, while the chain that it stands in still holds."""

import re
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, delete, func, select

from referee.archive.access.keys import Caller
from referee.archive.chain.entries import Chain
from referee.archive.chain.erasure import Erasure, places_of, planned
from referee.archive.chain.record import has_kind, links_of
from referee.archive.search.columns import remove_rows
from referee.archive.search.merges import Merges, id_in, player_key
from referee.archive.search.players import is_named
from referee.archive.storage.database import Database
from referee.archive.storage.schema import bodies, flags, repayments
from referee.archive.storage.scrub import note_traces, scrub
from referee.archive.storage.trouble import Trouble
from referee.archive.tables import heads
from referee.archive.tables.names import forget_earlier_writes, seatings
from referee.formats.text import INVISIBLE, plain
from referee.language import _
from referee.problem import refusal

_WORD = re.compile(rf"[^\W_][\w{INVISIBLE}]*")


def _without(names: Iterable[str], reason: str) -> str:
    """The reason is kept for good, and “Bình asked” would keep the name."""

    def words(text: str) -> list[tuple[str, re.Match[str]]]:
        return [(word[0].replace(INVISIBLE, ""), word) for word in _WORD.finditer(plain(text))]

    hidden = {word for name in names for word, _place in words(name)}
    for word, place in reversed(words(reason)):
        if word in hidden:
            reason = reason[: place.start()] + "…" + reason[place.end() :]
    return reason


def _destroy(chain: Chain, match_id: str, caller: Caller, reason: str) -> None:
    connection = chain.connection
    places = places_of(connection, match_id)
    remove_rows(connection, *places)
    connection.execute(delete(bodies).where(bodies.c.seq.in_(places)))
    connection.execute(delete(flags).where(flags.c.match_id == match_id))
    chain.append("erase", match_id, caller.name, {"reason": reason})


def _still_named(connection: Connection, seats: set[tuple[str, str]]) -> list[dict[str, Any]]:
    found, at_tables, merges = [], list(seatings(connection)), Merges(connection)
    repaid = {key for pair in connection.execute(select(repayments.c.payer, repayments.c.payee)) for key in pair}
    for name in sorted({name for name, _key in seats}):
        keys = {player_key(name), *(key for each, key in seats if each == name)}
        counts = {
            "matches": connection.scalar(select(func.count()).where(is_named(name))),
            "tables": sum(bool(keys & seating.now) for seating in at_tables),
        }
        if any(map(merges.has, keys)) or keys & repaid:
            counts["merged_or_repaid"] = True
        if any(counts.values()):
            found.append({"player": name, **counts})
    return found


def _carry_out(chain: Chain, erasure: Erasure, caller: Caller, reason: str) -> None:
    connection = chain.connection
    standing = [match_id for match_id in erasure.matches if not has_kind(links_of(connection, match_id), "erase")]
    for each in (*standing, *(link.header["match_id"] for link in erasure.others)):
        _destroy(chain, each, caller, reason)
    for table_id in erasure.tables:
        heads.remove(connection, table_id)
    for seating in erasure.renamed:
        forget_earlier_writes(connection, seating)
    note_traces(connection, chain.head.size)


def erase(
    database: Database, match_ids: list[str], caller: Caller, reason: str, player: str | None = None
) -> dict[str, Any]:
    """All that `planned` gives. With nothing left to erase, it still clears the files of what went before."""
    with database.writing() as connection:
        chain, erasure = Chain(connection), planned(connection, match_ids, player)
        names = [player or "", *(each for name, key in erasure.seats for each in (name, id_in(key) or ""))]
        _carry_out(chain, erasure, caller, _without(names, reason))
        still_named = _still_named(connection, erasure.seats)
    try:
        scrub(database)
    except Trouble as trouble:
        message = _("It is erased, but traces remain in the database's files. Erase it again once this is mended:")
        raise refusal(f"{message} {trouble}", 503) from trouble.__cause__
    return {"erased": erasure.matches, "still_named": still_named}
