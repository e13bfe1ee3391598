"""Whether a hand was won at the deal, as far as its cards and claims show."""

from collections.abc import Mapping, Sequence

from referee.evidence import FalseInstantWin
from referee.game.instant_wins import FIRST_HAND_ONLY
from referee.game.log import Move
from referee.game.pack import Pack
from referee.game.payments.instant_win import payment_for
from referee.judge.deal import Deal


class InstantWins:
    """Of the `kinds` that count in this hand, only the `winning` ones are not outranked by one that is surely held.

    `held` has the first that each player surely holds. `named` is the claimed winner, unless that cannot be."""

    def __init__(self, deal: Deal, pack: Pack) -> None:
        self.deal, self.pack, self.seats, self.rules = deal, pack, deal.sitting.seats, deal.sitting.rules
        self.kinds: Sequence[str] = () if deal.before.mid_hand else self.rules.instant_wins
        if not deal.before.first_hand:
            self.kinds = [kind for kind in self.kinds if kind not in FIRST_HAND_ONLY]
        self.winning = self.kinds
        holders = self.seats.order if self.kinds else ()
        self.held = {
            s: kinds[0] for s in holders if (kinds := pack.instant_wins(s, self.kinds)) and deal.is_whole(s, pack)
        }
        if self.held and self.rules.instant_win_order == "listed":
            self.winning = self.kinds[: min(map(self.kinds.index, self.held.values())) + 1]
            self.held = {seat: kind for seat, kind in self.held.items() if kind in self.winning}
        claimed = None if deal.hand.cancelled else deal.hand.instant_win
        self.false_claim = claimed is not None and not self.may_hold(claimed)
        self.named = None if self.false_claim else claimed

    @property
    def certain(self) -> bool:
        return bool(self.held) or self.named is not None

    def _may_hold(self, seat: int, kinds: Sequence[str]) -> bool:
        return self.deal.is_whole(seat, self.pack) and self.pack.may_win_instantly(seat, kinds)

    def may_hold(self, seat: int) -> bool:
        return seat in self.held or self._may_hold(seat, self.winning)

    def against(self, claimant: int) -> FalseInstantWin:
        data: FalseInstantWin = {"kinds": list(self.kinds), "mid_hand": self.deal.before.mid_hand}
        if self.held and self._may_hold(claimant, self.kinds):
            holder, kind = next(iter(self.held.items()))
            data["outranked_by"] = self.deal.sitting.names[holder], kind
        return data

    def paid_for(self, seat: int) -> list[str | None]:
        """A kind for each payment that may be due to this winner. A false claim may be of any."""
        if not (self.kinds and isinstance(self.rules.instant_win_payment, Mapping)):
            return [next(iter(self.rules.instant_wins), None)]
        prices = {kind: payment_for(kind, self.rules) or 0 for kind in self.kinds}
        sure = self.pack.instant_wins(seat, self.kinds)
        least = max((prices[kind] for kind in sure), default=0)
        possible = [kind for kind in self.kinds if kind in sure or self._may_hold(seat, [kind])] or self.kinds
        return list({prices[kind]: kind for kind in possible if prices[kind] >= least}.values())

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
        if self.rules.instant_win_order == "listed":
            possible += [seat for seat in self.seats.order if self._may_hold(seat, self.winning[:-1])]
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
