"""A sheet once its players and hands are found, however it was laid out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from referee import limits
from referee.formats.names import Players, are_one_name, name_key
from referee.formats.text import Unreadable
from referee.interpret.sheet.cells import Cell, Misread
from referee.interpret.sheet.labels import is_a_name, sense_of
from referee.interpret.sheet.patterns import Scores, agreeing, sums_of
from referee.interpret.tokens import Style, words_of
from referee.language import _


@dataclass(slots=True, eq=False)
class Row:
    """A hand, or the totals; on the page it may be a column. `cells` go by player. `ruled` is under a drawn line.

    `others` are its numbers in columns that are no player's. `extras` are the rows of bonuses and fines that follow it.
    `rivals` are the roles that it could have besides its `role`."""

    label: Cell
    cells: dict[str, Cell]
    number: int | None = None
    notes: list[Cell] = field(default_factory=list)
    ruled: bool = False
    role: str = "hand"
    rivals: tuple[str, ...] = ()
    others: dict[str, Cell] = field(default_factory=dict)
    extras: list["Row"] = field(default_factory=list)

    @property
    def cancelled(self) -> bool:
        return self.role == "cancelled"

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in (self.label, *self.cells.values()) if cell.text)

    def amounts(self) -> Scores:
        cells = self.cells.items()
        return {name: cell.value.amount.value for name, cell in cells if cell.value and cell.holds("amount")}

    def words(self) -> list[Cell]:
        """Those beside the scores, and in brackets after one."""
        in_cells = [
            cell._replace(text=cell.value.note) for cell in self.cells.values() if cell.value and cell.value.note
        ]
        return [note for note in self.notes if not note.value] + in_cells

    @property
    def first_cell(self) -> Cell:
        return self.label if self.label.text else next(cell for cell in self.cells.values() if cell.text)


@dataclass(slots=True)
class Sheet:
    """`names` has the cell that heads each player, and `others` each other column of numbers.

    `rows` are all its rows of numbers, which `arrange` sorts by their roles. `used` are the lines read; `aside` is what
    they had besides. The `measure` is what every heading said beside its name.
    It `is_plain` unless its layout took a guess."""

    names: dict[str, Cell]
    others: dict[str, Cell] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    hands: list[Row] = field(default_factory=list)
    totals: Row | None = None
    before: Row | None = None
    players_down: bool = False
    used: set[int] = field(default_factory=set)
    aside: list[Cell] = field(default_factory=list)
    since_subtotals: int = 0
    totals_on_top: bool = False
    is_plain: bool = True
    measure: str = ""

    @property
    def past_the_totals(self) -> bool:
        return self.totals is not None and not self.totals_on_top

    def cells(self) -> list[Cell]:
        return [cell for row in self.hands for cell in row.cells.values()]

    def numbers(self) -> list[int]:
        return [row.number or number for number, row in enumerate(self.hands, 1)]

    def sums(self) -> Scores:
        rows = [each for row in self.hands if not row.cancelled for each in (row, *row.extras)]
        return sums_of([row.amounts() for row in (*filter(None, [self.before]), *rows)])

    def adds_up(self) -> bool:
        totals = self.totals.amounts() if self.totals else {}
        return len(totals) > 1 and agreeing(totals, self.sums()) == len(totals)

    def wrong_subtotals(self) -> Iterator[Row]:
        """Each may add up all the hands above it, or those since the one before."""
        so_far, since = sums_of([]), sums_of([])
        for row in self.rows:
            written = row.amounts()
            if row.role in ("hand", "extra", "before"):
                so_far, since = sums_of([so_far, written]), sums_of([since, written] * (row.role != "before"))
            elif row.role == "totals" and row is not self.totals and so_far:
                if max(agreeing(written, so_far), agreeing(written, since)) < len(written):
                    yield row
                since = {}

    def as_first_spelt(self, name: str, earlier: Iterable[str]) -> str:
        """To take a name without its accents for an earlier one is a guess."""
        player = next((known for known in earlier if are_one_name(known, name)), name)
        self.is_plain &= name_key(player) == name_key(name)
        return player

    def seat(self, row: Row, name: Cell, cell: Cell) -> None:
        """For a table that names its players again in each hand."""
        player = self.as_first_spelt(name.text, self.names)
        if player not in self.names:
            self.names = named([*self.names.values(), name])
        if player in row.cells:
            raise Misread(name, _("{name} is named twice.", name=player))
        row.cells[player] = cell

    def rename(self, full_names: dict[str, str]) -> None:
        self.names = named([head._replace(text=full_names.get(name, name)) for name, head in self.names.items()])
        for row in self.rows:
            row.cells = {full_names.get(name, name): cell for name, cell in row.cells.items()}

    def take_out_the_measure(self) -> None:
        """As in “An owes, Bình owes” and “Điểm An, Điểm Bình”."""
        parts = [name.split() for name in self.names]
        shared = [word for word in parts[0] if all(word in each for each in parts)]
        own = [" ".join(word for word in each if word not in shared) for each in parts]
        is_a_measure = " ".join(shared).islower() or sense_of(" ".join(shared)) == "total"
        if is_a_measure and not words_of(shared[0], Style()).have("title", "kin") and all(map(is_a_name, own)):
            self.measure = " ".join(shared)
            self.is_plain &= sense_of(self.measure) == "total"
            self.rename(dict(zip(self.names, own, strict=True)))

    def add(self, row: Row, role: str, *rivals: str) -> None:
        row.role, row.rivals = role, rivals
        self.rows.append(row)
        self._place(row)

    def arrange(self) -> None:
        """After some roles have changed."""
        self.hands, self.totals, self.before, self.since_subtotals = [], None, None, 0
        for row in self.rows:
            row.extras = []
            self._place(row)

    def _place(self, row: Row) -> None:
        """Totals that more hands or totals follow were only totals so far."""
        if row.role == "totals":
            self.totals, self.totals_on_top = row, not self.hands
        elif row.role == "before":
            self.before = row
        elif row.role == "extra" and self.hands:
            self.hands[-1].extras.append(row)
        elif row.role != "ignored":
            if self.past_the_totals:
                self.totals, self.since_subtotals = None, len(self.hands)
            # The last may yet turn out to be the totals.
            if len(self.hands) > limits.HANDS:
                raise Misread(row.first_cell, _("A log may have at most {limit} hands.", limit=limits.HANDS))
            self.hands.append(row)

    def unused(self) -> list[Row]:
        counted = {*self.hands, *(extra for row in self.hands for extra in row.extras), self.totals, self.before}
        return [row for row in self.rows if row not in counted]


def named(cells: list[Cell]) -> dict[str, Cell]:
    players = Players()
    for cell in cells:
        try:
            players.add(cell.text)
        except Unreadable as error:
            raise Misread(cell, error.message) from None
    return {cell.text: cell for cell in cells}
