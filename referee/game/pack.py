"""Who holds which cards: what the table asks, and the answers where the whole deal is known."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence

from referee.game.cards import TWOS, Card, cards_in
from referee.game.combinations import Play
from referee.game.instant_wins import held_wins


class Pack(ABC):
    """Plays are named by their move's number. Move 0 is a play that the log does not contain."""

    __slots__ = ()

    @abstractmethod
    def copy(self) -> "Pack": ...

    @abstractmethod
    def state(self) -> Hashable:
        """Equal for two packs that will answer alike from here on."""

    @abstractmethod
    def lowest_holders(self) -> Sequence[tuple[int, "Pack"]]:
        """Each player who may hold the lowest card dealt, with the pack as it is if they do."""

    @abstractmethod
    def includes_lowest(self, seat: int, play: Play, move: int) -> bool: ...

    @abstractmethod
    def instant_wins(self, seat: int, kinds: Sequence[str]) -> list[str]:
        """Those that this player surely holds."""

    @abstractmethod
    def may_win_instantly(self, seat: int, kinds: Sequence[str]) -> bool: ...

    @abstractmethod
    def card_fault(self, seat: int, play: Play, move: int) -> str | None: ...

    @abstractmethod
    def foreign(self, seat: int, play: Play, move: int) -> tuple[Card, ...]:
        """The cards that give a play its `card_fault`."""

    @abstractmethod
    def outranks(self, play: Play, move: int, table: Play, table_move: int) -> bool:
        """Whether a play's top card has a higher suit than the table's, which is of the same rank."""

    @abstractmethod
    def take(self, seat: int, play: Play, move: int, lowest: bool, over: int) -> None:
        """Remove a play's cards. It was accepted as holding the `lowest` card, or as outranking move `over`."""

    @abstractmethod
    def holds_only_a_two(self, seat: int) -> bool | None:
        """For a player who may have one card left; None where it cannot be told."""

    @abstractmethod
    def held(self, seat: int) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """The cards that a player surely still holds, and those that they may hold besides."""


class KnownPack(Pack):
    __slots__ = ("hands", "played")

    def __init__(self, hands: list[int], played: int = 0) -> None:
        self.hands = hands
        self.played = played

    def copy(self) -> "KnownPack":
        return KnownPack(self.hands.copy(), self.played)

    def state(self) -> Hashable:
        return tuple(self.hands)

    def lowest_holders(self) -> Sequence[tuple[int, "KnownPack"]]:
        lowest = min([hand & -hand for hand in self.hands if hand] or [0])
        return [(seat, self.copy()) for seat, hand in enumerate(self.hands) if hand & lowest]

    def includes_lowest(self, seat: int, play: Play, move: int) -> bool:
        return bool(play.bits & self.hands[seat] & -self.hands[seat])

    def instant_wins(self, seat: int, kinds: Sequence[str]) -> list[str]:
        return held_wins(self.hands[seat], kinds)

    def may_win_instantly(self, seat: int, kinds: Sequence[str]) -> bool:
        return bool(self.instant_wins(seat, kinds))

    def card_fault(self, seat: int, play: Play, move: int) -> str | None:
        if play.bits & self.hands[seat] == play.bits:
            return None
        return "card_already_played" if play.bits & ~self.hands[seat] & self.played else "card_not_held"

    def foreign(self, seat: int, play: Play, move: int) -> tuple[Card, ...]:
        return cards_in(play.bits & ~self.hands[seat])

    def outranks(self, play: Play, move: int, table: Play, table_move: int) -> bool:
        return play.cards[-1] > table.cards[-1]

    def take(self, seat: int, play: Play, move: int, lowest: bool, over: int) -> None:
        self.hands[seat] = self.hands[seat] & play.other_bits
        self.played |= play.bits

    def holds_only_a_two(self, seat: int) -> bool | None:
        return bool(self.hands[seat]) and not self.hands[seat] & ~TWOS

    def held(self, seat: int) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        return cards_in(self.hands[seat]), ()
