"""Cuts the lines of told scores into terms: hands' labels, names, amounts, places and the words between them.

They are cut twice: to find the names, and then with those known, since a name may spell any other word."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from referee import limits
from referee.formats.amounts import Amount
from referee.formats.names import are_one_name, bare, name_key
from referee.formats.text import INVISIBLE, plain
from referee.interpret.sheet.cells import Cell, Value, cell_at
from referee.interpret.sheet.labels import NUMBERS, PLACE_WORDS, Lexicon, hand_label, has_sense, lexicon, patterns
from referee.interpret.tokens import is_ordinary_english, style_of

_NOTE = (
    r"\((?=[^()]*[a-z])(?!\w+ [-+]\d+k?, \w+ [-+]\d)[^()]*\)|(?://|# ).*|\d\d?:\d\d(?: ?[ap]m)?"
    r"|\d+/\d+(?:/\d+)?\b(?<!\d/\d)|~~[^~]*~~|\(\d+\)"
)
_UNIT = r"(?:(?:k|tr)\d?|d|ng|pts?| ?(?:vnd|ngan|nghin|[$€₫]))?(?![^\W\d_])"
_TOLD = patterns("told")
_TOKEN = re.compile(
    rf"(?P<note>{_NOTE})|(?P<rank>(?:^|(?<= ))[1-4][.)] ?(?=[^\W\d]))"
    rf"|(?P<others>{_TOLD['others'].pattern})|(?P<each>{_TOLD['each'].pattern})"
    rf"|(?P<amount>(?:[-+] ?)?(?:[$€£] ?-?)?\d+(?:\.\d+|,\d{{3}}|,\d\d?(?= ?(?:k|[$€])))*{_UNIT}|(?<= )-(?=,|$))"
    r"|(?P<arrow>-?>)|(?P<stop>[.,;/|·]|(?<= )-(?= ))"
    r"|(?P<word>\d+(?:st|nd|rd|th)|[^\W\d_]+(?:['-][^\W\d_]+|_\w+)*|[^\s\w:=*()-])"
)
_NUMBERED = re.compile(r"\W*(\d{1,4})(?:[.):/]| -|(?:st|nd|rd|th):?(?= \w+ [-+]?\d)) *(?=[^\W\d]|🥇)")
_KINDS = ("same", "total", "sums_up", "even", "wins", "loses", "from", "absent", "has", "to", "and", "corrects", "me")
_BEFORE_A_NAME = ("hand", "total", "stop", "amount", "and", "place", "arrow", "rank", "unit")
_BESIDE_A_NAME = {"amount", "place", "wins", "loses", "has", "arrow", "rank", "absent", "hand"}
_BEFORE_A_SUBJECT = ("amount", "hand", "arrow", "total", "stop")
_BEFORE_AN_AMOUNT = ("wins", "loses", "has")
_RANKED = re.compile(r"\b1[.)]")
_CARDS = ("card", "cards", "cards left", "left", "lá", "la", "cây", "cay")
_LIKE_LABELS = ("lan", "hiệp")
_OPENING_WORDS = ("total", "sums_up", "me", "corrects")
_LONGEST_PHRASE, _LONGEST_NAME, _LOOKED_AT, _TOP, _WORDY = 4, 3, 200, 3, 12


class Term(NamedTuple):
    """`place` is also a hand's number. It `is_plain` where it can be read in only one way."""

    kind: str
    cell: Cell
    name: str = ""
    place: int = 0
    is_plain: bool = True


def _spoken(words: list[str]) -> tuple[Amount, int] | None:
    """The number that these words begin with, and how many words it takes: “twenty five”, “hai chục ngàn”."""
    value, count = 0, 0
    if words[0] == "a" and has_sense("".join(words[1:2]), "unit"):
        return Amount(Decimal(1)), 1
    for word in words:
        number = NUMBERS.get(word) or {"lam": 5, "mot": 1, "tu": 4}.get(word) if count else NUMBERS.get(word)
        if word in ("chuc", "muoi") and 0 < value < 10:
            value *= 10
        elif word in ("ngan", "nghin", "k") and value:
            return Amount(Decimal(1000 * value), "đ"), count + 1
        elif number is not None and (not count or (value >= 10 and value % 10 == 0 and number < 10)):
            value += number
        else:
            break
        count += 1
    return (Amount(Decimal(value)), count) if count else None


