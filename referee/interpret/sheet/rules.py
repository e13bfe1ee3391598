"""The rules that a sheet states or plainly shows: who wins, and what the places score."""

from collections.abc import Sequence
from typing import Any

from referee.formats.names import bare
from referee.formats.rulesets import amended
from referee.formats.text import plain
from referee.formats.transcript.draft import UNSTATED_RULES
from referee.game.log import Log
from referee.interpret.sheet.cells import Misread
from referee.interpret.sheet.labels import RANKING
from referee.interpret.sheet.patterns import are_standard, look_like_cards_left, sums_of
from referee.interpret.sheet.remarks import Remarks, said_in
from referee.interpret.sheet.scores import Scoring
from referee.interpret.sheet.sheet import Sheet
from referee.interpret.unnamed_rules import AS_WRITTEN, wrong_totals
from referee.language import _

Document = dict[str, Any]


def _counts_against(scoring: Scoring, remarks: Remarks) -> bool:
    """Whether the scores are plainly cards left or other penalties."""
    rows = [hand["scores"] for hand in scoring.log["hands"] if hand.get("scores")]
    if not rows or any(score < 0 for row in rows for score in row.values()):
        return False
    totals = sums_of(rows)
    ranks = (row.cells for row in scoring.sheet.unused() if RANKING.fullmatch(bare(row.label.text)))
    first = [
        name
        for row in ranks
        for name, cell in row.items()
        if cell.value and 1 in (cell.value.place, cell.value.amount.value)
    ]
    named = {*map(bare, remarks.log.get("winners", first))}
    least_won = (
        named == {bare(name) for name, total in totals.items() if total == min(totals.values())} and len(named) == 1
    )
    label = "; ".join(row.label.text for row in scoring.sheet.rows if row.role in ("totals", "ignored"))
    are_losses = {"losses", "cards_left"} & {*said_in(plain(f"{label}; {scoring.sheet.measure}"))}
    return "cards_left" in remarks.said or bool(are_losses) or least_won or look_like_cards_left(rows)


def _names_the_lowest(sheet: Sheet) -> bool:
    """Beside each hand, perhaps as its winner."""
    lowest = ((row, min(scores, key=scores.__getitem__)) for row in sheet.hands if (scores := row.amounts()))
    return all(bare(name) in [bare(note.text) for note in row.notes] for row, name in lowest)


def _is_plainly_highest(scoring: Scoring, remarks: Remarks) -> bool:
    """Places, the standard points for them, and winnings and losses all count for a player."""
    rows = [hand["scores"] for hand in scoring.log["hands"] if hand.get("scores")]
    if remarks.points:
        return remarks.points[0].value > remarks.points[-1].value
    has_losses = any(score < 0 for row in rows for score in row.values())
    has_dashes = "blank_is_zero" in scoring.assumed and any(
        cell.text and cell.holds("blank") for cell in scoring.sheet.cells()
    )
    may_be_debts = scoring.in_money or has_dashes or _names_the_lowest(scoring.sheet)
    return scoring.by_places or has_losses or (are_standard(rows) and not may_be_debts)


def _lowest_wins(scoring: Scoring, remarks: Remarks) -> bool:
    said, has_rules = remarks.said, "ruleset" in remarks.log
    points_rise = bool(remarks.points) and remarks.points[0].value < remarks.points[-1].value
    likely = "lowest" in said or (
        not has_rules and "highest" not in said and (points_rise or _counts_against(scoring, remarks))
    )
    stated = remarks.stated & {"lowest", "highest", "cards_left"}
    in_doubt = not stated and (likely or not (has_rules or _is_plainly_highest(scoring, remarks)))
    if has_rules and not likely:
        return False
    return scoring.choose("best_total", ("highest", "lowest"), "lowest" if likely else "highest", in_doubt) == "lowest"


def rules_of(scoring: Scoring, remarks: Remarks) -> Any:
    """Notes in `scoring` what was assumed about them."""
    said, written = remarks.said, remarks.log.get("ruleset")
    changes: Document = {}
    if _lowest_wins(scoring, remarks):
        changes["best_total"] = "lowest"
        scoring.assume("lowest_wins", said.get("lowest"))
    if points := scoring.place_points():
        changes["place_points"] = points
        scoring.assume("rules_in_words", said.get("points"), option="place_points", value=points)
    if written is not None:
        return amended(written, changes)
    if "best_total" in changes and not scoring.by_places:
        scoring.assumed.pop("rules_in_words", None)
        scoring.assume("as_written", None)
        return AS_WRITTEN | {"best_total": "lowest"}
    if remarks.preset and not changes:
        scoring.assume("rules_in_words", said["preset"], preset=remarks.preset)
        return remarks.preset
    return UNSTATED_RULES | changes


def refuse_other_points(log: Log, sheet: Sheet, lines: Sequence[str]) -> None:
    """Most totals being wrong says only that this table's places score otherwise."""
    if sheet.totals and 2 * wrong_totals(log) > len(log.totals):
        message = _("What does each place score at your table? Add a line such as “1st 3, 2nd 2, 3rd 1, last 0”.")
        raise Misread(sheet.totals.first_cell, message).problem(lines)
