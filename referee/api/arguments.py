"""Query strings and small JSON bodies: their marshmallow schemas, and the parser that refuses them as problems."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Annotated, Any, Literal, NoReturn

from flask import request
from marshmallow import RAISE, ValidationError, fields, validate
from msgspec import Meta
from webargs.flaskparser import FlaskParser

from referee import limits
from referee.api.fields import Read, Strict, problems
from referee.api.uploads import json_body
from referee.archive.chain.entries import timestamp
from referee.archive.search.standings import ORDERS
from referee.formats.json_hands import cards_in
from referee.formats.json_log import amount, moment
from referee.formats.log_records import Cards, Text, Unit
from referee.formats.rulesets import ruleset_in_an_address, written_ruleset
from referee.formats.shapes import Causes, as_record, shaped
from referee.formats.text import Unreadable
from referee.game.cards import Card
from referee.judge.reporting import Steps
from referee.language import _
from referee.problem import Problem, clipped
from referee.schema_files import schema
from referee.service import Answers, View

_DEFINITIONS = schema("report")["$defs"]
_LARGEST_PAGE = 500
Reader = Callable[[Any], Any]
_text, _flag = partial(shaped, Text), partial(shaped, bool)


class Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {"query": RAISE, "json": RAISE}  # noqa: RUF012

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        if kwargs["location"] == "query" and not (
            request.query_string or any(f.required for f in args[0].fields.values())
        ):
            return {}
        with problems():
            return {name: value for name, value in super().parse(*args, **kwargs).items() if value is not None}

    def load_json(self, req: Any, schema: Any) -> Any:
        return json_body()

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        raise ValidationError(next(iter(error.messages_dict.values())))


def _described(read: Reader, description: str, required: bool = False, **shape: Any) -> Read[Any]:
    return Read(read, required, metadata={"description": description, "type": "string", **shape})


def _parameter(read: Reader, description: str, **shape: Any) -> Read[Any]:
    field = _described(read, description, **shape)
    field.allow_none = False
    return field


def _one_of(*choices: str) -> Reader:
    return partial(shaped, Literal.__getitem__(choices))


def _cards(value: Any) -> tuple[Card, ...]:
    causes = Causes()
    kind: Any = Cards
    cards = cards_in(as_record(value, kind, causes), causes, ())
    if causes:
        raise Problem(dict(reversed([(each.pointer, each) for each in causes])).values())
    return cards


def _switch(description: str) -> Read[Any]:
    choice = _one_of("true", "false", "1", "0")
    return _parameter(lambda value: choice(value.lower()) in ("true", "1"), description, type="boolean")


def _choice(description: str, choices: list[str]) -> Read[Any]:
    return _parameter(_one_of(*choices), description, enum=choices)


def _digits(least: int, most: int) -> Reader:
    number = partial(shaped, Annotated[int, Meta(ge=least, le=most)])
    return lambda value: number(int(value) if re.fullmatch(r"-?[0-9]{1,20}", str(value)) else None)


def _cursor(value: Any) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", str(value)):
        raise Unreadable(_("A cursor is the next_cursor of the page before, unchanged."))
    return int(value)


def _seconds(value: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", value):
        raise Unreadable(_("This is a number of seconds, such as 25."))
    return float(value)


def _day_or_time(value: str) -> date | str:
    try:
        return date.fromisoformat(value)
    except ValueError:
        return timestamp(moment(value))


_ANSWER_ID = "^[a-z_0-9]{1,20}-[0-9a-f]{8}$"


def _answer_id(value: str) -> str:
    if not re.match(_ANSWER_ID, value):
        raise Unreadable(_("“{id}” answers no question about this input.", id=clipped(value)))
    return value


def _reason(value: Any) -> str:
    if not _text(value).strip():
        raise Unreadable(_("Give a reason. It is kept in the match's history."))
    return str(value)


class DetailArguments(Strict):
    explain = _switch("Add `allowed_by` to the first ten findings, and `fits`.")
    steps = _switch("Add the position after each move, for as many hands as fit in an answer.")
    steps_from = _parameter(
        _digits(1, limits.HANDS), "The first hand to get `steps`.", type="integer", minimum=1, maximum=limits.HANDS
    )


def details(arguments: dict[str, Any]) -> tuple[bool, Steps | None]:
    """Whether to explain, and which steps to add."""
    return arguments.get("explain", False), Steps(arguments.get("steps_from", 1)) if arguments.get("steps") else None


class RulesArguments(Strict):
    ruleset = _parameter(
        ruleset_in_an_address, "Judge by these rules, not the input's own: a name, or an object as JSON."
    )


class AnswerArguments(Strict):
    answer = fields.List(
        _parameter(_answer_id, "An answer's `id`.", pattern=_ANSWER_ID),
        validate=validate.Length(max=limits.LISTED),
        metadata={"description": "The `id` of an answer to one of this input's `questions`. Repeat it for several."},
    )
    confirm = _switch("Take the first answer to every question that is still open.")


def answers(arguments: dict[str, Any]) -> Answers:
    return Answers.of(arguments.get("answer", ()), arguments.get("confirm", False))


class ReadingArguments(RulesArguments, AnswerArguments):
    pass


class ViewArguments(Strict):
    viewer = _parameter(_text, "A player's name or id. Leave out every card that they could not have seen.")
    public = _switch("Leave out every card that an onlooker could not have seen.")


def view(arguments: dict[str, Any]) -> View:
    return View(arguments.get("viewer"), arguments.get("public", False))


class JudgeArguments(DetailArguments, ReadingArguments, ViewArguments):
    pass


class ConversionArguments(AnswerArguments):
    to = _described(_one_of("json", "text"), "The form to write.", required=True, enum=["json", "text"])


class ReplacingArguments(Strict):
    replaces = _parameter(_text, "The id of a match to void in the same transaction.")
    reason = _parameter(_text, "Why it is replaced.")


class StoreArguments(DetailArguments, ReadingArguments, ReplacingArguments):
    voided = _choice("What to do with a log that was voided or corrected before. store if absent.", ["store", "skip"])


class FilterArguments(Strict):
    player = _parameter(_text, "A player's id or name; or, if nobody has that, part of a name.")
    exact = _switch("Take `player` for just that id or whole name, accents and all: one row of the standings.")
    verdict = _choice("The latest verdict.", _DEFINITIONS["Verdict"]["enum"])
    verified = _switch("Valid, complete, over and not void.")
    code = _choice("A finding that the match has.", _DEFINITIONS["FindingCode"]["enum"])
    ruleset = _parameter(_text, "The preset or house rules that the match's rules extend.")
    event = _parameter(_text, "The log's `event`; or, if none has that, part of one.")
    external_id = _parameter(_text, "The log's `external_id`.")
    since = _parameter(
        _day_or_time, "Inclusive, on `played_at`, else `created_at`: a day as that is written, or an instant."
    )
    until = _parameter(_day_or_time, "The same for the other end.")


class PageArguments(Strict):
    limit = _parameter(_digits(1, _LARGEST_PAGE), "50 if absent.", type="integer", minimum=1, maximum=_LARGEST_PAGE)
    cursor = _parameter(_cursor, "The `next_cursor` of the page before.")


class SearchArguments(FilterArguments, PageArguments):
    pass


class TableSearchArguments(PageArguments):
    abandoned = _switch("List the tables that have had no write for the idle time, and not the open ones.")
    external_id = _parameter(_text, "The log's `external_id`.")


class OpeningArguments(ReadingArguments, ViewArguments):
    strict = _switch("Refuse each later write that would bring a finding: it answers 200, with `applied` false.")


class TableArguments(ViewArguments):
    after = _parameter(
        _digits(0, limits.POINTS),
        "The version that this follows. If the table has moved on it is a 409, unless it is a retry.",
        type="integer",
        minimum=0,
    )


class WaitArguments(Strict):
    after = _parameter(_digits(0, limits.POINTS), "With `wait`: the version that you have.", type="integer", minimum=0)
    wait = _parameter(
        _seconds,
        "Answer once the table has changed, or else with it as it is after so many seconds, and 30 at most.",
        type="number",
        minimum=0,
    )


class TableViewArguments(WaitArguments, ViewArguments):
    pass


class WriteArguments(TableArguments):
    strict = _switch("Whether to refuse this write if it would bring a finding. As the table was opened, if absent.")


class ClosingArguments(TableArguments, ReplacingArguments):
    another = _switch("For a table that was reopened: store a match of its own, and let the earlier one stand.")


class TableReportArguments(DetailArguments, AnswerArguments, TableViewArguments):
    pass


class StandingsArguments(FilterArguments):
    format = _choice("json if absent.", ["json", "csv"])
    order = _choice("wins, and then points, if absent.", list(ORDERS))


_CARDS: dict[str, Any] = {"type": ["array", "string"], "items": {"type": "string"}}


class QuestionSchema(Strict):
    ruleset = _described(
        written_ruleset,
        "A name or an object; standard if absent.",
        type=["string", "object"],
        additionalProperties=True,
    )
    table = _described(_cards, "The play on the table. Without it, `play` is judged as a lead.", **_CARDS)
    play = _described(_cards, "The cards to be played. It may be left out where there is a `hand`.", **_CARDS)
    hand = _described(_cards, "All that the player holds, with suits, to have their `legal_plays` listed.", **_CARDS)
    passed = _described(_flag, "Whether the player's pass stands. False if absent.", type="boolean")
    passed_earlier = _described(
        _flag,
        "Whether they passed on an earlier play of this round, which stands where a pass lasts the round.",
        type="boolean",
    )
    in_turn = _described(_flag, "Whether it is the player's turn. True if absent.", type="boolean")


class ReasonSchema(Strict):
    reason = _described(_reason, "Kept in the match's history.", required=True)


class OptionalReasonSchema(Strict):
    reason = _described(_reason, "Kept in the chain.")


RepaymentSchema = Strict.from_dict(
    {
        "from": _described(_text, "Who paid: a player's id or whole name.", required=True),
        "to": _described(_text, "Who was paid.", required=True),
        "amount": _described(amount, "A decimal above zero, in quotes.", required=True),
        "unit": _described(partial(shaped, Unit), "That of the stakes; null for stakes that have none."),
    },
    name="NewRepayment",
)


class SameAsSchema(Strict):
    same_as = _described(_text, "A player's name or id. Null undoes the merge.")
    same_as.required = True


class AuditRequestSchema(Strict):
    cursor = _described(_cursor, "The `next_cursor` of the page before.")
    checkpoint = _described(_text, "A checkpoint that the chain must pass through.")
