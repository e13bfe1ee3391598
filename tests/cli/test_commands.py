import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest

import referee
from tests.servers import REFEREE
from tests.support import ROOT, SAMPLES, one_hand


@pytest.mark.parametrize(
    ("names", "status"),
    [
        (["bomb.json", "no-deal.txt"], 0),
        (["illegal-move.json", "bomb.json"], 1),
        (["missing.json", "illegal-move.json"], 2),
    ],
)
def test_exit_status_and_a_line_for_each_log(run, names, status):
    done = run("check", "--json", *(SAMPLES / name for name in names))
    assert (done.returncode, len([json.loads(line) for line in done.stdout.splitlines()])) == (status, 2)


def test_the_report_for_people(run):
    done = run("check", "--explain", SAMPLES / "dispute.txt", SAMPLES / "wrong-score.json")
    for text in (
        "Hand 1, move 6 (line 9)",
        "2. Bình: pass",
        ">   6. Bình: A♠ A♦",
        "Allowed where a pass lasts one turn.",
        "left in hand = −4, not −2.",
        "Total",
    ):
        assert text in done.stdout
    assert "phạm luật" in run("check", "--lang", "vi", "-", stdin="An: 5\nBình: 4 9").stdout


def test_an_unreadable_line_is_named_on_standard_error(run):
    done = run("check", "-", stdin="Players: An, Bình\nBinhh: 5")
    said = "stdin:2:1: Binhh is not at this table. Did you mean Bình?\n  Perhaps: Bình: 5\n"
    assert (done.stdout, done.stderr) == ("", said)


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_names_cannot_act_on_the_terminal(run, options):
    name = "\x1b[2J[red]\x9b\u2028"
    log = {"title": name, "players": [name, "B"], "hands": [{"places": [name], "scores": {name: 5}}]}
    shown = run("check", *options, "-", stdin=json.dumps(log)).stdout
    assert "[red]" in shown and not set(shown) & set("\x1b\x9b\u2028")


def test_a_ruleset_by_file_and_by_saved_name(run, client, tmp_path):
    (tmp_path / "ours.json").write_text('{"pass": "turn"}', "utf-8-sig")
    client.put("/v1/rulesets/house-ours", json={"pass": "turn"})
    rulesets = (tmp_path / "ours.json", "house-ours", "casual", "nope")
    assert [run("check", "--ruleset", ruleset, SAMPLES / "dispute.txt").returncode for ruleset in rulesets] == [
        0,
        0,
        1,
        2,
    ]


def test_convert_there_and_back(run):
    text = run("convert", SAMPLES / "bomb.json", "--to", "text").stdout
    assert run("convert", "-", "--to", "json", stdin=text).stdout == (SAMPLES / "bomb.json").read_text("utf-8")


def test_import_stores_nothing_twice_and_names_what_it_refuses(run, tmp_path):
    (tmp_path / "logs.jsonl").write_text("\n".join([json.dumps(one_hand(1)), "{}", json.dumps(one_hand(2))]), "utf-16")
    first, second = (run("import", tmp_path / "logs.jsonl", SAMPLES / "no-deal.txt") for _ in range(2))
    assert first.returncode == 2 and "logs.jsonl:2:/players" in first.stderr
    assert first.stderr.endswith("3 stored, 0 duplicate, 1 refused\n")
    assert second.stdout == first.stdout.replace(" stored ", " duplicate ")


def test_keys(run):
    assert run("keys", "create", "app").stdout.startswith("tlr_")
    assert [run("keys", *more).returncode for more in (["create", "app"], ["revoke", "nobody"], ["revoke", "app"])] == [
        2,
        2,
        0,
    ]
    assert run("keys", "list").stdout.split()[::2] == ["app", "made", "revoked"]


@pytest.mark.parametrize(
    "url", ["nonsense", "sqlite:////no/such/folder/a.db", "postgresql://me:secret@/x?host=/no/such"]
)
def test_a_database_that_cannot_be_opened(run, url):
    done = run("checkpoint", url=url)
    assert done.returncode == 2 and "Traceback" not in done.stderr and "secret" not in done.stderr


def test_a_long_file_gets_a_progress_bar_on_a_terminal(tmp_path):
    (tmp_path / "many.ndjson").write_text((json.dumps(one_hand(1)) + "\n") * 200)
    screen, terminal = pty.openpty()
    with (tmp_path / "out").open("w") as out:
        command = [REFEREE, "check", "--json", tmp_path / "many.ndjson"]
        process = subprocess.Popen(command, stdout=out, stderr=terminal, env=os.environ | {"TERM": "xterm"})
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 65536):
            shown += chunk
    assert (process.wait(), b"Checking" in shown, (tmp_path / "out").read_text().count("\n")) == (0, True, 200)


def test_checking_loads_no_server_or_database():
    command = [sys.executable, "-X", "importtime", "-m", "referee", "check", SAMPLES / "dispute.txt"]
    loaded = {
        line.rpartition("|")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "msgspec" in loaded and not loaded & {"flask", "marshmallow", "sqlalchemy"}


def test_the_public_names():
    assert all(hasattr(referee, name) for name in referee.__all__)
    assert isinstance(referee.check("An: 5\nBình: 6"), referee.Report)


def test_ask(run):
    done = run("ask", "Does", "9♥", "beat", "9♠?")
    assert (done.returncode, done.stdout.splitlines()[1][:4]) == (0, "Yes.")
    done = run("ask", "--json", "--ruleset", "mien-bac", "--lang", "vi", "-", stdin="7 rô ăn 5 bích không?")
    assert json.loads(done.stdout) == referee.ask("Does 7♦ beat 5♠?", ruleset="mien-bac").to_dict("vi")
    assert run("ask", "What is for lunch?").returncode == 2
    assert "referee ask" in run("check", "-", stdin="Does 9♥ beat 9♠?").stderr


def test_what_was_read_comes_first_and_no_turn_is_announced_after_a_foul(run):
    legal, foul = (run("check", "-", stdin=f"Players: An, Bình\nAn: 5\nBình: {card}").stdout for card in (7, 4))
    assert legal.startswith("stdin is read as\n  Players: An, Bình\n  An: 5")
    assert ("An's turn" in legal, "An's turn" in foul) == (True, False)


def test_a_photo_is_told_what_it_is(run):
    done = run("check", ROOT / "docs" / "check.png")
    assert (done.returncode, "This is a photo" in done.stderr) == (2, True)
