"""Hands that name their players each time: “V1: An +3, Bình -1”, “An nhất, Chi nhì” or “An > Chi > Bình”."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee import limits
from referee.formats.names import bare, name_key
from referee.formats.sheets.cells import Cell, Value, cell_at, past
from referee.formats.sheets.sheet import Row, Sheet
from referee.formats.sheets.words import LAST, PLACE_WORDS, hand_label, is_a_name, sense_of
from referee.formats.text import plain

Pairs = list[tuple[Cell, Cell]]
STAMP = re.compile(r"\s*(?:[\[(][\d/.,: apm-]{4,30}[\])]|[\d/.,]{0,12} ?\d{1,2}:\d\d(?: ?[ap]m)?(?: -)?) *")
_SPEAKER = re.compile(r"[^:\d]{1,40}: *")
_OPENING = re.compile(r"\s*(?:(?:[-*•·]|#(?!\d))+ *)?")
_NUMBERED = re.compile(r"(\d{1,4})(?:[.):/]| -)(?= *[^\W\d])")
_AFTER_A_LABEL = re.compile(r"(?:\*\*)?(?: [a-z ]{1,12}:(?= *[^\W\d]))?[ :.,)>=-]*")
_AMOUNT = re.compile(
    r"(?<![\w$€£])(?:am |[-+] ?)?(?:[$€£] ?-?)?\d+(?:[.,]\d+)*"
    r"(?: ?(?:k|pts?|points?|vnd)\b|(?:d|ng)\b| (?:diem|la)\b(?! *[-+:=]? *\d))?[$€₫]?(?!\w)"
    r"|(?<=[^\W\d])[-+]\d+k?\b"
)
_VERB = re.compile(
    r" +(?:(lost|loses|down|owes|pays|paid|thua|mat|tru|chung)|won|wins|up|got|gets|has|thang|an|duoc|cong|con)$"
)
_NOTE = re.compile(r"(?:\((?P<bracketed>[^()]*[a-z][^()]*)\)|(?://|#|(?<=\d) - (?=[^\d]*$))(?P<after>.*))")
_BETWEEN = re.compile(r"^(?:[\s,;/|.-]|and |va |& )+")
_DIGIT = re.compile(r"\d")
_EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001f946\U0001f94a-\U0001faff]\u200b?")
_I = ("me", "i", "t", "tui", "tôi", "tao", "mình", "tớ")
_ITEM = re.compile(r"[^,;/|>]+")
_WENT_OUT = re.compile(r"(?<= )(?:ve(?: nhat)?|het(?: bai)?|toi|went out|out)(?= *(?:[,;]|$))")
_CARDS_LEFT = re.compile(r" con \d|\d (?:cards? )?left\b")
_ABSENT = re.compile(r"(?<![^ ])(?:nghi|sat out|sits out|ngoi ngoai|x)(?![^ ,;])")


class Listing(NamedTuple):
    """`kind` is hand or total, where a label says so."""

    kind: str | None
    label: Cell
    number: int | None
    pairs: Pairs
    notes: list[Cell]


def _label(line: str, text: str, start: int) -> tuple[str, int | None, int] | None:
    """Its kind, its number and its end."""
    if labelled := hand_label(text[start:]):
        word = name_key(line[start : start + 3])
        is_a_player = bare(word) in ("van", "lan") and word not in ("van", "ván", "lần")
        return None if is_a_player else ("hand", labelled[0], start + labelled[1])
    if numbered := _NUMBERED.match(text, start):
        return "hand", int(numbered[1]), numbered.end()
    ends = [start + word.end() for word in re.finditer(r"[^\s:*]+", text[start : start + 30].partition(":")[0])][:3]
    for end in reversed(ends):
        words = line[start:end]
        followed_by_a_number = re.match(r"[ :]*[-+$]*\d", text[end:])
        last = end == ends[-1] and not followed_by_a_number
        whole = last or " " not in words or words.split()[-1].islower() or words.isupper()
        if sense_of(words) == "total" and whole and not re.search(r"\d", words):
            return None if is_a_name(words) and followed_by_a_number else ("total", None, end)
    return None


def _cut(line: str, number: int, start: int, end: int) -> Cell:
    cell = cell_at(line[start:end].rstrip(" :=.(-–—"), number, 0, start)
    skipped = past(_BETWEEN, plain(cell.text))
    return cell_at(cell.text[skipped:], number, 0, cell.start + skipped)


def _amounts(line: str, text: str, number: int, start: int) -> tuple[Pairs, int] | None:
    """Each name with its amount, and where the last one ends."""
    pairs, found = [], list(_AMOUNT.finditer(text, start))
    # A dash that joins every name to its number is no minus.
    joined = len(found) > 1 and all(each[0][0] == "-" and text[each.start() - 1].isalpha() for each in found)
    dash = 1 if joined else 2 if all(each[0].startswith("- ") for each in found) else 0
    for each in found:
        name = _cut(line, number, start, each.start())
        while absent := _ABSENT.search(plain(name.text), 1):
            pairs.append((_cut(line, number, name.start, name.start + absent.start()), cell_at("x", number)))
            name = _cut(line, number, name.start + absent.end(), each.start())
        cell = cell_at(line[each.start() + dash : each.end()], number, 0, each.start() + dash)
        if (verb := _VERB.search(plain(name.text))) and name.text[verb.start() :].islower() and cell.value:
            amount = cell.value.amount
            amount = amount._replace(
                value=-abs(amount.value) if verb[1] else amount.value, signed=bool(verb[1]) or amount.signed
            )
            name, cell = name._replace(text=name.text[: verb.start()]), cell._replace(value=Value("amount", amount))
        if not (is_a_name(name.text) and cell.holds("amount")):
            return None
        pairs.append((name, cell))
        start = each.end() + (text[each.end() : each.end() + 1] == ")")
    return pairs, start


def _with_place(item: Cell, first: bool) -> tuple[Cell, Cell] | None:
    words = list(re.finditer(r"[^\s:.)-]+", item.text))
    for size in (2, 1):
        if len(words) > size:
            place, name = (words[:size], words[size:]) if first else (words[-size:], words[:-size])
            cells = [
                cell_at(item.text[w[0].start() : w[-1].end()], item.line, 0, item.start + w[0].start())
                for w in (name, place)
            ]
            if cells[1].holds("place") and is_a_name(cells[0].text):
                return cells[0], cells[1]
    return None


def _places(line: str, text: str, number: int, start: int, labelled: bool) -> Pairs | None:
    items = [_cut(line, number, *found.span()) for found in _ITEM.finditer(text.replace(" - ", " , "), start)]
    items = [item for item in items if item.text]
    if len(items) == 1:
        words = list(re.finditer(r"[^\s:]+", text[start:]))
        twos = [
            _cut(line, number, start + a.start(), start + b.end())
            for a, b in zip(words[::2], words[1::2], strict=False)
        ]
        items = twos if len(words) % 2 == 0 and any(word[0] in PLACE_WORDS for word in words[:2]) else items
    for first in (False, True):
        pairs = [pair for item in items if (pair := _with_place(item, first))]
        if len(pairs) == len(items) > 1 and any(cell.value and cell.value.place in (1, LAST) for _name, cell in pairs):
            return pairs
    in_order = (labelled or ">" in text) and 2 <= len(items) <= 4
    if in_order and all(is_a_name(item.text) and len(item.text.split()) < 4 for item in items):
        return [(item, Cell(str(n), number, 0, item.start, Value("place", place=n))) for n, item in enumerate(items, 1)]
    return None


def listing_on(line: str, number: int) -> Listing | None:
    if len(line) > limits.TEXT or line.lstrip().startswith("~~"):
        return None
    text, writer = _EMOJI.sub(lambda found: " " * len(found[0]), plain(line)), None
    start = (stamp := past(STAMP, text)) or past(_OPENING, text)
    label = _label(line, text, start)
    if label is None and (speaker := _SPEAKER.match(text, start)):
        label = _label(line, text, speaker.end())
        among_them = re.search(rf"\b{re.escape(speaker[0].rstrip(': '))} *[-+]", text[speaker.end() :])
        if label or stamp or among_them:
            writer, start = line[start : speaker.end()].rstrip(": "), speaker.end()
    kind, hand, end = label or (None, None, start)
    heading = cell_at(line[start:end], number, 0, start)
    start = past(_AFTER_A_LABEL, text, end) if label else start
    notes = [cell_at(line[slice(*each.span(each.lastgroup or 0))], number) for each in _NOTE.finditer(text, start)]
    text = _NOTE.sub(lambda found: " " * len(found[0]), text[start:]).rjust(len(text))
    line = "".join(" " if shown == " " else letter for letter, shown in zip(line, text, strict=True))
    if not text.strip():
        return Listing(kind, heading, hand, [], notes) if label else None
    if _CARDS_LEFT.search(text) and (out := _WENT_OUT.search(text, start)) and line[out.start()].islower():
        line, text = (each[: out.start()] + "0".ljust(len(out[0])) + each[out.end() :] for each in (line, text))
    if (amounts := _amounts(line, text, number, start)) and amounts[0] and not _DIGIT.search(text, amounts[1]):
        rest = _cut(line, number, amounts[1], len(line))
        named = [
            (name._replace(text=writer) if writer and name_key(name.text) in _I else name, cell)
            for name, cell in amounts[0]
        ]
        return Listing(kind, heading, hand, named, [*notes, rest] if rest.text else notes)
    pairs = _places(line, text, number, start, kind == "hand")
    return Listing(kind, heading, hand, pairs, notes) if pairs else None


def row_of(listing: Listing, sheet: Sheet) -> Row:
    row = Row(listing.label, {}, listing.number, listing.notes)
    for name, cell in listing.pairs:
        sheet.seat(row, name, cell)
    sheet.used.update({listing.label.line, *(name.line for name, _cell in listing.pairs)})
    return row


def _joined(listings: list[Listing]) -> list[Listing]:
    """A label alone on its line takes the lines below it."""
    joined: list[Listing] = []
    is_open = False
    for listing in listings:
        if is_open and listing.kind is None and listing.label.line <= joined[-1].label.line + len(joined[-1].pairs) + 2:
            joined[-1].pairs.extend(listing.pairs)
            joined[-1].notes.extend(listing.notes)
        else:
            joined.append(listing)
            is_open = not listing.pairs
    return [listing for listing in joined if len(listing.pairs) > 1]


def _states_points(listing: Listing) -> bool:
    return sum(bare(word) in PLACE_WORDS for name, _cell in listing.pairs for word in name.text.split()[:1]) > 2 or any(
        name_key(name.text) in ("nhất", "bét", "first", "last", "winner") for name, _cell in listing.pairs
    )


def listed(lines: Sequence[str]) -> Sheet | None:
    found = [each for number, line in enumerate(lines, 1) if (each := listing_on(line, number))]
    listings = [each for each in _joined(found) if not _states_points(each)]
    labelled = any(each.kind == "hand" for each in listings)
    hands = [each for each in listings if each.kind == "hand" or not (labelled or each.kind)]
    names = [{bare(name.text) for name, _cell in each.pairs} for each in hands]
    if not hands or any(len(seen) < len(each.pairs) and not labelled for seen, each in zip(names, hands, strict=True)):
        return None
    of_places = [each.pairs[0][1].holds("place") for each in hands]
    if (len(hands) < 2 and (of_places[0] or not labelled)) or 2 * len(set().union(*names)) > sum(map(len, names)) + 4:
        return None
    return _sheet_of([each for each in listings if each.kind or not labelled], any(of_places))


def _sheet_of(listings: list[Listing], of_places: bool) -> Sheet:
    sheet = Sheet({})
    for listing in listings:
        row = row_of(listing, sheet)
        adds_up_places = (
            of_places and listing is listings[-1] and listing.pairs[0][1].holds("amount") and not listing.kind
        )
        sheet.add(row, "totals" if listing.kind == "total" or adds_up_places else "hand")
    return sheet
