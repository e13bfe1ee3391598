"""One hand in play: whose turn it is, what lies on the table, who has passed and who is out."""

from collections.abc import Hashable

from referee.game.cards import TWO, Card
from referee.game.combinations import Play, bombs, flaw, follows_suit, is_chop
from referee.game.pack import Pack
from referee.game.records import Frozen
from referee.game.ruleset import TWO_KINDS, Ruleset
from referee.game.seats import ALL_BUT, ONLY, Seats

# In the rule book's order: a move gets the first that applies.
MOVE_FAULTS = (
    "instant_win_ignored",
    "hand_over",
    "player_out",
    "duplicate_card",
    "card_already_played",
    "card_not_held",
    "wrong_leader",
    "already_passed",
    "out_of_turn",
    "pass_on_lead",
    "not_a_combination",
    "cannot_lead",
    "opening_card_missing",
    "wrong_shape",
    "wrong_suit",
    "too_low",
    "finish_on_two",
)


class Chop(Frozen):
    """`under` are the twos that lay under chopped twos."""

    round: int
    victim: int
    chopper: int
    chopped: Play
    move: int | None
    under: tuple[Card, ...] = ()


class WinningPlay(Frozen):
    """The play with which the winner went out. It was made `on` a play of the holder just before them, or not."""

    play: Play
    move: int
    on: Play | None
    feeder: int


class Exit(Frozen):
    """How a player left the hand: out, frozen, stuck or left."""

    how: str
    move: int


