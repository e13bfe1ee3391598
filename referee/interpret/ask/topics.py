"""Finds the topics that a question is about: a small search over each topic's words."""

import re
from collections import Counter, defaultdict
from functools import cache

from referee import limits
from referee.formats.text import plain
from referee.game.cards import THREE_OF_SPADES, TWO, rank_of
from referee.game.combinations import Play
from referee.interpret.cards import Mention, with_cards
from referee.interpret.tokens import Style, spelt_in_full, words_of
from referee.interpret.words import word_file

Phrase = tuple[str, ...]
_WEIGHTS = {"sure": 6, "likely": 3, "hint": 1}
_ENDING = re.compile(r"(?<=\w{3})(?:([b-df-hj-np-rt-z])\1?(?:ing|ed)|ing|ed|(?<!s)s|e|es)$")
_ACCENTED = re.compile(r"(?!đc\b)[À-ỹ]")
_LONGEST_PHRASE = 6


def _stems(text: str, language: str, accented: bool) -> Phrase:
    words = re.findall(r"#?[^\W_]+(?:'t)?", text.lower().replace("’", "'") if accented else plain(text))
    spelt = (spelt_in_full(word, language, accented) for word in words)
    return tuple(_ENDING.sub(r"\1", word) if language == "en" else word for word in spelt)


@cache
def _index(language: str, accented: bool) -> dict[frozenset[Phrase], Counter[str]]:
    """Phrases that are joined by + count where all of them are found."""
    index: dict[frozenset[Phrase], Counter[str]] = defaultdict(Counter)
    written = word_file(language, "questions")
    for topic, tiers in written["topics"].items():
        for tier, listed in tiers.items():
            for entry in {*re.split(r",\s+", listed.strip())} - {*([] if accented else written["need_accents"])}:
                index[frozenset(_stems(part, language, accented) for part in entry.split("+"))][topic] = _WEIGHTS[tier]
    return index


def _signs_of_cards(text: str, style: Style) -> set[Phrase]:
    mentions: list[Mention] = [word.meaning for word in with_cards(words_of(text, style), style) if word.meaning]
    plays = [each for each in mentions if each.shape or (each.cards and not each.weak)]
    shapes = {Play(each.cards).shape if each.cards else each.shape for each in plays}
    signs = {
        "#two": any(each.cards and {*map(rank_of, each.cards)} == {TWO} for each in mentions),
        "#bomb": shapes & {"quad", "pair_run"} or any(each.shape == "pair" and each.count > 2 for each in plays),
        "#lowest": any(each.cards == (THREE_OF_SPADES,) for each in plays),
        "#play": plays,
        "#plays": len(plays) > 1,
    }
    return {(sign,) for sign, is_found in signs.items() if is_found}


def _scores(text: str, style: Style) -> Counter[str]:
    """Of the text's other language, only the sure words count: a Vietnamese term may stand in an English question."""
    scores, signs = Counter[str](), _signs_of_cards(text, style)
    for language in style.languages:
        is_own, accented = language == style.languages[0], language == "vi" and bool(_ACCENTED.search(text))
        stems = _stems(text, language, accented)
        found = {stems[at : at + size] for size in range(1, _LONGEST_PHRASE + 1) for at in range(len(stems))}
        found |= {_stems(sign, language, False) for (sign,) in signs}
        for phrases, weights in _index(language, accented).items():
            if phrases <= found:
                scores.update({topic: each for topic, each in weights.items() if is_own or each == _WEIGHTS["sure"]})
    return scores


def topics_in(question: str, style: Style, story: str = "") -> list[str]:
    """The best first. In a note, only more than a hint counts, and its `story` decides between topics that tie."""
    scores, told = _scores(question, style), _scores(story, style)
    least = max(_WEIGHTS["likely"] if story else 1, max(scores.values(), default=0) / 3)
    topics = [topic for topic, score in scores.items() if score >= least]
    if story and any(told[topic] > scores[topic] + _WEIGHTS["hint"] for topic in topics):
        topics = [topic for topic in topics if told[topic] > scores[topic] or scores[topic] >= _WEIGHTS["sure"]]
    return sorted(topics, key=lambda topic: -2 * scores[topic] - told[topic])[: limits.TOPICS]
