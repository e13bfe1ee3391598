"""Rulings that store nothing."""

from typing import Any

from flask import Response

from referee.api.answers import answer, answer_lines, or_problem
from referee.api.arguments import JudgeArguments, QuestionSchema
from referee.api.observe import RULINGS
from referee.api.openapi import BATCH, BODY_ERRORS, LOG_BODY, Blueprint, as_json, operation
from referee.api.service import service
from referee.api.uploads import is_batch, uploaded_batch, uploaded_log
from referee.formats import Form, read_log
from referee.formats.rulesets import resolve, rules_for
from referee.game.cards import codes
from referee.game.combinations import Play, flaw
from referee.judge import judge
from referee.judge.question import rule_on
from referee.judge.report import unworded
from referee.judge.wording import worded
from referee.judge.wording.words import cards_text
from referee.language import _
from referee.problem import refusal

blueprint = Blueprint("validations", __name__, url_prefix="/v1", description="Rulings that store nothing.")


@blueprint.route("/validations", methods=["POST"])
@operation(blueprint, None, {200: ("The report.", as_json("Report") | BATCH)}, *BODY_ERRORS, requestBody=LOG_BODY)
@blueprint.arguments(JudgeArguments(), location="query")
def validate_log(arguments: dict[str, Any]) -> Response:
    """Judge a log

    A log that breaks the game's rules still gets a report, with the verdict `invalid`.
    """
    override, lookup = arguments.pop("ruleset", None), service().house_rules

    def report(source: bytes, form: Form | None) -> dict[str, Any]:
        log = read_log(source, form)
        ruled = judge(log, rules_for(log, override, lookup), **arguments)
        RULINGS.labels(ruled.verdict).inc()
        return worded(unworded(ruled))

    if is_batch():
        return answer_lines([or_problem(report, line, "json")] for line in uploaded_batch())
    return answer(report(*uploaded_log()))


@blueprint.route("/rulings", methods=["POST"])
@operation(blueprint, None, {200: ("`legal` is null where unknown suits decide.", as_json("Ruling"))}, *BODY_ERRORS)
@blueprint.arguments(QuestionSchema())
def rule_on_play(question: dict[str, Any]) -> Response:
    """May this be played on that?"""
    rules = resolve(question.get("ruleset"), service().house_rules)
    if not question["play"]:
        raise refusal(_("The cards are missing here."), at="/play")
    top = Play(question["table"]) if question.get("table") else None
    if top is not None and flaw(top, rules):
        message = _(
            "{cards} is no combination under these rules, so it cannot be on the table.",
            cards=cards_text(codes(top.cards)),
        )
        raise refusal(message, at="/table")
    return answer(
        rule_on(Play(question["play"]), top, rules, question.get("passed", False), question.get("in_turn", True))
    )
