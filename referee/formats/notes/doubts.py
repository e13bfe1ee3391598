"""Whether words that could be a move are one. A strange word before a number need not be a name."""

import re
from typing import NamedTuple

from referee.formats.notes.cards import SHAPES
from referee.formats.notes.clauses import GLUE, VERBS, Clause, Stretch
from referee.formats.notes.draft import Document
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.sentence import Sentence
from referee.formats.notes.span import Span
from referee.formats.notes.story import Story
from referee.formats.notes.words import PUNCTUATION

_BLANK = re.compile(r"\(?\?|\.\.\.")
_LONGEST_MOVE = 16


class Place(NamedTuple):
    """What stands just before a clause. `since_cards` counts the words since the last play's cards, or is negative."""

    after_a_label: bool
    since_cards: int
    amid_talk: bool


def unknown_move(grammar: Grammar, at: int, after_cards: bool) -> Span | None:
    """The move, where marks stand for its cards: “Bình: ???”, “Bình: ...”, “Bình 7 ?”."""
    words = grammar.words
    if words.glued(at) or not _BLANK.match(words.span.plain, words[at].start):
        return None
    start = at
    while start > max(0, at - _LONGEST_MOVE) and not words.at(start - 1, "comma", "break", "arrow", "stop"):
        start -= 1
    end = words.past(at, "stop", "open", "close")
    if after_cards:
        meant = words[at].plain == "?"
    else:
        meant = at - words.at(at - 1, "colon") in grammar.names(start) and words.at(end, *PUNCTUATION) > 0
    return words.between(start, end) if meant else None


class Doubts:
    def __init__(self, story: Story, grammar: Grammar, sentence: Sentence, place: Place) -> None:
        self.story, self.draft, self.grammar, self.words = story, story.draft, grammar, grammar.words
        self.sentence, self.place = sentence, place

    def is_meant(self, clause: Clause) -> bool:
        words, act, start = self.words, clause.act, clause.start
        if act.kind == "cannot" and not self.draft.begun:
            return False
        if not clause.who or words.at(clause.who[0].end, "colon"):
            return True
        if words.at(clause.who[0].end, "owns") and act.kind == "play":
            return not self.draft.begun and bool(words.at(start - 1, "after", "onto"))
        if words[start].plain in ("i'm", "im") and act.kind == "play" and not act.verb:
            return False
        if self.grammar.known(start):
            return True
        anyone = words[start].plain.startswith("you") and self.sentence.hedged
        # “Nhung” is a name after somebody's play, and “nhưng” (but) after their pass.
        answers = words.at(start, "name") and self.place.since_cards == 1
        a_word = words.at(start, "then", "not") and not (
            words[start].capital or answers or clause.who[0].end > start + 1
        )
        a_particle = (
            act.cards and words.between(*act.cards).text in ("a", "k", "j") and not words.at(act.cards[0] - 1, *VERBS)
        )
        # In “tu quy chat xi dc ko” and “…, dung k”, the would-be name is a phrase of the language.
        phrase = words.at(start, "ask", *SHAPES) - words[start].capital
        a_phrase = words.at(start, "ask", *SHAPES) > 1 and phrase >= clause.who[0].end - start
        if anyone or a_word or a_particle or a_phrase:
            return False
        if act.kind not in ("play", "pass", "dealt", "holds") and not words.at(start, "me", "other", "title"):
            return self.draft.begun and words[start].capital and act.kind in ("cannot", "leave", "out")
        return act.plainly or act.kind in ("dealt", "holds") or self._is_a_strangers_move(clause)

    def _is_a_strangers_move(self, clause: Clause) -> bool:
        """For a name that is not known yet, with only cards or a mark after it."""
        words, cards, start = self.words, clause.act.cards, clause.start
        lone = cards is None or (cards.end - cards.start == 1 and words.at(cards.start, "number", "rank"))
        an_occasion = words.at(start, "occasion", "first", "upto") and not words.at(start, "name", "title")
        if lone and not self.draft.begun and (self.story.roster.listed or an_occasion):
            return False
        # After “Bình:”, the word before “9” is more likely a verb or a cry than somebody else.
        if self.place.after_a_label and not (self._more_moves_follow(clause) and self._may_tell_of_others()):
            return False
        # In “5 6 7 kèm 8”, only an answer in kind would show that “kèm” is somebody.
        top = self.draft.last_play()
        if self.place.since_cards == 0 and cards and top and not self._in_kind(cards, top):
            return words[start].capital
        if self.sentence.has_reported or (lone and words.find(self.sentence.start, start, "scores") is not None):
            return False
        if not words[start].capital:
            last = clause.who[0].end - 1
            if last > start and words[last].strange and not words.at(last - 1, "title", "whose", "kin"):
                return False
            spelled = (
                cards is not None and words.between(*cards).text.isalpha() and last > start and not words[last].capital
            )
            answers = self.place.since_cards == 1 and top and cards and self._in_kind(cards, top)
            a_pronoun = words.at(start, "says", "" if answers else "other") and not words.at(start, "name")
            if self.place.amid_talk or spelled or a_pronoun:
                return False
        return not (self.sentence.hedged or (cards and not self.grammar.cards.is_ranked(*cards)))

    def _in_kind(self, cards: Stretch, top: Document) -> bool:
        return self.grammar.cards.is_ranked(*cards) and len(self.grammar.cards.read(*cards)) == len(top["cards"])

    def _may_tell_of_others(self) -> bool:
        speaker = self.sentence.speaker
        return self.sentence.in_a_chat or not (speaker and self.story.roster.knows(speaker.text))

    def _more_moves_follow(self, clause: Clause) -> bool:
        following = self.words.past(clause.act.end, *GLUE)
        return following < self.words.end and self.grammar.clause(following) is not None
