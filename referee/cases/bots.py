"""Stacked deals, and players who bring about what is rare at a real table."""

from collections.abc import Iterator
from random import Random

from referee.game.cards import BY_CODE, PACK, TWO, Card, codes, rank_of
from referee.game.combinations import Play
from referee.game.kinds import any_bomb
from referee.game.ruleset import Ruleset
from referee.live.game import Game
from referee.report.parts import Position

Cards = list[str]


def _a_bomb(rng: Random, kind: str, pack: list[Card]) -> list[Card]:
    """Empty where what is left of the pack has none."""
    shapes = any_bomb(kind).plays()
    for shape in rng.sample(shapes, len(shapes)):
        found = [
            card
            for rank, suits in shape.ranks.items()
            for card in [each for each in pack if rank_of(each) == rank][: len(suits)]
        ]
        if len(found) == shape.size:
            return found
    return []


def play_of(cards: Cards) -> Play:
    return Play(BY_CODE[code] for code in cards)


class Bots:
    """One hand's players. They keep their `bombs` whole to chop with, and the `timid` pass until somebody is out."""

    def __init__(self, rng: Random, rules: Ruleset, players: list[str]) -> None:
        self.rng, self.rules = rng, rules
        pack, size = rng.sample(PACK, len(PACK)), rules.dealt_at(len(players))
        hands: dict[str, list[Card]] = {name: [] for name in players}
        for name in rng.sample(players, len(players)) if rules.bombs and rng.random() < 0.7 else ():
            hands[name] = _a_bomb(rng, rng.choice([str(kind) for kind in rules.bombs]), pack)
            pack = [card for card in pack if card not in hands[name]]
        self.bombs = {code for cards in hands.values() for code in codes(cards)}
        for cards in hands.values():
            cards += [pack.pop() for _card in range(size - len(cards))]
        self.deal = {name: codes(sorted(cards)) for name, cards in hands.items()}
        self.timid = rng.sample(players, rng.randrange(len(players)) if rng.random() < 0.3 else 0)

    def moves(self, game: Game) -> Iterator[dict[str, object]]:
        """Each is to be made before the next is asked for."""
        while position := game.position:
            jumps = [(name, cards) for name, plays in position.jumps.items() for cards in plays or ()]
            if position.turn is None:
                name = self.rng.choice(list(self.deal))
                yield {"player": name, "cards": self.deal[name][:1]}
            elif self.rules.leave_payment and self.rng.random() < 0.01:
                yield {"player": position.turn, "leave": True}
            elif jumps and self.rng.random() < 0.5:
                name, cards = self.rng.choice(jumps)
                yield {"player": name, "cards": cards}
            else:
                yield {"player": position.turn, "cards": self._in_turn(position)}

    def _in_turn(self, position: Position) -> Cards:
        rng, plays = self.rng, position.legal_plays or []
        if position.can_pass and ((position.turn in self.timid and not position.gone) or rng.random() < 0.15):
            return []
        chops = [cards for cards in plays if position.can_pass and play_of(cards).kind in self.rules.bombs]
        twos = [cards for cards in plays if rank_of(BY_CODE[cards[0]]) == TWO and rng.random() < 0.5]
        spare = [cards for cards in plays if self.bombs.isdisjoint(cards)]
        liked = chops[:2] or twos or spare or (plays if position.leading or rng.random() < 0.3 else [])
        return rng.choice(liked) if liked else []
