"""The closed forms of a question about cards. One word that a form has no place for, and it does not fit."""

import re
from functools import cache
from typing import NamedTuple

from referee.game.combinations import Play
from referee.game.kinds import Named
from referee.interpret.cards import Mention, with_cards
from referee.interpret.tokens import Style, Word, words_of
from referee.interpret.words import word_file

_PART = re.compile(r"[A-Z]{3,}")
_SLOTS = {"CARDS": r"C(?P<cards>\d+);", "TABLE": r"C(?P<table>\d+);"}
_LOWER_CASE_FACE = re.compile(r"\b(?:j|q|k|a) +(?:j|q|k|a)\b|\b10 +j\b")
_ONE_CARD_OR_SEVERAL = re.compile(r"(?:an? |the )?(?:10|\w)s")
_RANGE_WITHOUT_ITS_WORD = re.compile(r"\D*[a-z]{3} (?:10|\w) (?:10|\w)")


class AboutCards(NamedTuple):
    """`form` is beats, chops, higher, which, combination, instant_win, beaten_by or what_it_beats.

    For a combination, `table` is the kind that the `cards` are taken for."""

    form: str
    cards: Named
    table: Named | None


@cache
def _forms(language: str) -> list[tuple[str, re.Pattern[str]]]:
    """A capitalised word in a form stands for one of the `parts`, and spaces do not count."""
    written = word_file(language, "questions")
    parts = _SLOTS | written["parts"]
    return [
        (form, re.compile(_PART.sub(lambda part: f"(?:{parts[part[0]]})", f"OPENING {pattern} CLOSING"), re.VERBOSE))
        for form, patterns in written["forms"].items()
        for pattern in patterns
    ]


def _named(word: Word, style: Style) -> Named | None:
    """None where the words could be other cards."""
    mention: Mention = word.meaning
    in_doubt = _ONE_CARD_OR_SEVERAL.fullmatch(word.plain) and not style.letters.strip("s")
    is_filled_in = mention.shape == "run" and _RANGE_WITHOUT_ITS_WORD.fullmatch(word.plain)
    if mention.plural or mention.suits or in_doubt or is_filled_in:
        return None
    if mention.cards:
        return Named(mention.cards) if mention.shape in (None, Play(mention.cards).shape) else None
    if mention.shape == "pair" and mention.count:
        return Named(shape="pair_run", length=mention.count) if mention.count > 2 else None
    return Named(shape=mention.shape, length=mention.count)


def _makes_sense(question: AboutCards) -> bool:
    form, cards, table = question
    if form in ("combination", "instant_win"):
        return len(cards.cards) > 1 and not (table and table.cards)
    return all(each.plays() and each.plays()[0].shape for each in (cards, table) if each)


def _without_particles(text: str, language: str) -> str:
    """Among cards, “k” and “a” would be a king and an ace, and “co” would be hearts."""
    for pattern, instead in word_file(language, "questions")["particles"]:
        text = re.sub(pattern, instead, text)
    return text


def about_cards(text: str, style: Style) -> AboutCards | None:
    for language in style.languages:
        read_as = style._replace(languages=(language, *(each for each in style.languages if each != language)))
        if language == "vi" and _LOWER_CASE_FACE.search(text.replace(" k a", "")):
            continue
        words = with_cards(words_of(_without_particles(text, language), read_as), read_as)
        marks = ("stop", "comma", "emoji")
        skeleton = "".join(
            f"C{at};" if word.has("mention") and word.text != "a" else word.plain.replace(" ", "")
            for at, word in enumerate(words)
            if not word.has(*marks) or word.plain.isalnum()
        )
        for form, pattern in _forms(language):
            if found := pattern.fullmatch(skeleton):
                slots = {slot: at and _named(words[int(at)], style) for slot, at in found.groupdict().items()}
                cards, table = slots["cards"], slots.get("table", Named(shape="bomb") if form == "bomb" else None)
                if cards and (table or "table" not in slots):
                    question = AboutCards("combination" if form == "bomb" else form, cards, table or None)
                    return question if _makes_sense(question) else None
    return None
