"""Creates the tables, or brings them up to date."""

from importlib.resources import files

from alembic import command, config, runtime, script, util

from referee.archive.chain.entries import Chain
from referee.archive.rebuild import rebuild
from referee.archive.storage.database import Database
from referee.archive.storage.trouble import Trouble
from referee.problem import refusal

_LOCK = 0x7469656E6C656E


def upgrade(database: Database) -> None:
    """Safe to call from several processes at once."""
    settings = config.Config()
    settings.set_main_option("script_location", str(files("referee.migrations")).replace("%", "%%"))
    with database.quick_read() as connection:
        current = runtime.migration.MigrationContext.configure(connection).get_current_revision()
        # An archive that is already in another encoding must still open, to be exported.
        if not (current or database.is_sqlite or connection.exec_driver_sql("SHOW server_encoding").scalar() == "UTF8"):
            raise Trouble("not_utf8")
    if current == script.ScriptDirectory.from_config(settings).get_current_head():
        return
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
