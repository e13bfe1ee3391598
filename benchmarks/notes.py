"""How much of what people write is understood, and how the cost of reading grows with it.

Nobody tunes the reader to `unseen-notes.jsonl`, or reads it. Whoever does must replace it with fresh notes.
"""

import random
import tracemalloc
from collections import Counter
from contextlib import suppress
from pathlib import Path

import referee
from benchmarks.corpus import pasted_sheet
from benchmarks.measure import ms, row, side_by_side
from tests.labelled import notes_in, outcome

_KINDS = ("dispute", "hand", "sheet", "question", "unclear")
_ROUND = "An played a pair of 5s and Bình passed, then Chi dropped two kings (nice one). Everyone passed. "
_TOLD = "game {} Ann won four and the other two lost two each "
_TEXTS = {
    "sentences on one line": lambda count: _ROUND * count,
    "a chat": lambda count: "[9:41] An: t đánh đôi 5\n[9:42] Bình: bỏ nha\n[9:42] Chi: đôi K nè haha\n" * count,
    "dictated scores": lambda count: "it was Ann Bob and Cy " + "".join(map(_TOLD.format, range(1, count + 1))),
    "talk with no moves": lambda count: "so anyway my cousin thinks that this was never fair, " * count,
}


def _check(text: str) -> None:
    with suppress(referee.Problem):
        referee.check(text)


def _peak_bytes(text: str) -> int:
    tracemalloc.start()
    _check(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def by_length() -> None:
    for name, text in _TEXTS.items():
        short, long = side_by_side(*((_check, [text(count)] * 20) for count in (20, 200)), warm=10)
        row(f"Ten times the text: {name}", long / short, 12, ms(long))
        row("Its memory", _peak_bytes(text(200)) / _peak_bytes(text(20)), 12)


def sheets_by_length() -> None:
    sheets = ([pasted_sheet(random.Random(seed), hands) for seed in range(20)] for hands in (100, 1000))
    short, long = side_by_side(*((referee.check, each) for each in sheets), warm=10)
    row("A pasted sheet of 1,000 hands against 100", long / short, 12, ms(long))
    short, long = (_peak_bytes(pasted_sheet(random.Random(0), hands)) for hands in (100, 1000))
    row("Its memory", long / short, 12)


def unseen() -> None:
    notes = notes_in(Path(__file__).with_name("unseen-notes.jsonl"))
    counts = Counter((note["kind"], outcome(note)) for note in notes)
    print("\n| Unseen notes | Right | To mend | Refused | Wrong |\n|---|---|---|---|---|")
    for kinds in (*([kind] for kind in _KINDS), _KINDS):
        cells = (sum(counts[kind, end] for kind in kinds) for end in ("right", "to mend", "refused", "wrong"))
        print(f"| {kinds[0] if len(kinds) == 1 else 'All'} | {' | '.join(map(str, cells))} |", flush=True)


def run() -> None:
    by_length()
    sheets_by_length()
    unseen()
