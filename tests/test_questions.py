"""A guess is a proposal and what is not known is a question, at every door."""

import json
import os
import pty
import random
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from tests.servers import REFEREE
from tests.simulator.match import Match
from tests.simulator.strikes import cut
from tests.support import FOUR, conforms, problem
from tests.unseen import cards_in

PROSE = "ok so Lan dropped two jacks and then Mai puts down two 10s?? is that even allowed"
SUPPOSABLE = f"Players: {FOUR}\nChi: 8 out\nAn: 3"
SHEET = "An Bình Chi\n2 1 0\n0 2 1\n2 0 1"
TALK = """not never maybe actually sorry nearly almost didn't unless except instead before after late running lowest
    fewest wins total totals places cancelled void double k ok a 2 10 lol chưa không định suýt nhầm hình như cộng dồn ít
    nhất thắng bỏ ván An Chi was is the yeeted ?? 🙂"""
FOREIGN = "not never maybe nearly almost didn't unless instead before yeeted chưa không suýt nhầm"


def post(client, url, text):
    return client.post(url, data=text, content_type="text/plain")


def test_prose_is_a_proposal_that_keeps_nothing_until_it_is_answered():
    report = conforms(referee.check(PROSE).to_dict(), "report")
    assert report["summary"] == "If that is what happened, Mai's pair of 10s is lower than Lan's pair of jacks."
    assert (report["verdict"], report["findings"], report["position"]) == ("inconclusive", [], None)
    ((answer,),) = (question["answers"] for question in report["questions"])
    assert (answer["label"], answer["verdict"]) == ("Yes, those were the moves", "invalid")
    for settled in (referee.check(PROSE, answers=[answer["id"]]), referee.check(PROSE, confirm=True)):
        assert settled.to_dict() == report["proposed"]
    again = referee.check(report["reading"]["transcript"])
    assert (again.questions, [finding.code for finding in again.findings]) == ([], ["too_low"])


@pytest.mark.parametrize(
    "text",
    [
        "Tuấn đánh 9♦, Lan bỏ, tui đè 9♣",
        "1. An: 9♦\n2. Bình: 9♣ # he swears by it",
        f"Tết, 14/2/2026\n\n{SHEET}\n# Chi was running late\nTotal 4 3 3",
    ],
)
def test_exact_input_is_firm(text):
    report = referee.check(text)
    assert (report.verdict, report.questions, report.proposed) == ("invalid", [], None)


def test_an_answer_to_another_input_is_a_problem():
    id = referee.check(PROSE).questions[0].answers[0].id
    for other in (PROSE.replace("10s", "9s"), SUPPOSABLE, {"players": ["An", "Bình"], "hands": []}):
        assert problem(other, answers=[id]).errors[0].pointer == "/answer"


def test_a_finding_that_no_answer_changes_is_kept():
    report = referee.check(f"{SUPPOSABLE}\nBình: 5 9")
    assert (report.verdict, [finding.code for finding in report.findings]) == ("invalid", ["not_a_combination"])
    assert (len(report.questions), len(report.proposed.findings)) == (1, 2)


def test_the_reading_is_in_the_readers_language():
    assert "Hùng: bỏ" in referee.check("so Lan led a 5 and Hùng passed").to_dict("vi")["reading"]["transcript"]


def test_a_proposal_shows_a_viewer_no_hidden_card():
    text = "Held An: 2♥ K♦\nwell, Bình played the 5♠, and then An the 4♣"
    assert cards_in(referee.check(text).to_dict()) >= {"2H", "KD"}
    assert cards_in(referee.check(text, viewer="Bình").to_dict()).isdisjoint({"2H", "KD"})


@pytest.mark.parametrize("hand_on", [lambda text, **more: referee.convert(text, "json", **more), referee.Game.from_log])
def test_the_library_hands_on_no_unsettled_reading(hand_on):
    with pytest.raises(referee.Unsettled) as raised:
        hand_on(PROSE)
    assert hand_on(PROSE, answers=[raised.value.questions[0].answers[0].id])
    assert hand_on(SUPPOSABLE)


@pytest.mark.parametrize("route", ["matches?", "tables?", "conversions?to=json&", "workbooks?"])
def test_the_api_hands_on_no_unsettled_reading(client, route):
    refused = post(client, f"/v1/{route}", PROSE)
    (question,) = conforms(refused.json, "problem")["questions"]
    assert (refused.status_code, client.get("/v1/matches").json["items"]) == (422, [])
    for query, text in ((f"answer={question['answers'][0]['id']}", PROSE), ("confirm=true", PROSE), ("", SUPPOSABLE)):
        assert post(client, f"/v1/{route}{query}", text).status_code in (200, 201)
    assert post(client, f"/v1/{route}answer=no", PROSE).status_code == 422


