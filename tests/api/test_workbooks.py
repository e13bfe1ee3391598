import io
import time

import openpyxl
import pytest

import referee
from referee.formats.media import XLSX
from tests.support import SAMPLES

URL = "/v1/workbooks"
EVENING = {
    "title": "Tết at Bà's",
    "ruleset": {"extends": "mien-nam", "chops": "off", "leftovers": "off", "frozen_payment": None},
    "players": ["An", "Bình", "Chi", "Dũng", "Em"],
    "stake": {"amount": "5000", "unit": "đ"},
    "hands": [
        {"players": ["An", "Bình", "Chi", "Dũng"], "places": ["An", "Bình", "Chi", "Dũng"]},
        {"players": ["Em", "Bình", "Chi"], "places": ["Em", "Chi", "Bình"], "scores": {"Em": 3, "Bình": -2}},
    ],
    "totals": {"An": 2, "Dũng": -1},
}


def opened(response):
    assert (response.status_code, response.mimetype) == (200, XLSX), response.text
    return openpyxl.load_workbook(io.BytesIO(response.data)).worksheets


def marked(sheet, sign):
    cells = [cell for row in sheet.iter_rows() for cell in row if sign in cell.number_format]
    assert all(cell.fill.fill_type == "solid" for cell in cells)
    return [cell.coordinate for cell in cells]


def as_written(players, rows, **more):
    hands = [{"players": list(row), "scores": row} for row in rows]
    rules = {"scoring": "as_written", "target": None}
    return {"ruleset": rules, "players": players, "hands": hands} | more


def test_the_grid_has_what_was_written_and_marks_what_is_wrong(client):
    grid, ruling = opened(client.post(URL, json=EVENING))
    assert [row[:6] for row in grid.values] == [
        ("Tết at Bà's", None, None, None, None, None),
        ("Hand", "An", "Bình", "Chi", "Dũng", "Em"),
        (1, 2, 1, -1, -2, None),
        (2, None, -2, 0, None, 3),
        ("Total", 2, -1, -1, -1, 2),
        ("Stake: 5000 đ", None, None, None, None, None),
    ]
    assert marked(grid, "✗") == ["A4", "F4", "A5", "E5"]
    assert grid["G3"].value is None
    assert "not 3" in grid["G4"].value
    assert grid["G5"].value == "✗ Dũng's scores add up to −2, not −1."
    assert max(row.height or 0 for row in ruling.row_dimensions.values()) >= 48
    rows = list(ruling.values)
    assert ("Dũng", -2) in rows
    assert sum(" pays " in str(row[1]) and row[1].endswith(" đ") for row in rows) == 3
    assert ("Passing", "A pass lasts the whole round") in rows


def test_an_odd_hand_is_marked_and_unknown_scores_are_not_blank(client):
    log = as_written(["An", "Bình"], [{"An": 1, "Bình": -1}, {"An": 2, "Bình": -2}, {"An": 3, "Bình": -2}])
    log["hands"].append({"places": ["An", "Bình"]})
    grid, _ruling = opened(client.post(URL, json=log))
    assert marked(grid, "?") == ["A5", "B5", "C5"]
    assert "add up to 1, where most hands add up to 0" in grid["D5"].value
    assert [cell.value for cell in grid[6]] == [4, "?", "?", None]


def test_a_stored_match_gives_the_same_workbook_in_the_readers_language(client):
    vietnamese = {"Accept-Language": "vi"}
    stored = client.post("/v1/matches", json=EVENING).json["id"]
    response = client.get(f"/v1/matches/{stored}/workbook", headers=vietnamese)
    assert response.headers["Content-Disposition"] == f'attachment; filename="{stored}.xlsx"'
    sheets, posted = opened(response), opened(client.post(URL, json=EVENING, headers=vietnamese))
    assert [list(sheet.values) for sheet in sheets] == [list(sheet.values) for sheet in posted]
    assert (sheets[0].title, sheets[0]["A2"].value, sheets[0]["A5"].value) == ("Bảng điểm", "Ván", "Tổng")
    assert client.get(f"/v1/matches/{'0' * 32}/workbook").status_code == 404


