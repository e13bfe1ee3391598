"""The Check page, and the conversions that the pages' scripts ask for."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import Any

from flask import Response, render_template, request

from referee.api.answers import answer, answer_workbook, or_problem
from referee.api.routes import needs
from referee.api.uploads import body, uploaded_log
from referee.formats.packing import packed, unpacked
from referee.formats.rulesets import Written, amended, read_ruleset, resolve, ruleset_in_an_address
from referee.formats.workbook_writer import ruled_workbook
from referee.game.presets import spelt_out
from referee.game.ruleset import Ruleset
from referee.interpret import Form, read_log, text_of
from referee.judge.questions import denial_id
from referee.judge.reporting import Steps
from referee.language import N_, _, language
from referee.problem import Problem
from referee.report.parts import SUPPOSITIONS
from referee.report.whole import unworded
from referee.service import Answers, IsAQuestion, Submission, answered, converted, proposal, receive, transcript_of
from referee.web.grid import controlled_grid
from referee.web.host import host
from referee.web.pages import blueprint
from referee.web.picture import for_the_others, is_a_short_dispute, picture_of
from referee.web.ruling import ONE_HANDS_STEPS, asked_hand, replayed, ruling_view
from referee.wording.options import rules_text

_NO_TARGET = {"target": None}
_SAMPLES = {
    N_("In your own words"): {"en": "in-words.txt", "vi": "loi-ke.txt"},
    N_("A chat in Vietnamese"): {"en": "chat.txt", "vi": "chat.txt"},
    N_("A quick dispute"): {"en": "dispute.txt", "vi": "tieng-viet.txt"},
    N_("A score sheet"): {"en": "score-sheet.txt", "vi": "so-diem.txt"},
    N_("Pasted cells"): {"en": "pasted-sheet.txt", "vi": "bang-tinh.txt"},
    N_("A whole match"): {"en": "clean-match.json", "vi": "clean-match.json"},
    N_("A wrong score"): {"en": "wrong-score.json", "vi": "wrong-score.json"},
}


@blueprint.get("/")
@blueprint.get("/beats", endpoint="beats")
@needs(None)
def check() -> str:
    folder = files("referee.sample_logs")
    samples = [(_(label), (folder / names[language.get()]).read_text("utf-8")) for label, names in _SAMPLES.items()]
    samples.insert(2, (_("A question"), _("Can three pairs in a row beat a pair of 2s?")))
    return render_template("check.html", samples=samples, starts_drawing=request.endpoint == "web.beats")


@blueprint.post("/ruling")
@needs(None)
def ruling() -> Response:
    """A record that cannot be read is an everyday answer on this page, so its problem comes with status 200.

    It is `drawn` where it comes from the picture, and `unconfirmed` where that began as a guess."""
    found = or_problem(_ruling)
    if not asked_hand() and "link" not in found and "drawn" not in request.args:
        with suppress(Problem):
            found["link"] = {"log": packed(text_of(uploaded_log()[0]))}
    return answer(found)


def _proposal(given: bytes, form: Form | None, override: Written | None) -> Submission:
    return proposal(given, form, override, host().house_rules, request.args.getlist("answer"))


def _stated(given: bytes, form: Form | None) -> Submission | None:
    """The record under its own rules, if it can be read so. A rule guessed from a comment is not yet one of them."""
    with suppress(Problem):
        own = _proposal(given, form, None)
        guess = next((fork for fork in own.source.forks if fork.code == "house_rule" and not fork.answered), None)
        return own.with_answer(guess.ids["no_rule"]) if guess and own.with_answer else own
    return None


def _override(own: Submission | None) -> Written | None:
    """The form's `ruleset`, or its `changes` to the record's own rules."""
    written = read_ruleset(request.args.get("ruleset", request.args.get("changes", "")).encode())
    if "ruleset" not in request.args and isinstance(written, dict) and own:
        written = amended(own.log.ruleset, written)
    resolve(written, host().house_rules)
    return written


def _ruling() -> dict[str, object]:
    given, form = uploaded_log()
    if receipt := host().receipt(given):
        return receipt | {"question": True}
    if "drawn" in request.args:
        given, form = transcript_of(read_log(given, "json"), as_read=True).encode(), None
    own = override = other_rules = None
    if request.args.keys() & {"ruleset", "changes"}:
        own = _stated(given, form)
        if "errors" in (found := or_problem(lambda: {"override": _override(own)})):
            return found | {"errors": [cause | {"ofTheForm": True} for cause in found["errors"]]}
        override = found["override"]
        other_rules = (
            "ruleset" in request.args and own and _names_other_rules(own, resolve(override, host().house_rules))
        )
    yielded = bool(other_rules) and "yielding" in request.args
    override = None if yielded else override
    try:
        received = _proposal(given, form, override)
    except IsAQuestion:
        told = answered(given, override, host().house_rules)
        html = render_template("answer.html", answer=told.to_dict(language.get()), options=told.ruleset)
        return {"html": html, "question": True}
    own, ids = received if override is None else own, request.args.getlist("answer")
    # An answer lapses once the record is changed under it.
    received, lapsed = (received.as_a_proposal() if "unconfirmed" in request.args else received).under(Answers(ids))
    if number := asked_hand():
        return replayed(
            received.log,
            unworded(replace(received, with_answer=None, denied=True).report(steps=Steps(number, 1))),
            number,
        )
    notices = {
        "overruled": not yielded and other_rules,
        "yielded": yielded,
        "rules_are_fixed": override is not None and "ruleset" in request.args,
    }
    return _shown(received, [id for id in ids if id not in lapsed], notices) | {
        "ruleset": override,
        "own": own and spelt_out(own.rules.name, own.rules.options),
    }


def _shown(received: Submission, answers: list[str], notices: Mapping[str, object]) -> dict[str, object]:
    report = received.report(True, ONE_HANDS_STEPS).to_dict(language.get())
    of_the_reading = [each for each in report["questions"] if each["code"] not in SUPPOSITIONS]
    picture = picture_of(received, bool(of_the_reading) or "drawn" in request.args)
    view: dict[str, Any] = (
        ruling_view(received.log, report)
        | {**notices}
        | {"picture": picture, "questions": of_the_reading or report["questions"]}
    )
    if received.source.layout:
        view["grid"] = controlled_grid(received.source, view["shown"])
    if picture and is_a_short_dispute(received.log):
        view["has_replay"] = False
    return {
        "html": render_template("ruling.html", editable=True, **view),
        "picture": picture,
        "faults": [(each["hand"], each["move"]) for each in view["shown"]["findings"] if each["move"]],
        "set_aside": report["reading"]["set_aside"] if report["reading"] else [],
        "text": received.source.text,
        "answers": answers,
        "settled": not of_the_reading,
        "link": _link(received, answers, bool(of_the_reading)),
    }


def _link(received: Submission, answers: list[str], is_a_proposal: bool) -> dict[str, object]:
    source = received.source
    text = source.text or text_of(uploaded_log()[0])
    was_a_guess = any(fork.code == "reading" and fork.answered for fork in source.forks)
    if not (is_a_proposal or source.grid) and (was_a_guess or source.you):
        log, text = for_the_others(received)
        answers = [denial_id(log)] if received.denied else []
    return {"log": packed(text), "answer": answers} | ({"unconfirmed": 1} if is_a_proposal else {})


def _names_other_rules(own: Submission, used: Ruleset) -> str | None:
    """Those rules in words. A note is played to no target, which does not make them others."""
    names_any = (
        own.source.states_rules and own.log.ruleset and all(each["code"] != "as_written" for each in own.source.assumed)
    )
    if names_any and own.rules.options | _NO_TARGET != used.options | _NO_TARGET:
        return rules_text(own.rules.name, own.rules.options)
    return None


@blueprint.post("/unpacked")
@needs(None)
def unpack() -> Response:
    return answer(or_problem(lambda: {"text": unpacked(body())}))


@blueprint.post("/text")
@needs(None)
def text() -> Response:
    """An uploaded file as text, so that it can be mended in the page."""
    return answer({"text": text_of(uploaded_log()[0])})


@blueprint.post("/transcript")
@needs(None)
def transcript() -> Response:
    given, form = uploaded_log()
    return answer({"text": converted(given, "text", form)})


@blueprint.post("/workbook")
@needs(None)
def workbook() -> Response:
    override = ruleset_in_an_address(request.args["ruleset"]) if "ruleset" in request.args else None
    received = receive(*uploaded_log(), override, host().house_rules, Answers(request.args.getlist("answer"))).settled()
    return answer_workbook(ruled_workbook(received.log, received.report().to_dict(language.get())), "ruling")
