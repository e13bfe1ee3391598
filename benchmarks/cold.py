"""`check` against `json.loads` on logs that a new process meets once each: python -m benchmarks.cold FILE.ndjson"""

import json
import sys
from pathlib import Path

import referee
from benchmarks.measure import ms, row, side_by_side

if __name__ == "__main__":
    logs = Path(sys.argv[1]).read_bytes().splitlines()
    parse, check = side_by_side((json.loads, logs), (referee.check, logs))
    row(f"{len(logs)} logs met once in a new process, against `json.loads`", check / parse, None, ms(check))
