"""A hand before its first move: the deal, and who may lead."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import product

from referee.evidence import BadDeal
from referee.game.cards import BIT, CODES, PACK_SIZE, Card, can_differ, card, rank_of, suits_by_rank, without
from referee.game.fair_deal import commitment_to, shares
from referee.game.log import Hand, Start
from referee.game.pack import KnownPack, Pack
from referee.game.seats import group
from referee.game.table import Table
from referee.judge.gaps.partial_pack import PartialPack
from referee.judge.gaps.sightings import Sightings
from referee.judge.sitting import ABSENT, Before, Sitting


class Deal:
    """`misdeal` is the evidence of a bad deal. `exact` is whether every card dealt or played has its suit.

    Each player has `each` cards. `with_more` are those who have, or may have, a card that was over as well.
    The `unusual` moves lack a suit or are marked as out."""

    def __init__(self, hand: Hand, sitting: Sitting, before: Before) -> None:
        self.hand, self.sitting, self.before = hand, sitting, before
        self.bits = {seat: sum(map(BIT.__getitem__, cards)) for seat, cards in hand.deal.items()}
        self.unusual = [move for move in hand.moves if not move.is_plain]
        self.exact = not (self.unusual and any(move.lacks_suits for move in self.unusual))
        self.misdeal: BadDeal | None = None
        self.each = each = sitting.rules.dealt_at(sitting.seats.size)
        self.with_more = self._with_more() if sitting.rules.most_dealt_at(sitting.seats.size) > each else []
        # A repeated card carries into another bit and one without a suit adds none, so either lowers the count.
        sized = {*map(len, hand.deal.values())} <= {each}
        if not sized or sum(self.bits.values()).bit_count() != each * len(hand.deal):
            self.bits = {seat: sum({BIT[card] for card in cards}) for seat, cards in hand.deal.items()}
            self.exact &= all(BIT[card] for cards in hand.deal.values() for card in cards)
            self.misdeal = self._misdeal()
        elif hand.held:
            self.misdeal = self._misdeal()
        if hand.shuffle or hand.extra_card is not None:
            self.misdeal = self._against_its_telling() or self.misdeal

    def _with_more(self) -> list[int]:
        if self.hand.extra_card is not None:
            return [self.hand.extra_card]
        shown = [seat for seat, cards in sorted(self.hand.shown.items()) if len(cards) == self.each + 1]
        return shown[:1] or [seat for seat in self.sitting.seats.order if seat not in self.hand.deal]

    def _most(self, seat: int) -> int:
        return self.each + (seat in self.with_more)

    def is_whole(self, seat: int, pack: Pack) -> bool:
        """False where a player's known cards are too few or too many to be a hand."""
        return not (self.misdeal and isinstance(pack, KnownPack)) or self.bits[seat].bit_count() == self._most(seat)

    def _misdeal(self) -> BadDeal | None:
        deal, names = sorted(self.hand.shown.items()), self.sitting.names
        counts = [
            (names[seat], len(cards))
            for seat, cards in deal
            if len(cards) > self._most(seat) or (len(cards) < self.each and seat in self.hand.deal)
        ]
        twice: list[tuple[str | None, list[str | None]]] = []
        for rank, suits in suits_by_rank(dealt for _, cards in deal for dealt in cards).items():
            if not can_differ(suits):
                repeated = {card(rank, suit) for suit in suits if suit.bit_count() == 1 and suits.count(suit) > 1}
                for named in sorted(repeated) or [card(rank)]:
                    holders = [
                        names[seat]
                        for seat, cards in deal
                        if named in cards or (not repeated and rank in map(rank_of, cards))
                    ]
                    twice.append((CODES[named], holders))
        return {"counts": counts, "twice": twice, "size": self.each} if counts or twice else None

    def _against_its_telling(self) -> BadDeal | None:
        """Where the cards are not as the hand's `extra_card` or its `shuffle` has them."""
        hand, names = self.hand, self.sitting.names
        found: BadDeal = {"counts": [], "twice": [], "size": self.each}
        if (seat := hand.extra_card) is not None and (not self.with_more or len(hand.deal.get(seat, ())) == self.each):
            return {**found, "no_extra_card": names[seat]}
        if not (hand.shuffle and hand.shuffle.seed):
            return None
        if commitment_to(hand.shuffle.seed) != hand.shuffle.commitment:
            return {**found, "other_seed": True}
        if self.sitting.guessed:
            return None
        *own, over = shares(hand.shuffle.seed, hand.shuffle.nonce, self.sitting.seats.size, self.each)
        others = [
            names[seat]
            for seat, cards in sorted(hand.shown.items())
            if not _are_among(
                cards,
                own[seat] + (over if seat in self.with_more and len(hand.deal.get(seat, ())) != self.each else []),
            )
        ]
        return {**found, "not_as_shuffled": others} if others else None

    def pack(self, skip: Container[int] = ()) -> Pack:
        hand, size = self.hand, self.sitting.seats.size
        if self.exact and len(hand.deal) == size and not self.before.mid_hand:
            return KnownPack([self.bits[seat] for seat in range(size)])
        deal, held = ({}, {}) if self.misdeal else (hand.deal, hand.held)
        undealt = PACK_SIZE - size * self.each - any(seat in deal for seat in self.with_more)
        sizes = [self._most(seat) for seat in range(size)]
        return PartialPack(Sightings(sizes, undealt, deal, held, hand.moves, self.before.mid_hand, skip))

    def is_revealed(self, pack: Pack) -> bool:
        if len(self.hand.deal) == self.sitting.seats.size:
            return True
        return self.exact and isinstance(pack, PartialPack) and not any(pack.sightings.spare)

    def lead(self) -> tuple[list[int], str | None]:
        """The players who may have a free lead, and the `opening` rule if that may decide instead."""
        rules, everyone = self.sitting.rules, self.sitting.seats.order
        wins, start = self.before
        if start is not None:
            return [seat for seat in everyone if seat not in start.out and start.leader in (None, seat)], None
        if not wins:
            return [], rules.opening
        free = [
            winner
            for winner, instant in wins
            if (rules.lead_after_instant_win if instant else rules.later_lead) == "winner"
        ]
        leaders = [seat for seat in everyone if seat in free or ABSENT in free]
        return leaders, None if len(free) == len(wins) else rules.opening

    def tables(self, pack: Pack) -> list[Table]:
        """The table before the first move, once for each player who may lead, and each who may have a card more."""
        rules, seats, moves = self.sitting.rules, self.sitting.seats, self.hand.moves
        free, opening = self.lead()
        if opening == "anyone":
            free, opening = list(seats.order), None
        if moves and moves[0].play and moves[0].seat in free:
            free, opening = [moves[0].seat], None
        tables = [Table(rules, seats, pack.copy(), seat) for seat in free]
        if opening is not None:
            tables += [
                Table(rules, seats, held, seat, opening == "lowest_card") for seat, held in pack.lowest_holders()
            ]
        tables = tables or [Table(rules, seats, pack.copy(), seat) for seat in seats.order]
        for seat, table in product(self.with_more, tables):
            if seat not in self.hand.deal:
                if seat != self.hand.extra_card:
                    tables.append(table := table.copy())
                table.cards_left[seat] += 1
        for table in tables:
            for seat, cards in self.hand.deal.items():
                table.cards_left[seat] = len(cards)
            if self.before.start and self.before.start.mid_hand:
                _join_in_mid_hand(table, self.before.start, self.hand)
        return tables


