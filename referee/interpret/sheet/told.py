"""Hands that name their players each time: “V1: An +3, Bình -1”, “An nhất, Chi nhì”, “game two Bel won 6 off Cora”."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, cycle, pairwise, product, takewhile

from referee.game.seats import MOST_SEATS
from referee.interpret.sheet.cells import Cell, Value
from referee.interpret.sheet.labels import LAST
from referee.interpret.sheet.sheet import Row, Sheet, named
from referee.interpret.sheet.terms import Term, terms_in

OTHERS = "\0"
_LOOKED_BACK, _LONGEST_CLAUSE = 60, 4


@dataclass(slots=True, eq=False)
class _Entry:
    """The terms of one hand, or of the totals. It is `open` while its label has no scores on its own line."""

    label: Term | None
    terms: list[Term] = field(default_factory=list)
    is_open: bool = False

    def count(self, *kinds: str) -> int:
        return sum(term.kind in kinds for term in self.terms)

    @property
    def is_scored(self) -> bool:
        return self.label is not None or self.count("amount", "place", "arrow", "wins") > 1 or self.is_a_debt

    @property
    def is_a_debt(self) -> bool:
        return [term.kind for term in self.terms] == ["name", "loses", "name", "amount"]


def _last_clause(terms: list[Term], following: Term) -> list[Term]:
    """From its name, or from the last stop."""
    clause: list[Term] = []
    for term in reversed(terms[-_LONGEST_CLAUSE:] if following.kind in ("hand", "total") else []):
        if term.kind in ("stop", "hand") or term.cell.line != following.cell.line or (clause and clause[0].name):
            break
        clause.insert(0, term)
    return clause


def _entries(lines: list[list[Term]]) -> list[_Entry]:
    """A hand may have a line for each player. The label in “same as hand 2” opens no entry."""
    entries = [_Entry(None)]
    for terms in lines:
        is_one_player = sum(term.kind == "name" for term in terms) < 2
        is_talk = sum(len(term.cell.text.split()) for term in terms if term.kind == "word") > 3
        names = {term.name for term in terms if term.name}
        names_again = any(term.name in names for term in entries[-1].terms[-_LOOKED_BACK:])
        goes_on = entries[-1].is_open and (is_one_player or not names_again)
        if terms[0].kind not in ("hand", "total") and not goes_on:
            may_open_a_list = len(entries) > 1 or [term.kind for term in terms] == ["name", "amount"]
            is_a_list = may_open_a_list and not any(each.label for each in entries[-2:])
            entries.append(_Entry(None, is_open=is_one_player and is_a_list))
        for term in terms:
            clause = _last_clause(entries[-1].terms, term)
            if term.kind in ("hand", "total") and not any(each.kind == "same" for each in clause):
                ends_it = clause and clause[0].name and (clause[-1].kind == "wins" or "the " in term.cell.text)
                is_won = term.kind == "hand" and ends_it
                moved = [entries[-1].terms.pop() for _term in clause][::-1] if is_won else []
                entries.append(_Entry(term, moved, is_one_player and not is_talk))
            else:
                entries[-1].terms.append(term)
    return [_with_names_first(entry) for entry in entries if entry.count("name", "same")]


def _with_names_first(entry: _Entry) -> _Entry:
    """For “3 An, 2 Bình”."""
    scored = [term for term in entry.terms if term.kind in ("name", "amount")]
    if entry.label and [term.kind for term in scored] == ["amount", "name"] * max(len(scored) // 2, 2):
        entry.terms = [scored[at ^ 1]._replace(is_plain=False) for at in range(len(scored))]
    return entry


@dataclass(slots=True)
class _Clause:
    """Who won or lost, how much, and from or to whom."""

    who: list[str] = field(default_factory=list)
    sign: int = 0
    cells: list[Cell] = field(default_factory=list)
    parties: list[str] = field(default_factory=list)
    corrects: bool = False


def _clauses(entry: _Entry) -> list[_Clause]:
    clauses, before = [_Clause()], ""
    terms = [term for term in entry.terms if term.kind not in ("has", "word", "place", "unit")]
    for term, after in pairwise([*terms, *terms[-1:]]):
        clause, kind = clauses[-1], term.kind
        is_everyone = (
            before in ("from", "to")
            or (before == "wins" and after.kind == "amount")
            or (clause.cells and after.kind in ("wins", "loses"))
        )
        kind = "others" if kind == "each" and is_everyone and after.kind != "others" else kind
        is_paid = (
            before in ("from", "to", "loses")
            or (term.kind != kind and before == "wins")
            or (before == "and" and len(clause.parties) > len(clause.cells))
        )
        if kind in ("name", "others") and is_paid and clause.who and not (before == "loses" and clause.cells):
            clause.parties.append(term.name or OTHERS)
        elif kind in ("name", "others"):
            is_over = clause.sign or clause.cells or OTHERS in clause.who or before == "corrects"
            clauses += [_Clause(corrects=before == "corrects" or clause.corrects)] * bool(is_over)
            clauses[-1].who.append(term.name or OTHERS)
        elif kind == "corrects" and after.kind != "name":
            clause.cells.clear()
        elif kind in ("wins", "loses") and not clause.cells:
            clause.sign = 1 if kind == "wins" else -1
        elif kind == "amount" or (kind == "absent" and not clause.cells):
            clause.cells.append(term.cell if kind == "amount" else term.cell._replace(value=Value("absent")))
        before = before if kind == "each" else kind
    for earlier, clause in pairwise(clauses):
        # As in “Bình lost 1, Chi 2”.
        clause.sign = clause.sign or -(earlier.sign < 0 and len(clause.who) == 1 and not entry.count("has"))
    return [clause for clause in clauses if clause.who]


def _amounts(entry: _Entry, players: list[str]) -> dict[str, Cell]:
    """Each player's own amount. One who wins or loses with no amount gets what the others leave."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    cells: dict[str, Cell] = {}
    clauses = _clauses(entry)
    others = [name for name in players if not any(name in clause.who for clause in clauses)]

    def listed(names: list[str]) -> list[str]:
        return [*dict.fromkeys(each for name in names for each in (others if name == OTHERS else [name]))]

    for clause in (clause for clause in clauses if clause.cells):
        who, parties = listed(clause.who), listed(clause.parties)
        sums |= dict.fromkeys(who * clause.corrects, Decimal(0))
        scorers = [name for name in who if parties or clause.corrects or name not in cells]
        for name, (party, cell) in product(scorers, zip(parties or [""], cycle(clause.cells[-len(clause.parties) :]))):
            amount = (cell.value or Value("amount")).amount
            value = amount.value if amount.signed or not clause.sign else clause.sign * amount.value
            sums[name] += value
            sums[party] -= value
            cells |= dict.fromkeys(filter(None, [name, party]), cell)
    unpriced = [clause.who[0] for clause in clauses if clause.sign and not clause.cells and clause.who[0] in players]
    if cells and len(unpriced) == 1 and unpriced[0] not in cells:
        are_debts = any(sums[name] < 0 for name in cells)
        sums[unpriced[0]] = -sum((sums[name] for name in cells), Decimal(0)) * are_debts
        cell = next(iter(cells.values()))
        cells[unpriced[0]] = cell if are_debts else cell._replace(text="✓", value=Value("winner"))
    worked_out = (name for name, cell in cells.items() if cell.value and cell.value.amount.value != sums[name])
    return cells | {name: cells[name].holding(sums[name])._replace(text=f"{sums[name]:+}") for name in worked_out}


