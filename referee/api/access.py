"""Who may call what. A route that declares no scope needs an admin key."""

import hmac
import ipaddress
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import current_app, g, request

from referee.api.service import service
from referee.archive.access import keys
from referee.archive.access.keys import OWNER, Caller
from referee.archive.tables import links
from referee.language import _
from referee.problem import refusal

View = TypeVar("View", bound=Callable[..., Any])
SESSION_COOKIE = "referee_session"
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


def needs(scope: str | None) -> Callable[[View], View]:
    def declare(view: View) -> View:
        view.scope = scope  # type: ignore[attr-defined]
        return view

    return declare


def takes_long(view: View) -> View:
    """Such requests wait for one another, and hold up no others."""
    view.takes_long = True  # type: ignore[attr-defined]
    return view


def is_quick(view: View) -> View:
    """For a keyless POST that judges nothing, and so need not wait for those that do."""
    view.is_quick = True  # type: ignore[attr-defined]
    return view


@lru_cache(maxsize=64)
def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _from_this_machine() -> bool:
    try:
        host = urlsplit("//" + request.environ.get("HTTP_HOST", "localhost")).hostname or ""
    except ValueError:
        return False
    relayed = "HTTP_X_FORWARDED_FOR" in request.environ or "HTTP_FORWARDED" in request.environ
    return is_loopback(host) and not relayed


def refuse_cross_site() -> None:
    origin = request.headers.get("Origin")
    if origin in service().settings.origins:
        return
    site = request.headers.get("Sec-Fetch-Site")
    foreign = origin is not None and origin.partition("://")[2] != request.host
    if site in ("cross-site", "same-site") or (foreign and site != "same-origin"):
        raise refusal(_("Another site may not change anything here."), 403)


def csrf_token() -> str:
    session = request.cookies.get(SESSION_COOKIE, "")
    return hmac.new(session.encode(errors="replace"), b"csrf", "sha256").hexdigest() if session else ""


def identify() -> Caller | None:
    if not service().has_keys():
        return OWNER
    scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
    session = request.cookies.get(SESSION_COOKIE)
    if not scheme and not session:
        return None
    with service().database.quick_read() as connection:
        if not scheme:
            return keys.caller_in_session(connection, session or "")
        if scheme.lower() != "bearer":
            return None
        if key.startswith(links.PEN):
            return links.caller_with_pen(connection, key.strip(), service().tables.room)
        return keys.caller_with_key(connection, key.strip())


def _scope() -> str | None:
    endpoint = request.endpoint
    if endpoint is None or request.method == "OPTIONS" or endpoint.endswith("static"):
        return None
    return getattr(current_app.view_functions[endpoint], "scope", "admin")


def guard() -> None:
    if not service().locked and not _from_this_machine() and not service().has_keys():
        message = _("Until a key is made with “referee keys create”, this service answers only at localhost.")
        raise refusal(message, 403)
    if (scope := _scope()) is None:
        return
    g.caller = caller = identify()
    if caller is None:
        raise refusal(_("Send a key that has not been revoked, as “Authorization: Bearer KEY”."), 401)
    if not caller.may(scope):
        raise refusal(
            _("This needs a key with {needed} scope, and yours has {scope}.", needed=scope, scope=caller.scope), 403
        )
    if caller.table and caller.table != (request.view_args or {}).get("id"):
        refuse_a_pen()
    if request.method not in _SAFE_METHODS and (caller is OWNER or "Authorization" not in request.headers):
        refuse_cross_site()
        token = request.headers.get("X-CSRF-Token", "").encode(errors="replace")
        if caller is not OWNER and not hmac.compare_digest(token, csrf_token().encode()):
            raise refusal(_("This page is out of date. Reload it and try again."), 403)


def caller() -> Caller:
    found: Caller = g.caller
    return found


def refuse_a_pen() -> None:
    if caller().table:
        raise refusal(_("This device was handed one game to record. Anything more needs a key."), 403)
