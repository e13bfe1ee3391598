import json
import random
import unicodedata

import pytest

import referee
from referee import limits
from referee.formats.json_writer import json_text, write_log
from referee.interpret import read_log
from referee.schema_files import schema
from tests.simulator.house import evening
from tests.support import SAMPLES, conforms, problem, sample


def log_with(hand=None, move=None, **more):
    return {"players": ["An", "Bình"], "hands": [hand or {"moves": [move] if move else []}], **more}


def nested(depth):
    return {"a": nested(depth - 1)} if depth > 1 else {}


@pytest.mark.parametrize(
    ("log", "pointer", "says"),
    [
        ({"players": ["An", "Bình"]}, "/hands", "missing"),
        (log_with(players=["An"]), "/players", "at least 2"),
        (log_with(players=["An", " an"]), "/players/1", "Two players"),
        (log_with(players=["An", "x" * 81]), "/players/1", "80 characters"),
        (log_with({"scroes": {}}), "/hands/0/scroes", "Did you mean scores?"),
        (log_with({"scores": {"An": "2"}}), "/hands/0/scores/An", "whole number"),
        (log_with({"scores": {"An": True}}), "/hands/0/scores/An", "whole number"),
        (log_with({"scores": {"An": 1, "an": 2}}), "/hands/0/scores/an", "twice"),
        (log_with({"places": ["An", "An"]}), "/hands/0/places/1", "twice"),
        (log_with({"deal": {"Binhh": []}}), "/hands/0/deal/Binhh", "Did you mean Bình?"),
        (log_with(move={"player": "An", "cards": ["3S", "1X"]}), "/hands/0/moves/0/cards/1", "not a card"),
        (log_with(move={"player": "An", "cards": [3]}), "/hands/0/moves/0/cards/0", "Numbers are refused"),
        (log_with(move={"player": "An", "cards": ["3S 4S"]}), "/hands/0/moves/0/cards/0", "not one card"),
        (log_with(move={"player": "An", "cards": ["3S"], "pass": True}), "/hands/0/moves/0", "one of"),
        (log_with(move={"player": "An", "pass": False}), "/hands/0/moves/0", "one of"),
        (log_with(move={"player": "An", "pass": 1}), "/hands/0/moves/0/pass", "true or false"),
        (log_with(move={"player": "An", "card": "3S"}), "/hands/0/moves/0/card", "Did you mean cards?"),
        (log_with({"moves": ["An"]}), "/hands/0/moves/0", "object"),
        (log_with({"moves": [None]}), "/hands/0/moves/0", "object"),
        (log_with({"adjustments": [{"points": 1}]}), "/hands/0/adjustments/0", "from"),
        (log_with(played_at="18/12/2026"), "/played_at", "ISO"),
        (log_with(start={"leader": "An", "out": ["An"]}), "/start/leader", "cannot lead"),
        (log_with(player_ids={"An": "7", "Bình": "7"}), "/player_ids", "same id"),
        (log_with(meta=nested(32)), "/meta", "32 levels"),
        (log_with(hands=[{}] * 1001), "/hands", "1000"),
        (log_with({"moves": [{"all_pass": True}] * 1001}), "/hands/0/moves", "1000"),
        ('{"players": ["An", "Bình"], "hands": [], "hands": []}', "/hands", "more than once"),
        ('{"players": ["An", "Bình"], "hands": [], "title": "a", "title": "\\u003a"}', "/title", "more than once"),
        ("[]", "", "object"),
    ],
)
def test_each_cause_is_pointed_at(log, pointer, says):
    (cause,) = problem(log).errors
    assert (cause.pointer, says in cause.message) == (pointer, True)


@pytest.mark.parametrize(
    "text", [b'{\n"players": NaN}', b'{\n"title": "\\ud800"}', b'{\n"hands": [],}', b'{\n"title": "\xff"}']
)
def test_broken_json_is_placed_by_line(text):
    refused = problem(text)
    assert (refused.status, refused.errors[0].line) == (400, 2)


