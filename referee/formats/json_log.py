"""Reads a parsed JSON log: its heading by a schema, and then all that names its players."""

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


class _BodyReader(HandReader):
    def start_keys(self) -> dict[str, Reader[Any]]:
        return {
            "leader": self.player,
            "totals": self.by_player(points),
            "mid_hand": values.flag,
            "out": self.distinct_players,
            "passed": self.distinct_players,
            "cards_left": self.counts,
            "meta": meta(2),
        }

    def start(self, value: Any) -> Start:
        stated = keys_of(value, self.start_keys())
        start = Start(**stated)
        if start.out or start.passed or start.cards_left:
            if stated.get("mid_hand") is False:
                message = _(
                    "“out”, “passed” and “cards_left” describe the middle of a hand, so “mid_hand” cannot be false."
                )
                raise Unreadable(message)
            start.mid_hand = True
        if self.players and start.leader in start.out:
            raise UnreadableParts([at("leader", _("A player who is out cannot lead."))])
        if self.players and any((seat in start.out) != (count == 0) for seat, count in start.cards_left.items()):
            message = _("The players with no cards left must be exactly those in “out”.")
            raise UnreadableParts([at("cards_left", message)])
        return start

    def player_ids(self, value: Any) -> dict[int, str]:
        ids = self.by_player(_identifier)(value)
        if len(set(ids.values())) != len(ids):
            raise Unreadable(_("Two players have the same id."))
        return ids

    def log_keys(self) -> dict[str, Reader[Any]]:
        return {
            **_READ_WITH_THE_HEADING,
            "player_ids": self.player_ids,
            "start": self.start,
            "hands": list_of(self.hand, limits.HANDS),
            "totals": self.by_player(points),
            "winners": self.distinct_players,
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
        body = keys_of(document, _BodyReader(heading.get("players")).log_keys(), required=("hands",))
    except UnreadableParts as error:
        errors += error.causes
    if errors:
        raise Problem(errors)
    return Log(**body | heading | {"players": heading["players"].names})
