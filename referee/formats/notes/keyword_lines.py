"""The lines that open with a keyword or a hand's heading."""

import re
from collections.abc import Callable
from typing import Any

from referee.formats.amounts import read_stake
from referee.formats.names import bare, name_key
from referee.formats.notation import read_cards
from referee.formats.notes import header, keywords, results
from referee.formats.notes.cards import SHAPES
from referee.formats.notes.clauses import VERBS, Act, Stretch
from referee.formats.notes.exact_moves import exact_act
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.moves import first_move, is_action, plain_cards
from referee.formats.notes.preamble import player_list
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.notes.story import Story
from referee.formats.notes.words import Words
from referee.formats.text import plain
from referee.game.cards import Card, codes
from referee.game.presets import PRESETS
from referee.language import _

_NAMED_SCORES = re.compile(r"[a-z]+ [+-]?\d+(?:, [a-z]+ [+-]?\d+){1,3}")
_OF_A_HAND: dict[str, Callable[[Span, Roster], Any]] = {
    "instant_win": lambda span, roster: roster.player(span),
    "places": results.places,
    "scores": results.numbers,
    "chops": results.chops,
    "left": results.left,
    "frozen": results.names,
    "cards_left": lambda span, roster: {} if keywords.NOTHING.match(span.plain) else results.numbers(span, roster),
    "last_play": lambda span, roster: results.cards(span),
    "blamed": lambda span, roster: roster.player(span),
    "adjustments": results.adjustments,
}


def _has_other_accents(word: Span) -> bool:
    """Vân and Văn are names, not the heading Ván."""
    return not word.text.isascii() and name_key(word.text) not in keywords.ACCENTED


