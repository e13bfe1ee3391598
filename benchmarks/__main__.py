"""python -m benchmarks [PART]..."""

import os
import platform
import sys
from importlib import import_module

PARTS = (
    "judging",
    "cold",
    "against_release",
    "notes",
    "bounds",
    "serving",
    "tables",
    "waiting",
    "phone",
    "stages",
    "archive",
    "detection",
    "shuffle",
)

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"No such part: {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    print("| Work | Measured | Target | Detail |\n|---|---|---|---|", flush=True)
    for part in sys.argv[1:] or PARTS:
        import_module(f"benchmarks.{part}").run()
