"""The database's tables. `entries` and `bodies` are the record; those in `DERIVED` can be rebuilt from them."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text

from referee.game.fair_deal import new_seed

metadata = MetaData()
BLOCK = 1024


def searchable(text: str) -> str:
    """PostgreSQL's text cannot hold NUL, and its indexes take only short values."""
    return text.replace("\0", "\ufffd")[:200]


def _seq() -> Column[Any]:
    # SQLite keeps rows in key order only where the key is an INTEGER.
    return Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False)


chain_head = Table(
    "chain_head",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("size", BigInteger, nullable=False),
    Column("hash", Text, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    _seq(),
    Column("match_id", Text, nullable=False),
    Column("entry", Text, nullable=False),
    Column("hash", Text, nullable=False),
    Index("entries_by_match", "match_id"),
)

bodies = Table(
    "bodies",
    metadata,
    _seq(),
    Column("salt", LargeBinary, nullable=False),
    Column("body", LargeBinary, nullable=False),
)

matches = Table(
    "matches",
    metadata,
    _seq(),
    Column("id", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("dated_at", Text, nullable=False),
    Column("day", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("external_id", Text),
    Column("ruleset", Text, nullable=False),
    Column("event", Text),
    Column("event_key", Text),
    Column("bare_event", Text),
    Column("verdict", Text, nullable=False),
    Column("verified", Boolean, nullable=False),
    Column("accepted", Boolean, nullable=False),
    Column("void", Boolean, nullable=False),
    Column("replaced_by", Text),
    Column("summary", Text, nullable=False),
    Column("note_digest", Text),
    Index("matches_by_digest", "digest"),
    Index("matches_by_note_digest", "note_digest"),
    Index("matches_by_date", text(f"(seq / {BLOCK})"), "dated_at"),
    *(
        Index(f"matches_by_{name}", name, "seq")
        for name in ("external_id", "ruleset", "bare_event", "verdict", "verified")
    ),
)

match_players = Table(
    "match_players",
    metadata,
    _seq(),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("name_key", Text, nullable=False),
    Column("bare_name", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("points", BigInteger, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("counts", Boolean, nullable=False),
    Column("unscored", Boolean, nullable=False),
    Index("match_players_by_name", "bare_name", "seq"),
    # Standings are read from this index alone.
    Index("match_players_by_player", "player", "seq", "counts", "won", "points", "unscored"),
)

match_codes = Table(
    "match_codes",
    metadata,
    _seq(),
    Column("code", Text, primary_key=True),
    Index("match_codes_by_code", "code", "seq"),
)

merges = Table(
    "merges",
    metadata,
    _seq(),
    Column("id", Text, nullable=False),
    Column("player", Text, nullable=False),
    Column("same_as", Text, nullable=False),
)

match_money = Table(
    "match_money",
    metadata,
    _seq(),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    *(Column(name, Text, nullable=False) for name in ("player", "unit", "amount")),
    Column("counts", Boolean, nullable=False),
    # Money is summed from this index alone.
    Index("match_money_by_player", "player", "unit", "amount", "counts", "seq"),
)

repayments = Table(
    "repayments",
    metadata,
    _seq(),
    *(Column(name, Text, nullable=False) for name in ("id", "time", "payer", "payee", "amount", "unit")),
)

DERIVED = (matches, match_players, match_codes, match_money, merges, repayments)

unscrubbed = Table("unscrubbed", metadata, _seq())

flags = Table(
    "flags",
    metadata,
    Column("found_at", BigInteger, primary_key=True, autoincrement=False),
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("match_id", Text),
)

rulesets = Table(
    "rulesets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("options", Text, nullable=False),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("scope", Text, nullable=False),
    Column("created_at", Text, nullable=False),
    Column("revoked_at", Text),
)

sessions = Table(
    "sessions",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("key_name", Text, nullable=False),
    Column("expires_at", Text, nullable=False),
)

shares = Table(
    "shares",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("match_id", Text, nullable=False),
    Column("token", Text),
    Index("shares_by_match", "match_id"),
)

invitations = Table(
    "invitations",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("key_name", Text, nullable=False),
    Column("expires_at", Text, nullable=False),
)

live_tables = Table(
    "live_tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", BigInteger, nullable=False, unique=True),
    Column("key_name", Text),
    Column("strict", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("opened_at", Text, nullable=False),
    Column("written_at", Text, nullable=False),
    Column("closed", Boolean, nullable=False),
    Column("match_id", Text),
    Column("summary", Text, nullable=False),
    Column("seed", Text, default=new_seed),
    Column("external_key", Text),
    Index("live_tables_by_external_key", "external_key"),
)

live_writes = Table(
    "live_writes",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("write", Text, nullable=False),
)

live_links = Table(
    "live_links",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("writes", Boolean, nullable=False),
    Column("seat", Text),
    Index("live_links_by_table", "table_id"),
)

# What a backup has besides the chain and the saved rulesets. Flags and invitations are made again when needed.
BESIDE_THE_CHAIN = (api_keys, sessions, shares, live_tables, live_writes, live_links)
