"""Rulings that store nothing."""

from typing import Any

from flask import Response, request

from referee.api import examples
from referee.api.answers import answer, answer_lines, answer_workbook, or_problem
from referee.api.arguments import (
    ConversionArguments,
    JudgeArguments,
    QuestionSchema,
    ReadingArguments,
    RulesArguments,
    answers,
    details,
    view,
)
from referee.api.fields import problems
from referee.api.observe import count_ruling
from referee.api.openapi import (
    BATCH,
    BODY_ERRORS,
    LOG_BODY,
    ONE_LOG_BODY,
    TEXT,
    WORKBOOK,
    Blueprint,
    as_json,
    content,
    operation,
)
from referee.api.service import service
from referee.api.uploads import body, is_batch, json_body, uploaded_batch, uploaded_log
from referee.formats.rulesets import resolve
from referee.formats.workbook_writer import ruled_workbook
from referee.game.cards import PACK_SIZE, Card, codes
from referee.game.combinations import Play, flaw
from referee.interpret import Form
from referee.judge.one_play import PlayRuling, plays_open_to, ruling_for_a_holder, ruling_on
from referee.language import _, language
from referee.problem import refusal
from referee.report.whole import unworded
from referee.rule_book.answers import entry
from referee.service import answered, converted, receive
from referee.wording import worded
from referee.wording.plays import answer_message
from referee.wording.topics import TOPICS, worded_topic
from referee.wording.words import cards_text

blueprint = Blueprint("validations", __name__, url_prefix="/v1", description="Rulings that store nothing.")
_QUESTION: Any = QuestionSchema()
_IN_WORDS = TEXT | {"description": "A question, such as “Does a quad beat a pair of twos?”"}
_QUESTIONS = {"application/json": examples.ONE_PLAY, "text/plain": examples.QUESTION}
_RULES_FOR_WORDS = {
    "name": "ruleset",
    "in": "query",
    "description": "For a question in words: answer by these rules, not any that it names.",
    "schema": TEXT,
}


@blueprint.route("/validations", methods=["POST"])
@operation(blueprint, None, {200: ("The report.", as_json("Report") | BATCH)}, *BODY_ERRORS, requestBody=LOG_BODY)
@blueprint.arguments(JudgeArguments(), location="query")
def validate_log(arguments: dict[str, Any]) -> Response:
    """Judge a log

    A log that breaks the game's rules still gets a report, with the verdict `invalid`. One that rests on a guess
    has `questions`: send it again with an `answer` to each, or with `confirm`.
    """
    override, lookup = arguments.pop("ruleset", None), service().house_rules

    def report(source: bytes, form: Form | None) -> dict[str, Any]:
        ruled = receive(source, form, override, lookup, answers(arguments)).report(*details(arguments), view(arguments))
        count_ruling(ruled.verdict)
        return worded(unworded(ruled))

    if is_batch():
        return answer_lines([or_problem(report, line, "json")] for line in uploaded_batch())
    return answer(report(*uploaded_log()))


@blueprint.route("/conversions", methods=["POST"])
@operation(
    blueprint,
    None,
    {200: ("The log in the form asked for.", as_json("Log") | {"text/plain": TEXT})},
    *BODY_ERRORS,
    requestBody=ONE_LOG_BODY,
)
@blueprint.arguments(ConversionArguments(), location="query")
def convert_log(arguments: dict[str, Any]) -> Response:
    """Write a log or a note as JSON or as an exact transcript"""
    source, form = uploaded_log()
    media_type = "application/json" if arguments["to"] == "json" else "text/plain"
    return Response(converted(source, arguments["to"], form, answers(arguments)), mimetype=media_type)


