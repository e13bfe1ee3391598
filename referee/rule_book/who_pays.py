"""What is paid for one hand, from the few facts that it turns on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from referee.formats.json_log import load_log
from referee.game.cards import BY_CODE, codes
from referee.game.combinations import Play
from referee.game.kinds import Named, any_bomb
from referee.game.ruleset import BOMB_KINDS, Ruleset
from referee.judge import judge
from referee.judge.one_play import ruling_on
from referee.report.parts import Data
from referee.report.whole import Report

# Ranks that cannot join each other to make a dearer run of pairs.
_PAIR_RUNS_LEFT = {"pair_run_3": "4 4 5 5 6 6", "pair_run_4": "8 8 9 9 10 10 J J"}
_QUADS_LEFT = "AKQ3"


@dataclass(slots=True)
class Facts:
    """The winner is the first of the `players`. `chain` has each play of a chop with its player.

    There, and in what is `left`, cards are codes with spaces between them, or a kind of bomb."""

    players: list[str]
    chain: list[tuple[str, str]] = field(default_factory=list)
    frozen: list[str] = field(default_factory=list)
    left: dict[str, list[str]] = field(default_factory=dict)
    cards_left: dict[str, int] = field(default_factory=dict)
    blamed: str | None = None
    on_the_three: bool = False


def _chain(chain: Sequence[tuple[str, str]], rules: Ruleset) -> list[Data]:
    """A bomb takes the lowest ranks with which it beats the play before it."""
    plays: list[Play] = []
    for _player, cards in chain:
        named = any_bomb(cards) if cards in BOMB_KINDS else Named(tuple(BY_CODE[code] for code in cards.split()))
        earlier = [card for play in plays for card in play.cards]
        free = [play for play in named.plays() if not Play([*earlier, *play.cards]).repeats] or named.plays()
        beating = (play for play in free if not plays or ruling_on(play, plays[-1], rules, False, True).legal)
        plays.append(next(beating, free[0]))
    return [{"player": player, "cards": codes(play.cards)} for (player, _cards), play in zip(chain, plays, strict=True)]


def _left(items: list[str], holder: int) -> list[str]:
    bombs = _PAIR_RUNS_LEFT | {"quad": " ".join(_QUADS_LEFT[holder] * 4)}
    return [code for item in items for code in bombs.get(item, item).split()]


def ruling_on_facts(facts: Facts, rules: Ruleset, stake: Data | None = None) -> Report:
    winner, *losers = facts.players
    losers.sort(key=lambda name: (name in facts.frozen, name in facts.left or name in facts.cards_left))
    hand = {
        "places": [winner] if rules.hand_ends == "first_out" else [winner, *losers],
        "chops": [_chain(facts.chain, rules)] if len(facts.chain) > 1 else [],
        "frozen": facts.frozen if rules.frozen_payment is not None else [],
        "left": {name: _left(items, holder) for holder, (name, items) in enumerate(facts.left.items())},
        "cards_left": facts.cards_left,
        "last_play": ["3S"] if facts.on_the_three else None,
        "blamed": facts.blamed,
    }
    return judge(load_log({"players": facts.players, "stake": stake, "hands": [hand]}), rules)
