"""Alembic migrations, installed as `referee.migrations`."""
