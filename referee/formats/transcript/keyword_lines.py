"""The lines that open with a keyword or a hand's heading."""

import re
from collections.abc import Callable
from typing import Any

from referee.formats.amounts import read_stake
from referee.formats.names import bare, name_key
from referee.formats.text import plain
from referee.formats.transcript import header, keywords, results
from referee.formats.transcript.draft import Draft
from referee.formats.transcript.moves import is_action
from referee.formats.transcript.roster import Roster
from referee.formats.transcript.span import Span
from referee.language import _

_FIRST_MOVE = re.compile(r"[^;/]*")
_OF_A_HAND: dict[str, Callable[[Span, Roster], Any]] = {
    "instant_win": lambda span, roster: roster.player(span),
    "shuffle": lambda span, roster: header.json_object(span),
    "extra_card": lambda span, roster: roster.player(span),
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


def heading_of(span: Span) -> re.Match[str] | None:
    """Vân and Văn are names, not the heading Ván."""
    word = keywords.HEADING.match(span.plain)
    written = span.text[: word.end(1)] if word else ""
    return word if written.isascii() or name_key(written) in keywords.ACCENTED else None


class KeywordLines:
    def __init__(self, draft: Draft, roster: Roster) -> None:
        self.draft, self.roster = draft, roster

    def read(self, span: Span) -> bool:
        """Whether it is such a line."""
        word = keywords.KEYWORD.match(span.plain) or heading_of(span)
        if word and self._is_a_players_move(span, word):
            return False
        if word:
            return self._keyword_line(span, word) if word.re is keywords.KEYWORD else self._heading(span, word)
        if (dealt := span.after(keywords.DEAL)) and not self._opens_with_a_move(span):
            colon = dealt.plain.index(":")
            if self.draft.empty and not (
                self.roster.players.matches(dealt.text[:colon].strip()) or is_action(dealt[colon:])
            ):
                return False
            if not (cards := dealt[colon + 1 :].trimmed()):
                raise cards.unreadable(_("The cards are missing here."))
            listed = results.cards(cards)
            key = "held" if span.plain.startswith(("held", "giu")) else "deal"
            self.draft.state_of_hand(key, {self.roster.player(dealt[:colon].trimmed()): listed})
            return True
        if not keywords.CANCELLED.match(span.plain):
            return False
        if span.text.casefold() == "huy" and self.roster.players.matches(span.text):
            raise span.unreadable(_("Huy could be the player or “Huỷ”. Write “Cancelled”, or add Huy's move."))
        self.draft.state_of_hand("cancelled", True)
        return True

    def _opens_with_a_move(self, span: Span) -> bool:
        first = span[: len(_FIRST_MOVE.findall(span.plain)[0])]
        return any(is_action(rest) and '"' not in rest.plain for _name, rest in self.roster.known_at_start(first))

    def _is_a_players_move(self, span: Span, word: re.Match[str]) -> bool:
        """Whether a line that opens with a keyword opens with somebody's name instead, as Thắng's moves do."""
        written = name_key(span.text[: word.end(1)])
        spelled_as_a_name = written in map(name_key, self.roster.players.names)
        spelled_as_the_keyword = written in keywords.ACCENTED
        if self.roster.gathering and not spelled_as_a_name:
            may_be_a_name = word.re is keywords.KEYWORD and (not spelled_as_the_keyword or written == "thắng")
            return may_be_a_name and is_action(span[word.end(1) : len(_FIRST_MOVE.findall(span.plain)[0])])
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

    def _heading(self, line: Span, word: re.Match[str]) -> bool:
        rest = line[word.end() :].trimmed()
        if rest and rest.plain[0] not in ":.)" and not rest.plain.startswith("- "):
            return False
        self.draft.heading(int(word[2]))
        row = rest[1:].trimmed()
        if keywords.CANCELLED.match(row.plain):
            self.draft.state_of_hand("cancelled", True)
        elif results.has_ordinals(row):
            self.draft.state_of_hand("places", results.places(row, self.roster))
        elif row:
            self.draft.state_of_hand("scores", results.numbers(row, self.roster))
        return True

    def _keyword_line(self, line: Span, word: re.Match[str]) -> bool:
        span = line[word.end() :].trimmed()
        key = keywords.KEYWORDS[" ".join(word[1].split())]
        if word[1] == "cong":
            by_accent = {"cóng": "frozen", "cộng": "adjustments"}.get(name_key(line.text[:4]))
            key = by_accent or ("adjustments" if re.search(r"(?<![a-z])\d", span.plain) else "frozen")
        if not span:
            raise span.unreadable(_("Something is missing after the colon."))
        self._keyword(key, span)
        return True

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
            draft.state(key, header.json_object(span))
        elif key in ("passes", "seating"):
            draft.state(key, header.choice(key, span))
        elif key == "date":
            draft.state("played_at", plain(span.unquoted()).upper())
        else:
            draft.state(key, span.unquoted())
