"""Finds which rule some words are about, and whether they allow or forbid the thing."""

from typing import Any, NamedTuple

from referee.formats.card_words import COUNTS
from referee.formats.notes.cards import ALSO_WORDS, RANKED, SHAPES, TWOS, CardPhrases, Style
from referee.formats.notes.clauses import VERBS
from referee.formats.notes.words import Words
from referee.game.presets import PRESETS
from referee.game.ruleset import BOMB_KINDS, STANDARD

_DENIED = (*VERBS, "may", "holds", "higher", "means", "finishes", "returns", "instant", "bomb", "must")
_COUNTED = ("pair", "pair_run", "ranks", "cards")


class Topic(NamedTuple):
    """`bombs` are the kinds of bomb that it names, if any."""

    name: str
    allowed: bool
    bombs: tuple[str, ...] = ()


def preset_in(words: Words, start: int, end: int) -> str | None:
    """The last one named, so that “tiến lên miền Nam đếm lá” is đếm lá."""
    named = [name for _at, senses in words.phrases(start, end) for name in PRESETS if name in senses]
    return named[-1] if named else None


def denials(words: Words, start: int, end: int) -> int:
    """How many words here say no. The “không” that makes a Vietnamese question has no verb after it, and does not."""
    count = 0
    for at, senses in words.phrases(start, end):
        following = at + words.longest(at)
        denies = words.language == "en" or words.at(following, *_DENIED) or words.at(following + 1, "finishes")
        if "not" in senses and not ("signs" in senses and words.language != "vi"):
            count += bool(denies and following < end) or (words.language == "en" and not words.at(at, "tag"))
        else:
            count += "ask" not in senses and bool(senses & {"forbids", "nobody", "cannot"})
    return count


def _bombs_named(words: Words, start: int, end: int) -> tuple[str, ...]:
    kinds = []
    for at, senses in words.phrases(start, end):
        if "quad" in senses:
            kinds.append("quad")
        elif "pair_run" in senses or ("pair" in senses and words[at - 1].plain in COUNTS):
            size = CardPhrases(words, Style()).described(max(start, at - 1), at + words.at(at, "pair_run", "pair")).size
            kinds += [kind for kind in BOMB_KINDS if kind.startswith(f"pair_run_{size or ''}")]
    return tuple(kinds)


def _is_a_two(words: Words, at: int) -> bool:
    """Not “2 đôi thông”, nor “anh Hai”."""
    a_name = words.at(at, "name") and (words[at].capital or not words.at(at - 1, "cards", *SHAPES, "with"))
    return words[at].plain in TWOS and not words.at(at + 1, *_COUNTED) and not a_name


def is_a_pass(words: Words, at: int) -> bool:
    """Not the “qua” of “hôm qua”, nor the “knock” of “knock off”."""
    return words.at(at, "pass") > words.at(at, "particle", "beats")


def topic_of(words: Words, start: int, end: int, asked: bool = False) -> Topic | None:
    def has(*senses: str) -> bool:
        return words.find(start, end, *senses) is not None

    # In “if you can't beat it and pass, you can come back in”, only the last part says whether one may.
    comma = max((at for at in range(start, end) if words.at(at, "comma")), default=start)
    ruling = comma if words.find(comma, end, "may", "not", "forbids") is not None else start
    count, bombs = 0 if asked else denials(words, ruling, end), _bombs_named(words, start, end)
    lifted = any(words.at(at, "not") and words.find(at + 1, at + 4, "forbids") for at in range(ruling, end))
    count = 0 if count == 2 and lifted else count
    allowed = count == 0
    two = any(_is_a_two(words, at) for at in range(start, end))
    passes = any(is_a_pass(words, at) for at in range(start, end))
    two_pairs = any(words[at].plain in TWOS and words.at(at + 1, "pair_run") for at in range(start, end))
    chops = has("chops", "bomb") or bool(bombs)
    if has("any_time") and chops:
        return Topic("chop_any_time", allowed, bombs)
    if has("turn", "out_of_turn") and chops:
        return Topic("chop_out_of_turn", count <= has("not") and not has("forbids"), bombs)
    if count > 1:
        return None
    if passes and chops:
        return Topic("chop_after_pass", allowed, bombs)
    if passes and has("returns", "forbids"):
        return Topic("come_back", allowed)
    if two and has("run"):
        return Topic("twos_in_runs", allowed)
    if two and has("finishes") and not chops:
        return Topic("finish_on_two", allowed)
    ours = has("house", "we_play") and not asked
    if ours and two and bombs and has("chops", "beats", "answers") and not has("only", "triple"):
        of_a_pair = any(
            words.at(at, "pair") and _is_a_two(words, words.past(at + 1, "plain")) for at in range(start, end)
        )
        return Topic("chops_two_pair" if of_a_pair else "chops_two", allowed, bombs)
    if has("instant") and not allowed:
        return Topic("instant_wins", False)
    if has("same_suit") and has("may") and allowed and not has("run", "pair"):
        return Topic("matching", True)
    if two_pairs and has("may") and not (asked or chops):
        return Topic("two_pairs", allowed)
    names_a_rank = any(words.at(at, *RANKED) and words[at].plain not in ALSO_WORDS for at in range(start, end))
    if has("bomb", "chops") and not (allowed or two or bombs or names_a_rank or has("single", *SHAPES)):
        return Topic("bombs", False)
    return None


def _chopping(topic: Topic, bombs: dict[str, list[str]]) -> dict[str, list[str]]:
    target = topic.name.removeprefix("chops_")
    changed = {kind: [each for each in bombs.get(kind, ()) if each != target] for kind in topic.bombs}
    if topic.allowed:
        changed = {kind: [*others, target] for kind, others in changed.items() if target not in bombs.get(kind, ())}
    return bombs | changed


def option_for(topic: Topic, options: dict[str, Any]) -> dict[str, Any]:
    """What changes, among these options."""
    if topic.name.startswith("chops_"):
        return {"bombs": _chopping(topic, options["bombs"])}
    jumping = [kind for kind in options["bombs"] if topic.allowed and kind in (topic.bombs or BOMB_KINDS)]
    changes: dict[str, dict[str, Any]] = {
        "come_back": {"pass": "turn" if topic.allowed else "round"},
        "chop_after_pass": {"bombs_after_pass": jumping},
        "chop_out_of_turn": {"bombs_out_of_turn": jumping},
        "chop_any_time": {"bombs_after_pass": jumping, "bombs_out_of_turn": jumping},
        "twos_in_runs": {"twos_in_runs": topic.allowed},
        "two_pairs": {"min_pair_run": 2 if topic.allowed else 3},
        "finish_on_two": {"finish_on_two": topic.allowed},
        "instant_wins": {"instant_wins": []},
        "matching": {"matching": "northern"},
        "bombs": {"bombs": {}},
    }
    return changes[topic.name]


def is_standard(topic: Topic) -> bool:
    return option_for(topic, STANDARD).items() <= STANDARD.items()
