"""What the ruling's template is given: a report, with its chart and its replay."""

from typing import Any

from flask import abort, request

from referee.formats.intake import transcript_of
from referee.formats.json_writer import json_text
from referee.game.cards import codes
from referee.game.log import Log
from referee.judge.gaps.suppositions import supposing
from referee.judge.reporting import Steps
from referee.language import listed
from referee.report import Supposition, whole_hand_totals
from referee.web.addresses import parameter, spelt_out
from referee.web.chart import running_totals
from referee.web.grid import marked_grid, odd_hands
from referee.wording.context import move_text
from referee.wording.options import preset_text
from referee.wording.summary import shows_only_legal_moves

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
    return {
        "players": names,
        "deal": {names[seat]: codes(sorted(cards)) for seat, cards in hand.deal.items()},
        "steps": [step | {"said": f"{player}: {did}"} for step, (player, did) in zip(steps, moves, strict=False)],
    }


def confirmed(log: Log, report: dict[str, Any]) -> tuple[int, str] | None:
    """The first finding that something left out would clear, and the record with that said."""
    for index, finding in enumerate(report["findings"]):
        if finding["unless"]:
            said = supposing(log, [Supposition(**each) for each in finding["unless"]])
            return index, transcript_of(said, brief=True) if report["reading"] else json_text(said)
    return None


def _look(report: dict[str, Any]) -> str:
    if odd_hands(report) and not report["findings"]:
        return "odd"
    return "valid" if shows_only_legal_moves(report) else str(report["verdict"])


def of_whole_hands(log: Log, report: dict[str, Any]) -> dict[str, Any]:
    before = {log.players[at]: total for at, total in ((log.start and log.start.totals) or {}).items()}
    return report | {"totals": whole_hand_totals(report, before)}


def ruling_view(log: Log, report: dict[str, Any]) -> dict[str, Any]:
    report = of_whole_hands(log, report)
    as_written = report["ruleset"].get("scoring") == "as_written"
    replay = {
        "hands": [
            replayed(log, report, number) if "steps" in hand else None for number, hand in enumerate(report["hands"], 1)
        ],
        "faults": [
            {key: f[key] for key in ("hand", "move", "player", "message")} for f in report["findings"] if f["move"]
        ],
    }
    return {
        "report": report,
        "look": _look(report),
        "odd": odd_hands(report),
        "unchecked": [note for note in report["notes"] if note["code"] != "odd_hand"] + report["unchecked"],
        "grid": marked_grid(report),
        "ruleset": parameter(spelt_out(report["ruleset_name"], report["ruleset"])),
        "fits": listed(map(preset_text, report["fits"])),
        "replay": replay,
        "has_replay": any(hand.shows_cards or not as_written for hand in log.hands),
        "chart": running_totals(report),
    }
