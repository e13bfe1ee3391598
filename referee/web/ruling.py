"""What the ruling's template is given: a report, with its chart and its replay."""

from typing import Any

from flask import abort, request

from referee.game.cards import codes
from referee.game.log import Log
from referee.game.presets import spelt_out
from referee.judge.reporting import Steps
from referee.language import listed
from referee.report.whole import whole_hand_totals
from referee.verdict import MARKS, outcome
from referee.web.addresses import parameter
from referee.web.chart import running_totals
from referee.web.grid import marked_grid, odd_hands
from referee.wording.context import move_text
from referee.wording.options import preset_text

ONE_HANDS_STEPS = Steps(first=None, hands=1)


def asked_hand() -> int | None:
    """A page that shows a ruling asks its own address for each hand's steps."""
    return request.args.get("steps", type=int)


def replayed(log: Log, report: dict[str, Any], number: int) -> dict[str, Any]:
    if not 1 <= number <= len(log.hands):
        abort(404)
    hand, steps = log.hands[number - 1], report["hands"][number - 1].get("steps", [])
    names = log.dealt_into(hand)
    moves = [move_text(names, move) for move in hand.moves]
    if any((each["hand"], each["move"]) == (number, len(moves)) for each in report["findings"]):
        # Where a foul ends the record, nothing shows that the table played on.
        steps = [*steps[:-1], *(step | {"turn": None} for step in steps[-1:])]
    return {
        "players": names,
        "deal": {names[seat]: codes(sorted(cards)) for seat, cards in hand.deal.items()},
        "steps": [step | {"said": f"{player}: {did}"} for step, (player, did) in zip(steps, moves, strict=False)],
    }


def of_whole_hands(log: Log, report: dict[str, Any]) -> dict[str, Any]:
    before = {log.players[at]: total for at, total in ((log.start and log.start.totals) or {}).items()}
    return report | {"totals": whole_hand_totals(report, before)}


def ruling_view(log: Log, report: dict[str, Any]) -> dict[str, Any]:
    """While a question is open, what is `shown` under the headline is the proposal."""
    shown = of_whole_hands(log, report["proposed"] or report)
    as_written = shown["ruleset"]["scoring"] == "as_written"
    replay = {
        "hands": [
            replayed(log, shown, number) if "steps" in hand else None for number, hand in enumerate(shown["hands"], 1)
        ],
        "faults": [
            {key: f[key] for key in ("hand", "move", "player", "message")} for f in shown["findings"] if f["move"]
        ],
    }
    return {
        "report": report,
        "shown": shown,
        "questions": report["questions"],
        "look": MARKS[outcome(report)],
        "odd": odd_hands(shown),
        "unchecked": [note for note in shown["notes"] if note["code"] != "odd_hand"] + shown["unchecked"],
        "grid": marked_grid(shown),
        "ruleset": parameter(spelt_out(shown["ruleset_name"], shown["ruleset"])),
        "fits": listed(map(preset_text, shown["fits"])),
        "replay": replay,
        "has_replay": not report["questions"] and any(hand.shows_cards or not as_written for hand in log.hands),
        "chart": running_totals(shown),
    }
