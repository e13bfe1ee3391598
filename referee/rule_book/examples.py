"""Each topic's example, put to the judge under the rules in force. `wording/examples.py` tells their stories."""

from functools import lru_cache

from referee.formats.json_log import load_log
from referee.formats.notation import read_cards
from referee.game.cards import CODES, PACK
from referee.game.combinations import Play
from referee.game.ruleset import Ruleset
from referee.judge import judge
from referee.judge.one_play import ruling_on
from referee.problem import Problem
from referee.report.parts import Data
from referee.report.whole import unworded
from referee.rule_book.who_pays import Facts, ruling_on_facts
from referee.wording.topics import TOPICS

_TWO, _THREE, _FOUR = ["An", "Bình"], ["An", "Bình", "Chi"], ["An", "Bình", "Chi", "Dũng"]


def _moves(*moves: tuple[str, str | None]) -> list[Data]:
    return [{"player": player} | ({"cards": [card]} if card else {"pass": True}) for player, card in moves]


_PLAYS = {
    "cards": ("2S", "AH"),
    "combinations": ("QS KS AS 2S", None),
    "beating": ("6S 7S 8S 9S", "3S 4S 5S"),
    "bombs": ("9 9 9 9", "2 2"),
}
_MID_HAND = {"players": _THREE, "start": {"mid_hand": True}}
_LOGS: dict[str, Data] = {
    "dealing": {
        "players": _THREE,
        "hands": [{"deal": {name: [CODES[card] for card in PACK[seat:51:3]] for seat, name in enumerate(_THREE)}}],
    },
    "opening": {"players": _FOUR, "hands": [{"held": {"An": ["3S"]}, "moves": _moves(("An", "7D"))}]},
    "later_lead": {"players": _FOUR, "hands": [{"places": ["An"]}, {"moves": _moves(("Bình", "3S"))}]},
    "passing": _MID_HAND
    | {"hands": [{"moves": _moves(("An", "5S"), ("Bình", None), ("Chi", "7S"), ("An", "9S"), ("Bình", "KS"))}]},
    "going_out": _MID_HAND | {"hands": [{"moves": [{"player": "An", "cards": ["2S"], "out": True}]}]},
    "instant_wins": {
        "players": _FOUR,
        "hands": [{"deal": {"An": "2S 2C 2D 2H 3S 4D 6C 7H 9S 10D QC KH AS"}, "instant_win": "An"}],
    },
}
_PAID = {
    "places": Facts(_TWO, cards_left={"Bình": 5}),
    "chops": Facts(_TWO, chain=[("An", "2H"), ("Bình", "9S 9C 9D 9H")]),
    "leftovers": Facts(_TWO, left={"Bình": ["2H"]}),
    "frozen": Facts(_TWO, frozen=["Bình"]),
    "blame": Facts(_THREE, frozen=["Bình", "Chi"], blamed="Bình"),
    "last_three": Facts(_TWO, on_the_three=True),
}
_TOTALS = {"players": _TWO, "hands": [{"scores": {"An": 12, "Bình": 8}}]}


def entries_on(topic: str, ledger: list[Data]) -> list[Data]:
    multiplied = [each for each in ledger if topic == "last_three" and "times" in each]
    return [each for each in ledger if each["reason"] in TOPICS[topic].reasons or each in multiplied]


def _judged(topic: str, rules: Ruleset) -> Data | None:
    if topic in _PLAYS:
        play, top = (cards and Play(read_cards(cards)) for cards in _PLAYS[topic])
        assert play
        return {"play": ruling_on(play, top or None, rules, False, True)._asdict()}
    if topic in _PAID:
        report = unworded(ruling_on_facts(_PAID[topic], rules))
        return None if report["findings"] else {"ledger": entries_on(topic, report["hands"][0]["ledger"])}
    if topic in _LOGS:
        endless = {"target": None, "hand_limit": None, "lead_after_instant_win": rules.later_lead}
        return {"allowed": not judge(load_log(_LOGS[topic]), Ruleset.of(rules.name, rules.options | endless)).findings}
    match = judge(load_log(_TOTALS), Ruleset.of(rules.name, rules.options | {"scoring": "as_written"}))
    return {"winners": match.winners}


@lru_cache(maxsize=512)
def example(topic: str, rules: Ruleset) -> Data | None:
    """None where it cannot happen under these rules, or they cannot score a table of its size."""
    try:
        return _judged(topic, rules)
    except Problem:
        return None
