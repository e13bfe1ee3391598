"""Whether a hand was won at the deal, as far as its cards and claims show."""

from collections.abc import Sequence

from referee.game.log import Hand, Move
from referee.game.pack import Pack
from referee.judge.sitting import Before, Sitting


class InstantWins:
    """`held` has the kind that each player surely holds. `named` is the claimed winner, unless that cannot be."""

    def __init__(self, hand: Hand, pack: Pack, sitting: Sitting, before: Before) -> None:
        self.pack = pack
        self.seats = sitting.seats
        self.kinds: Sequence[str] = () if before.mid_hand else sitting.rules.instant_wins
        if "four_threes" in self.kinds and not before.first_hand:
            self.kinds = [kind for kind in self.kinds if kind != "four_threes"]
        holders = self.seats.order if self.kinds else ()
        self.held = {seat: kind for seat in holders if (kind := pack.instant_win(seat, self.kinds))}
        claimed = None if hand.cancelled else hand.instant_win
        self.false_claim = claimed is not None and not self.may_hold(claimed)
        self.named = None if self.false_claim else claimed

    @property
    def certain(self) -> bool:
        return bool(self.held) or self.named is not None

    def may_hold(self, seat: int) -> bool:
        return seat in self.held or self.pack.may_win_instantly(seat, self.kinds)

    def winners(self, places: list[int], leaders: list[int]) -> list[int]:
        """Who may have won a hand that was certainly won at the deal, the likeliest first."""
        if self.named is not None:
            return [self.named]
        if places and self.may_hold(places[0]):
            return [places[0]]
        sure, possible = [], []
        for leader in leaders:
            for seat in (leader, *self.seats.after(leader)):
                if seat in self.held:
                    sure.append(seat)
                    break
                if self.may_hold(seat):
                    possible.append(seat)
        return list(dict.fromkeys(sure + possible))


def first_move(moves: list[Move]) -> int:
    """The number of the move that starts a hand in which cards were played."""
    left = set()
    for number, move in enumerate(moves, 1):
        if move.kind == "leave":
            left.add(move.seat)
        elif move.kind == "play" or (move.kind == "pass" and move.seat not in left):
            return number
    raise ValueError("the hand has no play")