def _is_a_verb(word: str) -> bool:
    is_no_name = not has_sense(word, "also_a_name") or (word.islower() and is_ordinary_english(word))
    return is_no_name and (has_sense(word, "wins") or has_sense(word, "loses"))


class _Cutter:
    """For one line. `before` is the kind of the last term."""

    def __init__(self, line: str, number: int, words: Lexicon, names: set[str]) -> None:
        self.line, self.number, self.words, self.names = line, number, words, names
        self.text = plain(line).replace(INVISIBLE, " ")
        self.before = ""
        said = self.text.split()
        # Whether “ba” is three, and not third.
        self.is_dictated = sum(map(NUMBERS.__contains__, said)) > 2 * sum(map(said.count, ("nhat", "nhi", "bet"))) + 1

    def terms(self) -> list[Term]:
        text, terms = self.text, list[Term]()
        is_ranked = re.search(r" [2-4](?:[.)] ?[^\W\d]|[nrt][dh])", text) or len(text.split()) < 4
        if numbered := not is_ranked and _NUMBERED.match(text):
            terms.append(Term("hand", Cell(numbered[1], self.number), place=int(numbered[1])))
        tokens, at = list(_TOKEN.finditer(text, numbered.end() if numbered else text.startswith("•"))), 0
        while at < len(tokens):
            self.before = terms[-1].kind if terms else ""
            term, count = self._term(tokens[at : at + _LONGEST_PHRASE])
            terms.append(term)
            at += count
        return terms

    def _term(self, tokens: list[re.Match[str]]) -> tuple[Term, int]:
        """Also how many tokens it takes."""
        line, token, kind, before = self.line, tokens[0], tokens[0].lastgroup or "", self.before
        cell = cell_at(line[slice(*token.span())], self.number, 0, token.start())
        phrases = [Cell(line[token.start() : each.end()], self.number, 0, token.start()) for each in tokens]
        label, following = hand_label(self.text, token.start(), line), self.text[token.end() : token.end() + 1]
        stands_as_a_name = (cell.text.isupper() and before not in ("", "same", "corrects")) or following in "-+"
        is_an_initial = len(cell.text) == 1 and cell.text != "#" and stands_as_a_name
        is_listed = before in ("hand", "total") or (before and label and self.text[label[1] :][:1] in ",;")
        is_a_player = name_key(cell.text) in _LIKE_LABELS or (
            is_listed and cell.text.istitle() and has_sense(cell.text, "also_a_name")
        )
        if label and (self.text[label[1] :][:1] == ":" or not (is_an_initial or is_a_player)):
            whole = Cell(line[token.start() : label[1]], self.number, 0, token.start())
            return Term("hand", whole, place=label[0] or 0), sum(each.start() < label[1] for each in tokens)
        if kind in ("others", "each"):
            return Term(kind, cell._replace(value=None), is_plain=False), 1
        if kind == "word" or any(name_key(each.text) in self.words.senses for each in phrases[1:]):
            return self._word(phrases)
        if kind == "note":
            return Term(kind, cell._replace(text=cell.text.strip("()"), value=None)), 1
        if kind == "rank" and (before in _BEFORE_AN_AMOUNT or (before == "word" and not _RANKED.search(line))):
            return Term("amount", cell), 1
        return Term(kind, cell, place=int(token[0][0]) if kind == "rank" else 0), 1

    def _word(self, phrases: list[Cell]) -> tuple[Term, int]:
        first, before = phrases[0], self.before
        after_a_name = before not in ("", *_BEFORE_A_NAME)
        following = "".join(cell.text.split()[-1] for cell in phrases[1:2])
        is_a_subject = before == "arrow" or re.match(r"[-+]\d|.*>$", plain(following)) or _is_a_verb(following)
        if first.text.istitle() and first.text.lower() in PLACE_WORDS and ">" in self.text[:_LOOKED_AT]:
            return Term("word", first), 1
        if is_a_subject and before in _BEFORE_A_SUBJECT and has_sense(first.text, "also_a_name"):
            return Term("word", first), 1
        if first.text in self.names and not after_a_name:
            return Term("word", first), 1
        counts_points = plain(following) == "diem" and not following.istitle()
        may_be_spoken = after_a_name or counts_points or (before == "amount" and first.text.isascii())
        is_a_number = (first.text in self.words.numbers and may_be_spoken) or first.text == "a"
        spoken = _spoken([plain(each.text.split()[-1]) for each in phrases]) if is_a_number else None
        for count, cell in reversed(list(enumerate(phrases, 1))):
            is_no_place = spoken and count == 1 and (spoken[1] > 1 or counts_points or self.is_dictated)
            if not (is_no_place or self._may_be_a_name(cell, after_a_name)) and (term := self._known(cell)):
                return term, count
        if spoken:
            amount, count = spoken
            return Term("amount", phrases[count - 1]._replace(value=Value("amount", amount)), is_plain=False), count
        return Term("word", first), 1

    def _may_be_a_name(self, cell: Cell, after_a_name: bool) -> bool:
        """A word with a capital is a name, if any is spelled so. So is a verb that follows no name."""
        key, has_a_capital = name_key(cell.text), cell.text.partition(" ")[0].istitle() and cell.text != "I"
        senses = self.words.senses.get(key, set())
        if "also_a_name" in senses and (has_a_capital or not (after_a_name or key in PLACE_WORDS or "me" in senses)):
            return True
        return has_a_capital and " " not in key and senses.isdisjoint(_OPENING_WORDS) and key not in PLACE_WORDS

    def _known(self, cell: Cell) -> Term | None:
        key, before = name_key(cell.text), self.before
        senses = self.words.senses.get(key, set())
        if key in self.words.places:
            may_end_a_name = before == "word" and cell.text.istitle()
            return Term("place", cell, place=self.words.places[key], is_plain=not may_end_a_name)
        kind = "unit" if "unit" in senses and before == "amount" else next(filter(senses.__contains__, _KINDS), None)
        kind = "wins" if "wins" in senses and before == "word" else kind
        if kind == "even":
            return Term("amount", cell._replace(value=Value("amount")), is_plain=False)
        is_plain = kind in ("total", "and", "absent") or (kind == "unit" and key not in _CARDS)
        return Term("total" if kind == "sums_up" else kind, cell, is_plain=is_plain) if kind else None


