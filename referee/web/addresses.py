"""Rules as they stand in a page's address."""

import msgspec
from flask import request

from referee.formats.rulesets import Written, resolve, ruleset_in_an_address
from referee.game.ruleset import Ruleset
from referee.language import _
from referee.problem import Cause, Problem
from referee.web.host import host


def asked_rules() -> tuple[Written, Ruleset]:
    """The address's `ruleset`, as written and as rules."""
    try:
        written = ruleset_in_an_address(request.args.get("ruleset", "standard"))
        return written, resolve(written, host().house_rules)
    except Problem as problem:
        if problem.status not in (400, 422):
            raise
        advice = _("The rules in this address cannot be read. If the link was cut short, ask for it again.")
        raise Problem([Cause(advice), *problem.errors], problem.status) from None


def parameter(written: Written) -> str:
    return written if isinstance(written, str) else msgspec.json.encode(written).decode()
