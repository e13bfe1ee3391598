"""What every page shares: its language, its template's helpers and its errors."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Flask, Response, g, make_response, redirect, render_template, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as AnyResponse

from referee.api.answers import answer_problem, as_problem, with_advice
from referee.language import LANGUAGES, _, language
from referee.problem import Problem
from referee.web.cards import card_face
from referee.web.grid import wrong_scores
from referee.web.host import Host, host
from referee.web.words import script_words
from referee.wording.context import VERDICTS, place_of
from referee.wording.numbering import called
from referee.wording.options import preset_text
from referee.wording.rule_broken import rule_broken
from referee.wording.standing import standing, state_text, unscored_text
from referee.wording.words import capitalised, figure, money, number

blueprint = Blueprint("web", __name__, template_folder="templates", static_folder="static", static_url_path="/static")
_YEAR = 365 * 24 * 3600


@blueprint.before_request
def choose_language() -> None:
    chosen = request.args.get("lang") or request.cookies.get("lang")
    if chosen in LANGUAGES:
        language.set(chosen)


@blueprint.after_request
def remember_language(response: Response) -> Response:
    if request.args.get("lang") in LANGUAGES:
        response.set_cookie("lang", request.args["lang"], max_age=_YEAR, samesite="Lax", httponly=True)
    return response


@blueprint.app_context_processor
def helpers() -> dict[str, Any]:
    return {"lang": language.get(), "host": host(), "csrf_token": host().csrf_token(), "caller": g.get("caller")}


_OF_A_REPORT = (called, place_of, rule_broken, standing, state_text, unscored_text, wrong_scores)
for helper in (_, capitalised, card_face, figure, money, number, preset_text, script_words, *_OF_A_REPORT):
    blueprint.add_app_template_global(helper)


@blueprint.app_template_global()
def verdict_name(verdict: str) -> str:
    return _(VERDICTS[verdict])


@blueprint.app_template_global()
def address_with(**changes: object) -> str:
    """This page's query string, with some parameters changed."""
    query = {name: value for name, value in (request.args.to_dict() | changes).items() if value}
    return "?" + urlencode(query)


def answer_error(error: Exception) -> AnyResponse:
    """A page for somebody who is browsing, and a problem for a program."""
    browsing = request.blueprint in ("web", None) and "text/html" in request.headers.get("Accept", "")
    if not browsing or request.path.startswith("/v1/"):
        return answer_problem(error)
    choose_language()
    problem = as_problem(error)
    if problem.status == 401:
        return redirect(url_for("web.sign_in", next=request.full_path.rstrip("?")), 303)
    return with_advice(make_response(render_template("error.html", problem=problem), problem.status), error)


def add_pages(app: Flask, its_host: Host) -> Flask:
    """Those whose modules have been imported."""
    app.extensions["host"] = its_host
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.register_blueprint(blueprint)
    app.register_error_handler(Problem, answer_error)
    app.register_error_handler(HTTPException, answer_error)
    return app
