"""Works out all that an erasure would destroy, so that it can be said beforehand."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, exists, select

from referee.archive.chain.entries import Link
from referee.archive.chain.record import MALFORMED, has_kind, links_of, must_be_known
from referee.archive.search.merges import Merges, player_key
from referee.archive.search.pages import listed_match
from referee.archive.search.players import keys_under, shown
from referee.archive.storage.schema import bodies, entries, match_players, matches
from referee.archive.tables import heads
from referee.archive.tables.names import Seating, seatings

_SEATS = match_players.c
_NAMING = {"merge": ("player", "same_as"), "repay": ("payer", "payee")}


class Erasure(NamedTuple):
    """`others` are merges and repayments, each as its first entry. `renamed` tables lose only their earlier writes.

    `seats` are the name and the key of everybody in the matches."""

    matches: list[str]
    tables: list[str]
    renamed: list[Seating]
    others: list[Link]
    seats: set[tuple[str, str]]

    @property
    def is_empty(self) -> bool:
        return not (self.matches or self.tables or self.renamed or self.others)

    def to_dict(self, connection: Connection) -> dict[str, Any]:
        def pairs(kind: str) -> list[list[str]]:
            of_the_kind = (link for link in self.others if link.header["kind"] == kind)
            return [[shown(connection, key)["player"] for key in _named_in(link)] for link in of_the_kind]

        return {
            "matches": list(filter(None, (listed_match(connection, id) for id in self.matches))),
            "tables": [heads.described(connection, id) for id in self.tables],
            "merges": pairs("merge"),
            "repayments": pairs("repay"),
        }


def places_of(connection: Connection, match_id: str) -> list[int]:
    """A match whose entries are gone may still have rows."""
    entered = connection.scalars(select(entries.c.seq).where(entries.c.match_id == match_id)).all()
    return list(entered or connection.scalars(select(matches.c.seq).where(matches.c.id == match_id)))


def _corrected_by(connection: Connection, match_id: str, voided_for_it: list[str]) -> list[str]:
    """A match that was only found to be the same as this one is no version of it."""
    links = links_of(connection, match_id) if voided_for_it else []
    with suppress(*MALFORMED):
        if links and links[0].intact():
            return [each for each in voided_for_it if each == links[0].content.get("replaces")]
    return [] if has_kind(links, "erase") else voided_for_it


def _with_earlier_versions(connection: Connection, match_ids: Iterable[str]) -> list[str]:
    voided_for = defaultdict(list)
    corrected = select(matches.c.id, matches.c.replaced_by).where(matches.c.replaced_by.is_not(None))
    for match_id, replaced_by in connection.execute(corrected):
        voided_for[replaced_by].append(match_id)
    found = list(match_ids)
    for match_id in found:
        found += _corrected_by(connection, match_id, voided_for.pop(match_id, []))
    return list(dict.fromkeys(found))


def _named_in(link: Link) -> list[str]:
    with suppress(*MALFORMED):
        return [str(link.content[key]) for key in _NAMING[link.header["kind"]]] if link.intact() else []
    return []


def _of_nobody(connection: Connection, going: set[int], keys: set[str]) -> list[Link]:
    """The merges and repayments that name one of these `keys`, once that person has no match left in any spelling.

    Undone ones too, which have no rows but still hold two names."""
    merges, found = Merges(connection), []

    def is_gone(key: str) -> bool:
        seats = select(_SEATS.seq).where(_SEATS.player.in_(merges.spellings(key))).distinct()
        return set(connection.scalars(seats.limit(len(going) + 1))) <= going

    gone = merges.spellings(*filter(is_gone, keys))
    unlisted = ~exists().where(matches.c.seq == entries.c.seq), exists().where(bodies.c.seq == entries.c.seq)
    for kind in _NAMING:
        opening = select(entries.c.match_id).where(*unlisted, entries.c.entry.contains(f'"kind":"{kind}"'))
        for link in (links_of(connection, id)[0] for id in connection.scalars(opening.order_by(entries.c.seq)).all()):
            found += [link] if gone.intersection(_named_in(link)) else []
    return found


def planned(connection: Connection, match_ids: Iterable[str], player: str | None = None) -> Erasure:
    """A `player` is a whole name or an id, and stands for every spelling that has been made one with it."""
    found, person = list(match_ids), set[str]()
    for match_id in found:
        must_be_known(connection, match_id)
    if player is not None:
        person = Merges(connection).spellings(
            player_key("", player), player_key(player), *keys_under(connection, player)
        )
        seated = select(_SEATS.seq).where(_SEATS.player.in_(person))
        found += connection.scalars(select(matches.c.id).where(matches.c.seq.in_(seated)).order_by(matches.c.seq))
    found = _with_earlier_versions(connection, found)
    going, seats = set[int](), set[tuple[str, str]]()
    for places in (places_of(connection, match_id) for match_id in found):
        going.update(places)
        rows = connection.execute(select(_SEATS.name, _SEATS.player).where(_SEATS.seq.in_(places)))
        seats.update((str(name), str(key)) for name, key in rows)
    keys = person | {key for _name, key in seats}
    at_tables, named = list(seatings(connection)), keys | {player_key(name) for name, _key in seats}
    tables = {*heads.stored_as(connection, set(found)), *(each.table_id for each in at_tables if each.now & person)}
    renamed = [each for each in at_tables if each.table_id not in tables and (each.before - each.now) & named]
    return Erasure(found, sorted(tables), renamed, _of_nobody(connection, going, keys), seats)
