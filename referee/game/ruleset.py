"""A table's rules, with every option resolved."""

from typing import Any, TypeAlias

Options: TypeAlias = dict[str, Any]

BOMB_KINDS = ("pair_run_3", "quad", "pair_run_4", "pair_run_5", "pair_run_6")
INSTANT_WINS = ("four_twos", "dragon", "six_pairs", "five_pair_run", "one_colour", "four_threes")


class Ruleset:
    """`options` is the ruleset as JSON; `name` is the preset or saved house rules that it extends."""

    def __init__(self, name: str, options: Options) -> None:
        self.name = name
        self.options = options
        self.opening: str = options["opening"]
        self.later_lead: str = options["later_lead"]
        self.lead_after_instant_win: str = options["lead_after_instant_win"]
        self.twos_in_runs: bool = options["twos_in_runs"]
        self.min_pair_run: int | None = options["min_pair_run"]
        self.northern: bool = options["matching"] == "northern"
        self.bombs: dict[str | None, list[str]] = options["bombs"]
        self.bombs_after_pass: list[str] = options["bombs_after_pass"]
        self.bombs_out_of_turn: list[str] = options["bombs_out_of_turn"]
        self.pass_lasts_round: bool = options["pass"] == "round"
        self.finish_on_two: bool = options["finish_on_two"]
        self.first_out: bool = options["hand_ends"] == "first_out"
        self.instant_wins: list[str] = options["instant_wins"]
        self.target: int | None = options["target"]
        self.hand_limit: int | None = options["hand_limit"]
        self.place_points: dict[int, list[int]] = {int(size): by for size, by in options["place_points"].items()}
        self.card_points: int = options["card_points"]
        self.prices: dict[str, int] = options["prices"]
        self.chops: str = options["chops"]
        self.leftovers: str = options["leftovers"]
        self.frozen_payment: int | None = options["frozen_payment"]
        self.instant_win_payment: int | None = options["instant_win_payment"]
