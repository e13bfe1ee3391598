"""Finds a player or an event by a name as somebody typed it.

The whole name is tried first, then its words, then any part. So “An” finds “Văn An”, or else “Lan”, only where nobody
is called An. Case never matters, and accents only in a word that has some.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, Table, and_, exists, func, select

from referee.archive.storage.schema import match_players, matches, searchable
from referee.formats.names import name_key, search_key

_MOST = 500
_WORD = re.compile(r"\w+")


class Found(NamedTuple):
    """`fits` is the condition on a table's rows, under any alias."""

    fits: Callable[[FromClause], ColumnElement[bool]]
    is_several: bool


def _has_part(name: str, part: str) -> bool:
    """Season 1 is no part of Season 10."""
    before, after = (edge if end.isdigit() else "" for edge, end in ((r"(?<!\d)", part[0]), (r"(?!\d)", part[-1])))
    return re.search(before + re.escape(part) + after, name) is not None


@dataclass(frozen=True)
class Spellings:
    """A table's columns for a name: as it is `shown`, as its `key`, and `bare` of accents, which has an index."""

    table: Table
    shown: str
    key: str
    bare: str

    def _all(self, connection: Connection) -> list[str]:
        """Hops along the index from one name to the next, so that the number of matches does not count."""
        column = self.table.c[self.bare]
        found = select(func.min(column).label("name")).cte(recursive=True)
        following = select(func.min(column)).where(column > found.c.name).scalar_subquery()
        found = found.union_all(select(following).where(found.c.name.is_not(None)))
        return [name for name in connection.scalars(select(found)) if name and isinstance(name, str)]

    def _with_part(self, connection: Connection, part: str) -> list[str]:
        words = part.split()
        return [name for name in self._all(connection) if all(word in name and _has_part(name, word) for word in words)]

    def finding(self, connection: Connection, typed: str) -> Found:
        bare, words = searchable(search_key(typed)), searchable(name_key(typed)).split()
        accented = [word for word in words if word != search_key(word)]

        def any_of(names: list[str]) -> Found:
            def fits(table: FromClause) -> ColumnElement[bool]:
                column, key = table.c[self.bare], table.c[self.key]
                parts = [column.contains(word, autoescape=True) for word in bare.split()]
                named = parts if len(names) > _MOST else [column.in_(names)]
                return and_(*named, *(key.contains(word, autoescape=True) for word in accented))

            return Found(fits, len(names) > 1)

        def occurs(found: Found) -> bool:
            return bool(connection.scalar(select(exists().where(found.fits(self.table)))))

        if occurs(whole := any_of([bare])) or not bare:
            return whole
        with_part, sought = self._with_part(connection, bare), set(_WORD.findall(bare))
        by_words = any_of([name for name in with_part if sought <= set(_WORD.findall(name))])
        return by_words if occurs(by_words) else any_of(with_part)

    def listed(self, connection: Connection, typed: str = "", most: int | None = None) -> list[str]:
        """The names that have this in them, each as it was last written."""
        columns: Any = self.table.c
        latest = select(columns[self.shown]).order_by(columns.seq.desc()).limit(1)
        names = self._with_part(connection, searchable(search_key(typed)))[:most]
        return [str(connection.scalar(latest.where(columns[self.bare] == name))) for name in names]


PLAYERS = Spellings(match_players, "name", "name_key", "bare_name")
EVENTS = Spellings(matches, "event", "event_key", "bare_event")
