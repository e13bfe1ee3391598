"""With REFEREE_COMPILE=1, mypyc compiles the rules, the judge and the reading of JSON. pyproject.toml has the rest."""

import os
from importlib.util import find_spec
from pathlib import Path

from setuptools import setup

# A compiled package cannot find its modules. A compiled class keeps neither its keywords nor the annotations that
# declare options.
INTERPRETED = {"__init__.py", "records.py", "options.py", "ruleset.py"}


def compiled_modules() -> list[str]:
    paths = [*Path("referee/game").rglob("*.py"), *Path("referee/judge").rglob("*.py")]
    paths += [Path("referee/formats", name) for name in ("json_log.py", "json_hands.py", "names.py")]
    return sorted(str(path) for path in paths if path.name not in INTERPRETED)


if os.environ.get("REFEREE_COMPILE") != "1":
    setup()
elif find_spec("mypyc") is None:
    # The installer first asks what the build needs, and comes back with it.
    setup(setup_requires=["mypy>=2"])
else:
    from mypyc.build import mypycify

    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    setup(ext_modules=mypycify([*flags, *compiled_modules()], group_name="referee.compiled"))
