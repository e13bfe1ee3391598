"""The dearest inputs that are known, with `explain` and `steps`, against a legal log of 1,000 hands.

Each is ruled on and worded in a process of its own, so that its memory can be told.
"""

import io
import random
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle, permutations
from multiprocessing import get_context

import openpyxl

import referee
from benchmarks.corpus import TWELVE, as_bytes, pasted_sheet
from benchmarks.measure import row
from referee import limits
from referee.formats.json_text import json_line
from referee.game.cards import CODES, PACK, RANKS
from referee.game.ruleset import INSTANT_WINS
from tests.simulator.match import Match

NAMES = ["An", "Bình", "Chi", "Dũng"]
_SUITED = [CODES[card] for card in PACK]
_HOUSE = {
    "extends": "mien-nam",
    "card_points": 1,
    "deal_size": {"2": 26, "3": 17},
    "instant_wins": list(INSTANT_WINS),
    "instant_win_payment": {kind: 2 + index for index, kind in enumerate(INSTANT_WINS)},
    "instant_win_order": "listed",
    "prices": {"black_two": 1, "red_two": 2, "quad": 4, "three_of_spades": 5},
    "chops": "off",
    "last_three_payment": 3,
    "last_three_times": 2,
    "blame": ["frozen", "feeding"],
}
_UNKNOWN = {"seating": "unknown", "passes": "omitted"}


def _legal(rng: random.Random) -> bytes:
    """Three players, since 1,000 hands of four are over the limit in bytes."""
    return as_bytes(Match(rng, "casual", 3, limits.HANDS, lumpy=False).log)


def _hands(count: int, lines: Callable[[], str], head: str = "") -> str:
    return head + "".join(f"Hand {number}\n{lines()}\n" for number in range(1, count + 1))


def _sheet(rng: random.Random, count: int) -> str:
    rows = [rng.choice(list(permutations([2, 1, -1, -2]))) for _ in range(count)]
    rows = [[a + (extra := rng.choice([0, 0, 1, 2, 4])), b - extra, c, d] for a, b, c, d in rows]
    totals = [sum(column) for column in zip(*rows, strict=True)]
    totals[0] += 1

    def named(scores: list[int]) -> str:
        return ", ".join(f"{name} {score}" for name, score in zip(NAMES, scores, strict=True))

    hands = "".join(f"Hand {number}: {named(scores)}\n" for number, scores in enumerate(rows, 1))
    return f"Rules: mien-nam\n{hands}Totals: {named(totals)}\n"


def _log(hands: list[dict], ruleset: object = "mien-nam", players: list[str] = NAMES, **more: object) -> bytes:
    return as_bytes({"ruleset": ruleset, "players": players, "hands": hands, **_UNKNOWN, **more})


def _dear_and_empty(rng: random.Random) -> bytes:
    prices = {item: 999_990 + index for index, item in enumerate(["black_two", "red_two", "pair_run_3", "quad"])}
    return _log([{}] * limits.HANDS, {"extends": "mien-nam", "prices": prices}, totals={"An": 10**9, "Chi": -1})


