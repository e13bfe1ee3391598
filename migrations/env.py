"""Runs migrations inside the locked transaction that `referee.archive.upgrade` has opened."""

from alembic import context

from referee.archive.storage.schema import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, transactional_ddl=True)
context.run_migrations()
