"""A live table on other devices: watched by anyone with its address, or handed over to be recorded."""

import threading
from typing import Any

from cachetools import LRUCache, cached
from flask import Response, make_response, render_template, request

from referee.api.answers import answer, not_modified, tagged
from referee.api.arguments import WaitArguments
from referee.api.fields import problems
from referee.api.routes import needs
from referee.api.service import service
from referee.api.tables import own_table, read_table, table_answer, table_report
from referee.api.waiting import offer_to_wait
from referee.archive.access.keys import OWNER
from referee.archive.tables import links
from referee.archive.tables.keeper import Standing, Terms
from referee.game.cards import codes
from referee.language import language
from referee.service import View
from referee.web.pages import blueprint
from referee.web.ruling import of_whole_hands
from referee.web.scoring import scoring
from referee.wording.context import move_text

_WAITING = WaitArguments()
_LAST_MOVES, _LAST_FINDINGS = 8, 3
_CHARACTERS_REMEMBERED = 8_000_000
_PAGE, _JSON = "text/html", "application/json"


def _shown(standing: Standing) -> dict[str, Any]:
    log = standing.live.log
    report = of_whole_hands(log, table_report(standing))
    hand = log.hands[-1] if log.hands else None
    moves = [move_text(log.dealt_into(hand), move) for move in hand.moves[-_LAST_MOVES:]] if hand else []
    return {
        "title": log.title,
        "report": report,
        "closed": standing.head.closed,
        "moves": moves[::-1],
        "last_play": next((codes(move.play.cards) for move in hand.moves[::-1] if move.play), []) if hand else [],
        "move_count": len(hand.moves) if hand else 0,
        "findings": [each for each in report["findings"] if each["hand"] in (None, len(log.hands))][-_LAST_FINDINGS:],
    }


# Everybody at a table asks for the same thing within a second or two.
@cached(
    LRUCache(_CHARACTERS_REMEMBERED, len),
    key=lambda standing: (standing.head.id, standing.head.edition, standing.head.written_at, language.get()),
    lock=threading.Lock(),
)
def _drawn(standing: Standing) -> str:
    return render_template("watched.html", **_shown(standing))


@blueprint.get("/watch/<token>")
@needs(None)
def watch(token: str) -> Response:
    """The page asks again with `?part`, for only what changes."""
    as_json = request.accept_mimetypes.best_match([_PAGE, _JSON]) == _JSON
    form = "part" if "part" in request.args else "json" if as_json else "page"
    with problems():
        waiting = _WAITING.present({name: request.args[name] for name in ("after", "wait") if name in request.args})
    with service().database.quick_read() as connection:
        head = links.watched(connection, token, service().tables.room)
        unchanged = not_modified(f"{head.edition}-{form}")
        offer_to_wait(head, waiting, request.remote_addr, is_known=bool(unchanged))
        if unchanged:
            return unchanged
        standing = service().tables.standing(connection, head.id, Terms(OWNER, View(public=True)))
    if form == "page":
        response = make_response(render_template("watch.html", watched=_drawn(standing)))
    else:
        response = answer(table_answer(standing) if form == "json" else {"html": _drawn(standing)})
    response.headers["X-Robots-Tag"] = "noindex"
    return tagged(response, f"{standing.head.edition}-{form}")


@blueprint.post("/tables/<id>/pen")
@needs("write")
def hand_over(id: str) -> Response:
    with service().database.writing() as connection:
        return answer({"pen": links.hand_over(connection, own_table(connection, id))})


@blueprint.get("/tables/<id>/scoring")
@needs("read")
def scoring_of_a_table(id: str) -> Response:
    return read_table(id, {}, lambda at: scoring(at.live.log, at.live.ruled.rules, table_report(at)))
