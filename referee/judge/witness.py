"""The facts behind a faulty move, from which its message is worded."""

from collections.abc import Iterator
from itertools import islice

from referee.evidence import (
    Codes,
    DoesNotBeat,
    Gone,
    HandOver,
    LowestMissing,
    NoCombination,
    NotTheirCard,
    NotTheirTurn,
    OfAMove,
    Sighting,
    WrongLeader,
)
from referee.game.cards import BIT, CODES, Card, card, codes, rank_of
from referee.game.combinations import Play, flaw, is_chop
from referee.game.log import Move
from referee.game.ruleset import Ruleset
from referee.game.table import Table
from referee.judge.deal import Deal

_COST_OF_EVIDENCE = 8


def clash(code: str, play: Play, top: Play | None, rules: Ruleset) -> DoesNotBeat:
    """What sets an answer against the play on the table."""
    table_shape = top.shape if top and not flaw(top, rules) else None
    data: DoesNotBeat = {"cards": codes(play.cards), "shape": play.shape, "table_shape": table_shape}
    if code == "wrong_shape" and play.kind in rules.bombs:
        data["beats"] = list(rules.bombs[play.kind])
    if code == "wrong_suit" and rules.matching != "northern":
        data["suited_runs"] = rules.suited_runs
    if code == "too_low" and top:
        data["same_rank"] = play.top_rank == top.top_rank
    return data


