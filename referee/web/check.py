"""The Check page, and the two conversions that the pages' scripts ask for."""

from importlib.resources import files

from flask import Response, render_template, request

from referee.api.access import needs
from referee.api.answers import answer, or_problem
from referee.api.matches import record_with_id
from referee.api.service import service
from referee.api.uploads import uploaded_log
from referee.formats import text_of
from referee.formats.intake import IsAQuestion, answered, converted, receive
from referee.formats.json_writer import json_text
from referee.formats.notes.writer import write_transcript
from referee.formats.rulesets import read_ruleset
from referee.judge.reporting import Steps
from referee.language import N_, _, language
from referee.report import unworded
from referee.web.pages import blueprint
from referee.web.ruling import ONE_HANDS_STEPS, asked_hand, confirmed, replayed, ruling_view

_SAMPLES = {
    "in-words.txt": N_("In your own words"),
    "chat.txt": N_("A chat in Vietnamese"),
    "dispute.txt": N_("A quick dispute"),
    "score-sheet.txt": N_("A score sheet"),
    "pasted-sheet.txt": N_("Pasted cells"),
    "clean-match.json": N_("A whole match"),
    "wrong-score.json": N_("A wrong score"),
}


@blueprint.get("/")
@needs(None)
def check() -> str:
    folder = files("referee.sample_logs")
    samples = [(_(label), folder.joinpath(name).read_text("utf-8")) for name, label in _SAMPLES.items()]
    samples.insert(2, (_("A question"), _("Can three pairs in a row beat a pair of 2s?")))
    return render_template("check.html", samples=samples)


@blueprint.get("/matches/<id>/correct")
@needs("write")
def correct(id: str) -> str:
    record = record_with_id(id)
    log = record.log_with_its_rules()
    beyond_a_transcript = log.external_id or log.player_ids or log.meta
    return render_template(
        "check.html", replaces=record.id, text=json_text(log) if beyond_a_transcript else write_transcript(log)
    )


@blueprint.post("/ruling")
@needs(None)
def ruling() -> Response:
    """A record that cannot be read is an everyday answer on this page, so its problem comes with status 200."""
    return answer(or_problem(_ruling))


def _ruling() -> dict[str, object]:
    given, form = uploaded_log()
    override = read_ruleset(request.args["ruleset"].encode()) if "ruleset" in request.args else None
    try:
        received = receive(given, form, override, service().house_rules)
    except IsAQuestion:
        found = answered(given, override, service().house_rules).to_dict(language.get())
        return {"html": render_template("answer.html", answer=found), "question": True}
    log = received.log
    if number := asked_hand():
        return replayed(log, unworded(received.report(steps=Steps(number, 1))), number)
    report = received.report(True, ONE_HANDS_STEPS).to_dict(language.get())
    view = ruling_view(log, report)
    return {"html": render_template("ruling.html", editable=True, confirmed=confirmed(log, report), **view)}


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
