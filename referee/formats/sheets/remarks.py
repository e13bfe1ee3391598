"""What the lines around a sheet's table say about how to read it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from referee import limits
from referee.formats.amounts import Amount, amount_in, read_stake, stake_of
from referee.formats.names import bare
from referee.formats.notes import header, keywords
from referee.formats.notes.results import COMMA
from referee.formats.notes.span import Span
from referee.formats.sheets.cells import Cell, Misread
from referee.formats.sheets.words import BY_RESULT, LAST, PLACE_WORDS
from referee.formats.text import Unreadable, plain
from referee.game.presets import PRESETS
from referee.language import _

_SOON = r"\b[^.,;]{0,25}\b"
_PHRASES = {
    "lowest": (
        rf"(?:low(?:est|er)?|few(?:est|er)|least|less|smallest){_SOON}(?:wins?|winner|better|best|good)",
        rf"(?:high(?:est|er)?|most){_SOON}(?:loses|bad|worse|pays|buys)|golf|penalty points|diem phat",
        rf"(?:it|thap|nho){_SOON}(?:thang|tot)|(?:nhieu|cao){_SOON}thua",
    ),
    "highest": (rf"(?:high(?:est|er)?|most|cao|nhieu){_SOON}(?:wins?|thang)",),
    "cards_left": ("cards? (?:left|remaining)|leftover cards|(?:la|bai) con lai|so la|dem la",),
    "scores": ("points?|pts|scores?|diem",),
    "per_hand": ("(?:not|khong|ko|chua)(?: a| phai)? (?:running|cumulative|cong don|luy ke)",),
    "running": ("running|cumulative|cong don|luy ke|tich luy|(?:totals?|tong(?: diem)?) (?:after each|sau moi)",),
    "places": (
        "plac(?:es?|ings?)|finish(?:ing|ed)?|positions?|ranks?|(?:thu|xep|ghi) hang|thu tu",
        "1 ?= ?(?:first|1st|nhat|ve nhat|winner)",
    ),
    "blank_is_absent": (
        rf"(?:blanks?|empty|trong|dash|dau){_SOON}(?:not play\w*|didn'?t play|out|nghi|ngoai|khong choi)",
    ),
    "payments": (
        r"chop\w*|bomb\w*|frozen|bonus|penalty|fined|doubled?|x\d|instant|stuck with|included",
        "chat|thoi|thui|bi cong|den bai|den lang|phat|thuong|(?:nhan|gap) doi|toi trang",
    ),
}
_SAID = {name: re.compile(rf"\b(?:{'|'.join(phrases)})\b") for name, phrases in _PHRASES.items()}
_BEST = (
    r"(?:the )?{0}(?: (?:total|score|points?))? wins|(?:ai )?(?:diem |tong )?{1}(?: diem)?(?: nhat)?(?: la| thi)? thang"
)
# A line that is made of these alone is no guess.
_PLAINLY = {
    "lowest": _BEST.format("(?:low(?:est)?|fewest)", "(?:it|thap)"),
    "highest": _BEST.format("(?:high(?:est)?|most)", "(?:cao|nhieu)"),
    "cards_left": "cards left|so la con lai",
    "scores": "points|scores?|diem",
    "per_hand": "not cumulative|khong cong don",
    "running": "running (?:totals?|scores?)|cumulative|(?:diem )?cong don",
    "places": "(?:finishing )?places|(?:ghi )?thu hang",
}
_OF_PLACE_POINTS = {
    "gets",
    "get",
    "for",
    "points",
    "point",
    "pts",
    "place",
    "scoring",
    "diem",
    "ve",
    "duoc",
    "tinh",
    "and",
}
# A title that has any of these may be saying how to read the sheet.
_MAY_INSTRUCT = re.compile(
    r"\b(?:low\w*|few\w*|le(?:ss|ast)|small\w*|high\w*|most|wins?|won|los[est]\w*|penalt\w*|left|remain\w*|minus|negative|"
    r"red|not?|without|only|except|doubl\w*|x ?\d|so far|total\w*|newest|latest|revers\w*|order|owe\w*|pa(?:id|ys?)|"
    r"it|thap|nho|nhieu|cao|thang(?! \d)|thua|phat|con|am|tru|khong|ko|chua|tong|nguoc|no|tra|la)\b"
    r"|[-+=] ?\d+\b(?![/.-])"
)
_PRESET = re.compile(r"\b(?:luat|kieu) (mien nam|mien bac|dem la)\b|\b(mien[ -]nam|mien[ -]bac|dem[ -]la) rules\b")
_MONEY = r"[$€£] ?\d*\.?\d+|\d+(?:[.,]\d+)* ?(?:k\d?|d|dong|vnd|ngan|nghin|cents?|c|¢|dollars?|bucks|€|\$)?(?!\w)"
_POINT = r"(?:point|pt|diem|card|la)"
_STAKES = (
    re.compile(rf"(?<![\w.,])({_MONEY}) ?(?:/|a |an |per |each |mot |moi |1 ) ?(?:{_POINT}|d)\b"),
    re.compile(
        rf"\b(?:1|one|each|a|per|moi|mot) ?{_POINT}(?: ?[=:]| is worth| is| worth| la| an| bang| tinh)? ?({_MONEY})"
    ),
)
_IN_THOUSANDS = re.compile(r"\b(?:don vi(?: tinh)?|dvt|tinh bang|tinh theo)\W{1,3}(?:nghin|ngan|k|1[.,]?000 ?d?)\b")
_NOT_TONIGHT = re.compile(
    r"\b(?:last (?:week|time|night)|usually|next (?:week|time)|for fun|(?:tuan|lan|bua) (?:truoc|sau))\b"
)
_PLACE = rf"(?<!thu )\b(?:{'|'.join(word for word in PLACE_WORDS if word.isascii())}|winner|loser)\b"
_POINTS = r"(?<![\w.,])(?:(?:am |[-+] ?)?[$€£]?\d+(?:[.,]\d+)?(?:k|d|pts?)?(?!\w)|nothing|zero|none|khong)"
_PLACE_OR_POINTS = re.compile(
    rf"(?P<place>{_PLACE})|(?P<loses>\b(?:loses?|pays?|minus|tru|mat|thua|chung) )?(?P<points>{_POINTS})"
)
_IN_A_ROW = re.compile(
    r"(?<![\w/-])[-+]?\d{1,2}(?:(?:/|, ?| )[-+]?\d{1,2}){2,3}(?![\w/])|(?<![\w/-])\d(?:-\d){2,3}(?![\w/-])"
)
_OF_POINTS = re.compile(r"\b(?:points?|pts|scor\w+|diem|tinh|luat|rules?)\b")


def one_stake() -> str:
    return _("A sheet can have only one stake. Write the hands in money, or check each part by itself.")


def said_in(text: str) -> list[str]:
    return [name for name, phrase in _SAID.items() if phrase.search(text)]


def is_only_a_title(text: str, names: Collection[str]) -> bool:
    """Nor does it give a player a number, or hold a row of them."""
    scored = re.search(rf"\b(?:{'|'.join(map(re.escape, names))})[ :]*\d|(?<![\d/.:-])\d+[ ,;\t]+\d+[ ,;\t]+\d", text)
    return not (scored or _MAY_INSTRUCT.search(text) or {*said_in(text)} - {"scores"})


def _plain_statements(text: str) -> list[str] | None:
    """None unless they are the whole line."""
    text = text.strip(" .!:()*")
    if (_points_by_place(text) or _points_in_a_row(text)) and {
        *re.findall("[a-z]{2,}", _PLACE_OR_POINTS.sub("", text))
    } <= _OF_PLACE_POINTS:
        return ["points"]
    forms = _PLAINLY | {"stake": "|".join(each.pattern for each in _STAKES), "preset": _PRESET.pattern}
    clauses = (clause.strip(" .!:") for clause in re.split(r"[;()]|[,.] | - ", text))
    found = [next((key for key, form in forms.items() if re.fullmatch(form, each)), "") for each in clauses if each]
    return found if all(found) else None


@dataclass(slots=True)
class Remarks:
    """`said` has the line of each of `_PHRASES` that is used, and of any points, stake or preset.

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
        else:
            self.loose += (
                [] if is_a_comment and line.line not in map(self.said.get, ("stake", "points", "preset")) else [line]
            )

    def _hear(self, text: str, line: int) -> None:
        self.said = dict.fromkeys(said_in(text), line) | self.said
        if preset := _PRESET.search(text):
            self.preset, self.said["preset"] = (preset[1] or preset[2]).replace(" ", "-"), line

    def _keyword(self, key: str, span: Span, line: Cell) -> bool:
        value: Any = None
        if key == "players":
            return {bare(name.text) for name in span.without_stops().split(COMMA)} == {*map(bare, self.names)}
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
        for pattern in () if _NOT_TONIGHT.search(text) or "/stake" in self.lines_of else _STAKES:
            found = pattern.search(text)
            if found and (amount := amount_in(found[1].strip())) and (amount.unit or amount.value >= 100):
                if self.log.setdefault("stake", stake_of(amount)) != stake_of(amount):
                    raise Misread(words, one_stake())
                self.said["stake"], text = line, text[: found.start()] + text[found.end() :]
        if points := _points_by_place(text) or _points_in_a_row(text):
            self.points, self.said["points"] = points, line
        return line in (self.said.get("stake"), self.said.get("points"))


def _points_by_place(text: str) -> list[Amount]:
    """“nhất 3, nhì 2…” or “3 for 1st, 2 for 2nd…”. A last place that is left out has none."""
    places, points = [], []
    for found in _PLACE_OR_POINTS.finditer(text):
        if found["place"]:
            places.append(BY_RESULT.get(found["place"]) or PLACE_WORDS[found["place"]])
        elif amount := amount_in(found["points"]) or amount_in("0"):
            points.append(amount._replace(value=-abs(amount.value)) if found["loses"] else amount)
    count = len(places)
    in_order = places[:-1] == list(range(1, count)) and count > 1 and places[-1] in (count, LAST)
    counting = "=" in text and [each.value for each in points] == list(range(1, count + 1))
    return points if in_order and len(points) == count and not counting else []


def _points_in_a_row(text: str) -> list[Amount]:
    """“Points: 3/2/1/0”."""
    found = _IN_A_ROW.search(text) if _OF_POINTS.search(text) else None
    written = re.findall(r"(?<!\d)[-+]\d+|\d+", found[0]) if found else []
    points = [amount for each in written if (amount := amount_in(each))]
    return points if points == sorted(points, reverse=True) else []
