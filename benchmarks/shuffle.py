"""How often the audit of the shuffle is wrong about a fair archive, and how many deals it needs to catch a fault."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from random import Random

from benchmarks.measure import row
from referee.shuffle.audit import ShuffleAudit
from tests.simulator import shuffles

FAIR_ARCHIVES, FAULTY_ARCHIVES = 1000, 40
_FAIR_SIZES = (10, 30, 100, 300, 1000, 3000)
_SIZES = (10, 20, 30, 50, 100, 200, 300, 500, 1000, 1500, 2000, 3000)
_BEYOND = (5000, 7000, 10_000, 15_000, 20_000)
_BY_ONES = {"deal": shuffles.one_at_a_time}
# Each fault, and the share of archives of 3,000 deals in which it should be caught.
FAULTS = {
    "Swapping each card with any card": ({"shuffle": shuffles.swap_with_any}, 95),
    "The same, dealt one card at a time": ({"shuffle": shuffles.swap_with_any, **_BY_ONES}, 95),
    "Sorting with a random comparison": ({"shuffle": shuffles.random_comparison}, 95),
    "The same, one card at a time": ({"shuffle": shuffles.random_comparison, **_BY_ONES}, 95),
    "A 16-bit seed": ({"shuffle": shuffles.small_seed}, 95),
    "The better of two deals every third hand, by ranks": ({"better": shuffles.by_rank}, 95),
    "The same, by twos": ({"better": shuffles.by_twos}, 95),
    "A real pack, three overhand shuffles": ({"shuffle": shuffles.three_overhands, **_BY_ONES}, None),
    "A real pack, two riffles": ({"shuffle": shuffles.two_riffles, **_BY_ONES}, None),
}


def _verdicts(sizes: tuple[int, ...], options: dict, players: int, seed: int) -> list[bool]:
    """Of one archive as it grows."""
    audit, deals, found = ShuffleAudit(), shuffles.deals(Random(seed), players, **options), []
    for size, before in zip(sizes, (0, *sizes), strict=False):
        for deal in islice(deals, size - before):
            audit.add(deal)
        found.append(audit.findings().suspicious)
    return found


def _shares(pool: ProcessPoolExecutor, sizes: tuple[int, ...], options: dict, players: list[int]) -> dict[int, float]:
    verdicts = pool.map(partial(_verdicts, sizes, options), players, range(len(players)), chunksize=5)
    return {size: 100 * sum(of) / len(of) for size, of in zip(sizes, zip(*verdicts, strict=True), strict=True)}


def _needed(shares: dict[int, float]) -> str:
    enough = [size for size in shares if all(shares[more] >= 95 for more in shares if more >= size)]
    return f"{enough[0]:,}" if enough else f"over {max(shares):,}"


def run() -> None:
    with ProcessPoolExecutor() as pool:
        fair = _shares(pool, _FAIR_SIZES, {}, [2 + number % 3 for number in range(FAIR_ARCHIVES)])
        for size, share in fair.items():
            row(f"Fair archives of {size:,} deals called suspicious", share, 1, f"of {FAIR_ARCHIVES:,}", unit="%")
        for fault, (options, target) in FAULTS.items():
            by_table = [_shares(pool, _SIZES, options, [players] * FAULTY_ARCHIVES) for players in (2, 3, 4)]
            caught = [shares[3000] for shares in by_table]
            if target and caught[-1] < 95:
                by_table[-1] = _shares(pool, _BEYOND, options, [4] * FAULTY_ARCHIVES)
            detail = f"{' / '.join(f'{share:.0f}%' for share in caught)}; needs {' / '.join(map(_needed, by_table))}"
            row(f"{fault}: caught at the worst of 2, 3 and 4 players", min(caught), target, detail, True, "%")