def test_the_ruleset_in_the_address_judges(client):
    note = (SAMPLES / "dispute.txt").read_bytes()
    for query, marks in (({}, ["A3"]), ({"ruleset": '{"pass": "turn"}'}, [])):
        grid, _ruling = opened(client.post(URL, query_string=query, data=note, content_type="text/plain"))
        assert marked(grid, "✗") == marks


def test_users_text_stays_text(client):
    names = ["=1+1", "@SUM(A1)", "#REF!", "007"]
    log = as_written(names, [dict.fromkeys(names, 0)], title="=A1\x00\x1b\uffff")
    grid, ruling = opened(client.post(URL, json=log))
    assert [cell.value for cell in grid[2]][1:5] == names
    assert grid["A1"].value == "=A1\ufffd\ufffd\ufffd"
    assert {cell.data_type for sheet in (grid, ruling) for row in sheet.iter_rows() for cell in row} <= {
        "s",
        "n",
        "inlineStr",
    }


def test_a_thousand_wrong_hands_of_twelve_players(client):
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
    tables = [[names[(hand + seat) % 12] for seat in range(4)] for hand in range(1000)]
    hands = [{"players": table, "places": table, "scores": dict.fromkeys(table, 9)} for table in tables]
    began = time.process_time()
    response = client.post(URL, json={"ruleset": "casual", "players": names, "hands": hands})
    assert time.process_time() - began < 10
    assert len(response.data) < 300_000
    assert opened(response)[0].max_row == 1003


@pytest.mark.parametrize(
    ("body", "media_type", "status"),
    [(b"{", "application/json", 400), (b"An: 11", "text/plain", 422), (b"{}\n{}\n", "application/x-ndjson", 415)],
)
def test_what_is_not_one_log_is_a_problem(client, body, media_type, status):
    assert client.post(URL, data=body, content_type=media_type).status_code == status


def test_a_workbook_can_be_sent_in_again_and_its_source_is_a_workbook(client):
    workbook = client.post(URL, json=EVENING).data
    query = {"ruleset": '{"scoring": "as_written", "target": null}', "confirm": True}
    stored = client.post("/v1/matches", query_string=query, data={"file": (io.BytesIO(workbook), "ruling.xlsx")}).json
    assert stored["report"]["hands"][1]["scores"] == {"Bình": -2, "Chi": 0, "Em": 3}
    source = client.get(f"/v1/matches/{stored['id']}/source")
    assert (source.content_type, source.data) == (XLSX, workbook)


def test_a_sheet_keeps_its_own_numbers(client):
    sheet = "Not cumulative\nHand,An,Bình\n5,+1,-1\n6,-2,+2\n7,+3,-3"
    grid, _ruling = opened(client.post(URL, data=sheet, content_type="text/plain"))
    assert [cell.value for cell in grid["A"]][2:] == [5, 6, 7, "Total"]


@pytest.mark.parametrize("language", ["en", "vi"])
def test_a_workbook_that_is_sent_in_again_keeps_its_stake(client, language):
    sheet = "Not cumulative\nHand,An,Bình\n1,+20k,-20k\n2,-5k,+5k"
    workbook = client.post(URL, headers={"Accept-Language": language}, data=sheet, content_type="text/plain").data
    assert referee.check(workbook).to_dict()["payments"] == referee.check(sheet).to_dict()["payments"] != []


def test_a_row_with_no_number_leaves_the_others_theirs(client):
    sheet = "Not cumulative\nHand\tAn\tBình\n1\t1\t-1\n\t2\t-2\n4\t-1\t1\n5\t3\t-3\n"
    grid, _ruling = opened(client.post(f"{URL}?confirm=true", data=sheet, content_type="text/plain"))
    assert [row[0] for row in grid.values][2:6] == [1, 2, 4, 5]


@pytest.mark.parametrize("language", ["en", "vi"])
def test_a_worksheet_that_is_added_to_the_referees_workbook_is_not_passed_over(client, language):
    log = as_written(["An", "Bình"], [{"An": 3, "Bình": -3}, {"An": -1, "Bình": 1}])
    book = opened(client.post(URL, json=log, headers={"Accept-Language": language}))[0].parent
    book.create_sheet("Our rules", 1).append(["lowest wins"])
    book.save(saved := io.BytesIO())
    report = referee.check(saved.getvalue()).to_dict()
    assert report["questions"][-1]["code"] == "reading"
    assert "Our rules" in str(report)
