"""The facts behind a faulty move, from which its message is worded."""

from collections.abc import Iterator
from itertools import islice

from referee.game.cards import BIT, CODES, Card, card, codes, rank_of
from referee.game.combinations import Play, flaw, is_chop
from referee.game.log import Move
from referee.game.table import Table
from referee.judge.deal import Deal
from referee.report import Data


def clash(code: str, play: Play, top: Play, table: Table) -> Data:
    """What sets an answer against the play on the table."""
    rules = table.rules
    data = {"shape": play.shape, "table_shape": top.shape if table.top_is_combination else None}
    if code == "wrong_shape" and play.kind in rules.bombs:
        return {**data, "beats": list(rules.bombs[play.kind])}
    if code == "too_low":
        return {**data, "same_rank": play.top_rank == top.top_rank}
    return data


class Witness:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.hand = deal.hand
        self.shown = deal.hand.shown if deal.hand.held else deal.hand.deal
        self.names = deal.setting.names

    def evidence(self, code: str, table: Table, move: Move, number: int) -> Data:
        play, seat = move.play, move.seat
        data: Data = {"cards": codes(play.cards) if play else []}
        if table.top is not None:
            data |= {"table": codes(table.top.cards), "owner": self.names[table.owner]}
        if code in ("player_out", "finish_on_two", "hand_over"):
            return data | self._exit(code, table, seat)
        if code == "wrong_leader":
            return data | self._leader(table, seat)
        if code in ("already_passed", "out_of_turn", "pass_on_lead"):
            return data | self._turn(table, move, number)
        assert play is not None
        if code in ("card_already_played", "card_not_held"):
            return data | self._card(code, table, seat, play, number)
        if code == "not_a_combination":
            return data | {"flaw": flaw(play, table.rules)}
        if code == "opening_card_missing":
            return data | self._lowest(play, table)
        if code == "duplicate_card" or table.top is None:
            return data
        data |= clash(code, play, table.top, table)
        if data.get("same_rank") and not (play.exact and table.top.exact):
            data["elsewhere"] = self._sightings(play.top_rank, number, table.top_move)
        return data

    def _exit(self, code: str, table: Table, seat: int) -> Data:
        if code == "hand_over":
            last = max(abs(exit.move) for exit in table.exits.values())
            return {
                "at": last,
                "first_out": table.rules.hand_ends == "first_out",
                "winner": self.names[table.places[0] or 0],
            }
        exit = table.exits.get(seat)
        return {"how": exit.how, "at": exit.move} if exit else {}

    def _turn(self, table: Table, move: Move, number: int) -> Data:
        play, top, rules = move.play, table.top, table.rules
        chop = play is not None and top is not None and is_chop(play, top, rules) and table.beats(play, 0)
        return {
            "turn": self.names[table.turn],
            "leading": table.leading,
            "passed_at": table.passed_at[move.seat] if table.has_passed(move.seat) else None,
            "wrote_pass": self._written_pass(move.seat, abs(table.passed_at[move.seat]), number),
            "owner_gone": top is not None and not table.holds(table.owner),
            "lasts": "round" if rules.pass_ == "round" else "turn",
            "chop": chop and move.seat != table.owner,
            "jumps_open": table.jumps_open,
        }

    def _written_pass(self, seat: int, since: int, before: int) -> int | None:
        """A seating that is only supposed may skip a player whose pass is written a little later."""
        numbers = range(max(since, 1), before)
        return next(
            (n for n in numbers if self.hand.moves[n - 1].seat == seat and not self.hand.moves[n - 1].play), None
        )

    def _leader(self, table: Table, seat: int) -> Data:
        free, opening = self.deal.lead()
        leader = self.names[table.turn]
        if table.exits and not self.deal.before.mid_hand:
            return {"why": "leave", "leader": leader}
        if opening is None:
            why = "start" if self.deal.before.start else "winner"
            return {"why": why, "leader": leader} if len(free) == 1 else {"why": "not_winner"}
        seen = [sighting for sighting in self._cards_seen() if sighting[1] != seat]
        if not seen or len(self.deal.pack().lowest_holders()) > 1:
            return {"why": "not_lowest"}
        lowest, holder, at = min(seen, key=lambda sighting: (rank_of(sighting[0]), sighting[1] != table.turn, sighting))
        shown = {"lowest": CODES[lowest], "at": at} if holder == table.turn else {}
        return {"why": "lowest", "leader": leader, **shown}

    def _cards_seen(self) -> Iterator[tuple[Card, int, int]]:
        """Each card dealt or played, with its holder and its move, which is 0 for the deal."""
        for seat, cards in self.shown.items():
            yield from ((card, seat, 0) for card in cards)
        for number, move in enumerate(self.hand.moves, 1):
            if move.play and move.seat not in self.hand.deal:
                yield from ((card, move.seat, number) for card in move.play.cards)

    def _lowest(self, play: Play, table: Table) -> Data:
        lowest, holder, at = min(self._cards_seen())
        if rank_of(lowest) < rank_of(play.cards[0]) or (lowest < play.cards[0] and BIT[play.cards[0]] and BIT[lowest]):
            sure = len(self.hand.deal) == table.seats.size
            return {"lowest": CODES[lowest], "holder": self.names[holder], "at": at, "sure": sure}
        return {"size": table.seats.size}

    def _plays_of(self, rank: int, before: int | None = None) -> Iterator[tuple[int, int, list[Card]]]:
        for number, move in enumerate(self.hand.moves[:before], 1):
            if move.play and rank in move.play.ranks:
                yield number, move.seat, [card(rank, suits) for suits in move.play.ranks[rank]]

    def _sighting(self, cards: list[Card], seat: int, number: int) -> Data:
        return {"cards": codes(cards), "player": self.names[seat], "move": number}

    def _dealt(self, rank: int, seat: int) -> list[Data]:
        cards = [card for card in self.shown[seat] if rank_of(card) == rank]
        return [self._sighting(cards, seat, 0)] if cards else []

    def _sightings(self, rank: int, *besides: int, before: int | None = None) -> list[Data]:
        """Where the cards of a rank are: in the deal, and in the first few plays that say more than it does."""
        dealt = [sighting for seat in sorted(self.shown) for sighting in self._dealt(rank, seat)]
        played = (
            self._sighting(cards, seat, number)
            for number, seat, cards in self._plays_of(rank, before)
            if number not in besides and (seat not in self.hand.deal or (besides and any(map(BIT.get, cards))))
        )
        return [*dealt, *islice(played, 4)]

    def _card(self, code: str, table: Table, seat: int, play: Play, number: int) -> Data:
        if not table.pack.card_fault(seat, play, number):
            return {"left": table.cards_left[seat]}
        foreign = table.pack.foreign(seat, play, number)
        for named in filter(BIT.get, foreign):
            if code == "card_already_played":
                for earlier, player, cards in self._plays_of(rank_of(named), number - 1):
                    if named in cards:
                        return {"card": CODES[named], "by": self.names[player], "at": earlier}
            elif (
                named in (card for cards in self.shown.values() for card in cards)
                or self.deal.exact
                or (seat in self.hand.deal and all(map(BIT.get, self.hand.deal[seat])))
            ):
                holders = [self.names[other] for other, cards in self.shown.items() if named in cards]
                return {"card": CODES[named], "holder": holders[0] if holders else None}
        rank = rank_of(foreign[0])
        of_rank = codes(card(rank, suits) for suits in play.ranks[rank])
        if seat not in self.hand.deal:
            return {"of_rank": of_rank, "elsewhere": self._sightings(rank, before=number - 1)}
        own = (self._sighting(cards, by, at) for at, by, cards in self._plays_of(rank, number - 1) if by == seat)
        return {"of_rank": of_rank, "elsewhere": [*self._dealt(rank, seat), *islice(own, 4)], "own": True}
