"""Each language's words, in a folder of its own. See “Reading notes” in docs/development.md."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def word_file(language: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / language / f"{name}.toml").read_text("utf-8"))


def word_lists(language: str, name: str, table: str) -> dict[str, list[str]]:
    return {key: re.split(r",\s+", words.strip()) for key, words in word_file(language, name)[table].items()}
