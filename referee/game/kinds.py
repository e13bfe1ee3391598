"""Cards as a question names them: exactly, or only by their kind."""

from typing import NamedTuple

from referee.game.cards import ACE, TWO, Card, card, codes
from referee.game.combinations import Play

_EACH = {"single": 1, "pair": 2, "triple": 3, "quad": 4, "run": 1, "pair_run": 2}
_LENGTHS = {"run": (3, 4, 5), "pair_run": (3, 4, 5)}


class Named(NamedTuple):
    """Without `cards`, it is any play of that `shape`: of so many ranks in a row, if it has a `length`."""

    cards: tuple[Card, ...] = ()
    shape: str | None = None
    length: int = 0

    def plays(self) -> list[Play]:
        """All that it may be, the lowest first."""
        if self.cards or self.shape not in _EACH:
            return [Play(self.cards)]
        highest = TWO if self.shape in ("single", "pair", "triple") else ACE
        return [
            Play([card(rank) for rank in range(low, low + length) for _copy in range(_EACH[self.shape])])
            for length in ([self.length] if self.length else _LENGTHS.get(self.shape, [1]))
            for low in range(highest - length + 2)
        ]

    def data(self) -> dict[str, object]:
        size = self.length * _EACH.get(self.shape or "", 0)
        return {"cards": codes(self.cards), "kind": None if self.cards else self.shape, "size": size}


def any_bomb(kind: str) -> Named:
    return Named(shape="quad") if kind == "quad" else Named(shape="pair_run", length=int(kind[-1]))
