"""Who has sat at the live tables, and removing a name that a table no longer uses."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, select, update

from referee.archive.search.merges import player_key
from referee.archive.storage.schema import live_writes
from referee.archive.tables.writes import WholeLog, as_stored
from referee.game.presets import PRESETS

_WRITES = live_writes.c
_BLANK = as_stored(WholeLog({"players": ["1", "2"], "hands": []}, "standard", PRESETS["standard"].options))


class Seating(NamedTuple):
    """Players by the keys of their names and ids: those seated `now`, `since` a version, and those `before`."""

    table_id: str
    since: int
    now: set[str]
    before: set[str]


def seatings(connection: Connection) -> Iterator[Seating]:
    """Only a write of the whole log changes the players."""
    whole = select(live_writes).where(_WRITES.write.startswith('{"log":')).order_by(_WRITES.table_id, _WRITES.version)
    seating = None
    for table_id, version, write in connection.execute(whole):
        log = msgspec.json.decode(write)["log"]
        keys = {*map(player_key, log["players"]), *(player_key("", id) for id in log.get("player_ids", {}).values())}
        if seating and seating.table_id != table_id:
            yield seating
            seating = None
        seating = Seating(table_id, version, keys, seating.before | seating.now if seating else set())
    if seating:
        yield seating


def forget_earlier_writes(connection: Connection, seating: Seating) -> None:
    """The table keeps its game and its version, since its log is the whole one and the writes after that."""
    earlier = _WRITES.table_id == seating.table_id, _WRITES.version < seating.since
    connection.execute(update(live_writes).where(*earlier).values(write=_BLANK))
