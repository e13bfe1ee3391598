"""Every card that a hand's deal and plays show, placed in the slots of its rank."""

from collections.abc import Container

from referee.game.cards import HAND_SIZE, PACK_SIZE, RANKS, Card, suits_by_rank
from referee.game.seats import MOST_PLAYERS
from referee.judge.arrangements import ALL, containing, first_slots
from referee.judge.log import Move

EVERY_SLOT = (1 << PACK_SIZE) - 1


class Sightings:
    """Read before the replay, so that a card seen late in the hand bears on the moves before it.

    `spare` counts each player's cards that are never seen. `faults` are the plays whose cards cannot be there.
    """

    def __init__(
        self, size: int, deal: dict[int, tuple[Card, ...]], moves: list[Move], mid_hand: bool, skip: Container[int] = ()
    ) -> None:
        self.mid_hand = mid_hand
        self.undealt = PACK_SIZE - size * HAND_SIZE
        self.arrangements = [ALL] * len(RANKS)
        self.seen = 0
        self.played = 0
        self.of_seat = [0] * size
        self.of_move: dict[int, int] = {}
        self.faults: dict[int, str] = {}
        for seat, cards in deal.items():
            self._see(seat, suits_by_rank(cards), ~self.seen)
        counts = [0] * size
        for number, move in enumerate(moves, 1):
            play, seat = move.play, move.seat
            if play is None or number in skip or counts[seat] >= HAND_SIZE:
                continue
            counts[seat] += play.size
            if play.repeats:
                continue
            slots = self._see(seat, play.ranks, self.of_seat[seat] & ~self.played if seat in deal else ~self.seen)
            if slots.bit_count() < play.size:
                self.faults[number] = self._fault(play.ranks, slots)
            self.of_move[number] = slots
            self.played |= slots
        self.spare = [max(0, HAND_SIZE - slots.bit_count()) for slots in self.of_seat]
        self._reveal_fourth()

    def _see(self, seat: int, ranks: dict[int, tuple[int, ...]], among: int) -> int:
        taken = 0
        for rank, suits in ranks.items():
            slots = first_slots(among >> 4 * rank & 15, len(suits))
            if slots and (remaining := self.arrangements[rank] & containing(slots, suits)):
                self.arrangements[rank] = remaining
                taken |= slots << 4 * rank
        self.seen |= taken
        self.of_seat[seat] |= taken
        return taken

    def _fault(self, ranks: dict[int, tuple[int, ...]], placed: int) -> str:
        for rank, suits in ranks.items():
            unplayed = ~self.played >> 4 * rank & 15
            if not placed >> 4 * rank & 15 and not self.arrangements[rank] & containing(unplayed, suits):
                return "card_already_played"
        return "card_not_held"

    def _reveal_fourth(self) -> None:
        whole = [slots.bit_count() == HAND_SIZE for slots in self.of_seat]
        if len(whole) == MOST_PLAYERS and whole.count(False) == 1:
            fourth = whole.index(False)
            self.of_seat[fourth] |= EVERY_SLOT & ~self.seen
            self.seen = EVERY_SLOT
            self.spare[fourth] = 0
