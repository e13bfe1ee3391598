"""The pages used at the table. Their scripts ask the API for every ruling."""

from flask import Response, render_template

from referee import limits
from referee.api.access import identify
from referee.api.answers import answer
from referee.api.routes import is_quick, needs
from referee.api.uploads import body
from referee.formats.amounts import read_stake
from referee.formats.text import Unreadable, decode
from referee.language import _
from referee.problem import Problem, refusal
from referee.web.pages import blueprint

_LONGEST_STAKE = 1024


def _may_write() -> bool:
    try:
        caller = identify()
    except Problem:
        # The database is away. The page finds out for itself once it is back.
        return True
    return caller is not None and caller.may("write")


@blueprint.get("/record")
@needs(None)
def record() -> str:
    return render_template("record.html", may_write=_may_write())


@blueprint.get("/sheet")
@needs(None)
def sheet() -> str:
    return render_template("sheet.html", most_players=limits.PLAYERS, may_write=_may_write())


@blueprint.post("/stake")
@needs(None)
@is_quick
def stake() -> Response:
    """A stake as it is typed, for a log. One that cannot be read is an everyday answer, with status 200."""
    try:
        return answer(read_stake(decode(body(_LONGEST_STAKE))))
    except Unreadable:
        return answer(refusal(_("Write an amount above zero, such as 5k, 5000 đ or $0.25.")).to_dict())
