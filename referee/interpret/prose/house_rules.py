"""The rules that a note states in words."""

import re
from typing import Any

from referee.game.cards import TWO, rank_of
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, Options
from referee.interpret.tokens import Words


def preset_in(words: Words) -> str | None:
    """“Tiến lên miền Nam” is just the game's full name, and with “đếm lá” after it, that is the rules'."""
    named = [name for word in words for name in PRESETS if word.has(name)]
    as_rules = words.have("house", "we_play") or any(re.search("rules|style|luat|kieu", word.plain) for word in words)
    return named[-1] if named and (as_rules or named[-1] == "mien-bac") else None


def changes_in(words: Words, options: Options) -> dict[str, Any]:
    """What a sentence changes among these options. Where it has two parts, the last says whether one may."""
    mentions = [word.meaning for word in words if word.has("mention")]
    comma = max((at for at, word in enumerate(words) if word.has("comma")), default=0)
    ruling = Words(words[comma:]) if Words(words[comma:]).have("may", "not", "forbids") else words
    denials = sum(word.has("not", "forbids", "cannot") for word in ruling[:-1] if not word.has("ask"))
    denials += ruling.at(len(ruling) - 1).has("forbids")
    allowed = denials % 2 == 0
    twos = [each for each in mentions if each.cards and all(rank_of(held) == TWO for held in each.cards)]
    sizes = [each.count for each in mentions if each.shape == "pair_run" or (each.shape == "pair" and each.count)]
    shapes = {each.shape for each in mentions}
    pair_runs = [kind for kind in BOMB_KINDS if kind != "quad" and {0, int(kind[-1])} & {*sizes}]
    named = [kind for kind in BOMB_KINDS if kind in pair_runs or kind in shapes]
    chops = words.have("chops", "bomb") or bool(named)
    jumping = [kind for kind in options["bombs"] if allowed and kind in (named or BOMB_KINDS)]
    passes = any(word.has("pass") and not word.has("particle") for word in words)
    if chops and words.have("any_time"):
        return {"bombs_after_pass": jumping, "bombs_out_of_turn": jumping}
    if chops and words.have("out_of_turn"):
        return {"bombs_out_of_turn": jumping}
    if passes and chops:
        return {"bombs_after_pass": jumping}
    if (passes and words.have("returns", "forbids")) or words.have("of_passing"):
        return {"pass": "turn" if allowed else "round"}
    if twos and "run" in shapes:
        return {"twos_in_runs": allowed}
    if twos and words.have("finishes", "out") and not chops:
        return {"finish_on_two": allowed}
    if twos and named and words.have("chops", "beats", "answers", "cannot") and not words.have("only"):
        target, bombs = "two_pair" if len(twos[0].cards) == 2 else "two", options["bombs"]
        others = {kind: [each for each in bombs.get(kind, ()) if each != target] for kind in named}
        return {"bombs": bombs | {kind: beaten + [target] * allowed for kind, beaten in others.items()}}
    if sizes == [2] and words.have("may"):
        return {"min_pair_run": 2 if allowed else 3}
    if words.have("instant") and not allowed:
        return {"instant_wins": []}
    if words.have("same_suit") and words.have("may") and allowed and not shapes & {"run", "pair"}:
        return {"matching": "northern"}
    return {"bombs": {}} if words.have("chops", "bomb") and denials and not named else {}
