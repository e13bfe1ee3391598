"""How a sheet or note that names no rules is scored: by the likeliest if they give most rows, else as written."""

from collections import Counter
from dataclasses import replace

from referee import limits
from referee.formats.rulesets import resolve
from referee.formats.transcript.draft import UNSTATED_RULES
from referee.game.log import Hand, Log
from referee.interpret.source import Source
from referee.judge.budget import Budget
from referee.judge.seatings import best_ruling

AS_WRITTEN = UNSTATED_RULES | {"scoring": "as_written"}


def _rows_at_fault(log: Log) -> int:
    """Those whose scores no places could give. Rows that are alike are judged once."""
    rows: dict[object, Hand] = {}
    counts: Counter[object] = Counter()
    for index, hand in enumerate(log.hands):
        key = index if hand.adjustments else (len(hand.players), *hand.scores.items())
        rows.setdefault(key, Hand(hand.players, scores=hand.scores, adjustments=hand.adjustments))
        counts[key] += bool(hand.scores)
    distinct = replace(log, hands=list(rows.values()), totals={}, winners=None)
    ruling = best_ruling(distinct, resolve(log.ruleset), Budget(limits.WORK_ON_EXPLAINING))
    if ruling is None or ruling.match.number < len(rows):
        return len(log.hands)
    faulty = {finding.hand for finding in ruling.findings if finding.code == "wrong_score"}
    return sum(counts[key] for number, key in enumerate(rows, 1) if number in faulty)


def take_as_written_unless_it_fits(log: Log, source: Source, has_extras: bool = False) -> None:
    """Where a sheet `has_extras`, such as chops in its notes, one row that does not fit is enough."""
    scored = sum(bool(hand.scores) for hand in log.hands)
    if (
        scored
        and not any(hand.shows_cards for hand in log.hands)
        and 2 * _rows_at_fault(log) > (0 if has_extras else scored)
    ):
        log.ruleset, source.states_rules = AS_WRITTEN, True
        kept = [each for each in source.assumed if each["code"] != "rules_in_words"]
        source.assumed = [{"code": "as_written", "line": None, "data": {}}, *kept]


def wrong_totals(log: Log) -> int:
    ruling = best_ruling(log, resolve(log.ruleset), Budget(limits.WORK_ON_EXPLAINING))
    return sum(finding.code == "wrong_total" for finding in ruling.findings) if ruling else 0
