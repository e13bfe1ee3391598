"""The matches that the benchmarks judge. Every one has its own deals."""

import json
import random
from copy import deepcopy

from referee.formats.transcript.writer import write_transcript
from referee.game.presets import PRESETS
from referee.interpret import read_log
from tests.simulator import strikes
from tests.simulator.match import Match


def as_bytes(log: dict) -> bytes:
    """Compact, which is the form that `json.loads` reads fastest."""
    return json.dumps(log, ensure_ascii=False, separators=(",", ":")).encode()


def whole_matches(count: int, seed: int = 1, hands: int = 5) -> list[dict]:
    """Four players, the five presets in turn, up to five hands with every deal, pass and claim."""
    rng, presets = random.Random(seed), list(PRESETS)
    return [Match(rng, presets[index % len(presets)], 4, hands, lumpy=False).log for index in range(count)]


def as_transcript(log: dict) -> bytes:
    return write_transcript(read_log(log)).encode()


def struck_out(log: dict) -> dict:
    log, rng = deepcopy(log), random.Random(0)
    for strike in (strikes.strike_deals, strikes.strike_passes, strikes.strike_suits):
        strike(rng, log, 1)
    return log


TWELVE = ["An", "Bình", "Chi", "Dũng", "Em", "Giang", "Hải", "Khoa", "Lan", "Minh", "Nga", "Oanh"]


def pasted_sheet(rng: random.Random, hands: int) -> str:
    """Cells from a spreadsheet, in money, with one total off."""
    rows = [rng.sample([20, 10, -10, -20, *[0] * 8], len(TWELVE)) for _ in range(hands)]
    totals = [sum(column) for column in zip(*rows, strict=True)]
    totals[0] += 10
    labelled = [*enumerate(rows, 1), ("Total", totals)]
    lines = [[str(label), *(f"{score}k" if score else "x" for score in row)] for label, row in labelled]
    return "\n".join(map("\t".join, [["Hand", *TWELVE], *lines]))
