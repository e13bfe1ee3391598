"""Creates the tables, or brings them up to date."""

from importlib.resources import files

from sqlalchemy import inspect

from referee.archive.chain.entries import Chain
from referee.archive.rebuild import rebuild
from referee.archive.storage.database import Database
from referee.archive.storage.trouble import Trouble
from referee.problem import refusal

_LOCK = 0x7469656E6C656E
_MIGRATIONS = files("referee.migrations")
_LATEST = max(each.name[:4] for each in (_MIGRATIONS / "versions").iterdir() if each.name[:4].isdigit())


def upgrade(database: Database) -> None:
    """Safe to call from several processes at once."""
    with database.quick_read() as connection:
        is_made = inspect(connection).has_table("alembic_version")
        current = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if is_made else None
        # An archive that is already in another encoding must still open, to be exported.
        if not (current or database.is_sqlite or connection.exec_driver_sql("SHOW server_encoding").scalar() == "UTF8"):
            raise Trouble("not_utf8")
    if current != _LATEST:
        _migrate(database, current)


def _migrate(database: Database, current: str | None) -> None:
    # Imported here because it would add a third to the start of every command.
    from alembic import command, config, util

    settings = config.Config()
    settings.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with database.writing() as connection:
        database.lock(connection, _LOCK)
        settings.attributes["connection"] = connection
        try:
            command.upgrade(settings, "head")
        except util.CommandError:
            raise refusal(f"The database is at version {current}, from a newer release. Upgrade the referee.") from None
        # A migration that remakes the derived tables leaves it to today's code to fill them.
        if current and settings.attributes.get("rebuild"):
            rebuild(Chain(connection))
