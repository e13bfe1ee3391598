"""Puts the plays of a chop that a question tells of into the order in which they were made."""

import re
from dataclasses import dataclass

from referee.formats.notes.asked_cards import are_twos
from referee.formats.notes.cost_telling import PEOPLE, VERBS, Unclear, person
from referee.formats.notes.cost_words import Term
from referee.game.cards import TWO, card
from referee.game.combinations import Play
from referee.judge.asked import Cards

_LETTERS = {
    **dict.fromkeys(PEOPLE, "W"),
    **dict.fromkeys(VERBS, "X"),
    **dict.fromkeys(("cards", "bomb"), "C"),
    "is": "P",
    "by": "B",
    "with": "U",
    "plays": "T",
    "owns": "S",
    "of": "O",
    "apart": " ",
}
_TARGET = "(?:(?P<victim>W)S)?(?P<target>C)(?:O(?P<owner>W))?"
_BY = "B(?:(?P<chopper>W)[US]?)?(?P<bomb>C)?"
_CLAUSES = tuple(
    map(
        re.compile,
        (
            # An's 2♥ was chopped by Bình's quad; and then by four pairs.
            f"(?:{_TARGET}|(?P<who>W))?P?X{_BY}",
            f"(?P<who>W)?P?X{_TARGET}{_BY}",
            _BY,
            # An bị Bình chặt heo bằng tứ quý; heo của An bị tứ quý chặt.
            f"(?P<who>W)?P(?P<chopper>W)?(?:T?(?P<bomb>C))?X{_TARGET}(?:U(?P<means>C))?",
            f"(?:{_TARGET}|(?P<who>W))?P(?P<chopper>W)?(?:T?(?P<bomb>C))?X(?:U(?P<means>C))?",
            # Bình chopped An's 2♥ with a quad; lấy tứ quý chặt heo nó.
            f"(?P<chopper>W)?(?:[TS]?(?P<bomb>C))?X{_TARGET}(?:(?P<who>W)(?![TXPS]))?(?:U(?P<means>C))?",
            "(?P<chopper>W)?(?:[TS]?(?P<bomb>C))?X(?:(?P<who>W)(?![TXPS]))?(?:U(?P<means>C))?",
            # An played 2♥.
            "(?P<player>W)?[TS]?(?P<played>C)",
        ),
    )
)
_A_TWO = Cards(((card(TWO),),))


@dataclass(slots=True)
class Link:
    """No `cards` are any bomb."""

    player: str | None
    cards: Cards | None


def _is_a_bomb(cards: Cards | None) -> bool:
    return cards is not None and len(cards.examples[0]) > 3


def _may_be(named: Cards, played: Cards | None) -> bool:
    if played is None:
        return False
    one, other = Play(named.examples[0]), Play(played.examples[0])
    alike = (one.shape, one.size) == (other.shape, other.size)
    same = one.top_rank == other.top_rank and all(map(int.__and__, one.top_suits, other.top_suits))
    return alike and bool(named.kind or played.kind or same)


class Chain:
    """It is `supposed` where the question names no cards that were chopped, so that a two stands for them."""

    def __init__(self, terms: list[Term], language: str) -> None:
        self.links: list[Link] = []
        self.supposed = False
        self._language = language
        if any(term.sense not in _LETTERS for term in terms):
            raise Unclear
        letters, at = "".join(_LETTERS[term.sense] for term in terms), 0
        while (at := len(letters) - len(letters[at:].lstrip())) < len(letters):
            clause = next(filter(None, (each.match(letters, at) for each in _CLAUSES)), None)
            if clause is None or clause[0] == "B":
                raise Unclear
            parts = {part: terms[clause.start(part)] for part, found in clause.groupdict().items() if found}
            if "played" in parts:
                self._play(parts, bare=clause[0] == "C")
            else:
                self._chop(parts, passive=bool({*"PB"} & {*clause[0]}))
            at = clause.end()
        if any(term.sense == "chops_again" for term in terms) and len(self.links) == 2:
            if not are_twos(self.links[0].cards) or self.links[1] != Link(None, None):
                raise Unclear
            self.links.append(Link(None, None))

    def _play(self, parts: dict[str, Term], bare: bool) -> None:
        """Cards by themselves open the chain, or are one more bomb after a bomb."""
        cards = parts["played"].cards
        if bare and self.links and not (_is_a_bomb(cards) and _is_a_bomb(self.links[-1].cards)):
            raise Unclear
        self.links.append(Link(person(parts.get("player")), cards))

    def _chop(self, parts: dict[str, Term], passive: bool) -> None:
        bombs = [parts[part] for part in ("bomb", "means") if part in parts]
        victims = {person(parts[part]) for part in ("victim", "owner", "who") if part in parts}
        chopper, target = person(parts.get("chopper")), parts.get("target")
        if len(bombs) > 1 or len(victims) > 1 or (target and not target.cards and not self.links):
            raise Unclear
        bomb, victim = bombs[0].cards if bombs else None, next(iter(victims), None)
        if not (self.links or target or passive) and "bomb" in parts:
            # “A red 2 chopped” is clear; “a quad chopped” may have chopped, or been.
            if not are_twos(bomb):
                raise Unclear
            target, bomb, victim, chopper = bombs[0], None, chopper, None
        if bomb and not (_is_a_bomb(bomb) or target or passive or "means" in parts):
            raise Unclear
        if not self.links:
            self.supposed = target is None
            self.links.append(Link(victim, target.cards if target else _A_TWO))
        elif target and target.cards:
            bomb = self._bomb_named_as_a_target(target.cards, bool(bombs)) or bomb
        top = self.links[-1]
        if victim and top.player and victim not in (top.player, "other"):
            raise Unclear
        top.player = top.player or victim
        self.links.append(Link(chopper, bomb))

    def _bomb_named_as_a_target(self, cards: Cards, has_a_bomb: bool) -> Cards | None:
        """After “An đánh heo”, “Bình chặt tứ quý” chops with a quad."""
        top = self.links[-1].cards
        may_be_the_bomb = self._language == "vi" and not has_a_bomb and _is_a_bomb(cards)
        if _may_be(cards, top) == may_be_the_bomb:
            raise Unclear
        return cards if may_be_the_bomb else None