class KeywordLines:
    def __init__(self, story: Story) -> None:
        self.story, self.draft, self.roster = story, story.draft, story.roster

    def read(self, span: Span) -> Span | None:
        """What is left of the line to be read as sentences."""
        if word := keywords.KEYWORD.match(span.plain):
            return span if self._is_a_players_move(span, word) else self._keyword_line(span, word)
        if (word := keywords.HEADING.match(span.plain)) and not _has_other_accents(span[: word.end(1)]):
            return span if self._is_a_players_move(span, word) else self._heading(span, word)
        if dealt := span.after(keywords.DEAL):
            a_move = self.roster.may_open(span.text) and self._opens_with_a_move(span)
            return span if a_move else self._deal(span, dealt)
        if not keywords.CANCELLED.match(span.plain):
            return span
        if span.text.casefold() == "huy" and self.roster.players.matches(span.text):
            raise span.unreadable(_("Huy could be the player or “Huỷ”. Write “Cancelled”, or add Huy's move."))
        if span.text.casefold() == "huy" and self.story.cast.speakers:
            return span
        self.draft.state_of_hand("cancelled", True)
        return None

    def _opens_with_a_move(self, span: Span) -> bool:
        return any(is_action(rest) for _name, rest in self.roster.known_at_start(first_move(span)))

    def _is_a_players_move(self, span: Span, word: re.Match[str]) -> bool:
        """Whether a line that opens with a keyword opens with somebody's name instead, as Thắng's moves do."""
        roster = self.roster
        if not (roster.gathering or roster.may_open(span.text)):
            return False
        written = name_key(span.text[: word.end(1)])
        spelled_as_a_name = written in map(name_key, roster.players.names)
        spelled_as_the_keyword = written in keywords.ACCENTED
        if roster.gathering and not spelled_as_a_name:
            may_be_a_name = word.re is keywords.KEYWORD and (not spelled_as_the_keyword or written == "thắng")
            return may_be_a_name and is_action(first_move(span)[word.end(1) :])
        if (spelled_as_the_keyword and not spelled_as_a_name) or not self._opens_with_a_move(span):
            return False
        alone = word.re is keywords.HEADING and word.end() == len(span.plain)
        if alone and (spelled_as_the_keyword or written == bare(written)):
            message = _(
                "This could be a heading or a move. "
                "Put a colon after the number for a heading, or after the name for a move."
            )
            raise span.unreadable(message)
        return True

    def _grammar(self, span: Span) -> Grammar:
        # Only cutting a line into words is far cheaper than reading it as sentences.
        self.draft.count_as_prose(len(span.text) // 8)
        return Grammar(Words(span, self.story.style.language), self.roster, self.story.style)

    def _deal(self, line: Span, span: Span) -> Span | None:
        colon = span.plain.index(":")
        name, cards = span[:colon].trimmed(), span[colon + 1 :].trimmed()
        known = name.text in self.roster.players.seats or name.plain in map(bare, self.roster.players.names)
        if not known and self._grammar(line).words.at(0, "deal") > 1:
            return line
        if not cards:
            raise cards.unreadable(_("The cards are missing here."))
        if (listed := plain_cards(cards.text, self.story.style)) is None:
            self.draft.count_as_prose(len(cards.text) // 4)
            grammar = self._grammar(cards)
            if self.draft.empty and grammar.cards.start(0) is None and not keywords.NOTHING.match(cards.plain):
                return line
            listed = list(self._dealt(grammar))
        dealt = {self.story.cast.named(name, labelled=True): codes(listed)}
        self.draft.state_of_hand("held" if line.plain.startswith(("held", "giu")) else "deal", dealt)
        return None

    def _dealt(self, grammar: Grammar) -> tuple[Card, ...]:
        words, start = grammar.words, grammar.cards.start(0)
        if keywords.NOTHING.match(words.span.plain):
            return ()
        if start is None or grammar.cards.end(start) < words.end:
            return words.span.read(read_cards)
        exact = exact_act(grammar, 0)
        return self.story.cards(grammar, exact or Act("dealt", 0, cards=Stretch(start, words.end)))

    def _heading(self, line: Span, word: re.Match[str]) -> Span | None:
        rest = line[word.end() :].trimmed()
        if rest and rest.plain[0] not in ":.,)(" and not rest.plain.startswith("- "):
            self.story.first_hand |= word[2] == "1"
            return line
        try:
            self.story.end_hand(last=False)
        finally:
            self.draft.heading(int(word[2]))
        row = rest[1:].trimmed()
        if keywords.CANCELLED.match(row.plain):
            self.draft.state_of_hand("cancelled", True)
        elif row and (rest.plain[0] in "(," or self._is_in_words(row)):
            return row
        elif results.has_ordinals(row):
            self.draft.state_of_hand("places", results.places(row, self.roster))
        elif row:
            self.draft.state_of_hand("scores", results.numbers(row, self.roster))
        return None

    def _is_in_words(self, row: Span) -> bool:
        """Whether what follows a heading is moves or talk, and not the hand's result."""
        if not re.search(r"[^\d ,;/|+-]", row.plain) or (row.text.istitle() and _NAMED_SCORES.fullmatch(row.plain)):
            return False
        grammar = self._grammar(row)
        words, at = grammar.words, 0
        while at < words.end:
            numbered = words[at].capital and words[words.past(at + 1, "colon", "and", "dash")].plain.isdigit()
            told = words.at(at, *VERBS, "pass", *SHAPES, "suit", "occasion") and not words.at(at, "placed")
            if known := grammar.known(at):
                at = known[-1] - 1
            elif not numbered and not words.at(at, "name") and (told or words.at(at, "signs") > words.at(at, "number")):
                return not (words[at].capital and results.has_ordinals(row))
            at += 1
        return not (results.has_ordinals(row) or re.search(r"\d", row.plain))

    def _keyword_line(self, line: Span, word: re.Match[str]) -> Span | None:
        span = line[word.end() :].trimmed()
        key = keywords.KEYWORDS[" ".join(word[1].split())]
        if word[1] == "cong":
            by_accent = {"cóng": "frozen", "cộng": "adjustments"}.get(name_key(line.text[:4]))
            key = by_accent or ("adjustments" if re.search(r"(?<![a-z])\d", span.plain) else "frozen")
        if (key == "rules" and self._rules_in_words(span)) or (
            key == "seating" and span.plain not in header.CHOICES[key] and player_list(self._grammar(line), 0)
        ):
            return line
        if not span and key == "cards_left" and self.draft.empty:
            return line
        if not span:
            raise span.unreadable(_("Something is missing after the colon."))
        self._keyword(key, span)
        return None

    def _rules_in_words(self, span: Span) -> bool:
        exact = "=" in span.plain or span.plain[:1] in '{"' or span.plain.startswith("house-")
        if span and (exact or "-".join(span.plain.split()) in PRESETS):
            return False
        words = self._grammar(span).words
        return not span or words.end > 2 or words.find(0, words.end, *PRESETS) is not None

    def _keyword(self, key: str, span: Span) -> None:
        draft, roster = self.draft, self.roster
        if key in _OF_A_HAND:
            draft.state_of_hand(key, _OF_A_HAND[key](span, roster))
        elif key == "dealt_in" or (key == "players" and "players" in draft.log and draft.has_headings):
            roster.dealt_in = [roster.player(name) for name in span.split(results.COMMA)]
            draft.state_of_hand("players", roster.dealt_in)
        elif key == "stake":
            draft.state(key, span.read(read_stake))
        elif key == "leader":
            draft.state_start("leader", roster.player(span))
        elif key == "before":
            draft.state_start("totals", results.numbers(span, roster, of_everybody=True))
        elif key == "totals":
            draft.state(key, results.numbers(span, roster, of_everybody=True))
        elif key == "winners":
            draft.state(key, results.names(span, roster))
        elif key == "players":
            draft.state(key, header.seat_players(span))
        elif key == "rules":
            draft.state("ruleset", header.rules(span))
        elif key == "start":
            draft.state(key, header.start(span))
        elif key in ("passes", "seating"):
            draft.state(key, header.choice(key, span))
        elif key == "date":
            draft.state("played_at", plain(span.unquoted()).upper())
        else:
            draft.state(key, span.unquoted())
