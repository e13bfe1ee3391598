"""Turns a sheet's rows into a log's hands: who played, and their points or places."""

from decimal import Decimal
from typing import Any

from referee.formats.choices import Choices
from referee.formats.json_hands import not_dealt_in
from referee.formats.sheets import patterns
from referee.formats.sheets.cells import Cell, Misread, Value
from referee.formats.sheets.money import stake_for
from referee.formats.sheets.patterns import Scores
from referee.formats.sheets.remarks import Remarks
from referee.formats.sheets.sheet import Row, Sheet
from referee.formats.sheets.words import LAST
from referee.game.seats import MOST_SEATS
from referee.language import _

Document = dict[str, Any]


def _written(row: Row | None) -> Scores:
    return row.amounts() if row else {}


class Scoring:
    """`log` is the sheet as a JSON log, but for its rules. `assumed` has the choices that this took.

    It `is_exact` unless one of those has rivals that are not listed."""

    def __init__(self, sheet: Sheet, remarks: Remarks, choices: Choices) -> None:
        self.sheet, self.remarks, self.choices, self.names = sheet, remarks, choices, list(sheet.names)
        self.assumed: dict[str, Document] = {}
        self.is_exact = True
        self.log: Document = {"players": self.names}
        self.by_places = self._is_of_places()
        self.running = not self.by_places and self._is_running()
        extras = [extra for row in sheet.hands for extra in row.extras]
        if extras and (self.running or self.by_places):
            raise Misread(extras[0].label, _("Add these points to a hand's own, or take this row out."))
        rows = [*sheet.hands, *extras, *filter(None, [sheet.totals, sheet.before])]
        cells = [cell for row in rows for cell in row.cells.values()]
        if self.by_places:
            cells = self._amounts_beside_places()
        stake = stake_for(cells, remarks.log.get("stake"), "ruleset" in remarks.log)
        self.in_money = stake is not None
        self.unit = Decimal(stake["amount"]) if stake else Decimal(1)
        if stake:
            self.log["stake"] = stake
            self.assume("money", None, **stake)
        self.log["hands"] = list(map(self._placed, sheet.hands)) if self.by_places else self._scored()
        for hand, row in zip(self.log["hands"], sheet.hands, strict=True):
            self._amend(hand, row)
        if all(hand["players"] == self.names for hand in self.log["hands"]):
            self.log["hands"] = [hand | {"players": None} for hand in self.log["hands"]]
        if totals := _written(sheet.totals):
            self.log["totals"] = self._points(totals)
        if sheet.before:
            self.assume("carried_over", sheet.before.first_cell.line, label=sheet.before.label.text)
            self.log["start"] = {"totals": dict.fromkeys(self.names, 0) | self._points(_written(sheet.before))}
        elif (sheet.hands[0].number or 1) > 1 and (sheet.hands[-1].number or 0) > 1:
            self.log["start"] = {}

    def assume(self, code: str, line: int | None, **data: object) -> None:
        self.assumed.setdefault(code, {"code": code, "line": line, "data": data})

    def choose(self, code: str, ways: tuple[str, str], likeliest: str, in_doubt: bool) -> str:
        """For what is so of the whole sheet."""
        subject = [row.first_cell.text for row in self.sheet.rows], self.sheet.rows[0].first_cell.line
        return self.choices.choose(code, subject, ways, likeliest, ways * in_doubt).taken

    def _points(self, scores: Scores) -> dict[str, int]:
        return {name: int(value / self.unit) for name, value in scores.items()}

    def _amend(self, hand: Document, row: Row) -> None:
        """A hand's scores include its bonuses and fines."""
        for extra in row.extras:
            self.assume("extra", extra.label.line, label=extra.label.text)
            for name, points in self._points(extra.amounts()).items():
                if points and name not in hand["scores"]:
                    raise Misread(extra.cells[name], not_dealt_in(name, hand["players"]))
                if points:
                    hand["scores"][name] += points
                    hand.setdefault("adjustments", []).append({"to": name, "points": points, "note": extra.label.text})
        if row.cancelled:
            self.assume("cancelled", row.first_cell.line)
            hand |= {"cancelled": True, "scores": None, "places": None, "adjustments": None}

    def place_points(self) -> dict[str, list[int]]:
        """As stated. Where a sheet of places has one player more, the last has none."""
        points = [amount.value / self.unit for amount in self.remarks.points]
        if not points or any(each % 1 for each in points):
            return {}
        sizes = {len(hand["players"] or self.names) for hand in self.log["hands"]}
        points += [Decimal(0)] * (self.by_places and len(points) + 1 == max(sizes))
        return {str(len(points)): list(map(int, points))}

    def _amounts_beside_places(self) -> list[Cell]:
        line, totals = self.remarks.said.get("points", 1), self.sheet.totals
        stated = [Cell(str(amount.value), line, value=Value("amount", amount)) for amount in self.remarks.points]
        return stated + list(totals.cells.values() if totals else ())

    def _is_of_places(self) -> bool:
        cells, said = self.sheet.cells(), self.remarks.said
        if any(cell.holds("place") for cell in cells):
            return True
        rows = [sorted(_written(row).values()) for row in self.sheet.hands]
        if 2 * sum(row == list(range(1, len(row) + 1)) for row in rows) <= len(rows):
            return False
        points, totals = sorted(amount.value for amount in self.remarks.points), _written(self.sheet.totals)
        adds_places = bool(totals) and patterns.agreeing(totals, self.sheet.sums()) > 0
        if points:
            likely = points not in rows or ("places" in said and said["places"] != said["points"])
        else:
            likely = "places" in said and not adds_places
        stated = self.remarks.stated & {"places", "points", "scores", "lowest", "highest"}
        in_doubt = not (stated or adds_places or "ruleset" in self.remarks.log)
        if "places" in said and adds_places and not points:
            said.setdefault("lowest", said["places"])
        likely |= (
            in_doubt and len(rows[0]) > 2 and not (points or totals or {"scores", "lowest", "highest"} & said.keys())
        )
        return (
            self.choose("places_or_points", ("points", "places"), "places" if likely else "points", in_doubt)
            == "places"
        )

    def _is_running(self) -> bool:
        remarks, totals = self.remarks, _written(self.sheet.totals)
        rows = list(map(_written, self.sheet.hands))
        may_guess = "per_hand" not in remarks.said and "ruleset" not in remarks.log
        possible = patterns.may_be_running_totals(rows, totals)
        stated = "running" in remarks.stated and not (len(rows) > 2 and totals and patterns.sums_of(rows) == totals)
        heard = "running" in remarks.said and "per_hand" not in remarks.said and not patterns.are_alike(rows)
        likely = stated or heard or (may_guess and patterns.look_like_running_totals(rows, totals))
        in_doubt = not (stated or "per_hand" in remarks.stated) and (
            likely or (possible and "ruleset" not in remarks.log)
        )
        running = self.choose("running_totals", ("per_hand", "running"), "running" if likely else "per_hand", in_doubt)
        if running == "running":
            self.assume("running_totals", remarks.said.get("running"))
        return running == "running"

    def _with_its_blanks(self, row: Row) -> tuple[Scores, Scores]:
        """Its scores as written; and with a 0 for each blank, where everyone would fit at the table."""
        scores = _written(row)
        present = [name for name in self.names if not (name in row.cells and row.cells[name].holds("absent"))]
        return scores, {name: scores.get(name, Decimal(0)) for name in present} if len(
            present
        ) <= MOST_SEATS else scores

    def _per_hand(self) -> list[Scores]:
        """A blank is likeliest a 0, unless the hand has its 0 or the sheet says otherwise."""
        rows = list(map(self._with_its_blanks, self.sheet.hands))
        if not (blanks := [(scores, filled) for scores, filled in rows if scores != filled]):
            return [scores for scores, _filled in rows]
        absent = "blank_is_absent" in self.remarks.said
        likely = [scores if absent or 0 in scores.values() else filled for scores, filled in rows]
        zeros = any(not absent and 0 not in scores.values() for scores, _filled in blanks)
        self.assume("blank_is_zero" if zeros else "blank_is_absent", None)
        fits = all(sum(filled.values()) == 0 or patterns.are_standard([filled]) for _scores, filled in blanks)
        self.is_exact &= not zeros or fits or self.sheet.adds_up()
        return likely

    def _scored(self) -> list[Document]:
        if self.running:
            rows = patterns.differences(list(map(_written, self.sheet.hands)), _written(self.sheet.before))
            if len(self.names) <= MOST_SEATS:
                rows = [
                    self._with_the_unchanged(scores, row) for scores, row in zip(rows, self.sheet.hands, strict=True)
                ]
        else:
            rows = self._per_hand()
        hands = []
        for scores, row in zip(rows, self.sheet.hands, strict=True):
            if len(scores) > MOST_SEATS:
                scores = {name: value for name, value in scores.items() if value}
                self.assume("zero_is_absent", None)
                self.is_exact = False
            self._refuse_no_table(row, len(scores))
            hands.append({"players": [name for name in self.names if name in scores], "scores": self._points(scores)})
        return hands

    def _with_the_unchanged(self, scores: Scores, row: Row) -> Scores:
        return {
            name: scores.get(name, Decimal(0))
            for name in self.names
            if not (name in row.cells and row.cells[name].holds("absent"))
        }

    @staticmethod
    def _refuse_no_table(row: Row, count: int) -> None:
        if not 2 <= count <= MOST_SEATS:
            message = _(
                "A hand has two to four players, and this one has {count}. Write x for those who sat out.", count=count
            )
            raise Misread(row.first_cell, message)

    def _placed(self, row: Row) -> Document:
        cells = {name: cell for name, cell in row.cells.items() if cell.scored}
        places = {name: cell.value.place or int(cell.value.amount.value) for name, cell in cells.items() if cell.value}
        missing = [name for name in self.names if name not in row.cells or row.cells[name].holds("blank")]
        size = len(places)
        if (
            len(self.names) <= MOST_SEATS
            and len(missing) == 1
            and not row.notes
            and "blank_is_absent" not in self.remarks.said
        ):
            free = [place for place in range(1, size + 2) if place not in places.values()]
            if LAST not in places.values() or free[0] < size:
                places[missing[0]], size = free[0], size + 1
                self.assume("place_left_out", row.first_cell.line, player=missing[0])
        self._refuse_no_table(row, size)
        order: dict[int, str] = {}
        for name, place in places.items():
            place = size if place == LAST else place
            if not 1 <= place <= size or place in order:
                message = _("{name} cannot take that place: each player has one, and each place one player.", name=name)
                raise Misread(cells.get(name, row.first_cell), message)
            order[place] = name
        return {"players": [name for name in self.names if name in places], "places": [order[n] for n in sorted(order)]}