def _places(entry: _Entry, players: list[str]) -> dict[str, Cell]:
    """Those who are named with no place take the free ones in turn."""
    said = (
        one for one, other in pairwise([*entry.terms, entry.terms[0]]) if one.kind != "absent" or other.kind != "word"
    )
    terms = [term for term in said if term.kind in ("name", "place", "wins", "loses", "absent", "stop")]
    places_first = next(term.kind for term in terms if term.kind != "stop") == "place"
    places: dict[str, int] = {}
    for one, other in pairwise(terms):
        name, mark = (other, one) if places_first else (one, other)
        if name.name and mark.kind not in ("name", "stop") and not places.get(name.name):
            places[name.name] = mark.place or {"wins": 1, "loses": LAST}.get(mark.kind, 0)
    cells = {term.name: term.cell for term in terms if term.name}
    free = (place for place in range(1, len(players) + 1) if place not in places.values())
    places = {name: places[name] if name in places else next(free, LAST) for name in cells}
    return {
        name: cells[name]._replace(text=str(place), value=Value("place", place=place) if place else Value("absent"))
        for name, place in places.items()
    }


def _row(entry: _Entry, players: list[str], earlier: list[Row]) -> Row:
    label, is_a_hand = entry.label, bool(entry.label and entry.label.kind == "hand")
    by_places = (
        not entry.count("amount") and entry.count("name") and (entry.count("place", "wins", "arrow") or is_a_hand)
    )
    cells = _places(entry, players) if by_places else _amounts(entry, players)
    if entry.count("same") and is_a_hand and earlier and not entry.count("amount") and entry.count("name") < 2:
        like = next((term.place for term in entry.terms if term.kind in ("hand", "place")), 0)
        cells = dict(earlier[like - 1 if 0 < like <= len(earlier) else -1].cells)
    notes = [term.cell for term in entry.terms if term.kind == "note"]
    return Row(
        label.cell if label else entry.terms[0].cell._replace(text=""), cells, (label and label.place) or None, notes
    )


