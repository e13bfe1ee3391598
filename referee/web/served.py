"""Every page, on top of the API."""

from flask import Flask

from referee.api import access
from referee.api.app import create_api
from referee.api.service import service
from referee.archive.chain import house_rules
from referee.game.ruleset import Ruleset
from referee.problem import Problem
from referee.receipts.receipt import looks_like_a_receipt
from referee.settings import Settings
from referee.version import VERSION
from referee.web import archive, check, deals, evenings, match, receipts, rule_book, rule_form, session, table, watch  # noqa: F401 (routes)
from referee.web.host import Host
from referee.web.pages import add_pages


class _Service(Host):
    has_archive = True

    def house_rules(self, name: str) -> Ruleset | None:
        return service().house_rules(name)

    def all_house_rules(self) -> dict[str, Ruleset]:
        try:
            with service().database.quick_read() as connection:
                return house_rules.saved(connection)
        except Problem:
            # Checking a log must go on while the database is away.
            return {}

    def may_write(self) -> bool:
        try:
            caller = access.identify()
        except Problem:
            # The database is away. The page finds out for itself once it is back.
            return True
        return caller is not None and caller.may("write")

    def csrf_token(self) -> str:
        return access.csrf_token()

    def receipt(self, given: bytes) -> dict[str, object] | None:
        return receipts.checked_receipt(given) if looks_like_a_receipt(given) else None


def create_app(settings: Settings, locked: bool = False) -> Flask:
    return add_pages(create_api(settings, locked), _Service(VERSION))
