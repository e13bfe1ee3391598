"""Things that players ask about, each as the few moves that show it. The judge says whether they are allowed."""

from collections.abc import Callable
from typing import NamedTuple

from referee import limits
from referee.game.cards import BY_CODE, Card
from referee.game.combinations import Play
from referee.game.log import Hand, Log, Move, Start
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget
from referee.judge.seatings import best_ruling

_PLAYERS = ["A", "B", "C", "D"]
_BOMB = "bomb"


class _Situation(NamedTuple):
    """Each move is a player and their cards, with `-` for a pass and `!` after their last cards.

    It is `required` where the question is whether one must, and the moves show somebody who does not."""

    moves: str
    start: Callable[[], Start | None] = lambda: Start(mid_hand=True)
    required: bool = False
    after_a_win_by: int | None = None


def _first_hand() -> None:
    return None


_SITUATIONS = {
    "come_back": _Situation("A 5S, B -, C 7S, D -, A 9S, B KS"),
    "next_round": _Situation("A 5S, B -, C -, D -, A 9S, B KS"),
    "may_pass": _Situation("A 5S, B -, C -, D -, A 4S, B KS"),
    "pass_on_lead": _Situation("A 5S, B -, C -, D -, A -"),
    "chop_after_pass": _Situation("A KS, B -, C 2S, D -, A -, B bomb"),
    "chop_out_of_turn": _Situation("A 2S, C bomb"),
    "finish_on_two": _Situation("A 5S, B 2S !"),
    "twos_in_runs": _Situation("A KS AS 2S"),
    "mixed_suits": _Situation("A 5S 6D 7H"),
    "other_suit": _Situation("A 5S, B 7D"),
    "lowest_leads": _Situation("B 5S, C 7S, D -, A -, B -, C 3S", _first_hand, required=True),
    "lowest_included": _Situation("A 5S, B -, C -, D -, A 3S", _first_hand, required=True),
    "winner_leads": _Situation("A 5S, B 7S, C -, D -, A -, B 3S", _first_hand, after_a_win_by=0),
    "loser_leads": _Situation("D 5S, A 7S, B -, C -, D -, A 3S", _first_hand, after_a_win_by=0),
    "lowest_leads_later": _Situation("A 5S, B 7S, C -, D -, A -, B 3S", _first_hand, True, after_a_win_by=0),
    "last_player_leads": _Situation("A 9S, B -, C -, D -, A 4S 4C"),
    "next_player_leads": _Situation("A 9S !, B -, C -, D -, B 4S"),
}
LEADS = ("lowest_leads", "lowest_included", "winner_leads", "last_player_leads", "next_player_leads")


def _move(written: str, bomb: tuple[Card, ...]) -> Move:
    player, *cards = written.split()
    seat = _PLAYERS.index(player)
    if cards == ["-"]:
        return Move("pass", seat)
    play = Play(bomb if cards == [_BOMB] else (BY_CODE[code] for code in cards if code != "!"))
    return Move("play", seat, play, out="!" in cards)


def holds(name: str, rules: Ruleset, bomb: tuple[Card, ...] = ()) -> bool:
    situation = _SITUATIONS[name]
    hands = [Hand(moves=[_move(move, bomb) for move in situation.moves.split(", ")])]
    if (winner := situation.after_a_win_by) is not None:
        hands.insert(0, Hand(places=[(winner + place) % len(_PLAYERS) for place in range(len(_PLAYERS))]))
    # How a match is scored and when it ends have no bearing on a move.
    unscored = Ruleset.of(
        rules.name, rules.options | {"place_points": {"4": [0, 0, 0, 0]}, "target": None, "hand_limit": None}
    )
    ruling = best_ruling(Log(_PLAYERS, hands, start=situation.start()), unscored, Budget(limits.WORK))
    assert ruling is not None
    return bool(ruling.findings) == situation.required