def test_limits():
    assert problem(b" " * (limits.LOG_BYTES + 1)).status == 413
    assert problem('{"meta":' + "[" * 100_000).status == 400
    assert referee.check(log_with(meta=nested(31))).verdict == "inconclusive"
    errors = problem(log_with(hands=[{"moves": [{"player": "X", "cards": ["1"]}] * 1000}] * 3))
    assert (len(errors.errors), errors.truncated) == (1000, True)
    report = referee.check(log_with(hands=[{"moves": [{"player": "An", "cards": ["3S"]}] * 600}] * 2))
    assert (len(report.findings), report.truncated) == (1000, True)


def test_null_means_absent_and_no_cards_is_a_pass():
    moves = [{"player": " AN", "cards": "đôi 3", "pass": None}, {"player": "binh", "cards": []}]
    log = read_log(log_with({"moves": moves, "scores": {"An": None}, "deal": None}, totals=None))
    assert write_log(log)["hands"] == [
        {"moves": [{"player": "An", "cards": ["3", "3"]}, {"player": "Bình", "pass": True}]}
    ]


def test_a_name_without_accents_must_leave_one_candidate():
    assert "both Bình and Bính" in str(problem(log_with({"places": ["Binh"]}, players=["Bình", "Bính"])))


def test_meta_is_kept_everywhere():
    meta = {"id": 2**63, "tags": [None, 1.5]}
    log = log_with(
        {"moves": [{"player": "An", "pass": True, "meta": meta}], "meta": meta}, meta=meta, start={"meta": meta}
    )
    assert write_log(read_log(log)) == log


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_they_are_saved(encoding):
    text = (SAMPLES / "illegal-move.json").read_text("utf-8")
    assert referee.check(text.replace("\n", "\r\n").encode(encoding)) == referee.check(text)
    assert referee.check(unicodedata.normalize("NFD", text)).findings[0].move == 14


def test_what_the_schema_requires_is_missed():
    published = schema("log")
    empty = {
        "hands": [{"chops": [[{}, {"player": "An", "cards": "2"}]], "adjustments": [{}], "shuffle": {}}],
        "stake": {},
    }
    required = [key for shape in (published, *published["$defs"].values()) for key in shape.get("required", ())]
    errors = (cause for log in (empty, {"players": ["A", "B"]}) for cause in problem(log).errors)
    assert sorted(cause.pointer.rpartition("/")[2] for cause in errors) == sorted(required)


def test_errors_of_shape_and_of_meaning_come_together_and_each_once():
    moves = [{"player": 3, "cards": ["3S"]}, {"player": "Zed", "cards": ["1X"]}, 7]
    errors = problem(log_with({"moves": moves, "scores": {"An": 1.0, "Bình": 1.5}})).errors
    pointers = ["moves/0/player", "moves/1/cards/0", "moves/1/player", "moves/2", "scores/Bình"]
    assert sorted(cause.pointer.removeprefix("/hands/0/") for cause in errors) == pointers


@pytest.mark.parametrize("path", sorted([*SAMPLES.glob("*.json"), *SAMPLES.glob("*.txt")]), ids=lambda path: path.name)
def test_written_logs_follow_the_schema(path):
    conforms(json.loads(json_text(read_log(path.read_bytes()))), "log")


def test_a_dict_is_not_changed_by_checking_it():
    log = sample("bomb.json")
    referee.check(log, ruleset="casual")
    assert log == sample("bomb.json")


def test_a_player_may_be_named_by_their_id_anywhere():
    log = evening(random.Random(5)).log
    ids = {name: f"user-{number}" for number, name in enumerate(log["players"])}
    by_id = json.dumps({key: log[key] for key in ("hands", "totals")}, ensure_ascii=False)
    for name, known in ids.items():
        by_id = by_id.replace(f'"{name}"', f'"{known}"')
    assert "user-1" in by_id
    assert write_log(read_log(log | json.loads(by_id) | {"player_ids": ids})) == write_log(
        read_log(log | {"player_ids": ids})
    )


def test_an_id_is_exact_counts_as_its_player_and_never_takes_over_a_name():
    ids = {"player_ids": {"An": "U1", "Bình": "an"}}
    assert "not at this table" in str(problem(log_with({"places": ["u1"]}, **ids)))
    assert "named twice" in str(problem(log_with({"scores": {"U1": 1, "An": 1}}, **ids)))
    assert read_log(log_with({"places": ["an"]}, **ids)).hands[0].places == [0]
