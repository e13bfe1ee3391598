"""Whole matches."""

from referee.game.presets import PRESETS
from tests.simulator.hand import Hand
from tests.simulator.rules import code, wins_at_once

NAMES = ["An", "Bình", "Chi", "Dũng"]


def options(ruleset):
    if isinstance(ruleset, str):
        return PRESETS[ruleset].options
    changes = dict(ruleset)
    return PRESETS[changes.pop("extends", "standard")].options | changes


def random_ruleset(rng):
    """Any combination of options that does not contradict itself."""
    presets = [preset.options for preset in PRESETS.values()]
    rules = {option: rng.choice([each[option] for each in presets]) for option in presets[0]}
    rules |= {
        "opening": rng.choice(["lowest_card", "lowest_holder", "anyone"]),
        "later_lead": rng.choice(["winner", "opening"]),
        "min_pair_run": rng.choice([2, 3, 3, None]),
        "pass": rng.choice(["round", "turn"]),
        "finish_on_two": rng.random() < 0.6,
        "chops": rng.choice(["off", "last_pays_all", "each_pays"]),
        "leftovers": rng.choice(["off", "to_winner", "to_place_above"]),
        "hand_limit": rng.choice([None, 1, 3]),
        "target": rng.choice([None, 5, 10]),
    }
    rules["bombs"] = {k: v for k, v in rules["bombs"].items() if rules["min_pair_run"] or k == "quad"}
    for jumps in ("bombs_after_pass", "bombs_out_of_turn"):
        rules[jumps] = [kind for kind in rules["bombs"] if rng.random() < 0.5]
    return rules


def deal_cards(rng, size, lumpy):
    """A lumpy deal keeps cards of a rank together, which makes bombs and instant wins common."""
    pack = list(range(52))
    if lumpy:
        ranks = rng.sample(range(13), 13) if rng.random() < 0.5 else list(range(13))
        pack.sort(key=lambda card: ranks[card // 4] + rng.gauss(0, 2.5) * (rng.random() < 0.6))
    else:
        rng.shuffle(pack)
    hands = [sorted(pack[start : start + 13]) for start in range(0, 52, 13)]
    return rng.sample(hands, size)


def take_turn(rng, hand, leaves):
    if leaves and rng.random() < 0.01:
        return hand.leave(rng.choice(sorted(hand.playing)))
    if hand.table and (hand.rules["bombs_after_pass"] or hand.rules["bombs_out_of_turn"]):
        for seat in sorted(hand.playing - {hand.turn}):
            if (jumps := hand.legal(seat)) and rng.random() < 0.6:
                return hand.play(seat, rng.choice(jumps))
    choices = hand.legal(hand.turn)
    if not hand.leading and (not choices or rng.random() < 0.2):
        return hand.pass_(hand.turn)
    bombs = [combo for combo in choices if combo.kind in hand.rules["bombs"] and not hand.leading]
    return hand.play(hand.turn, rng.choice(bombs or choices))


class Match:
    """`log` has every fact and claim. `hands` holds each hand as played, or None if it was won at the deal.

    `meddler(match, hand)` may make a move of its own before any turn, and says whether it did.
    """

    def __init__(self, rng, ruleset, size=None, most_hands=3, lumpy=None, extras=False, meddler=None):
        self.rng, self.rules, self.extras, self.meddler = rng, options(ruleset), extras, meddler
        self.names = NAMES[: size or rng.choice([2, 3, 4, 4])]
        self.lumpy = rng.random() < 0.3 if lumpy is None else lumpy
        self.log = {"ruleset": ruleset, "players": self.names, "hands": []}
        self.hands, self.totals, self.counted = [], [0] * len(self.names), 0
        self.winner = self.lead_rule = None
        self.counted_before = []
        self.reached_end = self.halted = False
        while len(self.hands) < most_hands and not self.reached_end and not self.halted:
            self.play_hand()
        if not self.halted:
            self.claim_totals()

    def claim_totals(self):
        self.log["totals"] = dict(zip(self.names, self.totals, strict=True))
        if self.reached_end or (self.rules["target"] is None and self.rules["hand_limit"] is None):
            self.log["winners"] = [name for name, total in self.log["totals"].items() if total == max(self.totals)]

    def opening(self, deal):
        """The leader, the card that they must play, and whether anyone else could have led."""
        if self.lead_rule == "winner":
            return self.winner, None, False
        if self.rules["opening"] == "anyone":
            return self.rng.randrange(len(deal)), None, True
        lowest = min(min(deal))
        return deal.index(min(deal)), lowest if self.rules["opening"] == "lowest_card" else None, False

    def play_hand(self, ignore_instant_win=False):
        rng, rules, names = self.rng, self.rules, self.names
        deal = deal_cards(rng, len(names), self.lumpy)
        leader, must_play, self.anyone_leads = self.opening(deal)
        written = {"deal": {name: [code(card) for card in cards] for name, cards in zip(names, deal, strict=True)}}
        self.log["hands"].append(written)
        self.counted_before.append(self.counted)
        first = 0 if self.anyone_leads else leader
        order = [(first + step) % len(names) for step in range(len(names))]
        self.lucky = [seat for seat in order if wins_at_once(deal[seat], rules, not self.counted)]
        if self.lucky and not ignore_instant_win:
            self.hands.append(None)
            return self.settle(written, self.lucky[:1], self.instant_scores(self.lucky[0]), "lead_after_instant_win")
        hand = Hand(names, deal, rules, leader, must_play)
        self.hands.append(hand)
        written["moves"] = hand.moves
        while not hand.over and not self.halted:
            if self.extras and rng.random() < 0.001:
                written["cancelled"] = True
                return None
            if not (self.meddler and self.meddler(self, hand)):
                take_turn(rng, hand, self.extras)
        return None if self.halted else self.settle(written, hand.places(), hand.scores(), "later_lead")

    def instant_scores(self, winner):
        payment, size = self.rules["instant_win_payment"], len(self.names)
        won = self.rules["place_points"][str(size)][0] if payment is None else payment * (size - 1)
        return [won if seat == winner else -(payment or 0) for seat in range(size)]

    def settle(self, written, places, scores, lead_option):
        if self.extras and self.rng.random() < 0.1:
            written["adjustments"] = [{"from": self.names[0], "to": self.names[1], "points": 1, "note": "late"}]
            scores[0], scores[1] = scores[0] - 1, scores[1] + 1
        written["places"] = [self.names[seat] for seat in places]
        written["scores"] = dict(zip(self.names, scores, strict=True))
        self.winner, self.lead_rule = places[0], self.rules[lead_option]
        self.totals = [total + score for total, score in zip(self.totals, scores, strict=True)]
        self.counted += 1
        target = self.rules["target"]
        self.reached_end |= self.counted == self.rules["hand_limit"] or (
            target is not None and max(self.totals) >= target
        )
