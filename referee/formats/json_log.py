"""Reads a parsed JSON log."""

from typing import Any, cast

from marshmallow import ValidationError

from referee import limits
from referee.formats import fields
from referee.formats.fields import Read, Strict, by_player, distinct_players, list_of, meta, player, reading
from referee.formats.names import Players
from referee.formats.rulesets import written_ruleset
from referee.formats.text import Unreadable
from referee.game.cards import HAND_SIZE
from referee.game.combinations import Play
from referee.game.log import Adjustment, Hand, Log, Move, Start
from referee.game.seats import MOST_PLAYERS
from referee.language import _

_PLAYS_KEPT = 16_384
_PASSES = tuple(Move("pass", seat) for seat in range(MOST_PLAYERS))
_points = fields.whole_number(-limits.POINTS, limits.POINTS)
_counts = by_player(fields.whole_number(0, HAND_SIZE))
_identifier = fields.text(200, 1)


class _MoveSchema(Strict):
    player = Read(player)
    cards = Read(fields.cards)
    out = Read(fields.flag)
    pass_ = Read(fields.flag, data_key="pass")
    leave = Read(fields.flag)
    all_pass = Read(fields.flag)
    meta = Read(meta(5))


class _ChopSchema(Strict):
    player = Read(player, required=True)
    cards = Read(fields.cards, required=True)
    meta = Read(meta(6))


class _AdjustmentSchema(Strict):
    payer = Read(player, data_key="from")
    payee = Read(player, data_key="to")
    points = Read(_points, required=True)
    note = Read(fields.text())
    meta = Read(meta(5))


_MOVE, _CHOP, _ADJUSTMENT = _MoveSchema(), _ChopSchema(), _AdjustmentSchema()


def _move(value: Any) -> Move:
    move = _MOVE.present(value)
    kinds = {
        "play": move.get("cards"),
        "pass": move.get("pass_") or (move.get("cards") == () and "pass_" not in move and not move.get("leave")),
        "leave": move.get("leave"),
        "all_pass": move.get("all_pass"),
    }
    stated = [kind for kind, present in kinds.items() if present]
    if len(stated) != 1 or (stated == ["all_pass"]) == ("player" in move):
        raise Unreadable(_("A move is a “player” with one of “cards”, “pass” or “leave”; or “all_pass” alone."))
    if move.get("out") and stated != ["play"]:
        raise Unreadable(_("Only a play of cards can be marked “out”."))
    kind: Any = stated[0]
    play = Play(move["cards"]) if kind == "play" else None
    return Move(kind, move.get("player", -1), play, move.get("out", False), move.get("meta"))


class _PlainPlays(dict[tuple[str, ...], tuple[Move, ...]]):
    """For each list of cards met so far, the move that it makes from each seat."""

    def __missing__(self, cards: tuple[str, ...]) -> tuple[Move, ...]:
        if not cards:
            return _PASSES
        play = Play(fields.cards(list(cards)))
        moves = tuple([Move("play", seat, play) for seat in range(MOST_PLAYERS)])
        if len(self) >= _PLAYS_KEPT:
            self.clear()
        if sum(map(len, cards)) <= 100:
            self[cards] = moves
        return moves


_PLAIN_PLAYS = _PlainPlays()
_each_move = list_of(lambda move: move if type(move) is Move else _move(move), limits.MOVES)


def _moves(value: Any) -> list[Move]:
    """Nearly every move is a name as listed with a pass or a list of cards. Only the others go through the schema."""
    players = reading.get().players
    seats = players.seats if players else {}
    written = fields.sized_list(value, limits.MOVES)
    try:
        moves = [
            None
            if len(move) != 2
            else _PLAIN_PLAYS[tuple(cards)][seats[move["player"]]]
            if type(cards := move.get("cards")) is list
            else _PASSES[seats[move["player"]]]
            if move.get("pass") is True
            else None
            for move in written
        ]
    except (KeyError, TypeError, AttributeError, Unreadable, ValidationError):
        moves = [None] * len(written)
    if not all(moves):
        return _each_move([plain or move for plain, move in zip(moves, written, strict=True)])
    return cast("list[Move]", moves)


