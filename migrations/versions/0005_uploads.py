"""Knows a stored note by its uploaded bytes too, since a later release may read them otherwise."""

import sqlalchemy as sa
from alembic import context, op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("matches", sa.Column("note_digest", sa.Text))
    op.create_index("matches_by_note_digest", "matches", ["note_digest"])
    context.config.attributes["rebuild"] = True
