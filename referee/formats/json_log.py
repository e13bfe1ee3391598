"""Reads a parsed JSON log: its players first, and then every key by its own reader."""

from functools import partial
from typing import Any

from referee import limits
from referee.formats import values
from referee.formats.json_hands import HandReader, points
from referee.formats.names import Players
from referee.formats.rulesets import written_ruleset
from referee.formats.text import Unreadable
from referee.formats.values import Reader, UnreadableParts, at, keys_of, list_of, meta
from referee.game.log import Log, Start
from referee.game.seats import MOST_PLAYERS
from referee.language import _

_identifier = values.text(200, 1)


def _players(value: Any) -> Players:
    players = Players()
    list_of(lambda name: players.add(values.text(limits.LOG_BYTES)(name)), MOST_PLAYERS, 2)(value)
    return players


_HEADING: dict[str, Reader[Any]] = {
    "ruleset": written_ruleset,
    "title": values.text(),
    "played_at": values.iso_date,
    "event": values.text(200),
    "external_id": _identifier,
    "passes": values.one_of("recorded", "omitted"),
    "seating": values.one_of("known", "unknown"),
    "meta": meta(1),
}


def start_keys(reader: HandReader) -> dict[str, Reader[Any]]:
    return {
        "leader": reader.player,
        "totals": reader.by_player(points),
        "mid_hand": values.flag,
        "out": reader.distinct_players,
        "passed": reader.distinct_players,
        "cards_left": reader.counts,
        "meta": meta(2),
    }


def _start(reader: HandReader, value: Any) -> Start:
    stated = keys_of(value, start_keys(reader))
    start = Start(**stated)
    if start.out or start.passed or start.cards_left:
        if stated.get("mid_hand") is False:
            message = _(
                "“out”, “passed” and “cards_left” describe the middle of a hand, so “mid_hand” cannot be false."
            )
            raise Unreadable(message)
        start.mid_hand = True
    if reader.players and start.leader in start.out:
        raise UnreadableParts([at("leader", _("A player who is out cannot lead."))])
    if reader.players and any((seat in start.out) != (count == 0) for seat, count in start.cards_left.items()):
        message = _("The players with no cards left must be exactly those in “out”.")
        raise UnreadableParts([at("cards_left", message)])
    return start


def _player_ids(reader: HandReader, value: Any) -> dict[int, str]:
    ids = reader.by_player(_identifier)(value)
    if len(set(ids.values())) != len(ids):
        raise Unreadable(_("Two players have the same id."))
    return ids


def log_keys(reader: HandReader) -> dict[str, Reader[Any]]:
    return {
        "players": lambda value: (reader.players or _players(value)).names,
        **_HEADING,
        "player_ids": partial(_player_ids, reader),
        "start": partial(_start, reader),
        "hands": list_of(reader.hand, limits.HANDS),
        "totals": reader.by_player(points),
        "winners": reader.distinct_players,
    }


def _log(document: Any) -> Log:
    try:
        players = _players(values.an_object(document).get("players"))
    except (Unreadable, UnreadableParts):
        players = None  # What is wrong with them is told with the other errors.
    return Log(**keys_of(document, log_keys(HandReader(players)), required=("players", "hands")))


def load_log(document: Any) -> Log:
    return values.as_a_document(_log, document)
