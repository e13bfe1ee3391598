"""House rules saved under a name."""

import json
import re
from functools import lru_cache

from sqlalchemy import Connection, insert, select, update

from referee.archive.chain.entries import Chain
from referee.archive.storage.database import Database
from referee.archive.storage.schema import rulesets
from referee.game.ruleset import Options, Ruleset
from referee.language import _
from referee.problem import refusal

NAME = re.compile(r"house-[a-z0-9][a-z0-9_-]{0,57}")


@lru_cache(maxsize=256)
def _rules(name: str, options: str) -> Ruleset:
    return Ruleset.of(name, json.loads(options))


def find(database: Database, name: str) -> Ruleset | None:
    if not NAME.fullmatch(name):
        return None
    with database.quick_read() as connection:
        options = connection.scalar(select(rulesets.c.options).where(rulesets.c.name == name))
    return options and _rules(name, options)


def saved(connection: Connection) -> dict[str, Ruleset]:
    return {name: _rules(name, options) for name, options in connection.execute(select(rulesets).order_by("name"))}


def save(chain: Chain, name: str, options: Options) -> bool:
    """Whether the name is new. The chain's lock keeps two savers of one name apart."""
    if not NAME.fullmatch(name):
        raise refusal(_("A name for house rules is “house-” and up to 58 lower-case letters, digits and dashes."))
    text, execute = json.dumps(options), chain.connection.execute
    if execute(update(rulesets).where(rulesets.c.name == name).values(options=text)).rowcount:
        return False
    execute(insert(rulesets).values(name=name, options=text))
    return True
