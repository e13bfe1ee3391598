"""Whether a note is exact: a transcript, or clauses of name, verb and cards with no other word.

The reader guesses, and cannot tell where it did. So each line is read again here, by a grammar that is too small to
guess, and must give the very moves that the reader took from it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache

from referee.formats.names import bare
from referee.formats.notation import read_cards
from referee.formats.notes import keywords
from referee.formats.notes.draft import Document
from referee.formats.notes.lines import Pass
from referee.formats.notes.slips import mistyped_keyword
from referee.formats.notes.span import Span
from referee.formats.notes.words import Words
from referee.formats.text import INVISIBLE, Unreadable
from referee.game.cards import codes

_OUT = "(?:out|ve|het bai)"
_VERBS = (
    "play(?:s|ed)?|drop(?:s|ped)?|puts?(?: down)?|lays?|laid|throws?|threw|bomb(?:s|ed)?|chop(?:s|ped)?"
    "|danh|ra|di|xuong|chat|chan|de|bat"
)
_DONE = re.compile(
    r"(?P<mark> *[:-] *)?(?:(?P<passes>pass(?:e[sd])?|skip(?:s|ped)?|bo(?: luot| qua)?)|"
    rf"(?P<leaves>leaves|nghi)|(?P<gone>{_OUT})"
    rf"|(?:(?P<verb>{_VERBS}|(?P<first>leads|led)):? +)?(?P<cards>.+?)(?: +(?P<lead>lead|cai))?(?: +(?P<out>{_OUT}))?)"
)
_ALL_PASS = re.compile(r"(?:all|everyone|everybody|others|ca lang) (?:pass(?:e[sd])?|bo(?: luot)?)")
_NUMBER = re.compile(r"(?P<number>\d{1,4})[.)] *(?=[^\d ])|[-*•] +")
_BETWEEN = re.compile(r"[;/,]|(?<=[^\d.!?])[.!?]+ |(?<=\d)[!?]+ |(?<=\w\w)\. |(?<= \d)\. (?=[^\d])")
# In a chat these are words: okay, laughter, a cry.
_ALSO_TALK = re.compile(r"k+|a|ah|ad|as|at|ta")
_NO_NAME = (
    "doubt",
    "not",
    "if",
    "corrects",
    "sorry",
    "says",
    "after",
    "earlier",
    "then",
    "or",
    "other",
    "round",
    "ask",
)
_HARMLESS = ("you",)
_WORDS_OF_A_SLIP = 4
_GONE: Document = {}


@lru_cache(maxsize=32768)
def _done(text: str, vouched_for: bool, first: bool) -> Document | None:
    """What follows a name. One that nothing `vouched_for` may be any word, and the number after it a score."""
    span = Span.of_line(text).without_stops()
    if not (found := _DONE.fullmatch(span.plain.replace(INVISIBLE, " "))):
        return None
    if not found["cards"]:
        return {"pass": True} if found["passes"] else {"leave": True} if found["leaves"] else _GONE
    written = span.text[found.start("cards") : found.end("cards")]
    bare_number = not (found["mark"] or found["verb"] or vouched_for) and written.replace(" ", "").isdigit()
    may_be_plural = found["verb"] and re.fullmatch(r"\w{1,2}s", written) and not vouched_for
    if bare_number or may_be_plural or _ALSO_TALK.fullmatch(written) or (found["first"] and not first):
        return None
    try:
        return {"cards": codes(read_cards(written))} | ({"lead": True} if found["lead"] else {})
    except Unreadable:
        return None


class _Check:
    def __init__(self, read: Pass) -> None:
        self.read, self.roster = read, read.roster
        self.moves: dict[int, list[Document]] = defaultdict(list)
        for hand, lines in zip(read.draft.hands, read.draft.lines.moves, strict=True):
            for move, line in zip(hand["moves"], lines, strict=True):
                self.moves[line].append({key: move[key] for key in move if key != "out"} if "out" in move else move)
        self.first_line = min(self.moves, default=0)
        self.labelled: set[str] = set()
        self.number = 0

    def _opening(self, span: Span) -> tuple[int | None, Span] | None:
        """The number of the move that starts here, if it has one, and the move."""
        ways: list[tuple[int | None, Span]] = [(None, span)]
        if numbered := _NUMBER.match(span.plain):
            ways.insert(0, (int(numbered["number"]) if numbered["number"] else None, span[numbered.end() :]))
        moves = (way for way in ways if _ALL_PASS.match(way[1].plain) or any(self.roster.known_at_start(way[1])))
        return next(moves, None)

    def _clauses(self, line: Span) -> Iterator[Span | None]:
        """A mark between moves may as well stand between cards. None is for what starts no move, or is out of order."""
        cuts = [(0, 0), *(found.span() for found in _BETWEEN.finditer(line.plain))]
        openings = [(cut, opening) for cut, start in cuts if (opening := self._opening(line[start:].trimmed()))]
        if not openings or openings[0][0]:
            yield None
        ends = [cut for cut, _opening in openings[1:]] + [len(line.plain)]
        for (_cut, (number, rest)), end in zip(openings, ends, strict=False):
            in_order, self.number = number is None or number > self.number, number or self.number
            yield line[rest.start - line.start : end].trimmed(closing=";/,") if in_order else None

    def _move(self, clause: Span | None, first: bool, meant: list[Document]) -> Document | None:
        if clause is None:
            return None
        readings = [
            ({"player": name} | done if done else done, rest.plain.startswith(":"))
            for name, rest in self.roster.known_at_start(clause)
            if (done := _done(rest.text, self.roster.listed, first)) is not None
        ]
        for move, labelled in readings:
            if move is _GONE or [move] == meant:
                self.labelled.update([move["player"]] if labelled and move else [])
                return move
        return {"all_pass": True} if _ALL_PASS.fullmatch(clause.without_stops().plain) else None

    def line(self, number: int) -> bool:
        text, meant = self.read.lines[number - 1], self.moves.get(number, [])
        if number in self.read.keyed:
            self.number = 0
            return True
        name, colon, rest = text.partition(":")
        if len(meant) == 1 and name == meant[0].get("player") and "#" not in name:
            done = _done(colon + rest, self.roster.listed, False)
            if done and {"player": name} | done == meant[0]:
                self.labelled.add(name)
                return True
        line, moves = Span.of_line(text), list[Document | None]()
        for clause in self._clauses(line) if line.plain.strip("-=_* ") else ():
            move = self._move(clause, number == self.first_line and not moves, meant[len(moves) : len(moves) + 1])
            moves += [] if move is _GONE else [move]
        return moves == meant

    def title(self) -> set[int]:
        """Free lines are a title above a keyword or a heading. Above a move they may be part of the story."""
        first_known = min({*self.read.keyed, *self.moves}, default=0)
        return {line for line, _text in self.read.title} if first_known in self.read.keyed else set()

    def is_a_name(self, name: str, uses: Counter[str]) -> bool:
        """Where nothing lists the players, a stray word may have been taken for a name, or for part of one."""
        words = Words(Span.of_line(name), self.read.style.language)
        named = [bool(words.at(at, "name", "title", "me")) for at in range(words.end)]
        if any(words.only(at, *_NO_NAME) and not named[at] for at in range(words.end)) and name != "You":
            return False
        parts = bare(name).split()
        if len(parts) == 1:
            return True
        others = (bare(other).split() for other in uses if other != name)
        if any(other in (parts[: len(other)], parts[-len(other) :]) for other in others):
            return False
        usual = all(named[:-1]) and (named[-1] or not name.split()[-1].islower() or name.islower())
        return usual or uses[name] > 1 or (name.istitle() and name in self.labelled)


def _without_aliases(read: Pass) -> _Check:
    read.roster.aliases, read.roster.gathering = {}, False
    return _Check(read)


def is_exact(read: Pass) -> bool:
    assumed = read.draft.assumed.values()
    as_clubs = [{"suit": "C"}] if read.roster.listed else []
    if read.errors or any(each["code"] not in _HARMLESS and each["data"] not in as_clubs for each in assumed):
        return False
    check = _without_aliases(read)
    title = check.title()
    if not all(number in title or check.line(number) for number in range(1, len(read.lines) + 1)):
        return False
    if read.roster.listed:
        return True
    uses = Counter(move["player"] for moves in check.moves.values() for move in moves if "player" in move)
    return all(check.is_a_name(name, uses) for name in uses)


def _is_a_slip(read: Pass, number: int) -> bool:
    """Whether a line that cannot be read was meant as one of a transcript."""
    span = Span.of_line(read.lines[number - 1])
    text = span.plain
    if keywords.EXACT.match(text) or keywords.HEADING.match(text) or mistyped_keyword(span, 0, read.roster.listed):
        return True
    words = re.findall(r"[^\W\d]{3,}", text.partition(":")[2] if ":" in text else text)
    return len(words) <= _WORDS_OF_A_SLIP if read.keyed else ":" in text and not words and "?" not in text


def is_a_mistyped_transcript(read: Pass) -> bool:
    check, unread = _without_aliases(read), {cause.line for cause in read.errors}
    title = {line for line, _text in read.title}
    return all(
        _is_a_slip(read, number) if number in unread else number in title or check.line(number)
        for number in range(1, len(read.lines) + 1)
    )