class Witness:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.hand = deal.hand
        self.shown = deal.hand.shown if deal.hand.held else deal.hand.deal
        self.names = deal.sitting.names

    def evidence(self, code: str, table: Table, move: Move, number: int) -> OfAMove:
        self.deal.sitting.budget.spend(_COST_OF_EVIDENCE + len(self.hand.moves) // 20)
        data = self._of_the_fault(code, table, move, number)
        if table.top is not None:
            data["table"], data["owner"] = codes(table.top.cards), self.names[table.owner]
        return data

    def _of_the_fault(self, code: str, table: Table, move: Move, number: int) -> OfAMove:
        play, seat, top = move.play, move.seat, table.top
        cards = codes(play.cards) if play else []
        if code == "hand_over":
            return self._hand_over(cards, table)
        if code in ("player_out", "finish_on_two"):
            return self._gone(cards, table, seat)
        if code == "wrong_leader":
            return self._leader(cards, table, seat)
        if code in ("already_passed", "out_of_turn", "pass_on_lead"):
            return self._turn(cards, table, move, number)
        assert play is not None
        if code in ("card_already_played", "card_not_held"):
            return self._card(cards, code, table, seat, play, number)
        if code == "not_a_combination":
            return NoCombination(cards=cards, flaw=flaw(play, table.rules) or "")
        if code == "opening_card_missing":
            return self._lowest(cards, play, table)
        if code in ("duplicate_card", "cannot_lead") or top is None:
            return {"cards": cards}
        beaten = clash(code, play, top, table.rules)
        if beaten.get("same_rank") and not (play.exact and top.exact):
            beaten["elsewhere"] = self._sightings(play.top_rank, number, table.top_move)
        return beaten

    def _hand_over(self, cards: Codes, table: Table) -> HandOver:
        last, winner = max(abs(exit.move) for exit in table.exits.values()), self.names[table.places[0] or 0]
        return {"cards": cards, "at": last, "first_out": table.rules.hand_ends == "first_out", "winner": winner}

    def _gone(self, cards: Codes, table: Table, seat: int) -> Gone:
        exit = table.exits.get(seat)
        return {"cards": cards, "how": exit.how, "at": exit.move} if exit else {"cards": cards}

    def _turn(self, cards: Codes, table: Table, move: Move, number: int) -> NotTheirTurn:
        play, top, rules = move.play, table.top, table.rules
        chop = play is not None and top is not None and is_chop(play, top, rules) and table.beats(play, 0)
        data: NotTheirTurn = {
            "cards": cards,
            "turn": self.names[table.turn],
            "leading": table.leading,
            "passed_at": table.passed_at[move.seat] if table.has_passed(move.seat) else None,
            "wrote_pass": self._written_pass(move.seat, abs(table.passed_at[move.seat]), number),
            "owner_gone": top is not None and not table.holds(table.owner),
            "lasts": rules.pass_,
            "chop": chop and move.seat != table.owner,
            "jumps_open": table.jumps_open,
        }
        if move.lead:
            data["leader"] = self.names[table.turn if table.leading else table.next_leader()]
        return data

    def _written_pass(self, seat: int, since: int, before: int) -> int | None:
        """A seating that is only supposed may skip a player whose pass is written a little later."""
        numbers = range(max(since, 1), before)
        return next(
            (n for n in numbers if self.hand.moves[n - 1].seat == seat and not self.hand.moves[n - 1].play), None
        )

    def _leader(self, cards: Codes, table: Table, seat: int) -> WrongLeader:
        free, opening = self.deal.lead()
        leader = self.names[table.turn]
        if table.exits and not self.deal.before.mid_hand:
            return {"cards": cards, "why": "leave", "leader": leader}
        if opening is None:
            if len(free) != 1:
                return {"cards": cards, "why": "not_winner"}
            return {"cards": cards, "why": "start" if self.deal.before.start else "winner", "leader": leader}
        seen = [sighting for sighting in self._cards_seen() if sighting[1] != seat]
        if not seen or len(self.deal.pack().lowest_holders()) > 1:
            return {"cards": cards, "why": "not_lowest"}
        lowest, holder, at = min(seen, key=lambda sighting: (rank_of(sighting[0]), sighting[1] != table.turn, sighting))
        found: WrongLeader = {"cards": cards, "why": "lowest", "leader": leader}
        return {**found, "lowest": CODES[lowest], "at": at} if holder == table.turn else found

    def _cards_seen(self) -> Iterator[tuple[Card, int, int]]:
        """Each card dealt or played, with its holder and its move, which is 0 for the deal."""
        for seat, cards in self.shown.items():
            yield from ((card, seat, 0) for card in cards)
        for number, move in enumerate(self.hand.moves, 1):
            if move.play and move.seat not in self.hand.deal:
                yield from ((card, move.seat, number) for card in move.play.cards)

    def _lowest(self, cards: Codes, play: Play, table: Table) -> LowestMissing:
        lowest, holder, at = min(self._cards_seen())
        if rank_of(lowest) < rank_of(play.cards[0]) or (lowest < play.cards[0] and BIT[play.cards[0]] and BIT[lowest]):
            sure = len(self.hand.deal) == table.seats.size
            return {"cards": cards, "lowest": CODES[lowest], "holder": self.names[holder], "at": at, "sure": sure}
        return {"cards": cards, "size": table.seats.size}

    def _plays_of(self, rank: int, before: int | None = None) -> Iterator[tuple[int, int, list[Card]]]:
        for number, move in enumerate(self.hand.moves[:before], 1):
            if move.play and rank in move.play.ranks:
                yield number, move.seat, [card(rank, suits) for suits in move.play.ranks[rank]]

    def _sighting(self, cards: list[Card], seat: int, number: int) -> Sighting:
        return {"cards": codes(cards), "player": self.names[seat], "move": number}

    def _dealt(self, rank: int, seat: int) -> list[Sighting]:
        cards = [card for card in self.shown[seat] if rank_of(card) == rank]
        return [self._sighting(cards, seat, 0)] if cards else []

    def _sightings(self, rank: int, *besides: int, before: int | None = None) -> list[Sighting]:
        """Where the cards of a rank are: in the deal, and in the first few plays that say more than it does."""
        dealt = [sighting for seat in sorted(self.shown) for sighting in self._dealt(rank, seat)]
        played = (
            self._sighting(cards, seat, number)
            for number, seat, cards in self._plays_of(rank, before)
            if number not in besides and (seat not in self.hand.deal or (besides and any(map(BIT.get, cards))))
        )
        return [*dealt, *islice(played, 4)]

    def _card(self, played: Codes, code: str, table: Table, seat: int, play: Play, number: int) -> NotTheirCard:
        if not table.pack.card_fault(seat, play, number):
            return {"cards": played, "left": table.cards_left[seat]}
        foreign = table.pack.foreign(seat, play, number)
        for named in filter(BIT.get, foreign):
            if code == "card_already_played":
                for earlier, player, cards in self._plays_of(rank_of(named), number - 1):
                    if named in cards:
                        return {"cards": played, "card": CODES[named], "by": self.names[player], "at": earlier}
            elif (
                named in (card for cards in self.shown.values() for card in cards)
                or self.deal.exact
                or (seat in self.hand.deal and all(map(BIT.get, self.hand.deal[seat])))
            ):
                holders = [self.names[other] for other, cards in self.shown.items() if named in cards]
                return {"cards": played, "card": CODES[named], "holder": holders[0] if holders else None}
        rank = rank_of(foreign[0])
        of_rank = codes(card(rank, suits) for suits in play.ranks[rank])
        if seat not in self.hand.deal:
            return {"cards": played, "of_rank": of_rank, "elsewhere": self._sightings(rank, before=number - 1)}
        own = (self._sighting(cards, by, at) for at, by, cards in self._plays_of(rank, number - 1) if by == seat)
        return {
            "cards": played,
            "of_rank": of_rank,
            "elsewhere": [*self._dealt(rank, seat), *islice(own, 4)],
            "own": True,
        }
