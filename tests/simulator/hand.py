"""One hand, move by move."""

from typing import NamedTuple

from tests.simulator.rules import Combo, chops, code, combos, is_suited, is_two, objection

Play = tuple[int, Combo]


class FirstOut(NamedTuple):
    """The winner's last play, the play that it answered, and what each other holder had at that moment."""

    play: Combo
    answered: Play | None
    held: dict[int, set[int]]


class Hand:
    def __init__(self, names, deal, rules, leader, must_play):
        self.names, self.rules, self.size = names, rules, len(names)
        self.deal, self.held = deal, [set(cards) for cards in deal]
        self.combos = [combos(cards, rules) for cards in deal]
        self.turn, self.must_play = leader, must_play
        self.playing = set(range(self.size))
        self.leading, self.jumps_allowed, self.over = True, True, False
        self.table = self.owner = None
        self.passed, self.have_played = set(), set()
        self.top, self.bottom, self.frozen, self.stuck, self.leavers = [], [], [], [], []
        self.chains, self.moves, self.played, self.leads = [[]], [], [], []
        self.rounds: list[list[Play]] = [[]]
        self.first_out: FirstOut | None = None

    def around(self, seat):
        return [(seat + step) % self.size for step in range(1, self.size + 1)]

    def playable(self, seat):
        return self.combos[seat]

    def bad_finish(self, seat, combo):
        return not self.rules["finish_on_two"] and len(combo.cards) == len(self.held[seat]) and is_two(combo.cards[-1])

    def is_jump(self, seat, combo):
        kinds = self.rules["bombs_after_pass" if seat in self.passed else "bombs_out_of_turn"]
        may = combo.kind in kinds and self.jumps_allowed and self.table and seat != self.owner
        return bool(may) and chops(combo, self.table, self.rules)

    def legal(self, seat):
        choices = self.playable(seat)
        if seat != self.turn:
            choices = [combo for combo in choices if combo.kind in self.rules["bombs"] and self.is_jump(seat, combo)]
        choices = [combo for combo in choices if not self.bad_finish(seat, combo)]
        if seat != self.turn:
            return choices
        if self.leading:
            choices = [combo for combo in choices if not self.bad_lead(seat, combo)]
            return [combo for combo in choices if self.must_play in (None, *combo.cards)]
        return [combo for combo in choices if not self.objection(combo)]

    def bad_lead(self, seat, combo):
        return combo.kind in self.rules["no_lead"] and not self.is_jump(seat, combo)

    def objection(self, combo):
        plain, kept = objection(combo, self.table, self.rules), self.rules["suited_runs"]
        binding = kept == "any" or (kept == "led" and is_suited(self.rounds[-1][0][1]))
        if (
            binding
            and is_suited(self.table)
            and combo.kind == "run"
            and not is_suited(combo)
            and plain != "wrong_shape"
        ):
            return "wrong_suit"
        return plain

    def write(self, seat, **move):
        self.moves.append({"player": self.names[seat], **move})

    def play(self, seat, combo):
        self.write(seat, cards=[code(card) for card in combo.cards])
        beats = self.table and combo.kind and not self.objection(combo)
        if (self.leading and not self.is_jump(seat, combo)) if seat == self.turn else not beats:
            self.passed, self.jumps_allowed = set(), True
            self.chains.append([])
            self.rounds.append([])
            self.leads.append(len(self.moves) - 1)
        elif seat != self.owner and chops(combo, self.table, self.rules):
            self.chains[-1].append((self.owner, self.table, seat, combo))
        self.passed = self.passed - {seat} if self.rules["pass"] == "round" else set()
        self.table, self.owner, self.must_play = combo, seat, None
        self.rounds[-1].append((seat, combo))
        self.held[seat] -= set(combo.cards)
        self.combos[seat] = [other for other in self.combos[seat] if self.held[seat].issuperset(other.cards)]
        self.played += combo.cards
        self.have_played.add(seat)
        if not self.held[seat]:
            self.go_out(seat)
        self.next_turn(seat)

    def go_out(self, seat):
        self.playing.remove(seat)
        self.top.append(seat)
        if len(self.top) == 1:
            answered = self.rounds[-1][-2] if len(self.rounds[-1]) > 1 else None
            self.first_out = FirstOut(self.table, answered, {other: set(self.held[other]) for other in self.playing})
        if len(self.top) == 1 and self.rules["frozen_payment"] is not None:
            self.frozen = [other for other in self.around(seat) if other in self.playing - self.have_played]
            self.playing -= set(self.frozen)
            self.bottom = self.frozen + self.bottom
        self.over = self.rules["hand_ends"] == "first_out" or len(self.playing) <= 1

    def pass_(self, seat):
        self.write(seat, **{"pass": True})
        if self.leading:
            self.must_play = None
            self.lead(self.around(seat))
        else:
            self.passed.add(seat)
            self.next_turn(seat)

    def leave(self, seat):
        self.write(seat, leave=True)
        self.leavers.append(seat)
        self.drop(seat)

    def drop(self, seat):
        self.playing.remove(seat)
        self.bottom.insert(0, seat)
        self.over = len(self.playing) <= 1
        if seat == self.turn and self.leading:
            self.must_play = None
            self.lead(self.around(seat))
        elif seat == self.turn:
            self.next_turn(seat)

    def next_turn(self, seat):
        waiting = [other for other in self.around(seat) if other in self.playing - self.passed - {self.owner}]
        if waiting:
            self.turn, self.leading = waiting[0], False
        else:
            self.lead([self.owner, *self.around(self.owner)])

    def lead(self, order):
        if self.over:
            return
        self.turn, self.leading = next(seat for seat in order if seat in self.playing), True
        held = self.held[self.turn]
        if not self.rules["finish_on_two"] and len(held) == 1 and is_two(min(held)):
            self.jumps_allowed = False
            self.stuck.append(self.turn)
            self.drop(self.turn)

    def places(self):
        places = self.top + sorted(self.playing) + self.bottom
        return places[:1] if self.rules["hand_ends"] == "first_out" else places
