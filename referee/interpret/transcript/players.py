"""Where nothing lists the players: whether the names that appear are theirs, each once."""

import re
from itertools import pairwise

from referee.formats.names import bare
from referee.formats.text import one_typo_from
from referee.formats.transcript.reader import Transcript
from referee.interpret.prose.people import VERBS
from referee.interpret.tokens import Style, words_of

_LOOKED_AT = 100
_NO_NAME = (
    *("doubt", "not", "if", "corrects", "sorry", "says", "after", "earlier", "then", "and", "or", "other", "round"),
    *("ask", "filler", "everyone", "both", "nobody", "preface", "deal", "scores", "holds", "pass", "figure", *VERBS),
    *("he", "she", "no_name", "cards", "of_a_rule"),
)
_NUMBERS_IN_A_NAME = re.compile(r"\d\W+\d|^\d+ ")
_BEATS = re.compile(r" (?:chặn|chan|đè|de|bắt|bat) ")


def _is_a_name(name: str, names: list[str], style: Style) -> bool:
    """Where nothing lists the players, a stray word may have been taken for a name, or for part of one."""
    if "\t" in name or not any(map(str.isalpha, name)) or _NUMBERS_IN_A_NAME.search(name):
        return False
    # “Hai đứa” has its capital only for opening a clause.
    words = words_of(name.lower() if " " in name and name[1:].islower() else name, style)
    usual = [word.has("name", "title", "me") for word in words]
    if name != "You" and any(word.has(*_NO_NAME) and not is_usual for word, is_usual in zip(words, usual, strict=True)):
        return False
    if len(name) == 1 and name.isupper() and any(other[1:] and other[0] == name for other in names):
        return False
    parts = bare(name).split()
    others = [bare(other).split() for other in names if other != name]
    if len(parts) > 1 and any(other in (parts[: len(other)], parts[-len(other) :]) for other in others):
        return False
    is_titled = all(word.has("title") for word in words[:-1]) and (usual[-1] or not words[-1].senses)
    return len(parts) == 1 or name.istitle() or all(usual) or is_titled


def writer_of(read: Transcript, style: Style) -> list[str]:
    """The names that mean “I”. On a list of players, Em and Mình are names."""
    names = [name for name in read.roster.players.names if not read.roster.listed or name in ("I", "me", "Me")]
    return [
        name for name in names if len(words := words_of(name, style)) == 1 and words.have("me") and name not in "TE"
    ]


def _may_have_a_mistyped_name(read: Transcript) -> bool:
    """It comes just once, and is a letter away from that of a player who has passed."""
    moves = [(bare(move.get("player", "")), "pass" in move) for hand in read.draft.hands for move in hand["moves"]]
    movers = [name for name, _passes in moves]
    once = [movers.index(name) for name in map(bare, read.roster.players.names) if movers.count(name) == 1]
    return any(
        one_typo_from(movers[at], {name for name, passes in moves[: at - 1] if passes and name[:1] == movers[at][0]})
        for at in once
        if at and movers[at][2:].isalpha()
    )


def _may_be_several(name: str) -> bool:
    """Unlike “Cô Ba” and “Bot 2”."""
    _first, second, *more = name.split()
    return bool(more) or (len(second) > 1 and second.isalpha() and not words_of(name, Style()).have("title"))


def _may_mistake_people_or_plays(read: Transcript) -> bool:
    """Thanh and Thành may be two, where one would be playing twice running; so may “Lan Chi”, who only passes.
    And “Lan chặn 9 cơ”, just after that card, names what she beat."""
    plays = [move for hand in read.draft.hands for move in hand["moves"] if "cards" in move]
    idle = {*read.roster.players.names} - {move["player"] for move in plays}
    may_name_the_beaten = any(map(_BEATS.search, read.lines[:_LOOKED_AT]))
    longest = max((len(move["player"].split()) for move in plays), default=2)
    longer = (name for name in idle if len(name.split()) > min(longest, 2))
    return any(map(_may_be_several, longer)) or any(
        (may_name_the_beaten and one["cards"] == other["cards"])
        or (read.roster.respelt and bare(one["player"]) == bare(other["player"]) in read.roster.respelt)
        for one, other in pairwise(plays)
    )


def are_plainly_named(read: Transcript, style: Style) -> bool:
    names = read.roster.players.names
    is_in_doubt = _may_mistake_people_or_plays(read) or _may_have_a_mistyped_name(read)
    return all(_is_a_name(name, names, style) for name in names) and not is_in_doubt and len(writer_of(read, style)) < 2