class Table:
    """The `*_fault` methods ask whether a move may be made. The others make it, faulty or not, as a table would."""

    __slots__ = (
        "begins_in_mid_round", "cards_left", "chops", "ended", "exits", "have_played", "holders", "jumps_open",
        "lead_was_suited", "leading", "must_open_lowest", "owner", "pack", "passed", "passed_at",
        "passed_earlier", "places", "round", "rules", "seats", "started", "top", "top_is_combination",
        "top_is_suited", "top_move", "turn", "twos_under", "uncounted", "winning",
    )  # fmt: skip

    def __init__(self, rules: Ruleset, seats: Seats, pack: Pack, leader: int, must_open_lowest: bool = False) -> None:
        self.rules = rules
        self.seats = seats
        self.pack = pack
        self.turn = leader
        self.leading = True
        self.must_open_lowest = must_open_lowest
        self.started = False
        self.ended = False
        self.round = 0
        self.top: Play | None = None
        self.top_is_combination = False
        self.top_move = 0
        # Whether the play on the table is surely a run of one suit, and whether the round's lead was.
        self.top_is_suited = self.lead_was_suited = False
        self.owner = leader
        self.jumps_open = True
        self.holders = seats.everyone
        self.passed = seats.unnamed
        self.passed_at = [0] * seats.size
        # Players who passed before a log that begins in mid-round.
        self.passed_earlier = 0
        self.begins_in_mid_round = False
        self.have_played = 0
        self.cards_left = [rules.dealt_at(seats.size)] * seats.size
        # Players whose `cards_left` is only an upper bound, since the log began in mid-hand.
        self.uncounted = 0
        self.places: list[int | None] = [None] * seats.size
        self.exits: dict[int, Exit] = {}
        self.chops: tuple[Chop, ...] = ()
        self.twos_under: tuple[Card, ...] = ()
        self.winning: WinningPlay | None = None

    def copy(self) -> "Table":
        twin = Table(self.rules, self.seats, self.pack.copy(), self.turn, self.must_open_lowest)
        twin.leading, twin.started, twin.ended, twin.round = self.leading, self.started, self.ended, self.round
        twin.top, twin.top_is_combination, twin.top_move = self.top, self.top_is_combination, self.top_move
        twin.owner, twin.jumps_open, twin.chops = self.owner, self.jumps_open, self.chops
        twin.holders, twin.have_played, twin.uncounted = self.holders, self.have_played, self.uncounted
        twin.passed, twin.passed_earlier, twin.passed_at = self.passed, self.passed_earlier, self.passed_at.copy()
        twin.cards_left, twin.places, twin.exits = self.cards_left.copy(), self.places.copy(), self.exits.copy()
        twin.twos_under, twin.winning = self.twos_under, self.winning
        twin.begins_in_mid_round = self.begins_in_mid_round
        twin.top_is_suited, twin.lead_was_suited = self.top_is_suited, self.lead_was_suited
        return twin

    def state(self) -> Hashable:
        """Equal for two tables, fed the same moves, that will rule and score alike from here on."""
        turns = (self.turn, self.leading, self.must_open_lowest, self.jumps_open, self.holders, self.passed)
        chained = self.chops and self.chops[-1].round == self.round
        scored = (self.chops, chained, self.twos_under, self.winning, *self.cards_left)
        return (
            turns,
            scored,
            self.top_move,
            self.asks_for_one_suit,
            self.lead_was_suited,
            *self.places,
            self.pack.state(),
        )

    def holds(self, seat: int) -> bool:
        return not self.ended and bool(self.holders & ONLY[seat])

    def has_passed(self, seat: int) -> bool:
        return bool(self.passed & ONLY[seat])

    def gone(self, how: str) -> list[int]:
        return [seat for seat, exit in self.exits.items() if exit.how == how]

    @property
    def asks_for_one_suit(self) -> bool:
        return self.top_is_suited and (self.lead_was_suited or self.rules.suited_runs == "any")

    # May this be played?

    def play_fault(
        self, seat: int, play: Play, move: int, marked_out: bool = False, as_lead: bool = False
    ) -> str | None:
        if self.ended or not self.holders & ONLY[seat]:
            if seat in self.gone("stuck"):
                return "finish_on_two"
            return "hand_over" if self.ended else "player_out"
        if play.repeats:
            return "duplicate_card"
        if fault := self.pack.card_fault(seat, play, move):
            return fault
        if play.size > self.cards_left[seat]:
            return "card_not_held"
        return self.turn_fault(seat, play, move, marked_out, as_lead)

    def turn_fault(
        self, seat: int, play: Play, move: int, marked_out: bool = False, as_lead: bool = False
    ) -> str | None:
        """What is wrong with a holder's play, supposing that the cards are theirs."""
        if as_lead and self.started and not (seat == self.turn and self.leading):
            return "out_of_turn"
        if seat != self.turn:
            if not self.started:
                return "wrong_leader"
            if not self.may_jump(seat, play, move):
                return "already_passed" if self.has_passed(seat) and self.beats(play, move) else "out_of_turn"
        elif play.size > 1 and flaw(play, self.rules):
            return "not_a_combination"
        elif not self.leading:
            if fault := self.answer_fault(play, move):
                return fault
        elif play.kind in self.rules.no_lead and (as_lead or self._is_surely_a_lead(seat, play, move)):
            return "cannot_lead"
        elif self.must_open_lowest and not self.pack.includes_lowest(seat, play, move):
            return "opening_card_missing"
        if play.top_rank == TWO and not self.rules.finish_on_two and self._is_last(seat, play, marked_out):
            return "finish_on_two"
        return None

    def _is_surely_a_lead(self, seat: int, play: Play, move: int) -> bool:
        """For the leader's play."""
        return not (self.may_jump(seat, play, move) if self.top else self.begins_in_mid_round)

    def answer_fault(self, play: Play, move: int) -> str | None:
        """Why a combination does not beat the table. Cards that are no combination ask only for their size."""
        top = self.top
        assert top is not None
        if play.size != top.size or (play.shape != top.shape and self.top_is_combination):
            return None if self.top_is_combination and bombs(play, top, self.rules) else "wrong_shape"
        if self.rules.matching == "northern" and self.top_is_combination and not follows_suit(play, top):
            return "wrong_suit"
        if self.top_is_suited and not play.shared_suits and self.asks_for_one_suit:
            return "wrong_suit"
        if play.top_rank > top.top_rank:
            return None
        same_rank = play.top_rank == top.top_rank
        return None if same_rank and self.pack.outranks(play, move, top, self.top_move) else "too_low"

    def beats(self, play: Play, move: int) -> bool:
        if self.top is None or (self.top_is_combination and flaw(play, self.rules)):
            return False
        return self.answer_fault(play, move) is None

    def would_chop(self, play: Play, move: int) -> bool:
        top = self.top
        return top is not None and self.top_is_combination and is_chop(play, top, self.rules) and self.beats(play, move)

    def may_jump(self, seat: int, play: Play, move: int) -> bool:
        allowed = self.rules.bombs_after_pass if self.passed & ONLY[seat] else self.rules.bombs_out_of_turn
        return play.kind in allowed and self.jumps_open and seat != self.owner and self.would_chop(play, move)

    def pass_is_idle(self, seat: int) -> bool:
        if self.top is None and self.have_played:
            # A log that begins in mid-hand may begin with the passes that closed the round before.
            return True
        return self.ended or not self.holders & ALL_BUT[self.passed] & ONLY[seat]

    def pass_fault(self, seat: int) -> str | None:
        """For a pass that is not idle."""
        if seat != self.turn:
            return "out_of_turn" if self.started else "wrong_leader"
        return "pass_on_lead" if self.leading else None

    def is_an_early_lead(self, seat: int, play: Play, move: int, marked_out: bool) -> bool:
        """Whether the last holder still to answer plays as if the round were over, and keeps some cards."""
        alone = not self.leading and self.holders & ALL_BUT[self.passed | ONLY[self.owner]] == ONLY[seat]
        return alone and not self.beats(play, move) and not self._is_last(seat, play, marked_out)

    def _is_last(self, seat: int, play: Play, marked_out: bool) -> bool:
        return play.size >= self.cards_left[seat] or (marked_out and bool(self.uncounted & ONLY[seat]))

    # Play it.

    def play(
        self, seat: int, play: Play, move: int, marked_out: bool = False, faulty: bool = False, as_lead: bool = False
    ) -> None:
        """A holder's play."""
        top = self.top
        if as_lead:
            leads = True
        elif seat == self.turn:
            leads = self.leading and not (play.kind and self.may_jump(seat, play, move))
        else:
            leads = not self.beats(play, move)
        outranked = 0
        if leads or top is None:
            self.round = move
            self.jumps_open = True
            self.twos_under = ()
            self.passed = self.seats.unnamed if top else self.seats.unnamed | self.passed_earlier
        else:
            if top.kind:
                self._cover(seat, play, top, move)
            if play.top_rank == top.top_rank and play.size == top.size and not faulty:
                outranked = self.top_move
            self.passed = self.passed & ALL_BUT[ONLY[seat]] if self.rules.pass_ == "round" else self.seats.unnamed
        if self.rules.suited_runs != "plain":
            self._note_the_suits(play, leads or top is None, faulty)
        self.pack.take(seat, play, move, self.must_open_lowest and not faulty, outranked)
        last = self._is_last(seat, play, marked_out)
        if last and self.places[0] is None:
            fed = not leads and self.holds(self.owner) and self.seats.next[self.owner][self.holders] == seat
            self.winning = WinningPlay(play, move, top if fed else None, self.owner)
        self.top = play
        self.top_is_combination = not (faulty and flaw(play, self.rules))
        self.top_move = move
        self.owner = seat
        self.started = True
        self.must_open_lowest = False
        self.have_played |= ONLY[seat]
        if last:
            self.go_out(seat, move)
        else:
            self.cards_left[seat] = self.cards_left[seat] - play.size
        self._move_on(seat, move)

    def _note_the_suits(self, play: Play, leads: bool, faulty: bool) -> None:
        """A run whose suits are not written is of one suit if it had to be."""
        had_to_be = not (leads or faulty) and self.asks_for_one_suit
        suited = play.shape == "run" and (had_to_be or (play.exact and bool(play.shared_suits)))
        self.top_is_suited = suited and not flaw(play, self.rules)
        if leads:
            self.lead_was_suited = self.top_is_suited and not (self.top is None and self.begins_in_mid_round)

    def _cover(self, seat: int, play: Play, top: Play, move: int) -> None:
        """A play on twos or on a bomb."""
        twos = top.kind in TWO_KINDS
        if play.kind and seat != self.owner and self.would_chop(play, move):
            self.chops += (Chop(self.round, self.owner, seat, top, move, self.twos_under if twos else ()),)
            self.twos_under = () if twos else self.twos_under
        elif twos:
            self.twos_under += top.cards

    def pass_(self, seat: int, move: int) -> None:
        """A pass that is not idle."""
        self.started = True
        if seat != self.turn:
            self.passed |= ONLY[seat]
            self.passed_at[seat] = move
        elif self.leading:
            self._hand_on_lead(seat, move)
        else:
            self.decline(move)

    def decline(self, move: int) -> None:
        """The usual pass, by the player whose turn it is to answer."""
        seat = self.turn
        self.passed |= ONLY[seat]
        self.passed_at[seat] = move
        self._move_on(seat, move)

    def all_pass(self, move: int) -> None:
        while not self.leading and not self.ended:
            self.decline(move)

    def leave(self, seat: int, move: int, how: str = "left") -> None:
        if not self.holds(seat):
            return
        self._drop_out(seat, Exit(how, move))
        self._end_if_decided()
        if seat == self.turn and self.leading:
            self._hand_on_lead(seat, move)
        elif seat == self.turn:
            self._move_on(seat, move)

    def stick_leader(self, move: int) -> None:
        self.jumps_open = False
        self.leave(self.turn, move, "stuck")

    def leader_is_stuck(self) -> bool | None:
        """None where the leader's unseen last card may be a two."""
        if self.rules.finish_on_two or self.ended or not self.leading or self.top is None:
            return False
        return self.cards_left[self.turn] == 1 and self.pack.holds_only_a_two(self.turn)

    def go_out(self, seat: int, move: int) -> None:
        first = self.places[0] is None
        self.places[self.places.index(None)] = seat
        self.holders &= ALL_BUT[ONLY[seat]]
        self.cards_left[seat] = 0
        self.uncounted &= ALL_BUT[ONLY[seat]]
        self.exits[seat] = Exit("out", move)
        if first and self.rules.frozen_payment is not None:
            for other in reversed(self.seats.after(seat)):
                if self.holders & ALL_BUT[self.have_played] & ONLY[other]:
                    self._drop_out(other, Exit("frozen", move))
        if self.rules.hand_ends == "first_out":
            self.ended = True
        else:
            self._end_if_decided()

    def _drop_out(self, seat: int, exit: Exit) -> None:
        self.holders &= ALL_BUT[ONLY[seat]]
        self.exits[seat] = exit
        if self.rules.hand_ends != "first_out":
            self.places[max(place for place, taken in enumerate(self.places) if taken is None)] = seat

    def _end_if_decided(self) -> None:
        if self.holders.bit_count() <= 1:
            self.ended = True
            if self.holders:
                self.places[self.places.index(None)] = self.holders.bit_length() - 1

    def _move_on(self, seat: int, move: int) -> None:
        to_answer = self.holders & ALL_BUT[self.passed | ONLY[self.owner]]
        if to_answer:
            self.turn = self.seats.next[seat][to_answer]
            self.leading = False
        else:
            self._give_lead(self.next_leader(), move)

    def next_leader(self) -> int:
        """Who leads if nobody answers the play on the table."""
        return self.owner if self.holders & ONLY[self.owner] else self.seats.next[self.owner][self.holders]

    def _hand_on_lead(self, seat: int, move: int) -> None:
        self.must_open_lowest = False
        self._give_lead(self.seats.next[seat][self.holders], move)

    def _give_lead(self, seat: int, move: int) -> None:
        self.turn = seat
        self.leading = True
        if not self.rules.finish_on_two and self.leader_is_stuck():
            self.stick_leader(move)
