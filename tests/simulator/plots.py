"""Deals and play that make rare events common. Every move is still a legal one."""

from random import Random

from tests.simulator.deals import a_bomb, an_instant_win, stack_deal
from tests.simulator.hand import Hand
from tests.simulator.rules import THREE_OF_SPADES, Combo, chops, is_twos


class Plot:
    """One hand's story: `deal` sets it up, and `steer` makes the moves that it needs."""

    def __init__(self, rng: Random, sizes: list[int], rules: dict):
        self.rng, seats = rng, range(len(sizes))
        self.story = rng.choice(["sweep", "last_three", "singles", "chops", "chops", "instant_win"])
        self.hero = rng.choice(seats)
        self.timid = {seat for seat in seats if seat != self.hero and rng.random() < 0.8}
        self.saved: set[int] = set()
        wanted = []
        if self.story == "last_three" or (self.story == "sweep" and rng.random() < 0.3):
            wanted, self.saved = [(self.hero, [THREE_OF_SPADES])], {THREE_OF_SPADES}
        elif self.story == "chops" and rules["bombs"]:
            wanted = [(rng.choice(seats), [two]) for two in range(48, 52)]
            wanted += [(seat, a_bomb(rng, rng.choice(list(rules["bombs"])))) for seat in [*seats, *seats]]
            self.saved = {card for _, cards in wanted[: 4 + len(seats)] for card in cards}
        elif self.story == "instant_win" and rules["instant_wins"]:
            lucky = [self.hero, *rng.choices(seats, k=rng.randrange(4))]
            wanted = [(seat, an_instant_win(rng, rng.choice(rules["instant_wins"]), sizes[seat])) for seat in lucky]
        self.deal = stack_deal(rng, sizes, wanted)

    def steer(self, hand: Hand) -> bool:
        """Makes the next move, or leaves it to chance and says so."""
        if self.story == "instant_win" or hand.top or (self.story != "sweep" and self.rng.random() < 0.15):
            return False
        choices = self.preferred(hand, hand.legal(hand.turn))
        if choices:
            hand.play(hand.turn, self.rng.choice(choices))
        elif hand.leading:
            return False
        else:
            hand.pass_(hand.turn)
        return True

    def preferred(self, hand: Hand, legal: list[Combo]) -> list[Combo]:
        spare = [combo for combo in legal if self.saved.isdisjoint(combo.cards)]
        if self.story == "singles":
            return [combo for combo in legal if combo.kind == "single"][:3]
        if self.story == "chops":
            twos = [combo for combo in legal if is_twos(combo)]
            chopping = [] if hand.leading else [combo for combo in legal if chops(combo, hand.table, hand.rules)]
            return twos[:1] + twos[-1:] * hand.leading or chopping[:2] or spare
        gives_way = self.story == "sweep" or hand.owner == self.hero
        return [] if hand.turn in self.timid and gives_way and not hand.leading else spare
