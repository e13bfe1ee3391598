"""Timing and reporting."""

import gc
import time
from collections.abc import Callable, Sequence

Work = tuple[Callable, Sequence]
_CHUNK = 10


def side_by_side(*works: Work, warm: int = 0) -> list[float]:
    """CPU seconds for each input, of each function over its own inputs.

    They take turns, a few inputs at a time, so that a machine whose speed drifts slows them alike.
    The first `warm` inputs are not counted, and no input is used twice.
    """
    gc.collect()
    gc.freeze()
    count, seconds = len(works[0][1]), [0.0] * len(works)
    for start in range(0, count, _CHUNK):
        for index, (function, inputs) in enumerate(works):
            began = time.process_time()
            for each in inputs[start : start + _CHUNK]:
                function(each)
            seconds[index] += (time.process_time() - began) * (start >= warm)
    return [total / (count - warm) for total in seconds]


def row(
    work: str, figure: float, target: float | None, detail: str = "", at_least: bool = False, unit: str = "×"
) -> None:
    met = target is None or (figure >= target if at_least else figure <= target)
    wanted = "–" if target is None else f"{'≥' if at_least else '≤'} {target:g}{unit}"
    print(f"| {work} | {figure:.1f}{unit}{'' if met else ' (missed)'} | {wanted} | {detail} |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms"
