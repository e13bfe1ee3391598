"""Signing in with a key. The cookie holds a session's token, never the key."""

import re

from flask import redirect, render_template, request, url_for
from werkzeug.wrappers import Response

from referee.api.access import SESSION_COOKIE, identify, refuse_cross_site
from referee.api.answers import answer
from referee.api.routes import is_quick, needs
from referee.api.service import service
from referee.archive.access import keys
from referee.web.pages import blueprint

_OWN_PAGE = re.compile(r"/(?:\w[\w/?&=%+.~-]*)?", re.ASCII)


def _signed_in(response: Response, token: str) -> Response:
    secure = request.is_secure
    response.set_cookie(SESSION_COOKIE, token, keys.SESSION_LIFE, secure=secure, httponly=True, samesite="Lax")
    return response


@blueprint.route("/sign-in", methods=["GET", "POST"])
@needs(None)
@is_quick
def sign_in() -> Response | tuple[str, int]:
    wanted = request.args.get("next", "")
    onward = redirect(wanted if _OWN_PAGE.fullmatch(wanted) else url_for(".archive"), 303)
    if not service().has_keys():
        return onward
    if request.method != "POST":
        return render_template("sign_in.html"), 200
    refuse_cross_site()
    with service().database.quick_read() as connection:
        caller = keys.caller_with_key(connection, request.form.get("key", "").strip())
    if caller is None:
        return render_template("sign_in.html", refused=True), 403
    with service().database.writing() as connection:
        return _signed_in(onward, keys.open_session(connection, caller))


@blueprint.route("/sign-in/<token>", methods=["GET", "POST"])
@needs(None)
def accept_invitation(token: str) -> Response | tuple[str, int]:
    """Only a tap spends it, since a scanner opens the address in a browser of its own first."""
    onward = redirect(url_for(".record"), 303)
    if request.method != "POST":
        with service().database.quick_read() as connection:
            if keys.is_invited(connection, token):
                return render_template("invitation.html"), 200
    else:
        refuse_cross_site()
        with service().database.writing() as connection:
            if caller := keys.accept_invitation(connection, token):
                return _signed_in(onward, keys.open_session(connection, caller))
    return onward if identify() else (render_template("sign_in.html", spent=True), 403)


@blueprint.post("/sign-out")
@needs(None)
@is_quick
def sign_out() -> Response:
    """Also from a page that is out of date, or whose session has ended."""
    refuse_cross_site()
    with service().database.writing() as connection:
        keys.close_session(connection, request.cookies.get(SESSION_COOKIE, ""))
    response = answer({})
    response.delete_cookie(SESSION_COOKIE)
    return response
