"""Every card that a hand's deal and plays show, placed in the slots of its rank."""

from collections.abc import Container

from referee.game.cards import BIT, PACK_SIZE, RANKS, Card, rank_of, suits_by_rank
from referee.game.log import Move
from referee.judge.gaps.arrangements import ALL, containing, first_slots

EVERY_SLOT = (1 << PACK_SIZE) - 1
Holdings = dict[int, tuple[Card, ...]]


def _told_apart(seat: int, held: tuple[Card, ...], moves: list[Move]) -> list[Card]:
    """The held cards of which it is sure whether a play is one of them. The others could only accuse by a guess."""
    played = [card for move in moves if move.seat == seat and move.play for card in move.play.cards]
    vague = {rank_of(card) for card in (*played, *held) if not BIT[card]} & set(map(rank_of, played))
    return [card for card in held if rank_of(card) not in vague]


class Sightings:
    """Read before the replay, so that a card seen late in the hand bears on the moves before it.

    `sizes` are the most cards that each player was dealt, and `undealt` the most that nobody was. `spare` counts each
    player's cards that are never seen. `faults` are the plays whose cards cannot be there.
    """

    def __init__(
        self,
        sizes: list[int],
        undealt: int,
        deal: Holdings,
        held: Holdings,
        moves: list[Move],
        mid_hand: bool,
        skip: Container[int] = (),
    ) -> None:
        size = len(sizes)
        self.sizes, self.undealt, self.mid_hand = sizes, undealt, mid_hand
        self.arrangements = [ALL] * len(RANKS)
        self.seen = 0
        self.played = 0
        self.of_seat = [0] * size
        self.of_move: dict[int, int] = {}
        self.faults: dict[int, str] = {}
        for seat, cards in deal.items():
            self._see(seat, suits_by_rank(cards), ~self.seen)
        in_hand: dict[int, dict[Card, int]] = {}
        for seat, cards in held.items():
            for card in _told_apart(seat, cards, moves) if seat not in deal else ():
                in_hand.setdefault(seat, {})[card] = self._see(seat, suits_by_rank([card]), ~self.seen)
        counts = [0] * size
        for number, move in enumerate(moves, 1):
            play, seat = move.play, move.seat
            if play is None or number in skip or counts[seat] >= sizes[seat]:
                continue
            counts[seat] += play.size
            if play.repeats:
                continue
            if seat in in_hand:
                slots = self._see_beside(seat, play.cards, in_hand[seat])
            else:
                slots = self._see(seat, play.ranks, self.of_seat[seat] & ~self.played if seat in deal else ~self.seen)
            if slots.bit_count() < play.size:
                self.faults[number] = self._fault(play.ranks, slots)
            self.of_move[number] = slots
            self.played |= slots
        self.spare = [max(0, most - slots.bit_count()) for most, slots in zip(sizes, self.of_seat, strict=True)]
        self._reveal_the_last()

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

    def _see_beside(self, seat: int, cards: tuple[Card, ...], in_hand: dict[Card, int]) -> int:
        """A play by somebody who is known to hold some cards."""
        others = [card for card in cards if card not in in_hand]
        slots = sum(in_hand.pop(card, 0) for card in cards)
        has_room = self.of_seat[seat].bit_count() + len(others) <= self.sizes[seat]
        return slots | self._see(seat, suits_by_rank(others), ~self.seen) if has_room else slots

    def _fault(self, ranks: dict[int, tuple[int, ...]], placed: int) -> str:
        for rank, suits in ranks.items():
            unplayed = ~self.played >> 4 * rank & 15
            if not placed >> 4 * rank & 15 and not self.arrangements[rank] & containing(unplayed, suits):
                return "card_already_played"
        return "card_not_held"

    def _reveal_the_last(self) -> None:
        whole = [slots.bit_count() == size for size, slots in zip(self.sizes, self.of_seat, strict=True)]
        if not self.undealt and whole.count(False) == 1:
            last = whole.index(False)
            self.of_seat[last] |= EVERY_SLOT & ~self.seen
            self.seen = EVERY_SLOT
            self.spare[last] = 0
