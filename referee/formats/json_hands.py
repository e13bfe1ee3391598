"""Reads a JSON log's hands and moves, among its players."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from referee import limits
from referee.formats import values
from referee.formats.names import Players
from referee.formats.text import Unreadable
from referee.formats.values import Reader, T, UnreadableParts, at, each, keys_of, list_of, meta
from referee.game.cards import BY_CODE, HAND_SIZE, PACK_SIZE
from referee.game.combinations import Play
from referee.game.log import Adjustment, Hand, Move
from referee.game.seats import MOST_SEATS
from referee.language import _, listed
from referee.problem import clipped

points = values.whole_number(-limits.POINTS, limits.POINTS)
_count = values.whole_number(0, PACK_SIZE // 2)
_note = values.text()
_META = {depth: meta(depth) for depth in (3, 5, 6)}
_PASSES = tuple(Move("pass", seat) for seat in range(MOST_SEATS))


@lru_cache(maxsize=8_192)
def _play_of(*codes: str) -> Play:
    if len(codes) > HAND_SIZE:
        raise KeyError(codes)
    return Play([BY_CODE[code] for code in codes])


@lru_cache(maxsize=32_768)
def _plain_play(seat: int, *codes: str) -> Move:
    return Move("play", seat, _play_of(*codes))


def _plain_moves(written: list[Any], seats: dict[str, int]) -> list[Move]:
    """The moves as far as each is just a name as it is listed, with a pass or with cards by their codes."""
    moves = []
    try:
        for move in written:
            if len(move) != 2:
                break
            seat, cards = seats[move["player"]], move.get("cards")
            if cards is None and move.get("pass") is True:
                moves.append(_PASSES[seat])
            elif type(cards) is list and cards:
                moves.append(_plain_play(seat, *cards))
            else:
                break
    except (KeyError, TypeError, AttributeError):
        pass  # `HandReader.move` says what is wrong with it.
    return moves


def not_dealt_in(name: str, dealt_in: list[str]) -> str:
    return _(
        "{name} was not dealt into this hand. Its players are {players}.", name=clipped(name), players=listed(dealt_in)
    )


class HandReader:
    """Where the list of `players` is itself unreadable, any name will do, so that the other errors are found.

    Where only some are `dealt_in`, it reads a name as a seat among those."""

    def __init__(self, players: Players | None, dealt_in: tuple[int, ...] = ()) -> None:
        self.players, self.dealt_in = players, dealt_in
        self._seats = players.seats if players else {}
        if players and dealt_in:
            self._seats = {players.names[player]: seat for seat, player in enumerate(dealt_in)}
        self.counts, cards = self.by_player(_count), self.by_player(values.cards)
        self.move_keys: dict[str, Reader[Any]] = {
            "player": self.player,
            "cards": values.cards,
            **dict.fromkeys(["out", "lead", "pass", "leave", "all_pass"], values.flag),
            "meta": _META[5],
        }
        self.chop_keys: dict[str, Reader[Any]] = {"player": self.player, "cards": values.cards, "meta": _META[6]}
        self.adjustment_keys: dict[str, Reader[Any]] = {
            "from": self.player,
            "to": self.player,
            "points": points,
            "note": _note,
            "meta": _META[5],
        }
        self.hand_keys: dict[str, Reader[Any]] = {
            "players": lambda value: self.dealt_in,
            "deal": cards,
            "held": cards,
            "moves": self.moves,
            "cancelled": values.flag,
            "instant_win": self.player,
            "places": self.distinct_players,
            "scores": self.by_player(points),
            "chops": list_of(list_of(self.chop_play, limits.SHEET_FACTS, 2), limits.SHEET_FACTS),
            "frozen": self.distinct_players,
            "left": cards,
            "cards_left": self.counts,
            "last_play": values.cards,
            "blamed": self.player,
            "adjustments": list_of(self.adjustment, limits.SHEET_FACTS),
            "meta": _META[3],
        }

    def player(self, value: Any) -> int:
        if type(value) is not str:
            raise Unreadable(_("A player is given by name, in quotes."))
        if value in self._seats:
            return self._seats[value]
        player = self.players.find(value) if self.players else 0
        if self.dealt_in and player not in self.dealt_in:
            raise Unreadable(not_dealt_in(value, list(self._seats)))
        return self.dealt_in.index(player) if self.dealt_in else player

    def _once_each(self, seats: dict[Any, int]) -> None:
        if self.players and len(set(seats.values())) < len(seats):
            first = {seat: key for key, seat in reversed(seats.items())}
            key, seat = next((key, seat) for key, seat in seats.items() if first[seat] != key)
            name = clipped(key) if isinstance(key, str) else list(self._seats)[seat]
            raise UnreadableParts([at(key, _("{name} is named twice.", name=name))])

    def distinct_players(self, value: Any) -> list[int]:
        seats = each([(index, self.player, name) for index, name in enumerate(values.sized_list(value, 52))], [])
        self._once_each(seats)
        return list(seats.values())

    def by_player(self, read: Reader[T]) -> Callable[[Any], dict[int, T]]:
        def read_object(value: Any) -> dict[int, T]:
            if type(value) is not dict:
                raise Unreadable(_("This must be an object with a key for each player."))
            seats = self._seats
            if not value.keys() <= seats.keys():
                seats = each(((name, self.player, name) for name in value), [])
                self._once_each({name: seat for name, seat in seats.items() if value[name] is not None})
            found = each([(name, read, item) for name, item in value.items() if item is not None], [])
            return {seats[name]: item for name, item in found.items()}

        return read_object

    def hand(self, value: Any) -> Hand:
        hand = Hand(**keys_of(value, self.hand_keys))
        hand.players = self.dealt_in
        return hand

    def moves(self, value: Any) -> list[Move]:
        written = values.sized_list(value, limits.MOVES)
        moves = _plain_moves(written, self._seats)
        if len(moves) == len(written):
            return moves
        rest = ((index, self.move, written[index]) for index in range(len(moves), len(written)))
        return [*moves, *each(rest, []).values()]

    def move(self, value: Any) -> Move:
        if plain := _plain_moves([value], self._seats):
            return plain[0]
        move = keys_of(value, self.move_keys)
        kinds = {
            "play": move.get("cards"),
            "pass": move.get("pass") or (move.get("cards") == () and "pass" not in move and not move.get("leave")),
            "leave": move.get("leave"),
            "all_pass": move.get("all_pass"),
        }
        stated = [kind for kind, present in kinds.items() if present]
        if len(stated) != 1 or (stated == ["all_pass"]) == ("player" in move):
            raise Unreadable(_("A move is a “player” with one of “cards”, “pass” or “leave”; or “all_pass” alone."))
        for mark in ("out", "lead"):
            if move.get(mark) and stated != ["play"]:
                raise Unreadable(_("Only a play of cards can be marked “{mark}”.", mark=mark))
        kind: Any = stated[0]
        play = Play(move["cards"]) if kind == "play" else None
        return Move(
            kind, move.get("player", -1), play, move.get("out", False), move.get("meta"), move.get("lead", False)
        )

    def chop_play(self, value: Any) -> Move:
        chop = keys_of(value, self.chop_keys, required=("player", "cards"))
        if not chop["cards"]:
            raise UnreadableParts([at("cards", _("A play in a chop needs its cards."))])
        return Move("play", chop["player"], Play(chop["cards"]), meta=chop.get("meta"))

    def adjustment(self, value: Any) -> Adjustment:
        stated = keys_of(value, self.adjustment_keys, required=("points",))
        payer, payee = stated.pop("from", None), stated.pop("to", None)
        if payer == payee and (payer is None or self.players):
            raise Unreadable(_("An adjustment needs “from” or “to”, and they must be different players."))
        return Adjustment(payer=payer, payee=payee, **stated)
