"""Presets and saved house rules."""

from flask import Response

from referee.api import examples
from referee.api.answers import answer
from referee.api.openapi import BODY_ERRORS, Blueprint, as_json, in_the_path, json_request, operation
from referee.api.service import service
from referee.api.uploads import body, json_body
from referee.archive.chain import house_rules
from referee.archive.chain.entries import Chain
from referee.formats.rulesets import read_ruleset, resolve
from referee.game.presets import PRESETS
from referee.language import _
from referee.problem import Problem, refusal

blueprint = Blueprint("rulesets", __name__, url_prefix="/v1/rulesets", description="Presets and saved house rules.")
_OPTIONS = as_json("HouseRules")


@blueprint.route("")
@operation(blueprint, None, {200: ("Every option of each, by name.", as_json("Rulesets"))})
def list_rulesets() -> Response:
    """List the rulesets"""
    with service().database.quick_read() as connection:
        return answer({name: rules.options for name, rules in (PRESETS | house_rules.saved(connection)).items()})


@blueprint.route("/<name>")
@operation(blueprint, None, {200: ("Every option.", _OPTIONS)}, 404, parameters=in_the_path("name", "mien-nam"))
def get_ruleset(name: str) -> Response:
    """Fetch a ruleset"""
    try:
        return answer(resolve(name, service().house_rules, at="").options)
    except Problem as problem:
        raise Problem(problem.errors, 404 if problem.status == 422 else problem.status) from problem.__cause__


@blueprint.route("/<name>", methods=["PUT"])
@operation(
    blueprint,
    "admin",
    {200: ("Changed.", _OPTIONS), 201: ("Saved.", _OPTIONS)},
    *BODY_ERRORS,
    404,
    requestBody=json_request("Ruleset", examples.HOUSE_RULES),
    parameters=in_the_path("name", "house-friday"),
)
def save_house_rules(name: str) -> Response:
    """Save house rules

    The name starts with `house-`. Stored matches keep the rules that judged them.
    """
    written = json_body()
    if not body():
        raise refusal(_("Send this as application/json."), 400)
    rules = resolve(read_ruleset(written), service().house_rules, at="")
    with service().database.writing() as connection:
        created = house_rules.save(Chain(connection), name, rules.options)
    return answer(rules.options, 201 if created else 200)
