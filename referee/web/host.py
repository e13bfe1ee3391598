"""What the pages ask of whatever runs them."""

from flask import current_app

from referee.game.ruleset import Ruleset


class Host:
    """A phone by itself. A service has more to give."""

    has_archive = False

    def __init__(self, edition: str) -> None:
        self.edition = edition

    def house_rules(self, name: str) -> Ruleset | None:
        return None

    def all_house_rules(self) -> dict[str, Ruleset]:
        return {}

    def may_write(self) -> bool:
        return False

    def csrf_token(self) -> str:
        return ""

    def receipt(self, given: bytes) -> dict[str, object] | None:
        """What a page shows of it, if this is a receipt."""
        return None


def host() -> Host:
    found: Host = current_app.extensions["host"]
    return found
