"""The rule book's pages: the rules that a table agrees on, and who pays for what."""

from typing import Any

from flask import Response, render_template, request

from referee import limits
from referee.api.answers import answer, or_problem
from referee.api.routes import needs
from referee.formats.amounts import read_stake
from referee.formats.text import Unreadable
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, Options, Ruleset
from referee.game.seats import MOST_SEATS
from referee.language import N_, _, language
from referee.problem import refusal
from referee.rule_book.answers import entry, is_free
from referee.rule_book.examples import entries_on, example
from referee.rule_book.who_pays import Facts, ruling_on_facts
from referee.web.addresses import asked_rules, parameter
from referee.web.pages import blueprint
from referee.wording.ledger import entries_message
from referee.wording.options import option_text, preset_text
from referee.wording.topics import TOPICS, lines_on, other_ways, remarks_on, worded_topic
from referee.wording.words import bomb_text, capitalised, cards_text

_CASES = {
    "chops": N_("A chop"),
    "frozen": N_("A frozen player"),
    "leftovers": N_("Leftovers"),
    "blame": N_("One pays for all (đền)"),
    "last_three": N_("The last 3♠"),
}
_TWOS = {
    "2black": N_("a black two"),
    "2red": N_("a red two"),
    "2S 2C": N_("a pair of black twos"),
    "2black 2red": N_("a black and a red two"),
    "2D 2H": N_("a pair of red twos"),
}
_LEFTOVERS = ("2S", "2C", "2D", "2H", "pair_run_3", "quad", "pair_run_4", "3S")
_LONGEST_CHAIN = 5


@blueprint.get("/our-rules")
@needs(None)
def our_rules() -> str:
    written, rules = asked_rules()
    unchanged = isinstance(written, str) or (rules.name in PRESETS and rules.options == PRESETS[rules.name].options)
    name = preset_text(rules.name)
    topics = [
        (code, _(topic.title), lines_on(code, rules), remarks_on(code, rules, example(code, rules)))
        for code, topic in TOPICS.items()
    ]
    return render_template(
        "our_rules.html",
        basis=capitalised(name if unchanged else _("{rules}, with changes of our own", rules=name)),
        topics=topics,
        ruleset=parameter(written),
    )


@blueprint.app_template_global()
def ways_to_pay(topic: str, options: Options) -> list[tuple[Options, str]]:
    """Where these rules charge nothing for it, each change that would, with its words."""
    scored: Options = {"scoring": "rules"} if options["scoring"] != "rules" else {}
    rules = Ruleset.of("standard", options | scored)
    if not is_free(topic, Ruleset.of("standard", options)):
        return []
    ways = other_ways(topic, rules) if is_free(topic, rules) else scored.items()
    # Nobody can be blamed for frozen players where nobody is frozen.
    freezing = {"frozen_payment": PRESETS["mien-nam"].frozen_payment} if rules.frozen_payment is None else {}
    return [
        (scored | {name: value} | (freezing if value == ["frozen"] else {}), capitalised(option_text(name, value)))
        for name, value in ways
    ]


@blueprint.app_template_global()
def ways_to_settle(options: Options) -> list[tuple[Options, str]]:
    ways = other_ways("match_end", Ruleset.of("standard", options))
    return [({name: value}, capitalised(option_text(name, value))) for name, value in ways if name == "settle"]


@blueprint.get("/who-pays")
@needs(None)
def who_pays() -> str:
    return render_template(
        "who_pays.html",
        cases={code: _(label) for code, label in _CASES.items()},
        twos={cards: _(label) for cards, label in _TWOS.items()},
        bombs={kind: bomb_text(kind) for kind in BOMB_KINDS[:-1]},
        leftovers={item: bomb_text(item) if item in BOMB_KINDS else cards_text([item]) for item in _LEFTOVERS},
        steps=range(_LONGEST_CHAIN),
    )


def _facts(case: str) -> Facts:
    """Seats are numbered from the winner's, and a control that is not shown is not sent."""
    form = request.args
    names = {str(seat): name.strip() for seat, name in enumerate(form.getlist("name")[:MOST_SEATS]) if name.strip()}
    if len(names) < 2:
        raise refusal(_("Name two players at least."))
    chain = list(zip(form.getlist("by"), form.getlist("play"), strict=False))[:_LONGEST_CHAIN]
    left = {name: [each for each in _LEFTOVERS if each in form.getlist(f"left{seat}")] for seat, name in names.items()}
    counts = {name: form.get(f"cards{seat}", type=int) for seat, name in names.items()}
    return Facts(
        list(names.values()),
        [(names[seat], play) for seat, play in chain if seat in names and (play in _TWOS or play in BOMB_KINDS)],
        [name for seat, name in names.items() if seat in form.getlist("frozen")],
        {name: items for name, items in left.items() if items},
        {name: count for name, count in counts.items() if count is not None},
        names.get(form.get("blamed", "")),
        case == "last_three",
    )


def _stake() -> dict[str, Any] | None:
    try:
        written = request.args.get("stake", "")[: limits.NAME].strip()
        return dict(read_stake(written)) if written else None
    except Unreadable:
        raise refusal(_("Write an amount above zero, such as 5k, 5000 đ or $0.25.")) from None


def _payments() -> dict[str, Any]:
    rules, stake = asked_rules()[1], _stake()
    case = next((each for each in _CASES if each == request.args.get("case")), "chops")
    report = ruling_on_facts(_facts(case), rules, stake).to_dict(language.get())
    ledger = report["hands"][0]["ledger"]
    own = entries_on(case, ledger)
    # The ranks of a bomb were not asked for.
    paid, others = (
        [entries_message([{key: each[key] for key in each if key != "cards"}], stake) for each in entries]
        for entries in (own, [each for each in ledger if each not in own and case != "chops"])
    )
    html = render_template(
        "payments.html",
        report=report,
        paid=paid,
        others=others,
        settles=case != "chops" and bool(own),
        is_free=is_free(case, rules),
        topic=worded_topic(entry(case, rules), rules),
    )
    return {"html": html, "counts_cards": rules.card_points > 0}


@blueprint.get("/who-pays/answer")
@needs(None)
def payments() -> Response:
    return answer(or_problem(_payments))
