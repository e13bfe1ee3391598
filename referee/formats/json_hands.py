"""Turns a written hand's names into seats and its cards into plays."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, TypeVar

from referee import limits
from referee.formats import log_records as written
from referee.formats.json_text import too_deep
from referee.formats.names import Players
from referee.formats.notation import read_card, read_cards
from referee.formats.shapes import Causes
from referee.formats.text import Unreadable
from referee.game.cards import BY_CODE, HAND_SIZE, Card
from referee.game.combinations import Play
from referee.game.fair_deal import Shuffle
from referee.game.log import Adjustment, Hand, Meta, Move
from referee.game.seats import MOST_SEATS
from referee.language import _, listed
from referee.problem import clipped

T = TypeVar("T")
Path = tuple[object, ...]
_REMEMBERED = 8_192


@lru_cache(maxsize=_REMEMBERED)
def _play_of(codes: tuple[str, ...]) -> Play:
    if not 0 < len(codes) <= HAND_SIZE:
        raise KeyError(codes)
    return Play(map(BY_CODE.__getitem__, codes))


class _MovesOfASeat(dict[tuple[str, ...] | None, Move]):
    """By their cards' codes, which a pass lacks."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def __missing__(self, codes: tuple[str, ...] | None) -> Move:
        if len(self) >= _REMEMBERED:
            self.clear()
        move = self[codes] = Move("pass", self.seat) if codes is None else Move("play", self.seat, _play_of(codes))
        return move


PLAIN_MOVES = tuple(map(_MovesOfASeat, range(MOST_SEATS)))


def _plain_moves(moves: list[written.Move], seats: dict[str, int]) -> list[Move]:
    """The moves as far as each is just a name as it is listed, with a pass or with cards by their codes."""
    found = []
    try:
        for move in moves:
            cards, is_marked = move.cards, move.out or move.lead or move.leave or move.all_pass or move.meta is not None
            if is_marked or isinstance(cards, str) or (cards is None) is not bool(move.pass_):
                break
            found.append(PLAIN_MOVES[seats[move.player or ""]][cards])
    except LookupError:
        pass  # `HandReader.move` says what is wrong with it.
    return found


def not_dealt_in(name: str, dealt_in: list[str]) -> str:
    return _(
        "{name} was not dealt into this hand. Its players are {players}.", name=clipped(name), players=listed(dealt_in)
    )


def cards_in(cards: tuple[str, ...] | str, causes: Causes, path: Path) -> tuple[Card, ...]:
    if not isinstance(cards, str):
        try:
            return tuple(map(BY_CODE.__getitem__, cards))
        except KeyError:
            pass  # Another spelling, or no card.
    found: list[Card] = []
    for index, text in enumerate([cards] if isinstance(cards, str) else cards):
        try:
            found += read_cards(text) if isinstance(cards, str) else [read_card(text)]
        except Unreadable as error:
            causes.add(error.message, *path, *([] if isinstance(cards, str) else [index]))
    return tuple(found)


def _is_too_large(item: Any) -> bool:
    return abs(item) >= 2.0**63 if type(item) is float else type(item) is int and not -(2**63) <= item < 2**64


def own_data(meta: Meta, causes: Causes, path: Path, depth: int) -> Meta:
    """A client's own object, which stands `depth` levels into the log."""
    level: list[Any] = [] if meta is None else [meta]
    while level and depth < limits.NESTING:
        items = [item for inner in level for item in (inner.values() if type(inner) is dict else inner)]
        if any(map(_is_too_large, items)):
            causes.add(_("A number here is too large to keep exactly. Send it as text."), *path, "meta")
            return None
        level, depth = [item for item in items if type(item) in (dict, list)], depth + 1
    if level:
        causes.add(too_deep(), *path, "meta")
    return meta