def _is_a_word(term: Term) -> bool:
    return term.kind == "word" and term.cell.text[0].isalpha()


def _runs(terms: list[Term]) -> Iterator[tuple[bool, list[Term]]]:
    """The runs of other words, and whether each stands where a name would."""
    groups = [list(group) for _kind, group in groupby(terms, _is_a_word)]
    for before, group, after in zip([[], *groups], groups, [*groups[1:], []], strict=False):
        beside = {term.kind for term in (*before[-1:], *after[:1])}
        is_listed = terms[0].kind == "hand" and "stop" in beside and (group[0].cell.text.istitle() or len(group) == 1)
        yield is_listed or bool(beside & _BESIDE_A_NAME), group


def _spellings(run: list[Term]) -> Iterator[tuple[int, int, str]]:
    """Each stretch of it that could be a name, the longest first."""
    for length in range(min(len(run), _LONGEST_NAME), 0, -1):
        for start in range(len(run) - length, -1, -1):
            yield start, start + length, " ".join(term.cell.text for term in run[start : start + length])


def _at_either_end(run: list[Term]) -> list[str]:
    stretches = (text for start, end, text in _spellings(run) if start == 0 or end == len(run))
    return [text for text in stretches if len({*text.split()}) == len(text.split())]


def _names(lines: list[list[Term]]) -> dict[str, str]:
    """By their bare spellings: the words that stand by scores again and again, or that have a capital and a score."""
    runs = [run for terms in lines for by_a_score, run in _runs(terms) if by_a_score and run[0].kind == "word"]
    ends = list(map(_at_either_end, runs))
    counts = Counter(key for texts in ends for key in set(map(bare, texts)))
    mentions = Counter(bare(word) for terms in lines for term in terms for word in term.cell.text.split())
    for terms in lines:
        for before, term, after in zip(terms, terms[1:], terms[2:], strict=False):
            key, acts = bare(term.cell.text), after.kind in ("wins", "loses", "has", "amount")
            counts[key] += acts and (before.kind == "hand" or (before.kind in _BEFORE_A_NAME and mentions[key] > 1))
    cased = 2 * sum(texts[-1][0].isupper() for texts in ends) > len(ends)
    in_english = {term.cell.text.isascii() for term in chain(*lines) if term.kind in ("wins", "loses")} == {True}
    names: dict[str, str] = {}
    for texts in ends:
        likely = [text for text in texts if not (cased and text.split()[-1].islower() and text[0].islower())]
        likely = [text for text in likely if not (in_english and is_ordinary_english(text))]
        once = texts[0] if cased and texts[0].istitle() else None
        name = next((text for text in likely if counts[bare(text)] > 1), once)
        if name and (bare(name) not in names or (names[bare(name)].isascii() and not name.isascii())):
            names[bare(name)] = name
    parts = {part for name in names for part in name.split()}
    inner = (term for terms in lines for before, term in pairwise(terms) if before.kind == term.kind == "word")
    for text in (term.cell.text for term in inner if cased and term.cell.text.istitle() and len(term.cell.text) > 1):
        if mentions[bare(text)] > 2 and bare(text) not in parts:
            names.setdefault(bare(text), text)
    return names


