"""The archive, in stored format 1."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _seq() -> sa.Column[Any]:
    return sa.Column("seq", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False)


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    head = op.create_table(
        "chain_head",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        *_required(sa.BigInteger, "size"),
        *_required(sa.Text, "hash"),
    )
    op.bulk_insert(head, [{"id": 1, "size": 0, "hash": "0" * 64}])
    op.create_table("entries", _seq(), *_required(sa.Text, "match_id", "entry", "hash"))
    op.create_index("entries_by_match", "entries", ["match_id"])
    op.create_table("bodies", _seq(), *_required(sa.LargeBinary, "salt", "body"))
    op.create_table(
        "matches",
        _seq(),
        *_required(sa.Text, "id", "created_at", "dated_at", "digest", "ruleset", "verdict"),
        *_required(sa.Boolean, "verified", "accepted", "void"),
        *(sa.Column(name, sa.Text) for name in ("external_id", "event", "replaced_by")),
        *_required(sa.Text, "summary"),
    )
    op.create_index("matches_by_digest", "matches", ["digest"])
    op.create_index("matches_by_date", "matches", [sa.text("(seq / 1024)"), "dated_at"])
    for name in ("external_id", "ruleset", "event", "verdict", "verified"):
        op.create_index(f"matches_by_{name}", "matches", [name, "seq"])
    op.create_table(
        "match_players",
        _seq(),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        *_required(sa.Text, "name", "name_key", "bare_name"),
        sa.Column("player_id", sa.Text),
        *_required(sa.BigInteger, "points"),
        *_required(sa.Boolean, "won"),
    )
    op.create_index("match_players_by_name", "match_players", ["bare_name", "seq"])
    with_an_id = sa.text("player_id IS NOT NULL")
    op.create_index("match_players_by_id", "match_players", ["player_id", "seq"], sqlite_where=with_an_id)
    op.create_table("match_codes", _seq(), sa.Column("code", sa.Text, primary_key=True))
    op.create_index("match_codes_by_code", "match_codes", ["code", "seq"])
    op.create_table("rulesets", sa.Column("name", sa.Text, primary_key=True), *_required(sa.Text, "options"))
    op.create_table(
        "api_keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("hash", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "scope", "created_at"),
        sa.Column("revoked_at", sa.Text),
    )
    op.create_table(
        "sessions", sa.Column("hash", sa.Text, primary_key=True), *_required(sa.Text, "key_name", "expires_at")
    )
    op.create_table("shares", sa.Column("hash", sa.Text, primary_key=True), *_required(sa.Text, "match_id"))
    op.create_index("shares_by_match", "shares", ["match_id"])