def _singles(rng: random.Random, cards: list[str], moves: int, players: list[str] = NAMES) -> str:
    def hand() -> str:
        return "\n".join(f"{rng.choice(players)}: {rng.choice(cards)}" for _ in range(moves))

    return _hands(min(limits.HANDS, limits.MOVES_IN_ALL // moves), hand, "Rules: mien-bac\n")


def _counts(rng: random.Random) -> bytes:
    def hand() -> dict:
        return {"cards_left": {name: rng.randint(1, 13) for name in NAMES[1:3]}, "scores": {"An": rng.randint(0, 99)}}

    return _log([hand() for _ in range(limits.HANDS)], "dem-la", NAMES[:3], totals={"An": -5})


def _facts(rng: random.Random) -> str:
    def hand() -> str:
        chop = f"Chop: An 2 > Bình {rng.choice('3456789') * 4}\n"
        return chop * 40 + f"Adjust: An +{rng.randrange(999)}\n" * 50

    return _hands(limits.HANDS, hand, "Rules: mien-nam\n")


def _spelled(rng: random.Random, different: int) -> str:
    plays = cycle([" ".join(rng.sample(_SUITED, 4)).lower() for _ in range(different)])
    return _hands(limits.HANDS, lambda: "\n".join(f"{name}: {next(plays)}" for name in NAMES * 25))


def _mid_hand(rng: random.Random) -> bytes:
    moves = [
        {"player": rng.choice(NAMES[:3]), **rng.choice([{"pass": True}, {"cards": [rng.choice(RANKS)]}])}
        for _ in range(1000)
    ]
    return _log([{"moves": moves}], "mien-bac", NAMES[:3], start={"mid_hand": True})


def _evening(rng: random.Random, hand: Callable[[list[str]], dict], rules: dict = _HOUSE, size: int = 4) -> bytes:
    hands = [{"players": (seated := rng.sample(TWELVE, size)), **hand(seated)} for _ in range(limits.HANDS)]
    return _log(hands, rules, TWELVE, totals={TWELVE[0]: 10**6}, stake={"amount": "5000"})


def _any_scores(rng: random.Random, seated: list[str]) -> dict:
    return {"scores": {name: rng.randint(-40, 40) for name in rng.sample(seated, len(seated) - 1)}}


def _any_moves(rng: random.Random, seated: list[str]) -> dict:
    return {"moves": [{"player": rng.choice(seated), "cards": [rng.choice(RANKS)]} for _ in range(45)]}


def _a_run_of_singles(rng: random.Random, seated: list[str]) -> dict:
    """The winner freezes a player of 26 cards, each of whose answers must be looked for."""
    pack = rng.sample(_SUITED, len(_SUITED))
    moves = [{"player": seated[0], "cards": [code]} for code in pack[:26]]
    return {"held": {seated[1]: pack[27:]}, "moves": moves}


def _half_the_pack(rng: random.Random) -> bytes:
    deal = {
        "An": [code for code in _SUITED if code[-1] in "SD"],
        "Bình": [code for code in _SUITED if code[-1] in "CH"],
    }
    return _log([{"deal": deal}], {"extends": "casual", "deal_size": {"2": 26}}, NAMES[:2], seating="known")


def _workbook(rng: random.Random, rows: int, columns: int) -> bytes:
    book, packed = openpyxl.Workbook(), io.BytesIO()
    book.active.append([f"Player {number}" for number in range(columns)])
    for _ in range(rows):
        book.active.append([rng.randrange(10) for _ in range(columns)])
    book.active.append(["=SUM(A2:A1000)"] * columns)
    book.save(packed)
    return packed.getvalue()


INPUTS: dict[str, tuple[Callable[[random.Random], str | bytes], int]] = {
    "A sheet of 100 hands, no `Players:`, one total off": (lambda rng: _sheet(rng, 100), 1),
    "The same with 1,000 hands": (lambda rng: _sheet(rng, 1000), 10),
    "1,000 empty hands, prices near a million": (_dear_and_empty, 10),
    "1,000 hands with some counts and no places": (_counts, 10),
    "90 facts in each of 1,000 hands": (_facts, 10),
    "100,000 random singles, 1,000 a hand": (lambda rng: _singles(rng, _SUITED, 1000), 10),
    "The same without suits, 100 a hand, two players": (lambda rng: _singles(rng, list(RANKS), 100, NAMES[:2]), 10),
    "2 MiB of random singles": (lambda rng: _hands(228, lambda: "An: 5♠\n" * 999, "Rules: mien-bac\n"), 10),
    "100,000 plays in 9,900 spellings": (lambda rng: _spelled(rng, 9_900), 10),
    "The same with a verb": (lambda rng: _spelled(rng, 9_900).replace("An: ", "An: led "), 10),
    "100,000 `all pass`, long names": (
        lambda rng: _log([{"moves": [{"all_pass": True}] * 1000}] * 100, players=[name * 16 for name in NAMES]),
        10,
    ),
    "1,000 random moves from mid-hand": (_mid_hand, 10),
    "1,000 headings, each with a list of names": (
        lambda rng: "".join(f"Hand {number}: {', '.join(NAMES)}\n" for number in range(1, 1001)),
        10,
    ),
    "Twelve people, every house rule, 1,000 hands of wild scores": (
        lambda rng: _evening(rng, partial(_any_scores, rng)),
        10,
    ),
    "The same with 17 cards for three": (lambda rng: _evening(rng, partial(_any_scores, rng), size=3), 10),
    "The same with 45 random moves a hand": (lambda rng: _evening(rng, partial(_any_moves, rng), size=3), 10),
    "Blame for 1,000 frozen hands of 26 cards": (
        lambda rng: _evening(rng, partial(_a_run_of_singles, rng), size=2),
        10,
    ),
    "The legal plays of 26 cards": (_half_the_pack, 10),
    "Pasted cells: twelve people, 1,000 hands": (lambda rng: pasted_sheet(rng, limits.HANDS), 10),
    "6,500 lines of numbers under no names": (lambda rng: "1, 0; 2 | 3\tAn 0 Bo 1\n" * 6_499, 10),
    "A workbook of 58,000 cells": (lambda rng: _workbook(rng, 1_000, 58), 10),
    "20,000 characters of nonsense": (lambda rng: "zorp blip 5 " * 1650, 10),
}


def _cost(name: str | None) -> tuple[float, int, int, str]:
    """CPU seconds, peak megabytes, the answer's bytes, and the verdict."""
    given = (INPUTS[name][0] if name else _legal)(random.Random(1))
    referee.check("An: 5, Bình đánh 6")
    began = time.process_time()
    try:
        answer = referee.check(given, explain=bool(name), steps=bool(name)).to_dict()
    except referee.Problem as problem:
        answer = problem.to_dict()
    size = len(json_line(answer).encode())
    seconds = time.process_time() - began
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, size, answer.get("verdict", "refused")


def run() -> None:
    # A spawned process would inherit this one's peak memory.
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        for name, (_make, target) in INPUTS.items():
            (legal, *_rest), (seconds, memory, size, verdict) = pool.map(_cost, [None, name])
            missed = " (missed)" if memory > 300 or size > 30 * 10**6 else ""
            row(
                name,
                seconds / legal,
                target,
                f"{seconds:.1f} s, {memory} MB, answer {size / 10**6:.1f} MB{missed}, {verdict}",
            )
