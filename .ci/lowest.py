"""Prints the lowest version that pyproject.toml allows of each thing that a user installs, as constraints for pip."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
extras = (project["optional-dependencies"][name] for name in ("postgres", "dask", "redis"))
for requirement in (each for listed in (project["dependencies"], *extras) for each in listed if ";" not in each):
    name, version = re.fullmatch(r"([\w-]+)(?:\[\w+\])?>=([\d.]+)", requirement).groups()
    print(f"{name}=={version}")
