"""What the routes of one application share."""

from dataclasses import dataclass, field
from datetime import timedelta

from flask import current_app

from referee.archive.access import keys
from referee.archive.chain import house_rules
from referee.archive.health import Health
from referee.archive.storage.database import Database
from referee.archive.tables.heads import Room
from referee.archive.tables.keeper import Keeper
from referee.game.ruleset import Ruleset
from referee.settings import Settings


@dataclass
class Service:
    """`locked` stays true once a key is seen, so that losing the keys or the database never opens the service."""

    settings: Settings
    database: Database
    locked: bool = False
    tables: Keeper = field(init=False)
    health: Health = field(init=False)

    def __post_init__(self) -> None:
        room = Room(int(self.settings.open_tables), timedelta(days=int(self.settings.table_idle_days)))
        self.tables, self.health = Keeper(self.database, room), Health(self.database)

    def has_keys(self) -> bool:
        if not self.locked:
            with self.database.quick_read() as connection:
                self.locked |= keys.any_made(connection)
        return self.locked

    def house_rules(self, name: str) -> Ruleset | None:
        return house_rules.find(self.database, name)


def service() -> Service:
    found: Service = current_app.extensions["referee"]
    return found