@blueprint.route("/workbooks", methods=["POST"])
@operation(blueprint, None, WORKBOOK, *BODY_ERRORS, requestBody=ONE_LOG_BODY)
@blueprint.arguments(ReadingArguments(), location="query")
def make_workbook(arguments: dict[str, Any]) -> Response:
    """Judge a log, and answer with its score sheet as xlsx"""
    if is_batch():
        raise refusal(_("A workbook holds one log. Send the one log alone."), 415)
    received = receive(*uploaded_log(), arguments.get("ruleset"), service().house_rules, answers(arguments)).settled()
    report = received.report()
    count_ruling(report.verdict)
    return answer_workbook(ruled_workbook(received.log, worded(unworded(report))), "ruling")


@blueprint.route("/rulings", methods=["POST"])
@operation(
    blueprint,
    None,
    {200: ("`legal` is null where unknown suits decide.", as_json("Ruling"))},
    *BODY_ERRORS,
    requestBody={
        "required": True,
        "content": content({"application/json": _QUESTION, "text/plain": _IN_WORDS}, _QUESTIONS),
    },
    parameters=[_RULES_FOR_WORDS],
)
def rule_on_play() -> Response:
    """May this be played on that?

    With a `hand`, also all that it may play. As `text/plain`, any question about the rules, in English or Vietnamese.
    """
    return answer(_ruling_in_words() if request.mimetype == "text/plain" else _ruling_on_cards())


def _ruling_in_words() -> dict[str, Any]:
    with problems():
        override = RulesArguments().present(request.args.to_dict()).get("ruleset")
    found = answered(body(), override, service().house_rules).to_dict(language.get())
    return found | {"legal": {"yes": True, "no": False}.get(found["answer"]), "code": None}


@blueprint.route("/rules")
@operation(blueprint, None, {200: ("Each topic, by these rules.", as_json("Topics"))}, 422)
@blueprint.arguments(RulesArguments(), location="query")
def list_rules(arguments: dict[str, Any]) -> Response:
    """The rule book"""
    rules = resolve(arguments.get("ruleset"), service().house_rules)
    return answer({"items": [worded_topic(entry(topic, rules), rules) for topic in TOPICS]})


def _ruling_on_cards() -> dict[str, Any]:
    with problems():
        question = _QUESTION.present(json_body())
    rules = resolve(question.get("ruleset"), service().house_rules)
    if not (question.get("play") or ("play" not in question and question.get("hand"))):
        raise refusal(_("The cards are missing here."), at="/play")
    top = Play(question["table"]) if question.get("table") else None
    if top is not None and flaw(top, rules):
        message = _(
            "{cards} is no combination under these rules, so it cannot be on the table.",
            cards=cards_text(codes(top.cards)),
        )
        raise refusal(message, at="/table")
    passed = question.get("passed", False) or (question.get("passed_earlier", False) and rules.pass_ == "round")
    situation = top, rules, passed, question.get("in_turn", True)
    if "hand" not in question:
        return _worded(ruling_on(Play(question["play"]), *situation))
    hand = _whole_hand(question["hand"], top)
    plays = [codes(play.cards) for play in plays_open_to(hand, *situation)]
    if "play" not in question:
        message = _("Plays that are open to this hand: {count}.", count=len(plays))
        return {"legal": None, "code": None, "message": message, "legal_plays": plays}
    _need_suits(play := Play(question["play"]), "/play")
    return _worded(ruling_for_a_holder(hand, play, *situation)) | {"legal_plays": plays}


def _worded(ruling: PlayRuling) -> dict[str, Any]:
    return {"legal": ruling.legal, "code": ruling.code, "message": answer_message(*ruling)}


def _need_suits(play: Play | None, at: str) -> None:
    if play and not play.exact:
        raise refusal(_("With a hand, every card needs its suit."), at=at)


def _whole_hand(cards: tuple[Card, ...], top: Play | None) -> tuple[Card, ...]:
    if not 0 < len(cards) <= PACK_SIZE // 2:
        raise refusal(_("A hand has from 1 to {most} cards.", most=PACK_SIZE // 2), at="/hand")
    _need_suits(hand := Play(cards), "/hand")
    _need_suits(top, "/table")
    if hand.repeats or (top and top.bits & hand.bits):
        raise refusal(_("A card is named twice, in the hand or on the table."), at="/hand")
    return hand.cards
