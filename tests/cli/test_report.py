"""The report as a terminal of 80 columns shows it."""

import json

import openpyxl
import pytest

import referee
from referee.cli.report import print_report
from referee.interpret import read_log
from tests.support import SAMPLES

TWELVE = ["An", "Bình", "Chi", "Dũng", "Uncle Phương", "Giang", "Hạnh", "Khánh", "Lan", "Minh", "Nguyệt", "Oanh"]
EVENING = {
    "ruleset": {"place_points": {"4": [200, 100, -100, -200]}, "target": None},
    "players": TWELVE,
    "stake": {"amount": "5", "unit": "đ"},
    "hands": [{"players": TWELVE[at : at + 4], "places": TWELVE[at : at + 4]} for at in (0, 4, 8)],
}


def rows(text):
    return [line.split() for line in text.splitlines()]


def test_twelve_players_fit_and_those_who_sit_out_are_blank(run):
    shown = run("check", "-", stdin=json.dumps(EVENING)).stdout
    tables = shown[shown.index("  Hand") : shown.index("Who pays whom")]
    assert max(map(len, tables.splitlines())) <= 80
    headings = " ".join(word for row in rows(tables) if row[:1] == ["Hand"] for word in row[1:])
    assert headings == " ".join([*TWELVE, "Places"])
    assert ["1", "200", "100", "−100", "−200"] in rows(tables)
    totals = [word for row in rows(tables) if row[:1] == ["Total"] for word in row[1:]]
    assert totals == ["200", "100", "−100", "−200"] * 3
    assert shown.count(" 1,000 đ\n") == shown.count(" 500 đ\n") == 3


def test_notes_are_not_among_the_unchecked(run):
    hands = [{"scores": {"An": score, "Bình": -2}} for score in (2, 2, 3)]
    log = {"ruleset": {"scoring": "as_written"}, "players": ["An", "Bình"], "hands": hands}
    shown = run("check", "-", stdin=json.dumps(log)).stdout
    assert "Notes\n- The scores of hand 3 add up to 1, where" in shown
    assert "Not checked" not in shown and "Places" not in shown


def test_a_sheet_is_shown_as_its_grid(capsys):
    text = "Players: An, Bình\nScores: An 1, Bình 0"
    report = referee.check(text).to_dict()
    hands = [{"hand": n, "label": f"V{n}", "cells": ["+5k", None], "note": "[red]\x1b"} for n in range(1, 71)]
    total = {"hand": None, "label": "Tổng", "cells": ["350k", "0"], "note": None}
    report["reading"]["grid"] = {"players": ["An", "Bình"], "rows": [*hands, total]}
    print_report("sheet.csv", read_log(text), report)
    shown = capsys.readouterr().out
    assert ["V60", "+5k", "[red]\\x1b"] in rows(shown) and ["Tổng", "350k", "0"] in rows(shown)
    assert "…and 10 more lines" in shown and "Players:" not in shown


def test_a_workbook_is_written_beside_the_report(run, tmp_path):
    done = run("check", "--lang", "vi", "--xlsx", tmp_path / "out.xlsx", SAMPLES / "wrong-score.json")
    grid = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[0]
    assert (done.returncode, "Tổng" in done.stdout, grid["A2"].value) == (1, True, "Ván")


@pytest.mark.parametrize(
    ("files", "out", "says"),
    [
        (["a.json", "a.json"], "out.xlsx", "exactly one log"),
        (["two.jsonl"], "out.xlsx", "exactly one log"),
        (["a.json"], "a.json", "write over the record"),
        (["a.json"], "no/out.xlsx", "cannot be written"),
        (["missing.json"], "out.xlsx", "cannot be opened"),
    ],
)
def test_a_workbook_that_is_not_written(run, tmp_path, files, out, says):
    (tmp_path / "a.json").write_text(json.dumps(EVENING))
    (tmp_path / "two.jsonl").write_text(f"{json.dumps(EVENING)}\n" * 2)
    done = run("check", "--xlsx", tmp_path / out, *(tmp_path / name for name in files))
    assert (done.returncode, says in done.stderr, (tmp_path / "out.xlsx").exists()) == (2, True, False)
    assert json.loads((tmp_path / "a.json").read_text()) == EVENING
