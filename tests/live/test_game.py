import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import referee
from referee import Game, IllegalMove, Problem, limits
from referee.formats.json_writer import write_log
from referee.interpret import read_log
from referee.judge import changing_tables
from tests.simulator.match import Match
from tests.simulator.scorers import any_log, edits, heading
from tests.support import endgame

seeds = st.integers(0, 2**32).map(random.Random)
DEAL = {"An": "3S 4S 5S 6C 7C 8D 9D 9H JS QC KD AH 2H", "Bình": "3H 4H 5D 6D 7H 8S 10S 10C JH QH KS KH 2S"}
RULES = {"instant_wins": []}


def dealt(strict=False):
    game = Game(["An", "Bình"], RULES, strict=strict, player_ids={"An": "u1", "Bình": "u2"})
    assert game.deal(DEAL) == []
    return game


def places(findings):
    return {(each.code, each.hand, each.move, each.player) for each in findings}


@settings(max_examples=60)
@given(seeds)
def test_after_every_change_a_game_stands_as_its_whole_log_does(rng):
    log = any_log(rng)
    game = Game.from_log(heading(log))
    before = game.report()
    for change, *arguments in edits(rng, log):
        brought, whole = getattr(game, change)(*arguments), game.report()
        assert (game.position, game.totals, game.match_over) == (whole.position, whole.totals, whole.match_over)
        assert game.hand == whole.hands[-1]
        assert all(each in whole.findings for each in brought)
        if change != "remove_hand":
            assert places(whole.findings) - places(before.findings) <= places(brought)
        assert not any(each in before.findings for each in brought)
        before = whole
    sent = heading(log) | {"hands": log["hands"]}
    assert game.log() == write_log(read_log(sent))
    assert game.report(steps=True).to_dict() == referee.check(sent, steps=True).to_dict()


def test_a_game_is_played_by_its_legal_plays_to_a_valid_end():
    game = dealt(strict=True)
    while game.turn:
        plays = game.legal_plays()
        assert (game.play(game.turn, plays[-1]) if plays else game.pass_(game.turn)) == []
    assert game.legal_plays() == []
    assert game.totals == game.hand.scores != {"An": 0, "Bình": 0}
    assert referee.check(game.log()).verdict == "valid"


def test_a_strict_game_raises_on_an_illegal_move_and_stays_as_it_was():
    game = dealt(strict=True)
    game.play("u1", "3♠ 4♠ 5♠")
    log = game.log()
    with pytest.raises(IllegalMove, match="does not beat") as raised:
        game.play("Bình", {"KS", "KH"})
    assert places(pickle.loads(pickle.dumps(raised.value)).findings) == {("wrong_shape", 1, 2, "Bình")}
    assert (game.log(), game.turn) == (log, "Bình")
    assert ["4H", "5D", "6D"] in game.legal_plays("u2")
    assert game.legal_plays("An") == []


def test_a_lenient_game_tells_of_a_fault_once_and_undo_clears_it():
    game = dealt()
    assert places(game.play("Bình", "3H")) == {("wrong_leader", 1, 1, "Bình")}
    assert game.play("An", "4S") == []
    assert game.undo() == game.undo() == []
    assert (game.turn, game.report().findings) == ("An", [])
    game.undo()
    assert (game.log()["hands"], game.hand, game.position) == ([], None, None)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda game: game.play("An", "3X"), "3X"),
        (lambda game: game.play("An", 3), "must be a list"),
        (lambda game: game.play("Chi", "3S"), "not at this table"),
        (lambda game: game.add_move({"player": "An"}), "A move is"),
        (lambda game: game.add_hand({"cards_left": {"An": 14}}), "from 0 to 13"),
        (lambda game: game.deal({"An": [object()]}), "cannot be written as JSON"),
        (lambda game: game.replace_hand(0, {}), "no hand 0"),
        (lambda game: game.remove_hand(2), "no hand 2"),
        (lambda game: game.report(viewer="Chi"), "not at this table"),
    ],
)
def test_what_is_no_move_is_a_problem_and_changes_nothing(change, says):
    game = dealt()
    with pytest.raises(Problem, match=says):
        change(game)
    assert game.log() == dealt().log()


