"""Whole matches."""

from referee.game.presets import PRESETS
from tests.simulator.deals import deal_cards, deal_sizes
from tests.simulator.hand import Hand
from tests.simulator.ledger import Entry, instant_ledger, ledger, scores_of
from tests.simulator.plots import Plot
from tests.simulator.rules import WITHOUT_HOUSE_RULES, code, instant_wins, is_suited

NAMES = ["An", "Bình", "Chi", "Dũng"]
_CLUB = [*NAMES, "Giang", "Hà", "Khoa", "Lan", "Minh", "Nam", "Oanh", "Phúc"]


def options(ruleset):
    changes = {"extends": ruleset} if isinstance(ruleset, str) else dict(ruleset)
    return PRESETS[changes.pop("extends", "standard")].options | WITHOUT_HOUSE_RULES | changes


def random_ruleset(rng):
    """Any combination of the presets' own options that does not contradict itself."""
    presets = [preset.options for preset in PRESETS.values()]
    varied = [option for option in presets[0] if option not in WITHOUT_HOUSE_RULES]
    rules = {option: rng.choice([each[option] for each in presets]) for option in varied}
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
    suited = [combo for combo in choices if hand.rules["suited_runs"] != "plain" and is_suited(combo)]
    return hand.play(hand.turn, rng.choice(bombs or suited or choices))


class Match:
    """`log` has every fact and claim. `hands` holds each hand as played, or None if it was won at the deal.

    `meddler(match, hand)` may make a move of its own before any turn, and says whether it did.
    A `staged` match gives most hands a plot. In an `evening`, up to twelve people take turns at the table.
    """

    def __init__(
        self, rng, ruleset, size=None, most_hands=3, lumpy=None, extras=False, meddler=None, staged=False, evening=False
    ):
        self.rng, self.rules, self.extras, self.meddler = rng, options(ruleset), extras, meddler
        self.staged, self.evening = staged, evening
        self.names = _CLUB[: size or rng.choice([3, 4, 4, 5, 5, 6, 8, 12] if evening else [2, 3, 4, 4])]
        self.lumpy = rng.random() < 0.3 if lumpy is None else lumpy
        self.log = {"ruleset": ruleset, "players": self.names, "hands": []}
        self.hands, self.totals, self.counted = [], dict.fromkeys(self.names, 0), 0
        self.table = self.names
        self.winner = self.lead_rule = None
        self.counted_before = []
        self.ledgers: list[list[Entry]] = []
        self.tables: list[list[str]] = []
        self.reached_end = self.end_is_due = self.halted = False
        while len(self.hands) < most_hands and not self.reached_end and not self.halted:
            self.play_hand()
        if not self.halted:
            self.claim_totals()

    def claim_totals(self):
        self.log["totals"] = dict(self.totals)
        if self.reached_end or (self.rules["target"] is None and self.rules["hand_limit"] is None):
            first_only = self.reached_end and self.rules["ties"] == "earliest_seat"
            self.log["winners"] = self.leaders()[: 1 if first_only else None]

    def leaders(self):
        best = (max if self.rules["best_total"] == "highest" else min)(self.totals.values())
        return [name for name, total in self.totals.items() if total == best]

    def change_table(self) -> dict:
        """What the next hand writes of its players."""
        rng = self.rng
        if len(self.table) > 4 or rng.random() < 0.6:
            self.table = rng.sample(self.names, min(len(self.names), rng.choice([2, 3, 4, 4])))
        elif rng.random() < 0.7:
            return {}
        return {"players": self.table}

    def opening(self, deal):
        """The leader, the card that they must play, and whether anyone else could have led."""
        if self.lead_rule == "winner" and self.winner in self.table:
            return self.table.index(self.winner), None, False
        if self.lead_rule == "winner" or self.rules["opening"] == "anyone":
            return self.rng.randrange(len(deal)), None, True
        lowest = min(min(deal))
        return deal.index(min(deal)), lowest if self.rules["opening"] == "lowest_card" else None, False

    def instant_winners(self, deal: list[list[int]], first: int) -> dict[int, list[str]]:
        """Those who may win at the deal, in order from `first`, with the kinds that they hold."""
        order = [(first + step) % len(deal) for step in range(len(deal))]
        held = {seat: kinds for seat in order if (kinds := instant_wins(deal[seat], self.rules, not self.counted))}
        if held and self.rules["instant_win_order"] == "listed":
            earliest = min((kinds[0] for kinds in held.values()), key=self.rules["instant_wins"].index)
            return {seat: kinds for seat, kinds in held.items() if earliest in kinds}
        return held

    def play_hand(self, ignore_instant_win=False):
        written = self.change_table() if self.evening else {}
        rng, rules, names = self.rng, self.rules, self.table
        sizes = deal_sizes(rng, len(names), rules)
        plot = Plot(rng, sizes, rules) if self.staged and rng.random() < 0.8 else None
        deal = plot.deal if plot else deal_cards(rng, sizes, self.lumpy)
        leader, must_play, self.anyone_leads = self.opening(deal)
        written["deal"] = {name: [code(card) for card in cards] for name, cards in zip(names, deal, strict=True)}
        self.log["hands"].append(written)
        self.counted_before.append(self.counted)
        self.tables.append(names)
        self.ledgers.append([])
        self.lucky = self.instant_winners(deal, 0 if self.anyone_leads else leader)
        if self.lucky and not ignore_instant_win:
            self.hands.append(None)
            winner, kinds = next(iter(self.lucky.items()))
            return self.settle(written, [winner], instant_ledger(winner, kinds, len(names), rules))
        hand = Hand(names, deal, rules, leader, must_play)
        self.hands.append(hand)
        written["moves"] = hand.moves
        while not hand.over and not self.halted:
            if self.extras and rng.random() < 0.001:
                written["cancelled"] = True
                return None
            if not (self.meddler and self.meddler(self, hand)) and not (plot and plot.steer(hand)):
                take_turn(rng, hand, self.extras)
        return None if self.halted else self.settle(written, hand.places(), ledger(hand))

    def settle(self, written, places, entries):
        rng, rules, names = self.rng, self.rules, self.table
        if self.extras and rng.random() < 0.1:
            written["adjustments"] = [{"from": names[0], "to": names[1], "points": 1, "note": "late"}]
            entries.append(Entry("adjustment", 0, 1, 1))
        if rules["scoring"] == "as_written":
            scores = [rng.randint(-5, 8) for _ in names]
        else:
            self.ledgers[-1], scores = entries, scores_of(entries, len(names))
        written["places"] = [names[seat] for seat in places]
        written["scores"] = dict(zip(names, scores, strict=True))
        self.winner = names[places[0]]
        self.lead_rule = rules["later_lead" if self.hands[-1] else "lead_after_instant_win"]
        self.totals = {name: total + written["scores"].get(name, 0) for name, total in self.totals.items()}
        self.counted += 1
        target = rules["target"]
        self.end_is_due |= self.counted == rules["hand_limit"] or (
            target is not None and max(self.totals.values()) >= target
        )
        self.reached_end |= self.end_is_due and (rules["ties"] != "play_on" or len(self.leaders()) == 1)