def _chop_play(value: Any) -> Move:
    chop = _CHOP.present(value)
    if not chop["cards"]:
        raise ValidationError({"cards": _("A play in a chop needs its cards.")})
    return Move("play", chop["player"], Play(chop["cards"]), meta=chop.get("meta"))


def _adjustment(value: Any) -> Adjustment:
    adjustment = Adjustment(**_ADJUSTMENT.present(value))
    if adjustment.payer == adjustment.payee and (adjustment.payer is None or reading.get().players):
        raise Unreadable(_("An adjustment needs “from” or “to”, and they must be different players."))
    return adjustment


class _HandSchema(Strict):
    deal = Read(by_player(fields.cards))
    held = Read(by_player(fields.cards))
    moves = Read(_moves)
    cancelled = Read(fields.flag)
    instant_win = Read(player)
    places = Read(distinct_players)
    scores = Read(by_player(_points))
    chops = Read(list_of(list_of(_chop_play, limits.SHEET_FACTS, 2), limits.SHEET_FACTS))
    frozen = Read(distinct_players)
    left = Read(by_player(fields.cards))
    cards_left = Read(_counts)
    adjustments = Read(list_of(_adjustment, limits.SHEET_FACTS))
    meta = Read(meta(3))


class _StartSchema(Strict):
    leader = Read(player)
    totals = Read(by_player(_points))
    mid_hand = Read(fields.flag)
    out = Read(distinct_players)
    cards_left = Read(_counts)
    meta = Read(meta(2))


_HAND, _START = _HandSchema(), _StartSchema()


def _start(value: Any) -> Start:
    stated = _START.present(value)
    start = Start(**stated)
    if start.out or start.cards_left:
        if stated.get("mid_hand") is False:
            raise Unreadable(_("“out” and “cards_left” describe the middle of a hand, so “mid_hand” cannot be false."))
        start.mid_hand = True
    players = reading.get().players
    if players and start.leader in start.out:
        raise ValidationError({"leader": _("A player who is out cannot lead.")})
    if players and any((seat in start.out) != (count == 0) for seat, count in start.cards_left.items()):
        raise ValidationError({"cards_left": _("The players with no cards left must be exactly those in “out”.")})
    return start


def _players(value: Any) -> Players:
    players = Players()
    list_of(lambda name: players.add(fields.text(limits.LOG_BYTES)(name)), MOST_PLAYERS, 2)(value)
    return players


def _player_ids(value: Any) -> dict[int, str]:
    ids = by_player(_identifier)(value)
    if len(set(ids.values())) != len(ids):
        raise Unreadable(_("Two players have the same id."))
    return ids


def _seat_players(value: Any) -> list[str]:
    shared = reading.get()
    shared.players = _players(value)
    return shared.players.names


class _LogSchema(Strict):
    # First, because marshmallow reads fields in this order and the others name players.
    players = Read(_seat_players, required=True)
    ruleset = Read(written_ruleset)
    title = Read(fields.text())
    played_at = Read(fields.iso_date)
    event = Read(fields.text(200))
    external_id = Read(_identifier)
    player_ids = Read(_player_ids)
    passes = Read(fields.one_of("recorded", "omitted"))
    seating = Read(fields.one_of("known", "unknown"))
    start = Read(_start)
    hands = Read(list_of(lambda hand: Hand(**_HAND.present(hand)), limits.HANDS), required=True)
    totals = Read(by_player(_points))
    winners = Read(distinct_players)
    meta = Read(meta(1))


_LOG = _LogSchema()


def load_log(document: Any) -> Log:
    with fields.problems():
        return Log(**_LOG.present(document))
