"""The Check page, and the conversions that the pages' scripts ask for."""

from contextlib import suppress
from importlib.resources import files

from flask import Response, render_template, request

from referee.api.access import needs
from referee.api.answers import answer, or_problem
from referee.api.matches import record_with_id
from referee.api.service import service
from referee.api.uploads import body, uploaded_log
from referee.formats import Form, text_of
from referee.formats.intake import IsAQuestion, Submission, answered, converted, receive
from referee.formats.json_writer import json_text
from referee.formats.notes.writer import write_transcript
from referee.formats.rulesets import Written, read_ruleset, resolve
from referee.game.ruleset import Ruleset
from referee.judge.reporting import Steps
from referee.language import N_, _, language
from referee.problem import Problem
from referee.report import unworded
from referee.web.addresses import spelt_out
from referee.web.packing import packed, unpacked
from referee.web.pages import blueprint
from referee.web.ruling import ONE_HANDS_STEPS, asked_hand, confirmed, replayed, ruling_view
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
@needs(None)
def check() -> str:
    folder = files("referee.sample_logs")
    samples = [(_(label), (folder / names[language.get()]).read_text("utf-8")) for label, names in _SAMPLES.items()]
    samples.insert(2, (_("A question"), _("Can three pairs in a row beat a pair of 2s?")))
    return render_template("check.html", samples=samples)


@blueprint.get("/matches/<id>/correct")
@needs("write")
def correct(id: str) -> str:
    record = record_with_id(id)
    log = record.log_with_its_rules()
    beyond_a_transcript = log.external_id or log.player_ids or log.meta
    return render_template(
        "check.html",
        replaces=record.id,
        accepted=record.accepted,
        text=json_text(log) if beyond_a_transcript else write_transcript(log),
    )


@blueprint.post("/ruling")
@needs(None)
def ruling() -> Response:
    """A record that cannot be read is an everyday answer on this page, so its problem comes with status 200."""
    found = or_problem(_ruling)
    if not asked_hand():
        with suppress(Problem):
            found["packed"] = packed(text_of(uploaded_log()[0]))
    return answer(found)


def _stated(given: bytes, form: Form | None) -> Submission | None:
    """The record under its own rules, if it can be read so."""
    with suppress(Problem):
        return receive(given, form, None, service().house_rules)
    return None


def _override(own: Submission | None) -> Written | None:
    """The form's `ruleset`, or its `changes` to the record's own rules."""
    written = read_ruleset(request.args.get("ruleset", request.args.get("changes", "")).encode())
    if "ruleset" not in request.args and isinstance(written, dict) and own:
        base = own.log.ruleset or "standard"
        written = (base if isinstance(base, dict) else {"extends": base}) | written
    resolve(written, service().house_rules)
    return written


def _ruling() -> dict[str, object]:
    given, form = uploaded_log()
    own = override = None
    if request.args.keys() & {"ruleset", "changes"}:
        own = _stated(given, form)
        if "errors" in (found := or_problem(lambda: {"override": _override(own)})):
            return found | {"errors": [cause | {"ofTheForm": True} for cause in found["errors"]]}
        override = found["override"]
    try:
        received = receive(given, form, override, service().house_rules)
    except IsAQuestion:
        found = answered(given, override, service().house_rules).to_dict(language.get())
        return {"html": render_template("answer.html", answer=found), "question": True}
    log, own = received.log, received if override is None else own
    if number := asked_hand():
        return replayed(log, unworded(received.report(steps=Steps(number, 1))), number)
    report = received.report(True, ONE_HANDS_STEPS).to_dict(language.get())
    overruled = "ruleset" in request.args and own and _names_other_rules(own, received.rules)
    view = ruling_view(log, report) | {"confirmed": confirmed(log, report), "overruled": overruled}
    return {
        "html": render_template("ruling.html", editable=True, **view),
        "ruleset": override,
        "own": own and spelt_out(own.rules.name, own.rules.options),
        "overruled": bool(overruled),
    }


def _names_other_rules(own: Submission, used: Ruleset) -> str | None:
    """Those rules in words. A note is played to no target, which does not make them others."""
    if own.source.states_rules and own.log.ruleset and own.rules.options | _NO_TARGET != used.options | _NO_TARGET:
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
