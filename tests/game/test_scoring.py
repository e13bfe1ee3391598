import pytest

import referee
from referee.formats.notation import read_cards
from referee.game.presets import PRESETS
from referee.game.prices import leftover_value
from tests.support import FOUR, sample


@pytest.mark.parametrize(
    ("cards", "least", "most"),
    [
        ("2♠ 2♥ 5", 3, 3),
        ("2", 1, 2),
        ("2222", 4, 8),
        ("2♠2♣2♦2♥", 6, 6),
        ("5555 66 77", 4, 4),
        ("33 44 55 66 77", 5, 5),
        ("33 44 55 66 77 88", 6, 6),
        ("33 44 5555 66 77", 6, 6),
        ("KK AA 2♠2♣", 2, 2),
    ],
)
def test_leftovers_are_the_dearest_set_that_shares_no_card(cards, least, most):
    held = read_cards(cards)
    assert leftover_value(held, (), len(held), PRESETS["mien-nam"])[0] == (least, most)


def sheet_scores(rules, facts):
    report = referee.check(f"Rules: {rules}\nPlayers: {FOUR}\nPlaces: {FOUR}\n{facts}")
    return list(report.hands[0].scores.values())


CHAIN = "Chop: Dũng 2♥ > Bình 556677 > Chi 9999"


@pytest.mark.parametrize(
    ("rules", "facts", "scores"),
    [
        ("mien-nam", CHAIN, [2, -4, 4, -2]),
        ("mien-nam, chops=each_pays", CHAIN, [2, -2, 4, -4]),
        ("mien-nam, leftovers=to_place_above", "Left: Dũng 2♥", [2, 1, 1, -4]),
        ("mien-nam", "Frozen: Dũng\nLeft: Dũng 2♠", [5, 1, -1, -5]),
        ("dem-la", "Cards left: Bình 2, Chi 5\nFrozen: Dũng", [33, -2, -5, -26]),
        ("standard", "Adjust: Dũng +2 bonus, An pays Bình 1", [2, 3, 1, 2]),
    ],
)
def test_ledgers(rules, facts, scores):
    assert sheet_scores(rules, facts) == scores


def test_an_entry_has_its_reason_payer_payee_and_move():
    log = sample("bomb.json")
    chop = next(entry for entry in referee.check(log).hands[0].ledger if entry.reason == "chop")
    move = log["hands"][0]["moves"][chop.move - 1]
    assert (chop.payee, len(move["cards"]) >= 4) == (move["player"], True)
    assert chop.payer not in (None, chop.payee)


@pytest.mark.parametrize(
    ("rules", "more", "found", "winners"),
    [
        ("standard, target=2", "", [], ["An"]),
        ("standard, target=2", "Hand 3: Bình first", [("match_over", 3)], ["An"]),
        ("standard, target=5", "Winner: An", [("wrong_winner", None)], []),
        ("casual, hand_limit=2", "Winner: Bình", [("wrong_winner", None)], ["An"]),
        ("casual", "Hand 3: Bình first\nHand 4: Bình first\nWinner: An, Bình", [], ["An", "Bình"]),
    ],
)
def test_the_end_of_a_match(rules, more, found, winners):
    report = referee.check(f"Rules: {rules}\nPlayers: An, Bình\nHand 1: An first\nHand 2: An first\n{more}")
    assert ([(f.code, f.hand) for f in report.findings], report.winners) == (found, winners)