class HandReader:
    """It adds what it cannot read to the `causes`. Where the list of `players` is itself unreadable, any name will do.

    Where only some are `dealt_in`, it reads a name as a seat among those."""

    def __init__(self, players: Players | None, causes: Causes, dealt_in: tuple[int, ...] = ()) -> None:
        self.players, self.causes, self.dealt_in = players, causes, dealt_in
        self._seats = players.seats if players else {}
        if players and dealt_in:
            self._seats = {players.names[player]: seat for seat, player in enumerate(dealt_in)}

    def player(self, name: str | None, *path: object) -> int | None:
        if name is None or self.players is None or name in self._seats or self.causes.are_full:
            return self._seats.get(name or "")
        try:
            player = self.players.find(name)
            if self.dealt_in and player not in self.dealt_in:
                raise Unreadable(not_dealt_in(name, list(self._seats)))
        except Unreadable as error:
            self.causes.add(error.message, *path)
            return None
        return self.dealt_in.index(player) if self.dealt_in else player

    def distinct_players(self, names: list[str] | None, *path: object) -> list[int]:
        seats: list[int] = []
        for index, name in enumerate(names or ()):
            seat = self._seats[name] if name in self._seats else self.player(name, *path, index)
            if seat in seats:
                self.causes.add(_("{name} is named twice.", name=list(self._seats)[seat or 0]), *path, index)
            elif seat is not None:
                seats.append(seat)
        return seats

    def by_player(self, items: Mapping[str, T | None] | None, *path: object) -> dict[int, T]:
        if not items or items.keys() <= self._seats.keys():
            return {self._seats[name]: item for name, item in items.items() if item is not None} if items else {}
        found: dict[int, T] = {}
        for name, item in items.items():
            seat = self.player(name, *path, name)
            if seat in found and item is not None:
                self.causes.add(_("{name} is named twice.", name=clipped(name)), *path, name)
            elif seat is not None and item is not None:
                found[seat] = item
        return found

    def _cards_by_player(
        self, items: dict[str, tuple[str, ...] | str | None] | None, *path: object
    ) -> dict[int, tuple[Card, ...]]:
        if not items:
            return {}
        cards = {
            name: None if each is None else cards_in(each, self.causes, (*path, name)) for name, each in items.items()
        }
        return self.by_player(cards, *path)

    def hand(self, given: written.Hand, path: Path) -> Hand:
        moves = _plain_moves(given.moves or [], self._seats)
        for index, move in enumerate((given.moves or [])[len(moves) :], len(moves)):
            moves.append(self.move(move, (*path, "moves", index)))
        hand = Hand(
            self.dealt_in,
            self._cards_by_player(given.deal, *path, "deal"),
            self._cards_by_player(given.held, *path, "held"),
            moves,
            bool(given.cancelled),
            self.player(given.instant_win, *path, "instant_win"),
            self.distinct_players(given.places, *path, "places"),
            self.by_player(given.scores, *path, "scores"),
        )
        if shuffle := given.shuffle:
            hand.shuffle = Shuffle(shuffle.commitment.lower(), shuffle.nonce, shuffle.seed and shuffle.seed.lower())
        if given.extra_card is not None:
            hand.extra_card = self.player(given.extra_card, *path, "extra_card")
        self._add_facts(hand, given, path)
        return hand

    def _add_facts(self, hand: Hand, given: written.Hand, path: Path) -> None:
        """To say that there were none is not to say nothing."""
        if given.chops is not None:
            hand.chops = [
                [self._chop_play(play, (*path, "chops", chain, at)) for at, play in enumerate(plays)]
                for chain, plays in enumerate(given.chops)
            ]
        if given.frozen is not None:
            hand.frozen = self.distinct_players(given.frozen, *path, "frozen")
        if given.left is not None:
            hand.left = self._cards_by_player(given.left, *path, "left")
        if given.cards_left is not None:
            hand.cards_left = self.by_player(given.cards_left, *path, "cards_left")
        if given.last_play is not None:
            hand.last_play = cards_in(given.last_play, self.causes, (*path, "last_play"))
        if given.blamed is not None:
            hand.blamed = self.player(given.blamed, *path, "blamed")
        for at, each in enumerate(given.adjustments or ()):
            hand.adjustments.append(self._adjustment(each, (*path, "adjustments", at)))
        if given.meta is not None:
            hand.meta = own_data(given.meta, self.causes, path, 3)

    def move(self, given: written.Move, path: Path) -> Move:
        if plain := _plain_moves([given], self._seats):
            return plain[0]
        seat, before = self.player(given.player, *path, "player"), len(self.causes)
        cards = None if given.cards is None else cards_in(given.cards, self.causes, (*path, "cards"))
        kinds: dict[Literal["play", "pass", "all_pass", "leave"], object] = {
            "play": cards or len(self.causes) > before,
            "pass": given.pass_
            or (cards == () and len(self.causes) == before and given.pass_ is None and not given.leave),
            "leave": given.leave,
            "all_pass": given.all_pass,
        }
        stated = [kind for kind, is_so in kinds.items() if is_so]
        if len(stated) != 1 or (stated == ["all_pass"]) == (given.player is not None):
            self.causes.add(
                _("A move is a “player” with one of “cards”, “pass” or “leave”; or “all_pass” alone."), *path
            )
        elif (given.out or given.lead) and stated != ["play"]:
            self.causes.add(
                _("Only a play of cards can be marked “{mark}”.", mark="out" if given.out else "lead"), *path
            )
        meta, play = own_data(given.meta, self.causes, path, 5), Play(cards) if cards else None
        return Move(
            stated[0] if stated else "pass", -1 if seat is None else seat, play, bool(given.out), meta, bool(given.lead)
        )

    def _chop_play(self, given: written.ChopPlay, path: Path) -> Move:
        seat, before = self.player(given.player, *path, "player"), len(self.causes)
        cards = cards_in(given.cards, self.causes, (*path, "cards"))
        if not cards and len(self.causes) == before:
            self.causes.add(_("A play in a chop needs its cards."), *path, "cards")
        return Move("play", seat or 0, Play(cards) if cards else None, meta=own_data(given.meta, self.causes, path, 6))

    def _adjustment(self, given: written.Adjustment, path: Path) -> Adjustment:
        payer, payee = self.player(given.payer, *path, "from"), self.player(given.payee, *path, "to")
        if (given.payer, given.payee) == (None, None) or (payer is not None and payer == payee):
            self.causes.add(_("An adjustment needs “from” or “to”, and they must be different players."), *path)
        return Adjustment(given.points, payer, payee, given.note, own_data(given.meta, self.causes, path, 5))
