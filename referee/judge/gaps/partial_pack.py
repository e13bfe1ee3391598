"""Who holds which cards, where the log lacks some of the deal or some suits."""

from collections.abc import Hashable, Sequence

from referee.game.cards import RANKS, TWO, Card, card, rank_of
from referee.game.combinations import Play
from referee.game.instant_wins import BY_SUIT, held_wins, may_win, shows_suits_of
from referee.game.pack import Pack
from referee.judge.gaps.arrangements import ALL, higher, lowest_in, suits_in
from referee.judge.gaps.sightings import EVERY_SLOT, Sightings


def _lowest_rank(slots: int) -> int:
    return ((slots & -slots).bit_length() - 1) // 4


def _of_rank(slots: int, rank: int) -> int:
    return slots >> 4 * rank & 15


class PartialPack(Pack):
    """Allows whatever some arrangement of suits allows, and then keeps only those arrangements."""

    __slots__ = ("arrangements", "gone", "sightings")

    def __init__(self, sightings: Sightings, arrangements: list[int] | None = None, gone: int = 0) -> None:
        self.sightings = sightings
        self.arrangements = (arrangements or sightings.arrangements).copy()
        self.gone = gone

    def copy(self) -> "PartialPack":
        return PartialPack(self.sightings, self.arrangements, self.gone)

    def state(self) -> Hashable:
        return *self.arrangements, self.gone

    def lowest_holders(self) -> Sequence[tuple[int, "PartialPack"]]:
        holders = []
        for seat, slots in enumerate(self.sightings.of_seat):
            if self.sightings.spare[seat]:
                # An unseen card may be the 3♠, unless somebody else shows it.
                others = _of_rank(self.sightings.seen & ~slots, 0)
                rank, allowed = 0, lowest_in(15 & ~others, 15, 0) if others else ALL
            else:
                rank, allowed = self._lowest_among(slots)
            if self.arrangements[rank] & allowed:
                pack = self.copy()
                pack.arrangements[rank] &= allowed
                holders.append((seat, pack))
        return holders

    def _lowest_among(self, slots: int) -> tuple[int, int]:
        """The rank, and its arrangements, in which one of these slots is the lowest card dealt."""
        seen = self.sightings.seen
        rank = _lowest_rank(seen)
        return rank, lowest_in(_of_rank(slots, rank), _of_rank(seen, rank), self.sightings.undealt - 4 * rank)

    def includes_lowest(self, seat: int, play: Play, move: int) -> bool:
        if not (slots := self.sightings.of_move.get(move)):
            return all(play.cards[0] <= held for held in self.held(seat)[0])
        rank, allowed = self._lowest_among(slots)
        return bool(self.arrangements[rank] & allowed)

    def instant_wins(self, seat: int, kinds: Sequence[str]) -> list[str]:
        slots, whole = self.sightings.of_seat[seat], not self.sightings.spare[seat]
        if not slots:
            return []
        # Slots count the cards of each rank as suits do, but say nothing of which suits they are.
        held = held_wins(slots, [kind for kind in kinds if kind not in BY_SUIT])
        if by_suit := [kind for kind in BY_SUIT if kind in kinds and (whole or kind != "one_colour")]:
            cards = self._cards(slots)
            held += [kind for kind in by_suit if shows_suits_of(kind, cards, whole)]
        return [kind for kind in kinds if kind in held] if held else held

    def may_win_instantly(self, seat: int, kinds: Sequence[str]) -> bool:
        if not self.sightings.seen:
            return bool(kinds)
        cards = self._cards(self.sightings.of_seat[seat])
        unseen = [4 - _of_rank(self.sightings.seen, rank).bit_count() for rank in range(len(RANKS))]
        return any(may_win(kind, cards, unseen, self.sightings.spare[seat]) for kind in kinds)

    def card_fault(self, seat: int, play: Play, move: int) -> str | None:
        return self.sightings.faults.get(move)

    def foreign(self, seat: int, play: Play, move: int) -> tuple[Card, ...]:
        unplaced = [card for card in play.cards if not _of_rank(self.sightings.of_move[move], rank_of(card))]
        held = self.held(seat)[0]
        return tuple(card for card in unplaced if card not in held) or tuple(unplaced)

    def _higher(self, rank: int, move: int, table_move: int) -> int | None:
        slots = _of_rank(self.sightings.of_move.get(move, 0), rank)
        others = _of_rank(self.sightings.of_move.get(table_move, 0), rank)
        return self.arrangements[rank] & higher(slots, others) if slots and others else None

    def outranks(self, play: Play, move: int, table: Play, table_move: int) -> bool:
        remaining = self._higher(play.top_rank, move, table_move)
        if remaining is None:
            return max(play.top_suits).bit_length() > max(suits & -suits for suits in table.top_suits).bit_length()
        return bool(remaining)

    def take(self, seat: int, play: Play, move: int, lowest: bool, over: int) -> None:
        slots = self.sightings.of_move.get(move, 0)
        self.gone |= slots
        if lowest and slots:
            rank, allowed = self._lowest_among(slots)
            self.arrangements[rank] &= allowed
        if over and (remaining := self._higher(play.top_rank, move, over)):
            self.arrangements[play.top_rank] = remaining

    def holds_only_a_two(self, seat: int) -> bool | None:
        sure, maybe = self.held(seat)
        if sure:
            return len(sure) == 1 and rank_of(sure[0]) == TWO
        return None if any(rank_of(card) == TWO for card in maybe) else False

    def held(self, seat: int) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        sightings = self.sightings
        unplayed = sightings.of_seat[seat] & ~self.gone
        # In mid-hand, a dealt card may have been played before the log begins.
        sure = unplayed & sightings.played if sightings.mid_hand else unplayed
        unseen = EVERY_SLOT & ~sightings.seen if sightings.spare[seat] else 0
        return self._cards(sure), self._cards(unplayed & ~sure | unseen)

    def _cards(self, slots: int) -> tuple[Card, ...]:
        cards = []
        while slots:
            rank = _lowest_rank(slots)
            for suits in suits_in(self.arrangements[rank], _of_rank(slots, rank)):
                cards.append(card(rank, suits))
            slots &= ~(15 << 4 * rank)
        return tuple(cards)
