"""Reads a parsed JSON log: its heading by a schema, and then all that names its players."""

from functools import partial
from typing import Any

from marshmallow import ValidationError

from referee import limits
from referee.formats import values
from referee.formats.fields import Read, Strict, causes
from referee.formats.json_hands import HandReader, points
from referee.formats.names import Players
from referee.formats.rulesets import written_ruleset
from referee.formats.text import Unreadable
from referee.formats.values import Reader, UnreadableParts, at, keys_of, list_of, meta
from referee.game.log import Log, Start
from referee.game.seats import MOST_PLAYERS
from referee.language import _
from referee.problem import Cause, Problem

_identifier = values.text(200, 1)


def _players(value: Any) -> Players:
    players = Players()
    list_of(lambda name: players.add(values.text(limits.LOG_BYTES)(name)), MOST_PLAYERS, 2)(value)
    return players


class _Heading(Strict):
    players = Read(_players, required=True)
    ruleset = Read(written_ruleset)
    title = Read(values.text())
    played_at = Read(values.iso_date)
    event = Read(values.text(200))
    external_id = Read(_identifier)
    passes = Read(values.one_of("recorded", "omitted"))
    seating = Read(values.one_of("known", "unknown"))
    meta = Read(meta(1))


_HEADING: Any = _Heading()
_READ_WITH_THE_HEADING = dict.fromkeys(_HEADING.fields, bool)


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
        **_READ_WITH_THE_HEADING,
        "player_ids": partial(_player_ids, reader),
        "start": partial(_start, reader),
        "hands": list_of(reader.hand, limits.HANDS),
        "totals": reader.by_player(points),
        "winners": reader.distinct_players,
    }


def load_log(document: Any) -> Log:
    if type(document) is not dict:
        raise Problem([Cause(_("This must be an object, in braces."), "")])
    errors: list[Cause] = []
    try:
        heading = _HEADING.present({key: document[key] for key in _HEADING.fields if key in document})
    except ValidationError as error:
        heading, errors = error.valid_data, list(causes(error.messages))
    try:
        body = keys_of(document, log_keys(HandReader(heading.get("players"))), required=("hands",))
    except UnreadableParts as error:
        errors += error.causes
    if errors:
        raise Problem(errors)
    return Log(**body | heading | {"players": heading["players"].names})
