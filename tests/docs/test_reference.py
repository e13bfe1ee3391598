"""The manual's tables keep in step with the product."""

import dataclasses
import re

import pytest

from referee.game.presets import PRESETS
from referee.game.ruleset import INSTANT_WINS
from referee.schema_files import schema
from referee.settings import Settings
from tests.generated import GENERATED
from tests.support import ROOT

RULES = (ROOT / "docs" / "rules.md").read_text("utf-8")


@pytest.mark.parametrize("path", GENERATED, ids=lambda path: path.name)
def test_what_follows_from_the_options_is_up_to_date(path):
    assert path.read_text("utf-8") == GENERATED[path](), "Run: make options"


def test_every_preset_finding_gap_and_entry_has_its_row():
    shapes = schema("report")["$defs"]
    codes = [
        shapes["FindingCode"],
        shapes["GapCode"],
        shapes["Reason"],
    ]
    for name in (*PRESETS, *INSTANT_WINS, *(name for listed in codes for name in listed["enum"])):
        assert f"\n| `{name}` |" in RULES


def test_every_problems_code_is_listed():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "referee").rglob("*.py"))
    named = re.findall(
        r'(?:code=|\b4\d\d, (?:(?:at|"/\w+"), )?)"([a-z_]+)"\)|^    [45]\d\d: "([a-z_]+)",', source, re.MULTILINE
    )
    codes = {"".join(each) for each in named}
    assert len(codes) > 20
    assert {code for code in codes if f"`{code}`" not in (ROOT / "docs" / "formats.md").read_text("utf-8")} == set()


def test_every_setting_has_its_row():
    operations = (ROOT / "docs" / "operations.md").read_text("utf-8")
    assert all(f"| `REFEREE_{field.name.upper()}` |" in operations for field in dataclasses.fields(Settings))
