"""What a player did, where it is written out by itself: as after “An:” on most lines of a transcript."""

import re
from functools import lru_cache

from referee import limits
from referee.formats.notation import WITH_SYMBOLS
from referee.formats.notes.cards import Style, has_vietnamese_letters
from referee.formats.notes.clauses import Act
from referee.formats.notes.draft import Document
from referee.formats.notes.exact_moves import exact_act
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.notes.words import Words
from referee.formats.text import Unreadable
from referee.game.cards import BY_CODE, TWO, Card, card, codes, rank_of
from referee.game.combinations import Play
from referee.language import _

LIKE_A_DEAL = 11
_NOBODY = Roster()
BETWEEN_MOVES = re.compile(r"[;/]")


def played(grammar: Grammar, act: Act) -> tuple[Card, ...]:
    assert act.cards is not None
    cards = act.written or grammar.cards.read(*act.cards)
    span = grammar.words.between(*act.cards)
    if not cards:
        raise span.unreadable(_("After the name, write the cards played or “pass”."))
    if act.verb == "chops" and _holds_the_chopped_twos(cards):
        raise span.unreadable(_("This names what was chopped. Write the bomb that was played, as in “An: 7 7 7 7”."))
    return cards


def _holds_the_chopped_twos(cards: tuple[Card, ...]) -> bool:
    """`chặt heo` and `chặt heo 7777` name the two that was chopped, and not one that was played."""
    others = [held for held in cards if rank_of(held) != TWO]
    if not others:
        return len(cards) < 4 and set(cards) == {card(TWO)}
    return Play(cards).shape is None and Play(others).shape in ("quad", "pair_run")


def as_move(act: Act, cards: tuple[Card, ...] = ()) -> Document:
    if act.kind != "play":
        return {"leave" if act.kind == "leave" else "pass": True}
    return {"cards": codes(cards)} | {mark: True for mark, said in (("lead", act.lead), ("out", act.out)) if said}


def plain_cards(text: str, style: Style) -> list[Card] | None:
    """The cards, where they are only ranks and suits that can be read one way, which needs no grammar."""
    written = text.split(" ")
    if len(written) > limits.CARDS:
        return None
    if all(map(WITH_SYMBOLS.__contains__, written)):
        return sorted(map(WITH_SYMBOLS.__getitem__, written))
    coded = text.upper().replace("T", "10").replace(",", " ").split()
    if (
        coded
        and not (style.letters or style.plural_s)
        and all(code[-1] in "SCDH" and code in BY_CODE for code in coded)
    ):
        return sorted(map(BY_CODE.__getitem__, coded)) if len(coded) > 1 or text[0].isdigit() else None
    return None


def action(span: Span, style: Style = Style()) -> Document:  # noqa: B008
    """A move without its player, which must be the whole of the span."""
    if cards := plain_cards(span.text, style):
        return {"cards": codes(cards)}
    grammar = Grammar(Words(span, style.language), _NOBODY, style)
    act = exact_act(grammar, 0) or grammar.acts.at(0, named=True)
    if (
        act is None
        or act.end < grammar.words.end
        or act.kind not in ("play", "pass", "leave")
        or act.target
        or act.typo
    ):
        raise span.unreadable(_("After the name, write the cards played or “pass”."))
    return as_move(act, played(grammar, act) if act.cards else ())


def first_move(span: Span) -> Span:
    return next(span.split(BETWEEN_MOVES), span).without_stops()


def is_action(span: Span) -> bool:
    try:
        action(span.trimmed(opening=":"))
    except Unreadable:
        return False
    return True


@lru_cache(maxsize=32768)
def plain_action(text: str, style: Style) -> Document | None:
    """What follows a player's name; or None where it needs the rest of the note to be understood."""
    span = Span.of_line(text).without_stops()
    words = span.plain.replace(",", " ").split()
    named = span.text[:1].isupper() and span.text[1:2].islower() and len(words) > 1
    plural = style.plural_s and len(words) < 4 and span.plain.endswith("s") and words[-1] not in ("pass", "passes")
    if "#" in text or "?" in text or named or plural or (not style.letters and any(map(has_vietnamese_letters, words))):
        return None
    try:
        done = action(span, style)
    except Unreadable:
        return None
    return done if len(done.get("cards", ())) < LIKE_A_DEAL else None
