"""Who a seat's player is, and the entries that make two players one.

A player is known by the client's id where the log gives one, and otherwise by name. Each merge has an id of its own in
the chain, so it is undone by a `void` entry and erased like a match.
"""

from sqlalchemy import Connection, select

from referee.archive.storage.schema import merges, searchable
from referee.formats.names import name_key

ID, NAME = "id:", "name:"


def player_key(name: str, player_id: str | None = None) -> str:
    return NAME + searchable(name_key(name)) if player_id is None else ID + searchable(player_id)


def id_in(key: str) -> str | None:
    return key.removeprefix(ID) if key.startswith(ID) else None


class Merges:
    """`into` has each player who has been made one with another."""

    def __init__(self, connection: Connection) -> None:
        self.into = {
            str(key): str(other) for key, other in connection.execute(select(merges.c.player, merges.c.same_as))
        }

    def has(self, key: str) -> bool:
        return key in self.into or key in self.into.values()

    def person(self, key: str) -> str:
        # Bounded, since an edit to the database could make a circle.
        for _ in self.into:
            if key not in self.into:
                break
            key = self.into[key]
        return key

    def spellings(self, *keys: str) -> set[str]:
        """These players, and all who are one with any of them."""
        people = set(map(self.person, keys))
        return people | {key for key in self.into if self.person(key) in people}
