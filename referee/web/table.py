"""The pages used at the table. Their scripts ask the referee for every ruling."""

from flask import Response, render_template

from referee import limits
from referee.api.answers import answer
from referee.api.routes import is_quick, needs
from referee.api.uploads import body, uploaded_log
from referee.formats.amounts import read_stake
from referee.formats.text import Unreadable, decode
from referee.language import _, language
from referee.problem import refusal
from referee.service import receive
from referee.web.host import host
from referee.web.pages import blueprint
from referee.web.scoring import scoring

_LONGEST_STAKE = 1024


@blueprint.get("/record")
@needs(None)
def record() -> str:
    return render_template("record.html", may_write=host().may_write())


@blueprint.get("/sheet")
@needs(None)
def sheet() -> str:
    return render_template("sheet.html", most_players=limits.PLAYERS, may_write=host().may_write())


@blueprint.post("/stake")
@needs(None)
@is_quick
def stake() -> Response:
    """A stake as it is typed, for a log. One that cannot be read is an everyday answer, with status 200."""
    try:
        return answer(read_stake(decode(body(_LONGEST_STAKE))))
    except Unreadable:
        return answer(refusal(_("Write an amount above zero, such as 5k, 5000 đ or $0.25.")).to_dict())


@blueprint.post("/scoring")
@needs(None)
def scoring_of_a_log() -> Response:
    received = receive(uploaded_log()[0], "json", lookup=host().house_rules)
    return answer(scoring(received.log, received.rules, received.report().to_dict(language.get())))