def test_nothing_is_played_or_undone_before_a_deal():
    with pytest.raises(Problem, match="No hand has been started"):
        Game(["An", "Bình"]).pass_("An")
    with pytest.raises(Problem, match="no move to take back"):
        Game(["An", "Bình"]).undo()


def test_what_a_game_gives_or_is_given_is_not_shared_with_it():
    game, row = Game(["An", "Bình"]), {"places": ["An"], "meta": {"seen": [1]}}
    game.add_hand(row)
    twin, log = game.copy(), game.log()
    row["meta"]["seen"].clear()
    game.log()["hands"][0]["meta"].clear()
    game.hand.places.clear()
    twin.undo()
    assert (game.log(), game.hand.places, twin.log()["hands"]) == (log, ["An"], [])


def test_a_correction_brings_its_own_fault_and_a_removal_brings_none_that_only_moved():
    game = Game(["An", "Bình"], {"target": None})
    game.add_hand({"places": ["An"]})
    assert places(game.add_hand({"places": ["An"], "scores": {"An": 9}})) == {("wrong_score", 2, None, "An")}
    assert game.remove_hand(1) == []
    assert [each.claimed for each in game.replace_hand(1, {"places": ["An"], "scores": {"An": 8}})] == [8]


def test_removing_one_of_the_hands_after_the_end_brings_nothing():
    log = {"players": ["An", "Bình"], "ruleset": {"hand_limit": 1}, "hands": [{"places": ["An"]}] * 3}
    assert Game.from_log(log, strict=True).remove_hand(2) == []


def test_later_hands_keep_their_players_when_an_earlier_one_is_changed():
    game = Game(["An", "Bình", "Chi"])
    game.add_hand({"places": ["An"]})
    game.add_hand({"places": ["Chi", "An"]})
    game.replace_hand(1, {"players": ["An", "Bình"], "places": ["An"]})
    assert [hand.players for hand in referee.check(game.log()).hands] == [["An", "Bình"], ["An", "Bình", "Chi"]]
    assert game.totals == referee.check(game.log()).totals


def test_a_game_goes_on_from_a_note_and_asks_about_what_would_clear_a_fault():
    game = Game.from_log(endgame("An: 5S", [3] * 2).replace("Players: An, Bình", "Players: An, Bình, Chi, Dũng"))
    game.play("Bình", "6S")
    assert game.play("Dũng", "7S") == []
    assert [question.code for question in game.report().questions] == ["already_out"]
    (finding,) = game.report(confirm=True).findings
    assert [(each.code, each.player) for each in finding.unless] == [("already_out", "Chi")]


def test_a_move_judges_only_its_own_hand_again(monkeypatch):
    log = Match(random.Random(1), {"target": None, "instant_wins": []}, 4, 20).log
    last = log["hands"][-1]
    game = Game.from_log(heading(log) | {"hands": [*log["hands"][:-1], {"deal": last["deal"]}]})
    judged, judge = [], changing_tables.judge_at_its_table
    monkeypatch.setattr(changing_tables, "judge_at_its_table", lambda *given: judged.append(given[1]) or judge(*given))
    game.add_move(last["moves"][0])
    assert judged == [20]


@pytest.mark.parametrize(
    ("limit", "value", "says"),
    [
        ("HANDS", 3, "at most 3 hands"),
        ("MOVES", 1, "at most 1 moves"),
        ("MOVES_IN_ALL", 5, "at most 5 moves in all"),
        ("LOG_BYTES", 900, "larger than 900 bytes"),
        ("WORK", 500, "too much open"),
    ],
)
def test_a_game_never_outgrows_what_can_be_checked_whole(monkeypatch, limit, value, says):
    monkeypatch.setattr(limits, limit, value)
    game = Game(["An", "Bình"], {"target": None})
    with pytest.raises(Problem, match=says):
        for _ in range(50):
            game.deal()
            game.play("An", "3S")
            game.play("Bình", "4S")
    assert "not_reached" not in [gap.code for gap in referee.check(game.log()).unchecked]
