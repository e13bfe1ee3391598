"""An evening on its way to another phone or to a club's service, and one that arrives."""

from dataclasses import replace

from flask import Response, request

from referee.api.answers import answer, answer_workbook
from referee.api.routes import is_quick, needs
from referee.api.uploads import body, uploaded_log
from referee.formats.json_writer import json_text, write_log
from referee.formats.packing import packed, unpacked
from referee.formats.workbook_writer import ruled_workbook
from referee.game.presets import spelt_out
from referee.game.seats import MOST_SEATS
from referee.language import _, language
from referee.problem import refusal
from referee.service import Submission, Unsettled, receive, transcript_of
from referee.web.host import host
from referee.web.pages import blueprint
from referee.web.picture import has_what_a_transcript_drops

_LONGEST_ADDRESS = 2_000


def _leaving() -> Submission:
    """Where it is going, nobody knows this service's house rules by name."""
    received = receive(uploaded_log()[0], "json", lookup=host().house_rules)
    return replace(received, log=replace(received.log, ruleset=spelt_out(received.rules.name, received.rules.options)))


@blueprint.post("/evening/link")
@needs(None)
def evening_as_a_link() -> Response:
    log = _leaving().log
    return answer({"packed": packed(json_text(log) if has_what_a_transcript_drops(log) else transcript_of(log))})


@blueprint.post("/evening/file")
@needs(None)
def evening_as_a_file() -> Response:
    return answer({"text": json_text(_leaving().log)})


@blueprint.post("/evening/workbook")
@needs(None)
def evening_as_a_workbook() -> Response:
    leaving = _leaving()
    return answer_workbook(ruled_workbook(leaving.log, leaving.report().to_dict(language.get()), whole=True), "evening")


@blueprint.post("/evening")
@needs(None)
def arriving_evening() -> Response:
    """From a file, or from what a link has `packed`. It comes with the page that suits it."""
    given = unpacked(body()) if "packed" in request.args else uploaded_log()[0]
    try:
        log = receive(given, lookup=host().house_rules).settled().log
    except Unsettled:
        raise refusal(_("This can be read in more than one way. Open it on Check, which shows how and asks.")) from None
    page = "record" if log.move_count and len(log.players) <= MOST_SEATS else "sheet" if log.hands else None
    return answer({"log": write_log(log), "page": page, "packed": packed(json_text(log))})


@blueprint.post("/qr")
@needs(None)
@is_quick
def qr_code() -> Response:
    # Imported here so that a phone starts without it.
    import segno

    return answer({"image": segno.make_qr(body(_LONGEST_ADDRESS)).svg_data_uri(light="white", omitsize=True)})