def _is_vietnamese_without_accents(lines: Sequence[str]) -> bool:
    style = style_of(" ".join(lines[:_LOOKED_AT])[: limits.PROSE])
    return style.languages[0] == "vi" and not style.accented


def terms_in(lines: Sequence[str], senders: Mapping[int, str], players: Sequence[str] = ()) -> list[list[Term]]:
    """For each line that has any. “I” is its sender, where it has one."""
    top = " ".join(lines[:_TOP])[: limits.TEXT]
    introduced = re.search(rf"(?:{_TOLD['writer'].pattern})\W*(\w+)|^(\w+) here\b", plain(top))
    writer = top[slice(*introduced.span(introduced.lastindex or 0))] if introduced else ""
    is_wordy = sum(map(str.islower, top.split())) > _WORDY
    words = lexicon(has_lost_accents=not is_wordy or _is_vietnamese_without_accents(lines))

    def with_its_writer(term: Term) -> Term:
        name = senders.get(term.cell.line, writer)
        return Term("name", term.cell, name, is_plain=False) if name else term._replace(kind="word")

    def cut_with(names: set[str]) -> list[list[Term]]:
        cutters = (_Cutter(line, at, words, names) for at, line in enumerate(lines, 1) if len(line) < limits.PROSE)
        return [[with_its_writer(term) if term.kind == "me" else term for term in each.terms()] for each in cutters]

    cut = cut_with({*players})
    names = {bare(name): name for name in players} or _names(cut)
    for initial in [key for key in names if len(key) == 1]:
        if len(full := {name for key, name in names.items() if key[0] == initial != key}) == 1:
            names[initial] = full.pop()
    if not players and any(
        term.kind != "word" and term.cell.text.partition(" ")[0] in names.values() for term in chain(*cut)
    ):
        cut = cut_with({*names.values()})
    named = ([term for _by_a_score, run in _runs(terms) for term in _with_names(run, names)] for terms in cut)
    return [
        [term._replace(kind="place") if term.kind == "rank" else term for term in terms] for terms in named if terms
    ]


def _with_names(run: list[Term], names: dict[str, str]) -> list[Term]:
    if not run or not _is_a_word(run[0]):
        return [term for term in run if term.kind != "word" or term.cell.text[0].isalnum()]
    for start, end, text in _spellings(run[:40]):
        if name := names.get(bare(text)):
            name = name if are_one_name(name, text) or len(text) == 1 else text
            term = Term("name", run[start].cell._replace(text=text), name, is_plain=name_key(name) == name_key(text))
            return [*_with_names(run[:start], names), term, *_with_names(run[end:], names)]
    return [Term("word", run[0].cell._replace(text=" ".join(term.cell.text for term in run)), is_plain=False)]