def _is_of_places(row: Row) -> bool:
    return any(cell.holds("place") for cell in row.cells.values())


def _is_misheard(entry: _Entry, row: Row) -> bool:
    """Words that give a hand which cannot be are marked, so that the other hands can still be proposed."""
    places = [cell.value.place for cell in row.cells.values() if cell.value and cell.holds("place")]
    is_impossible = len({*places}) < len(places) or (len(row.cells) > MOST_SEATS and not entry.count("total", "absent"))
    is_a_hand = not (entry.label and entry.label.kind == "total")
    return is_a_hand and is_impossible and not all(term.is_plain for term in entry.terms)


def _fewest_named(entries: list[_Entry]) -> int:
    """In a hand. One is enough where only each hand's winner is written, as in “game 2 An $4”."""
    hands = [entry for entry in entries if entry.label and entry.label.kind == "hand"]
    return 1 if 2 * sum(each.count("amount") == each.count("name") == 1 for each in hands) > max(len(hands), 2) else 2


def _take(sheet: Sheet, entry: _Entry, row: Row, labelled: bool, may_be_totals: bool, fewest: int) -> bool:
    """As a correction, the totals or a hand; or not at all."""
    same = next((each for each in sheet.hands[-3:] if row.number and each.number == row.number), None)
    is_alike = bool(sheet.hands and row.cells) and _is_of_places(row) == _is_of_places(sheet.hands[0])
    if is_alike and (len(row.cells) < len(same.cells) if same else entry.count("corrects") and not entry.label):
        (same or sheet.hands[-1]).cells |= row.cells
    elif len(row.cells) < fewest or not entry.is_scored or (same and not is_alike) or _is_misheard(entry, row):
        return False
    elif entry.label and entry.label.kind == "total":
        if (sheet.hands and _is_of_places(row)) or (not sheet.hands and entry.count("amount") < 2):
            return False
        sheet.add(row, "totals")
    elif entry.label or not (labelled or (sheet.hands and not is_alike)):
        if same and (entry.count("corrects") or same is sheet.hands[-1]):
            same.role, same.rivals = "ignored", ("hand",)
            sheet.arrange()
        sheet.add(row, "hand")
    elif sheet.hands and may_be_totals:
        sheet.add(row, "hand" if _is_of_places(row) else "totals")
    else:
        return False
    return True


