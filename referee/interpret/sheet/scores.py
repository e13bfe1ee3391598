"""Turns a sheet's rows into a log's hands: who played, and their points or places."""

from decimal import Decimal
from typing import Any

from referee.formats.json_hands import not_dealt_in
from referee.game.seats import MOST_SEATS
from referee.interpret.choices import Choices
from referee.interpret.sheet import patterns
from referee.interpret.sheet.cells import Cell, Misread, Value
from referee.interpret.sheet.labels import LAST
from referee.interpret.sheet.money import in_thousands_too, may_be_dollars, stake_for, take_totals_as_points
from referee.interpret.sheet.patterns import Scores
from referee.interpret.sheet.remarks import Remarks
from referee.interpret.sheet.sheet import Row, Sheet
from referee.language import _
from referee.problem import clipped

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
        self._add_what_is_in_brackets()
        self._score_the_winners()
        self._balance()
        self.by_places = self._is_of_places()
        self.running = not self.by_places and self._is_running()
        extras = [extra for row in sheet.hands for extra in row.extras]
        if extras and (self.running or self.by_places):
            raise Misread(extras[0].label, _("Add these points to a hand's own, or take this row out."))
        rows = [*sheet.hands, *extras, *filter(None, [sheet.totals, sheet.before])]
        stated = remarks.log.get("stake")
        if stated and not sheet.adds_up() and take_totals_as_points(sheet, stated):
            self.is_exact = False
        if bare := in_thousands_too(rows):
            self.assume("thousands", bare.line, amount=bare.text)
            self.is_exact = False
        if not (self.running or self.by_places) and (wrong := next(sheet.wrong_subtotals(), None)):
            self.assume("wrong_subtotal", wrong.first_cell.line, row=clipped(wrong.text))
            self.is_exact = False
        cells = [cell for row in rows for cell in row.cells.values()]
        if self.by_places:
            cells = self._amounts_beside_places()
        stake = stake_for(cells, stated, "ruleset" in remarks.log)
        self.in_money = stake is not None
        self.unit = Decimal(stake["amount"]) if stake else Decimal(1)
        if stake:
            self.log["stake"] = stake
            self.is_exact &= stated in (None, stake) and not may_be_dollars(cells, stated)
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

    def _add_what_is_in_brackets(self) -> None:
        """As in “3 (+2 chop)”, where the 3 may have the 2 in it already."""
        cells = ((row, name, cell.value) for row in self.sheet.hands for name, cell in row.cells.items())
        with_more = [(row, name, value) for row, name, value in cells if value and value.more]
        adds_up = self.sheet.adds_up()
        included = adds_up or all(sum(row.amounts().values()) == 0 for row, _name, _value in with_more)
        likeliest = "included" if included else "added"
        if with_more and self.choose("brackets", ("added", "included"), likeliest, not adds_up) == "added":
            for row, name, value in with_more:
                row.cells[name] = row.cells[name].holding(value.amount.value + value.more)

    def _score_the_winners(self) -> None:
        """Where each hand's has only a mark, or a blank among the others' losses."""
        rows = self.sheet.hands
        marked = [(row, name) for row in rows for name, cell in row.cells.items() if not cell.scored]
        signs = {value.compare(0) for row in rows for value in row.amounts().values()}
        one_a_hand = [row for row, _name in marked] == rows and len(self.names) <= MOST_SEATS
        self.is_exact &= not (one_a_hand and signs == {-1})
        one_a_hand &= not patterns.are_alike([row.amounts() for row in rows])
        for row, winner in marked:
            cell = row.cells[winner]
            is_in_a_pattern = one_a_hand and (signs == {-1} or (signs == {1} and cell.holds("absent")))
            if cell.holds("winner") and any(each.holds("place") for each in row.cells.values()):
                row.cells[winner] = cell._replace(value=Value("place", place=1))
            elif cell.holds("winner") or is_in_a_pattern:
                pays = signs == {-1} or (cell.holds("winner") and self._is_for_a_pot())
                paid = {name: -abs(value) for name, value in row.amounts().items() if pays}
                for name, value in (paid | {winner: -sum(paid.values(), Decimal(0))}).items():
                    row.cells[name] = row.cells[name].holding(value)
                self.assume("winner_takes_all" if pays else "winner_has_none", row.first_cell.line)
                self.is_exact = False

    def _balance(self) -> None:
        """Those whom a told hand does not name may have paid its winnings, or won its losses."""
        sheet, shares = self.sheet, []
        for row in sheet.hands:
            unnamed, rest = [name for name in self.names if name not in row.cells], -sum(row.amounts().values())
            if unnamed and rest and (rest < 0 or len(unnamed) == 1) and not rest % len(unnamed):
                shares.append((row, dict.fromkeys(unnamed, rest / Decimal(len(unnamed)))))
        if not shares:
            return
        sums = sheet.sums()
        totals, filled = _written(sheet.totals), patterns.sums_of([sums, *(each for _row, each in shares)])
        has_losses = any(value < 0 for row in sheet.rows for value in row.amounts().values())
        gain = patterns.agreeing(totals, filled) - patterns.agreeing(totals, sums)
        if len(self.names) <= MOST_SEATS and (gain > 0 or (gain == 0 and has_losses and not sum(filled.values()))):
            for row, each in shares:
                line = row.first_cell.line
                row.cells |= {name: Cell(f"{value:+}", line).holding(value) for name, value in each.items()}
                self.assume("balanced", line)
                self.is_exact = False

    def _is_for_a_pot(self) -> bool:
        counts_against = {"cards_left", "lowest"} & self.remarks.said.keys()
        return not counts_against and min(_written(self.sheet.totals).values(), default=-1) < 0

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
        """As stated, or the places themselves where the lowest wins. With one player more, the last has none."""
        points = [amount.value / self.unit for amount in self.remarks.points]
        sizes = {len(hand["players"] or self.names) for hand in self.log["hands"]}
        if self.by_places and not points and "lowest" in self.remarks.said and "ruleset" not in self.remarks.log:
            return {str(size): list(range(1, size + 1)) for size in sorted(sizes)}
        if not points or any(each % 1 for each in points):
            return {}
        points += [Decimal(0)] * (self.by_places and len(points) + 1 == max(sizes))
        if sizes != {len(points)}:
            self.is_exact = False
            return {}
        return {str(len(points)): list(map(int, points))}

    def _amounts_beside_places(self) -> list[Cell]:
        line, totals = self.remarks.said.get("points", 1), self.sheet.totals
        stated = [Cell(str(amount.value), line, value=Value("amount", amount)) for amount in self.remarks.points]
        return stated + list(totals.cells.values() if totals else ())

    def _is_of_places(self) -> bool:
        cells, said = self.sheet.cells(), self.remarks.said
        places = {cell.value.place for cell in cells if cell.value and cell.holds("place")}
        if places and not (places == {LAST} and self.sheet.adds_up()):
            return True
        rows = [_written(row) for row in self.sheet.hands]
        are_ranks = 2 * sum(map(patterns.is_a_ranking, rows)) > len(rows)
        if not are_ranks or any(len({*row.values()}) < len(row) for row in rows):
            return False
        points, totals = sorted(amount.value for amount in self.remarks.points), _written(self.sheet.totals)
        adds_places = bool(totals) and patterns.agreeing(totals, self.sheet.sums()) > 0
        if points:
            likely = not all({*row.values()} <= {*points} for row in rows) or (
                "places" in said and said["places"] != said["points"]
            )
        else:
            likely = "places" in said and not adds_places
        stated = self.remarks.stated & {"places", "points", "scores", "lowest", "highest"}
        in_doubt = not (stated or adds_places or "ruleset" in self.remarks.log)
        if "places" in said and adds_places and not points:
            said.setdefault("lowest", said["places"])
        says_nothing = not (points or totals or {"scores", "lowest", "highest"} & said.keys())
        likeliest = "places" if likely or (in_doubt and says_nothing and len(rows[0]) > 2) else "points"
        return self.choose("places_or_points", ("points", "places"), likeliest, in_doubt) == "places"

    def _is_running(self) -> bool:
        remarks, totals = self.remarks, _written(self.sheet.totals)
        rows = list(map(_written, self.sheet.hands))
        may_guess, has_rules = "per_hand" not in remarks.said, "ruleset" in remarks.log
        stated = "running" in remarks.stated and not (len(rows) > 2 and totals and patterns.sums_of(rows) == totals)
        in_brackets = all(cell.value and cell.value.note[-1:].isdigit() for cell in self.sheet.cells())
        in_brackets |= all(
            sum(note.text[-1:].isdigit() for note in row.notes) == len(row.cells) for row in self.sheet.hands
        )
        are_hands = patterns.are_alike(rows) and not patterns.are_alike(patterns.differences(rows, {}))
        heard = "running" in remarks.said and not (in_brackets or are_hands)
        seen = patterns.equal_stacks(rows) or (not has_rules and patterns.look_like_running_totals(rows, totals))
        likely = stated or (may_guess and bool(heard or seen))
        possible = likely or (not has_rules and patterns.may_be_running_totals(rows, totals))
        in_doubt = possible and not (stated or "per_hand" in remarks.stated)
        running = self.choose("running_totals", ("per_hand", "running"), "running" if likely else "per_hand", in_doubt)
        if running == "running":
            self.assume("running_totals", remarks.said.get("running"))
        return running == "running"

    def _with_zeros(self, scores: Scores, row: Row) -> Scores:
        """A 0 for each blank, where everyone would fit at the table."""
        present = [name for name in self.names if not (name in row.cells and row.cells[name].holds("absent"))]
        return {name: scores.get(name, Decimal(0)) for name in present} if len(present) <= MOST_SEATS else scores

    def _per_hand(self) -> list[Scores]:
        """A blank is likeliest a 0, unless the hand has its 0 or the sheet says otherwise."""
        rows = [(row.amounts(), self._with_zeros(row.amounts(), row)) for row in self.sheet.hands]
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
            running = list(map(_written, self.sheet.hands))
            rows = patterns.differences(running, _written(self.sheet.before) or patterns.equal_stacks(running))
            rows = list(map(self._with_zeros, rows, self.sheet.hands))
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
        may_have_sat_out = len(self.names) > MOST_SEATS or row.notes or "blank_is_absent" in self.remarks.said
        if len(missing) == 1 and not may_have_sat_out:
            free = [place for place in range(1, size + 2) if place not in places.values()]
            if LAST not in places.values() or free[0] < max(size, 3):
                places[missing[0]], size = free[0], size + 1
                self.assume("place_left_out", row.first_cell.line, player=missing[0])
        self.is_exact &= not (size == len(missing) == 2 and LAST in places.values())
        self._refuse_no_table(row, size)
        order: dict[int, str] = {}
        for name, place in places.items():
            place = size if place == LAST else place
            if not 1 <= place <= size or place in order:
                message = _("{name} cannot take that place: each player has one, and each place one player.", name=name)
                raise Misread(cells.get(name, row.first_cell), message)
            order[place] = name
        return {"players": [name for name in self.names if name in places], "places": [order[n] for n in sorted(order)]}
