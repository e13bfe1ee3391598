"""What the lines around a sheet's table say about how to read it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from referee import limits
from referee.formats.amounts import Amount, amount_in, read_stake
from referee.formats.names import bare
from referee.formats.text import Unreadable, plain
from referee.formats.transcript import header, keywords
from referee.formats.transcript.results import COMMA
from referee.formats.transcript.span import Span
from referee.game.presets import PRESETS
from referee.interpret.sheet.cells import Cell, Misread
from referee.interpret.sheet.labels import BY_RESULT, LAST, PLACE_WORDS, hand_label, patterns
from referee.interpret.stakes import stake_in
from referee.language import _

_SAID, _PLAINLY = patterns("said"), patterns("plainly")
_OF_PLACE_POINTS = re.compile(r"(?:gets?|for|points?|pts|place|scoring|diem|ve|duoc|tinh|and|[^a-z]|\b[a-z]\b)*")
_PRESET = re.compile(r"\b(?:luat|kieu) (mien nam|mien bac|dem la)\b|\b(mien[ -]nam|mien[ -]bac|dem[ -]la) rules\b")
_IN_THOUSANDS = re.compile(r"\b(?:don vi(?: tinh)?|dvt|tinh bang|tinh theo)\W{1,3}(?:nghin|ngan|k|1[.,]?000 ?d?)\b")
_PLACES = "|".join(word for word in PLACE_WORDS if word.isascii() and word.isalnum() and word != "cuoi")
_PLACE = rf"(?<!thu )\b(?:{_PLACES}|winner|loser)\b"
_POINTS = r"(?<![\w.,])(?:(?:am |[-+] ?)?[$€£]?\d+(?:[.,]\d+)?(?:k|d|pts?)?(?!\w)|nothing|zero|none|khong)"
_PLACE_OR_POINTS = re.compile(
    rf"(?P<place>{_PLACE})|(?P<loses>\b(?:loses?|pays?|minus|tru|mat|thua|chung) )?(?P<points>{_POINTS})"
)
_IN_A_ROW = re.compile(
    r"(?<![\w/-])[-+]?\d{1,2}(?:(?:/|, ?| )[-+]?\d{1,2}){2,3}(?![\w/])|(?<![\w/-])\d(?:-\d){2,3}(?![\w/-])"
)
_IN_A_TITLE = patterns("titles")
_NUMBER_OF_A_TITLE = re.compile(
    rf"(?:{_IN_A_TITLE['before'].pattern}|#)\.? ?#?\d{{1,4}}(?:[a-jl-z]\d?)?(?![\w/])"
    rf"|\b\d\d? {_IN_A_TITLE['after'].pattern}"
    r"|\b(?:\d{1,4}[/.-]\d\d?[/.-]\d{1,4}|\d\d?/\d\d?(?! dollar)|(?:19|20)\d\d(?:\d{4})?|13s?|\d+(?:st|nd|rd|th))\b"
    r"|\b\d\d?(?:[:h]\d\d|h| ?[ap]m)\b"
)
_OBEYED_IN_A_COMMENT = ("stake", "points", "preset")
_A_STAKE_LINE = re.compile(r"\b(?:stake|muc cuoc)\W+\d")
_OF_MONEY = re.compile(r"\b(?:in (?:dollars|cents|dong|usd|vnd)|don vi|dvt)\b")
_OF_POINTS = re.compile(r"\b(?:points?|pts|scor\w+|diem|tinh|luat|rules?)\b")


def one_stake() -> str:
    return _("A sheet can have only one stake. Write the hands in money, or check each part by itself.")


def said_in(text: str) -> list[str]:
    return [name for name, phrase in _SAID.items() if phrase.search(text)]


def is_only_a_title(text: str, names: Collection[str]) -> bool:
    """Besides any stake, its numbers are only dates and the like, and it says nothing of scoring or of a player."""
    text = _PLACE_OR_POINTS.sub("", text) if _points_by_place(text) else _IN_THOUSANDS.sub("", text)
    if stake := stake_in(text):
        text = text[: stake[1]] + text[stake[2] :]
    names_one = re.search(rf": *(?:{'|'.join(map(re.escape, names))})$", text)
    return not (names_one or re.search(r"\d", _NUMBER_OF_A_TITLE.sub("", text)) or {*said_in(text)} - {"scores"})


def states_a_rule(text: str) -> bool:
    """Of scoring: who wins, what the numbers are, what places score, or the stake."""
    said = {"lowest", "running", "cards_left"}.intersection(said_in(text))
    return bool(said or stake_in(text) or _A_STAKE_LINE.search(text) or _points_by_place(text))


def _changes_the_record(text: str) -> bool:
    """For a comment: it corrects a hand or calls one off by its number, or changes the players or the stake."""
    said = said_in(text)
    names_a_hand = any(hand_label(text, word.start()) for word in re.finditer(r"\w+", text))
    return "amends" in said or (names_a_hand and not {"cancelled", "in_doubt"}.isdisjoint(said))


def _plain_statements(text: str) -> list[str] | None:
    """None unless they are the whole line."""
    text = text.lstrip(" (*").rstrip(" .!:()*")
    if (_points_by_place(text) or _points_in_a_row(text)) and _OF_PLACE_POINTS.fullmatch(
        _PLACE_OR_POINTS.sub("", text)
    ):
        return ["points"]
    found = []
    for clause in filter(None, (each.lstrip().rstrip(" .!:") for each in re.split(r"[;()]|[,.] | - ", text))):
        is_a_stake = (stake := stake_in(clause)) and stake[1:] == (0, len(clause))
        forms = (key for key, form in (_PLAINLY | {"preset": _PRESET}).items() if form.fullmatch(clause))
        found.append("stake" if is_a_stake else next(forms, ""))
    return found if all(found) else None


@dataclass(slots=True)
class Remarks:
    """`said` has the line of each thing that is said, and of any points, stake or preset.

    Those that are `stated` are said in so many words. `loose` are the lines that say anything else, but for comments,
    and `aside` those that gave no number. `log` has what keyword lines give."""

    names: list[str]
    said: dict[str, int] = field(default_factory=dict)
    log: dict[str, Any] = field(default_factory=dict)
    lines_of: dict[str, int] = field(default_factory=dict)
    points: list[Amount] = field(default_factory=list)
    preset: str | None = None
    aside: list[Cell] = field(default_factory=list)
    stated: set[str] = field(default_factory=set)
    loose: list[Cell] = field(default_factory=list)

    def read(self, line: Cell, is_a_comment: bool) -> None:
        span = Span.of_line(line.text)
        word = keywords.KEYWORD.match(span.plain)
        try:
            if word and self._keyword(keywords.KEYWORDS[" ".join(word[1].split())], span[word.end() :].trimmed(), line):
                return
        except Unreadable as error:
            raise Misread(line._replace(start=line.start + error.offset), error.message) from None
        text = plain(line.text)
        if not self._states_numbers(text, line):
            self.aside.append(line)
        self._hear(text, line.line)
        if (statements := _plain_statements(text) if len(text) <= limits.NAME else None) is not None:
            self.stated.update(statements)
        elif not is_a_comment or line.line in map(self.said.get, _OBEYED_IN_A_COMMENT) or _changes_the_record(text):
            self.loose.append(line)

    def has_money_beside_its_stake(self) -> bool:
        """Whether another line gives a unit, so that the cells may be money and not points."""
        line = self.lines_of.get("/stake") or self.said.get("stake")
        return bool(line) and any(each.line != line and _OF_MONEY.search(plain(each.text)) for each in self.loose)

    def _hear(self, text: str, line: int) -> None:
        self.said = dict.fromkeys(said_in(text), line) | self.said
        if preset := _PRESET.search(text):
            self.preset, self.said["preset"] = (preset[1] or preset[2]).replace(" ", "-"), line

    def _keyword(self, key: str, span: Span, line: Cell) -> bool:
        value: Any = None
        if key == "players":
            return {bare(name.text) for name in span.without_stops().split(COMMA)} == {*map(bare, self.names)}
        if (
            key == "stake"
            and "/stake" not in self.lines_of
            and (span.plain == "0" or keywords.NOTHING.match(span.plain))
        ):
            self.log["stake"], self.lines_of["/stake"] = None, line.line
            return True
        if key == "rules" and (
            header.OPTION.search(span.plain)
            or "-".join(span.plain.split()) in PRESETS
            or span.plain.startswith(("house-", "{"))
        ):
            key, value = "ruleset", header.rules(span)
        elif key == "stake":
            value = span.read(read_stake)
        elif key == "date" and re.fullmatch(r"\d{4}-\d\d-\d\d\S*", span.plain):
            key, value = "played_at", span.plain.upper()
        elif key in ("title", "event"):
            value = span.unquoted()
        elif key == "winners":
            named = [name.text for name in span.without_stops().split(COMMA)]
            value = named if {*map(bare, named)} <= {*map(bare, self.names)} else None
        if value and "/" + key in self.lines_of:
            raise span.unreadable(_("This was already given on line {line}.", line=self.lines_of["/" + key]))
        if value:
            self.log[key], self.lines_of["/" + key] = value, line.line
        return bool(value)

    def _states_numbers(self, text: str, words: Cell) -> bool:
        line, text = words.line, _IN_THOUSANDS.sub("1k/diem", text)
        if "/stake" not in self.lines_of and (stated := stake_in(text)):
            stake, start, end = stated
            if self.log.setdefault("stake", stake) != stake:
                raise Misread(words, one_stake())
            self.said["stake"], text = line, text[:start] + text[end:]
        if points := _points_by_place(text) or _points_in_a_row(text):
            self.loose += [words] * (self.points not in ([], points))
            self.points, self.said["points"] = points, line
        return line in (self.said.get("stake"), self.said.get("points"))


def _points_by_place(text: str) -> list[Amount]:
    """“nhất 3, nhì 2…” or “3 for 1st, 2 for 2nd…”. A last place that is left out has none."""
    places, points = [], []
    text = text.replace(" - ", ": ") if text.count(" - ") > 2 else text
    for found in _PLACE_OR_POINTS.finditer(text):
        if found["place"]:
            places.append(BY_RESULT.get(found["place"]) or PLACE_WORDS[found["place"]])
        elif amount := amount_in(found["points"]) or amount_in("0"):
            points.append(amount._replace(value=-abs(amount.value)) if found["loses"] else amount)
    count = len(places)
    in_order = places[:-1] == list(range(1, count)) and count > 1 and places[-1] in (count, LAST)
    ranks = [count if place == LAST else place for place in places]
    counting = re.search("=| la | is ", text) and [each.value for each in points] in (ranks, [1, 4], [1, 3])
    return points if in_order and len(points) == count and not counting else []


def _points_in_a_row(text: str) -> list[Amount]:
    """“Points: 3/2/1/0”."""
    found = _IN_A_ROW.search(text) if _OF_POINTS.search(text) else None
    written = re.findall(r"(?<!\d)[-+]\d+|\d+", found[0]) if found else []
    points = [amount for each in written if (amount := amount_in(each))]
    return points if points == sorted(points, reverse=True) else []
