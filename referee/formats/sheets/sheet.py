"""A sheet once its players and hands are found, however it was laid out."""

from dataclasses import dataclass, field

from referee import limits
from referee.formats.names import Players, bare, name_key
from referee.formats.sheets.cells import Cell, Misread
from referee.formats.sheets.patterns import Scores, agreeing, sums_of
from referee.formats.text import Unreadable
from referee.language import _


@dataclass(slots=True)
class Row:
    """A hand, or the totals; on the page it may be a column. `cells` go by player. `ruled` is under a drawn line.

    `extras` are the rows of bonuses and fines that follow it."""

    label: Cell
    cells: dict[str, Cell]
    number: int | None = None
    notes: list[Cell] = field(default_factory=list)
    ruled: bool = False
    cancelled: bool = False
    extras: list["Row"] = field(default_factory=list)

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
    """`names` has the cell that heads each player. `used` are the lines read; `aside` is what they had besides."""

    names: dict[str, Cell]
    hands: list[Row] = field(default_factory=list)
    totals: Row | None = None
    before: Row | None = None
    players_down: bool = False
    used: set[int] = field(default_factory=set)
    aside: list[Cell] = field(default_factory=list)
    since_subtotals: int = 0
    totals_on_top: bool = False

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

    @property
    def names_head_columns(self) -> bool:
        return max(cell.line for cell in self.names.values()) < self.hands[0].first_cell.line

    def seat(self, row: Row, name: Cell, cell: Cell) -> None:
        """For a sheet that names its players again in each hand, with or without their accents."""
        spellings = (name_key(name.text), bare(name.text))
        same = (known for known in self.names if name_key(known) in spellings or spellings[0] == bare(known))
        player = name.text if name.text in self.names else next(same, name.text)
        if player not in self.names:
            self.names = named([*self.names.values(), name])
        if player in row.cells:
            raise Misread(name, _("{name} is named twice.", name=player))
        row.cells[player] = cell

    def add_totals(self, row: Row) -> None:
        """Those before it were only totals so far."""
        self.drop_totals()
        self.totals, self.totals_on_top = row, not self.hands

    def add_hand(self, row: Row) -> None:
        if self.past_the_totals:
            self.drop_totals()
            self.since_subtotals = len(self.hands)
        # The last may yet turn out to be the totals.
        if len(self.hands) > limits.HANDS:
            raise Misread(row.first_cell, _("A log may have at most {limit} hands.", limit=limits.HANDS))
        self.hands.append(row)

    def drop_totals(self) -> None:
        if self.totals:
            self.put_aside(self.totals)
        self.totals = None

    def put_aside(self, row: Row) -> None:
        texts = [cell.text for cell in (row.label, *row.cells.values()) if cell.text]
        self.aside.append(row.label._replace(text=" ".join(texts)))


def named(cells: list[Cell]) -> dict[str, Cell]:
    players = Players()
    for cell in cells:
        try:
            players.add(cell.text)
        except Unreadable as error:
            raise Misread(cell, error.message) from None
    return {cell.text: cell for cell in cells}
