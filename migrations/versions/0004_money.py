"""Money and repayments; shared addresses that can be shown again; and erasures whose traces are still in the files."""

from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0004"
down_revision = "0003"


def _table(name: str, *columns: sa.Column[Any], texts: tuple[str, ...] = ()) -> None:
    seq = sa.Column("seq", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False)
    op.create_table(name, seq, *columns, *(sa.Column(each, sa.Text, nullable=False) for each in texts))


def upgrade() -> None:
    seat = sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False)
    _table("match_money", seat, sa.Column("counts", sa.Boolean, nullable=False), texts=("player", "unit", "amount"))
    op.create_index("match_money_by_player", "match_money", ["player", "unit", "amount", "counts", "seq"])
    _table("repayments", texts=("id", "time", "payer", "payee", "amount", "unit"))
    _table("unscrubbed")
    op.add_column("shares", sa.Column("token", sa.Text))
    context.config.attributes["rebuild"] = True
