"""What the ruling's template is given: a report, with its chart and its replay."""

from typing import Any

from referee.game.cards import codes
from referee.game.log import Hand, Log
from referee.language import listed
from referee.web.chart import running_totals
from referee.wording.context import move_text
from referee.wording.options import preset_text
from referee.wording.summary import shows_only_legal_moves


def _replayed(log: Log, hand: Hand, steps: list[dict[str, Any]]) -> dict[str, Any]:
    moves = [move_text(log, move) for move in hand.moves]
    return {
        "deal": {log.players[seat]: codes(sorted(cards)) for seat, cards in hand.deal.items()},
        "steps": [step | {"said": f"{player}: {did}"} for step, (player, did) in zip(steps, moves, strict=False)],
    }


def ruling_view(log: Log, report: dict[str, Any]) -> dict[str, Any]:
    replay = {
        "players": log.players,
        "hands": [
            _replayed(log, hand, ruled.get("steps", [])) for hand, ruled in zip(log.hands, report["hands"], strict=True)
        ],
        "faults": [
            {key: f[key] for key in ("hand", "move", "player", "message")} for f in report["findings"] if f["move"]
        ],
    }
    return {
        "report": report,
        "look": "valid" if shows_only_legal_moves(report) else report["verdict"],
        "fits": listed(map(preset_text, report["fits"])),
        "replay": replay,
        "chart": running_totals(report),
    }
