"""Who may call what. A route that declares no scope needs an admin key."""

import hmac
import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from flask import current_app, g, request

from referee.api.service import service
from referee.archive.access import keys
from referee.archive.access.keys import OWNER, Caller
from referee.archive.tables import links
from referee.archive.tables.seats import not_for_a_seat
from referee.language import _
from referee.problem import refusal

SESSION_COOKIE = "referee_session"
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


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
    scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
    key = key.strip()
    # A seat is held to its own cards even where nobody needs a key.
    if not (key.startswith(links.SEAT) or service().has_keys()):
        return OWNER
    session = request.cookies.get(SESSION_COOKIE)
    if not scheme and not session:
        return None
    with service().database.quick_read() as connection:
        if not scheme:
            return keys.caller_in_session(connection, session or "")
        if scheme.lower() != "bearer":
            return None
        if key.startswith((links.PEN, links.SEAT)):
            return links.caller_with(connection, key, service().tables.room)
        return keys.caller_with_key(connection, key)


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
    is_at_its_table = caller.table == (request.view_args or {}).get("id")
    if caller.seat and not (
        is_at_its_table and hasattr(current_app.view_functions[request.endpoint or ""], "open_to_seats")
    ):
        raise not_for_a_seat()
    if not caller.may(scope):
        raise refusal(
            _("This needs a key with {needed} scope, and yours has {scope}.", needed=scope, scope=caller.scope), 403
        )
    if not is_at_its_table:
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