@pytest.mark.parametrize(("answer", "verdict"), [(None, "inconclusive"), (0, "invalid"), (1, "inconclusive")])
def test_a_stored_match_keeps_what_was_answered_and_passes_its_audit(archive, answer, verdict):
    answers = referee.check(SUPPOSABLE).questions[0].answers
    match = post(
        archive, "/v1/matches" + ("" if answer is None else f"?answer={answers[answer].id}"), SUPPOSABLE
    ).location
    archive.post(f"{match}/rejudge", json={"reason": "again"})
    for query in ("", "?explain=true"):
        report = archive.get(match + query).json["report"]
        assert (report["verdict"], len(report["questions"])) == (verdict, answer is None)
    assert archive.post(f"{match}/audit").json == {"ok": True, "problems": [], "changed_rulings": []}


def test_a_stored_sheet_keeps_the_reading_that_was_chosen(archive):
    text = "An Bình Chi\n0 4 7\n3 0 1\n1 2 0"
    highest = referee.check(text).questions[0].answers[1].id
    match = post(archive, f"/v1/matches?answer={highest}", text).location
    assert archive.get(f"{match}?explain=true").json["report"]["winners"] == ["Chi"]
    assert archive.post(f"{match}/audit").json["ok"]


@pytest.mark.parametrize(
    ("arguments", "text", "status"),
    [
        (["check"], PROSE, 3),
        (["check", "--confirm"], PROSE, 1),
        (["check", "--answer", "moves-00000000"], PROSE, 2),
        (["check", "--json"], SUPPOSABLE, 3),
        (["convert", "--to", "json"], PROSE, 3),
        (["convert", "--to", "json", "--confirm"], PROSE, 0),
        (["import"], PROSE, 3),
    ],
)
def test_exit_status(run, arguments, text, status):
    assert run(*arguments, "-", stdin=text).returncode == status


@pytest.mark.parametrize(("typed", "status"), [(b"1\n", 1), (b"y\n1\n", 1), (b"\n", 3)])
def test_on_a_terminal_check_asks(tmp_path, typed, status):
    (tmp_path / "note.txt").write_text(PROSE, "utf-8")
    ours, theirs = pty.openpty()
    with subprocess.Popen([REFEREE, "check", tmp_path / "note.txt"], stdin=theirs, stdout=theirs) as running:
        os.close(theirs)
        os.write(ours, typed)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert (running.returncode, b"Is this what was played?" in shown) == (status, True)


@pytest.mark.parametrize(
    ("text", "opens", "says"),
    [
        ("Hand 1\nKhoa: 3 4 5 6 7 8 9 10 J Q K A out\nLan: pass", "A card is unaccounted for: Khoa", ""),
        ("An Bình Chi Dũng\n2 1 -1 -2\n-1 -2 2 2\n3 -1 -1 -1\n1 1 -1 -1", "The scores do not balance in hand 2", ""),
        (f"lowest wins\n{SHEET}", "No fault", "Chi wins, with the lowest total"),
        (SHEET, "No fault", "An wins, with the highest total"),
    ],
)
def test_the_headline_puts_first_what_is_amiss_and_says_which_total_wins(text, opens, says):
    summary = referee.check(text, ruleset=None if "An" in text else "casual", confirm=True).to_dict()["summary"]
    assert summary.startswith(opens) and says in summary


@settings(max_examples=400)
@given(st.integers(0, 2**32).map(random.Random), st.sampled_from(FOREIGN.split()))
def test_a_foreign_word_among_the_moves_never_leaves_a_ruling_firm(rng, word):
    moves = (cut(rng, Match(rng, "standard", 4, 1)) or {"hands": [{"moves": []}]})["hands"][0]["moves"]
    form, between = rng.choice([("{}: {}", "\n"), ("{} {}", ", "), ("{}: {}", "; ")])
    verb = "" if ":" in form else rng.choice(["played ", "đánh "])
    said = [form.format(m["player"], verb + " ".join(m["cards"]) if "cards" in m else "pass") for m in moves]
    head = rng.choice(["", f"Players: {FOUR}\n"])
    words = between.join(said).split(" ")
    words.insert(rng.randint(0, len(words)), word)
    with suppress(referee.Problem):
        report = referee.check(head + " ".join(words))
        assert "reading" in [question.code for question in report.questions], head + " ".join(words)


@settings(max_examples=400)
@given(st.integers(0, 2**32).map(random.Random), st.lists(st.sampled_from(TALK.split()), min_size=1, max_size=6))
def test_talk_under_a_sheet_never_changes_a_firm_total(rng, talk):
    hands = Match(rng, "mien-nam", 4, 5).log["hands"]
    rows = [
        FOUR.split(", "),
        *([str(score) for score in hand["scores"].values()] for hand in hands if "scores" in hand),
    ]
    sheet = "\n".join(map(rng.choice(["\t", ",", "  "]).join, rows))
    with suppress(referee.Problem):
        sums = {name: sum(map(int, scores)) for name, *scores in zip(*rows, strict=True)}
        text = f"{sheet}\n{rng.choice(['Chi was', 'Bình nói', 'lol'])} {' '.join(talk)}"
        assert referee.check(text).totals.items() <= sums.items(), json.dumps(text)
