"""A table keeps the seed of its next deal and is found by its external id. A link may be for one seat."""

import hashlib
import json
import secrets

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("live_tables", sa.Column("seed", sa.Text))
    op.add_column("live_tables", sa.Column("external_key", sa.Text))
    op.add_column("live_links", sa.Column("seat", sa.Text))
    op.create_index("live_tables_by_external_key", "live_tables", ["external_key"])
    connection = op.get_bind()
    for table_id, summary in connection.execute(sa.text("SELECT id, summary FROM live_tables")).all():
        external_id = json.loads(summary)["external_id"]
        key = external_id and hashlib.sha256(external_id.encode()).hexdigest()
        connection.execute(
            sa.text("UPDATE live_tables SET seed = :seed, external_key = :key WHERE id = :id"),
            {"seed": secrets.token_hex(32), "key": key, "id": table_id},
        )