def _table_size(entries: list[_Entry]) -> int:
    """“An won 6, the others lost 2” takes four players."""
    sizes = Counter[Decimal]()
    for entry in (entry for entry in entries if entry.count("others", "each")):
        amounts = [abs(term.cell.value.amount.value) for term in entry.terms if term.cell.value]
        if len(amounts) == 2 and all(amounts):
            sizes[1 + amounts[0] / amounts[1]] += 1
    return next((int(size) for size, _count in sizes.most_common() if size in (3, 4)), 0)


def _only_introduced(lines: list[list[Term]], names: list[str], size: int) -> list[Cell]:
    """One who never wins may be named just once, beside the others, before the first hand."""
    above = takewhile(lambda term: term.kind != "hand", chain(*lines))
    words = [
        term.cell._replace(text=word)
        for term in above
        for word in (term.cell.text.split() if term.kind != "name" else [term.name])
        if (term.kind != "and" and word.isalpha()) or term.name
    ]
    known = [*{word.text: at for at, word in enumerate(words) if word.text in names}.values()]
    nearest = [*words[min(known) :], *reversed(words[: min(known)])] if known else []
    unknown = [word for word in nearest if word.text not in names and word.text.istitle() == names[0].istitle()]
    return unknown[: max(size - len(names), 0)]


def told(lines: list[list[Term]]) -> Sheet | None:
    entries, sheet, left_out = _entries(lines), Sheet({}), list[Cell]()
    labelled = any(entry.label and entry.label.kind == "hand" for entry in entries)
    heads: dict[str, Cell] = {}
    for entry in (entry for entry in entries if entry.is_scored and (entry.label or not labelled)):
        scored = _row(entry, [], []).cells.keys() | {term.name for term in entry.terms[:1]}
        terms = (term for term in entry.terms if term.name and (term.name in scored or not entry.count("others")))
        heads = heads | {term.name: term.cell._replace(text=term.name) for term in terms} | heads
    heads |= {cell.text: cell for cell in _only_introduced(lines, list(heads), _table_size(entries))}
    fewest = _fewest_named(entries)
    for entry in entries:
        row, used = _row(entry, list(heads), sheet.hands), [*filter(None, [entry.label]), *entry.terms]
        may_be_totals = entry is entries[-1] and len(row.cells) == len(heads)
        if row.cells.keys() <= heads.keys() and _take(sheet, entry, row, labelled, may_be_totals, fewest):
            sheet.used |= {term.cell.line for term in used}
            sheet.aside += [term.cell for term in used if term.kind == "word"]
            names, scores = entry.count("name"), entry.count("amount", "place")
            has_one_each = len(row.cells) == names and scores in (0, names)
            sheet.is_plain &= has_one_each and all(term.is_plain for term in used)
        else:
            left_out += [term.cell for term in used if term.kind != "stop"]
    labels = {entry.label for entry in entries}
    left_out += [term.cell for term in chain(*lines) if term.kind == "hand" and term not in labels and sheet.is_plain]
    sheet.aside += [cell for cell in left_out if cell.line in sheet.used]
    sheet.names = named([head for name, head in heads.items() if any(name in row.cells for row in sheet.rows)])
    return sheet if sheet.rows else None


def amounts_in(line: str, number: int, players: list[str]) -> tuple[Cell | None, dict[str, Cell]]:
    """Those that a line gives a table's players. First its label as totals: empty if it has none, None for a hand's."""
    terms = [term for each in terms_in([line], {}, players) for term in each]
    entry = _Entry(None, [term._replace(cell=term.cell._replace(line=number)) for term in terms])
    is_totalled = any(term.kind == "total" for term in takewhile(lambda term: not term.name, terms))
    label = None if entry.count("hand") else entry.terms[0].cell if is_totalled else Cell("", number)
    return label, _amounts(entry, players)
