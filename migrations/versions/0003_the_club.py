"""Days, events and players as a club looks for them; players who are the same; and what audits have flagged."""

from typing import Any

import sqlalchemy as sa
from alembic import context, op

revision = "0003"
down_revision = "0002"


def _seq() -> sa.Column[Any]:
    return sa.Column("seq", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.drop_table("matches")
    op.create_table(
        "matches",
        _seq(),
        *_required(sa.Text, "id", "created_at", "dated_at", "day", "digest", "ruleset", "verdict"),
        *_required(sa.Boolean, "verified", "accepted", "void"),
        *(sa.Column(name, sa.Text) for name in ("external_id", "event", "event_key", "bare_event", "replaced_by")),
        *_required(sa.Text, "summary"),
    )
    op.create_index("matches_by_digest", "matches", ["digest"])
    op.create_index("matches_by_date", "matches", [sa.text("(seq / 1024)"), "dated_at"])
    for name in ("external_id", "ruleset", "bare_event", "verdict", "verified"):
        op.create_index(f"matches_by_{name}", "matches", [name, "seq"])
    op.drop_table("match_players")
    op.create_table(
        "match_players",
        _seq(),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        *_required(sa.Text, "name", "name_key", "bare_name", "player"),
        *_required(sa.BigInteger, "points"),
        *_required(sa.Boolean, "won", "counts", "unscored"),
    )
    op.create_index("match_players_by_name", "match_players", ["bare_name", "seq"])
    op.create_index(
        "match_players_by_player", "match_players", ["player", "seq", "counts", "won", "points", "unscored"]
    )
    op.create_table("merges", _seq(), *_required(sa.Text, "id", "player", "same_as"))
    op.create_table(
        "flags",
        *(sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in ("found_at", "seq")),
        sa.Column("match_id", sa.Text),
    )
    context.config.attributes["rebuild"] = True
