"""Most lines of a transcript are a known player and a move that needs no context. They are read without the grammar."""

import re
from functools import lru_cache

from referee import limits
from referee.formats.notes import keywords
from referee.formats.notes.cards import Style
from referee.formats.notes.draft import Document, TooLong
from referee.formats.notes.moves import BETWEEN_MOVES, LIKE_A_DEAL, plain_action, plain_cards
from referee.formats.notes.story import Story
from referee.formats.text import plain
from referee.game.cards import codes
from referee.language import _

_LONGEST_MOVE = 100
_NUMBER = re.compile(r" *(?:\d{1,4}[.)] *(?=[^\d ])|[-*•] +)?")
_ALL_PASS = ("all pass", "cả làng bỏ")


@lru_cache(maxsize=1024)
def _is_only_a_name(name: str) -> bool:
    a_keyword = keywords.KEYWORD.match(plain(name) + ":") or keywords.HEADING.match(plain(name))
    return name[0].isalpha() and "#" not in name and not a_keyword


@lru_cache(maxsize=32768)
def _plain_play(text: str, style: Style) -> Document | None:
    cards = plain_cards(text.strip(), style)
    return {"cards": codes(cards)} if cards and len(cards) < LIKE_A_DEAL else None


class PlainLines:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._style = story.style._replace(language=None)
        self._labels: set[str] = set()
        self._openings: list[str] = []
        self._actions: dict[str, Document | None] = {}
        self._met: object = None
        self.meet_the_players()

    def meet_the_players(self) -> None:
        """To be called after any other line, which may have named somebody."""
        roster, labels = self._story.roster, self._story.cast.labels
        everyone = roster.players.names
        if (met := (*everyone, len(labels), len(roster.vouched))) == self._met:
            return
        names = {name for name in everyone if _is_only_a_name(name)}
        # With no colon after it, “Minh” could be the start of “Minh Anh”.
        distinct = {name for name in names if sum(other.startswith(name) for other in everyone) == 1}
        self._met, self._labels = met, names & labels
        self._openings = [name + " " for name in distinct if name in roster.vouched]

    def move(self, text: str) -> Document | None:
        name, colon, rest = text.partition(":")
        if not colon:
            opening = next(filter(text.startswith, self._openings), None)
            if opening is None:
                return {"all_pass": True} if text in _ALL_PASS else None
            name, rest = opening[:-1], text[len(opening) :]
        elif name not in self._labels:
            return None
        done = self._actions[rest] if rest in self._actions else self._action(rest)
        return done and {"player": name, **done}

    def _action(self, text: str) -> Document | None:
        if len(self._actions) >= limits.DIFFERENT_MOVES:
            message = _(
                "A note may have at most {limit} differently written moves. Send more as JSON.",
                limit=limits.DIFFERENT_MOVES,
            )
            raise TooLong(message)
        done = _plain_play(text, self._style) if len(text) < _LONGEST_MOVE else None
        if done is None and len(text) < _LONGEST_MOVE:
            self._story.draft.count_as_prose(1 + len(text) // 8)
            done = plain_action(text, self._style)
        self._actions[text] = done
        return done

    def moves(self, line: str) -> list[Document] | None:
        """For a line that numbers its move, or has several."""
        moves = []
        for part in BETWEEN_MOVES.split(line):
            numbered = _NUMBER.match(part)
            if (move := self.move(part[numbered.end() if numbered else 0 :].rstrip())) is None:
                return None
            moves.append(move)
        return moves
