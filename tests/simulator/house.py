"""Random house rules, and matches played under them."""

from random import Random

from referee.game.presets import PRESETS
from tests.simulator.match import Match, options, random_ruleset

NEWER_INSTANT_WINS = ["four_triples", "three_triple_run", "two_quads", "twelve_of_a_colour", "three_pairs_from_three"]
_INSTANT_WINS = ["four_twos", "dragon", "six_pairs", "five_pair_run", "one_colour", "four_threes", *NEWER_INSTANT_WINS]
_BOMB_OPTIONS = ("min_pair_run", "bombs", "bombs_after_pass", "bombs_out_of_turn")


def _some(rng: Random, choices: list[str]) -> list[str]:
    return rng.sample(choices, rng.randint(1, len(choices)))


def _borrowed(rng: Random) -> dict:
    """Options that refer to the kinds of bomb go together, so that they cannot contradict each other."""
    bombs = rng.random() < 0.4
    rules = random_ruleset(rng)
    return {key: value for key, value in rules.items() if (bombs if key in _BOMB_OPTIONS else rng.random() < 0.4)}


def _house_rules(rng: Random, rules: dict) -> list[tuple[float, dict]]:
    """Each rule's chance, and its options along with those that it needs to have any effect."""
    freezing = {"frozen_payment": rng.choice([0, 5, 13])} if rules["frozen_payment"] is None else {}
    chopping = {"chops": rng.choice(["last_pays_all", "each_pays"])} if rules["chops"] == "off" else {}
    leftovers = {"leftovers": rng.choice(["to_winner", "to_place_above"])} if rules["leftovers"] == "off" else {}
    ordinary = ["single", "pair", "triple", "run"]
    sizes = {"2": rng.choice([13, 14, 17, 20, 26]), "3": rng.choice([14, 16, 17, 17, 17]), "4": 13}
    return [
        (0.08, {"scoring": "as_written"}),
        (0.2, {"best_total": "lowest"}),
        (0.3, {"deal_size": {size: cards for size, cards in sizes.items() if rng.random() < 0.8}}),
        (0.3, {"instant_wins": rng.sample(_INSTANT_WINS, rng.randint(1, 6))}),
        (0.15, {"instant_wins": _some(rng, NEWER_INSTANT_WINS)}),
        (0.3, {"instant_win_order": "listed"}),
        (0.25, {"frozen_replaces_place": False, **freezing}),
        (0.35, {"chop_counts_twos": True, **chopping}),
        (0.4, {"chops": rng.choice(["each_alone", "doubling"])}),
        (0.3, {"last_three_payment": rng.randint(1, 6)}),
        (0.3, {"last_three_times": rng.randint(2, 3)}),
        (0.15, {"blame": ["feeding"]}),
        (0.35, {"blame": _some(rng, ["frozen", "feeding"]), **freezing}),
        (0.3, {"prices": rules["prices"] | {"three_of_spades": rng.randint(1, 3)}, **leftovers}),
        (0.25, {"bombs": {kind: [*beaten, *_some(rng, ordinary)] for kind, beaten in rules["bombs"].items()}}),
        (0.3, {"suited_runs": rng.choice(["led", "any"])}),
        (0.3, {"no_lead": _some(rng, ["pair_run_3", "quad", "pair_run_4"])}),
        (0.3, {"ties": rng.choice(["play_on", "earliest_seat"]), "hand_limit": rng.choice([1, 2])}),
        (0.3, {"leave_payment": rng.randint(1, 13)}),
    ]


def random_house_ruleset(rng: Random) -> dict:
    ruleset = {"extends": rng.choice(list(PRESETS))} | (_borrowed(rng) if rng.random() < 0.4 else {})
    for chance, changes in _house_rules(rng, options(ruleset)):
        if rng.random() < chance:
            ruleset |= changes
    if (kinds := options(ruleset)["instant_wins"]) and rng.random() < 0.4:
        ruleset["instant_win_payment"] = {kind: rng.randrange(12) for kind in kinds}
    return ruleset


def house_match(rng: Random) -> Match:
    return Match(rng, random_house_ruleset(rng), extras=True, staged=True)


def evening(rng: Random) -> Match:
    """Changing tables, under a preset or house rules."""
    ruleset = rng.choice(list(PRESETS)) if rng.random() < 0.4 else random_house_ruleset(rng)
    return Match(rng, ruleset, most_hands=4, extras=True, staged=True, evening=True)