def with_its_shuffled_cards(hand: Hand, sitting: Sitting) -> Hand:
    """A seed tells the cards that the deal leaves out, unless the seating or the extra card is open."""
    shuffle, size, rules = hand.shuffle, sitting.seats.size, sitting.rules
    if not (shuffle and shuffle.seed) or commitment_to(shuffle.seed) != shuffle.commitment or sitting.guessed:
        return hand
    *own, over = shares(shuffle.seed, shuffle.nonce, size, rules.dealt_at(size))
    if rules.most_dealt_at(size) > rules.dealt_at(size):
        if hand.extra_card is None:
            return hand
        own[hand.extra_card] += over
    return replace(
        hand, deal={seat: tuple(cards) for seat, cards in enumerate(own) if seat not in hand.held} | hand.deal
    )


def _are_among(cards: Sequence[Card], share: list[Card]) -> bool:
    return len(without(share, cards)) == len(share) - len(cards)


def _frozen_as_said(table: Table, start: Start, hand: Hand) -> int:
    """Those who are said to be frozen, where that can be true."""
    if table.rules.frozen_payment is None or not hand.frozen:
        return 0
    plays = (move for moves in (hand.moves, *(hand.chops or ())) for move in moves if move.play)
    short = (seat for seat, count in start.cards_left.items() if count < table.cards_left[seat])
    return group(hand.frozen) & ~group([*start.out, *short, *(move.seat for move in plays)])


def _join_in_mid_hand(table: Table, start: Start, hand: Hand) -> None:
    table.have_played = table.uncounted = table.seats.everyone & ~_frozen_as_said(table, start, hand)
    for seat, count in start.cards_left.items():
        table.cards_left[seat] = count
        table.uncounted &= ~(1 << seat)
    table.passed_earlier = group(start.passed) if table.rules.pass_ == "round" else 0
    table.begins_in_mid_round = bool(start.passed) and not start.supposed
    for seat in start.out:
        if table.holds(seat):
            table.go_out(seat, 0)
