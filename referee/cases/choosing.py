"""Plays games, and picks from each the moments of the kinds that there have been fewest of."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from referee.cases.bots import Bots, play_of
from referee.formats.rulesets import Written
from referee.game.combinations import is_chop
from referee.game.ruleset import Ruleset
from referee.live.game import Game
from referee.problem import refusal
from referee.report.parts import HandResult, Position

_NAMES = ["An", "Bình", "Chi", "Dũng"]
_FROM_A_GAME = 3


def _chops(cards: list[str], position: Position | None, rules: Ruleset) -> bool:
    if not (cards and position and position.table) or position.leading:
        return False
    return is_chop(play_of(cards), play_of(position.table["cards"]), rules)


def _of_a_position(now: Position, before: Position | None, move: dict[str, Any], rules: Ruleset) -> Iterator[str]:
    owner_is_out = now.table is not None and now.table["player"] in now.gone
    may_chop = any(_chops(cards, now, rules) for cards in now.legal_plays or ())
    kinds = {
        "lead_after_an_out": owner_is_out and now.leading,
        "answer_to_last_cards": owner_is_out and not now.leading,
        "after_a_pass": now.passed and not now.leading and move.get("cards"),
        "chop": may_chop,
        "chop_chain": may_chop and _chops(move.get("cards", []), before, rules),
        "jump": any(now.jumps.values()),
        "after_a_jump": before and before.turn not in (None, move["player"]),
        **{
            f"after_one_is_{how}": before and move.get("cards") and name not in before.gone
            for name, how in now.gone.items()
            if how in ("frozen", "stuck")
        },
    }
    return (kind for kind, holds in kinds.items() if holds)


def _of_a_result(hand: HandResult) -> list[str]:
    paid = Counter(entry.reason for entry in hand.ledger if entry.reason not in ("place", "cards", "instant_win"))
    return ["instant_win"] if hand.instant_win else [f"paid_{reason}" for reason in paid] or ["finished_hand"]


def _moments(rng: Random, written: Written, rules: Ruleset, players: list[str]) -> Iterator[tuple[str, Game]]:
    game = Game(players, written, strict=True)
    for opening in ("opening", "next_hand")[: rng.choice([1, 1, 2])]:
        if game.match_over and rules.has_an_end:
            return
        bots = Bots(rng, rules, players)
        game.deal(bots.deal)
        if before := game.position:
            yield opening, game.copy()
        for move in bots.moves(game):
            game.add_move(move)
            if now := game.position:
                yield from ((kind, game.copy()) for kind in _of_a_position(now, before, move, rules))
            before = now
        assert game.hand is not None
        yield from ((kind, game.copy()) for kind in _of_a_result(game.hand))


def cases(written: Written, rules: Ruleset, seed: int) -> Iterator[dict[str, Any]]:
    """Without end. The rules are `written` as they are to stand in each log."""
    rng, made = Random(seed), Counter[str]()
    if not (sizes := [size for size in (2, 3, 4, 4, 4) if rules.can_score(size)]):
        raise refusal("These rules have place_points for no size of table.")
    while True:
        found: dict[str, list[Game]] = {}
        for kind, game in _moments(rng, written, rules, _NAMES[: rng.choice(sizes)]):
            found.setdefault(kind, []).append(game)
        for kind in sorted(found, key=lambda kind: made[kind])[:_FROM_A_GAME]:
            made[kind] += 1
            game = rng.choice(found[kind])
            report = game.report().to_dict()
            yield {"about": kind, "log": game.log(), "position": report["position"], "hands": report["hands"]}
