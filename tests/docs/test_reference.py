"""The manual's tables keep in step with the product."""

import dataclasses
import json

from referee.game.presets import PRESETS, STANDARD
from referee.game.ruleset import INSTANT_WINS
from referee.schema_files import schema
from referee.settings import Settings
from tests.support import ROOT

RULES = (ROOT / "docs" / "rules.md").read_text("utf-8")


def option_table():
    def shown(value):
        return f"`{value if isinstance(value, str) else json.dumps(value)}`"

    rows = ["| Option | Meaning | `standard` | Other presets |", "|---|---|---|---|"]
    for option, value in STANDARD.items():
        others = {}
        for name, preset in PRESETS.items():
            if preset.options[option] != value:
                others.setdefault(shown(preset.options[option]), []).append(name)
        meaning = schema("ruleset")["$defs"]["HouseRules"]["properties"][option]["description"]
        differing = "; ".join(f"{', '.join(names)}: {other}" for other, names in others.items())
        rows.append(f"| `{option}` | {meaning} | {shown(value)} | {differing} |")
    return "\n".join(rows)


def test_the_option_table_is_the_schemas():
    assert f"<!-- options -->\n{option_table()}\n<!-- end of options -->" in RULES, option_table()


def test_every_preset_finding_gap_and_entry_has_its_row():
    shapes = schema("report")["$defs"]
    codes = [
        shapes["FindingCode"],
        shapes["Unchecked"]["properties"]["code"],
        shapes["LedgerEntry"]["properties"]["reason"],
    ]
    for name in (*PRESETS, *INSTANT_WINS, *(name for listed in codes for name in listed["enum"])):
        assert f"\n| `{name}` |" in RULES


def test_every_setting_has_its_row():
    operations = (ROOT / "docs" / "operations.md").read_text("utf-8")
    assert all(f"| `REFEREE_{field.name.upper()}` |" in operations for field in dataclasses.fields(Settings))
