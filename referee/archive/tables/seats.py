"""What each caller may see of a table, and what a seat's token may add to it."""

from referee.archive.access.keys import Caller
from referee.archive.tables.dealing import unended
from referee.archive.tables.heads import Head
from referee.archive.tables.links import seat_key
from referee.formats.json_log import load_move, player_named
from referee.game.log import Log
from referee.language import _
from referee.live.edits import Edit
from referee.live.live_log import LiveLog
from referee.problem import Problem, refusal
from referee.service import View


def not_for_a_seat(at: str = "") -> Problem:
    message = _("A seat's token can only read its table as its player sees it, and add that player's moves.")
    return refusal(message, 403, at, "not_your_seat")


def _seated(caller: Caller, head: Head, log: Log) -> str:
    for name in log.players:
        if seat_key(head, name) == caller.seat:
            return name
    raise refusal(_("The player of this seat is no longer at the table."), 401)


def view_for(caller: Caller, asked: View, head: Head, live: LiveLog) -> View:
    log = live.log
    if not caller.seat:
        return asked if caller.may_change(head.key_name) or (head.closed and not unended(live)) else View(public=True)
    name = _seated(caller, head, log)
    if asked.viewer is not None and log.players[player_named(log, asked.viewer, "/viewer")] != name:
        raise not_for_a_seat("/viewer")
    return View(name, asked.public)


def as_its_own(move: Edit, caller: Caller, head: Head, log: Log) -> Edit:
    """A seat's move need not name its player."""
    name = _seated(caller, head, log)
    if isinstance(move.value, dict) and move.value.get("all_pass"):
        raise not_for_a_seat("/all_pass")
    if isinstance(move.value, dict) and move.value.get("player") is None:
        move = move._replace(value=move.value | {"player": name})
    for hand in log.hands[-1:]:
        made = load_move(log, hand, move.value)
        if log.dealt_into(hand)[made.seat] != name:
            raise not_for_a_seat("/player")
        # A missing suit gets the benefit of the doubt, which a player could choose to take.
        if made.lacks_suits:
            raise refusal(_("A seat must give every card's suit."), at="/cards")
    return move


def refuse_if_idle(before: LiveLog, after: LiveLog) -> None:
    """Such a move is no fault, but one player could stall the others with it, and fill the hand."""
    if after.log.hands[-1].moves[-1].play is None and after.shared_position == before.shared_position:
        raise refusal(_("That would change nothing: this player has passed, or is not in play."), 409, code="idle_move")
