"""What a question asks, and under which rules; and the question that a note asks beside its moves."""

import re
import unicodedata
from typing import Any, NamedTuple

from referee import limits
from referee.formats.text import plain
from referee.game.presets import PRESETS
from referee.interpret.ask.forms import AboutCards, about_cards
from referee.interpret.ask.topics import topics_in
from referee.interpret.cards import with_cards
from referee.interpret.prose.house_rules import changes_in, preset_in
from referee.interpret.source import Source
from referee.interpret.tokens import style_of, words_of
from referee.interpret.words import word_file
from referee.language import LANGUAGES, _
from referee.problem import Cause, Problem

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_ASKING = re.compile("|".join([r"\?", *(word_file(language, "questions")["asking"] for language in LANGUAGES)]))


class QuestionAsRead(NamedTuple):
    """`rules` are any that the question states."""

    about_cards: AboutCards | None
    topics: list[str]
    rules: dict[str, Any] | None


def is_asking(text: str) -> bool:
    return bool(_ASKING.search(plain(text).strip()))


def read_question(text: str) -> QuestionAsRead:
    if len(text) > limits.TEXT:
        message = _("A question may have at most {limit} characters.", limit=limits.TEXT)
        raise Problem([Cause(message, line=1, column=1)])
    text = unicodedata.normalize("NFC", text)
    style, rules, asking = style_of(text), dict[str, Any](), []
    for sentence in _SENTENCE.findall(text):
        words = with_cards(words_of(sentence, style), style)
        preset = preset_in(words) or next((name for name in PRESETS if words.have(name)), None)
        stated = {"extends": preset} if preset else {}
        if words.have("house", "we_play") and not is_asking(sentence):
            stated |= changes_in(words, PRESETS[(rules | stated).get("extends", "standard")].options | rules)
        rules |= stated
        asking += [sentence] if words and (is_asking(sentence) or not stated) else []
    question = " ".join(asking).strip() or text
    closed = about_cards(question, style)
    # Only a hand may be told in one sentence and asked about in the next.
    is_whole = closed and (len(asking) == 1 or closed.form == "instant_win")
    return QuestionAsRead(closed if is_whole else None, topics_in(question, style), rules or None)


def asked_in(source: Source) -> list[str]:
    """The topics of a note's own question, which is looked for in the last lines that were not all read."""
    if not source.set_aside:
        return []
    lines = source.text.split("\n")
    numbers = sorted({each["line"] for each in source.set_aside})
    story = "\n".join(lines[number - 1] for number in numbers)[-limits.TEXT :]
    question = " ".join(filter(is_asking, _SENTENCE.findall(story)))
    return topics_in(question, style_of(story), source.text[-limits.TEXT :]) if question else []
