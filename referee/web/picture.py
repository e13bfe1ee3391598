"""The picture of a round: its moves as plain data, for the page's script to draw and for anybody to change."""

from dataclasses import replace
from typing import Any

from referee.formats.json_writer import write_log
from referee.game.log import Log
from referee.language import _
from referee.service import Submission, transcript_of

_SHORT, _MOST_DRAWN, _MOST_WORDS = 40, 600, 60
_NO_MOVE: dict[str, Any] = {"player": None, "cards": [], "passes": False}
_DRAWN_IN_A_LOG = {"ruleset", "players", "passes", "seating", "start", "hands", "title"}


def is_a_short_dispute(log: Log) -> bool:
    return (
        len(log.hands) == 1 and 0 < log.move_count <= _SHORT and not (log.hands[0].deal or log.hands[0].claims_result)
    )


def has_what_a_transcript_drops(log: Log) -> bool:
    return bool(log.external_id or log.player_ids or log.meta)


def _words(received: Submission) -> list[dict[str, Any]]:
    """Those that may be a move, each with the move that they suggest."""
    lines, found = received.source.text.split("\n"), []
    for words in sorted(received.source.set_aside, key=lambda words: not words.get("doubtful"))[:_MOST_WORDS]:
        before = lines[words["line"] - 1][: words["column"] - 1]
        move = words.get("suggests", _NO_MOVE)
        if "#" not in before and (words.get("doubtful") or move["cards"] or move["passes"]):
            found.append({key: words[key] for key in words if key != "suggests"} | move)
    return sorted(found, key=lambda words: (words["line"], words["column"]))


def picture_of(received: Submission, is_a_proposal: bool) -> dict[str, Any] | None:
    """A long record that is exact has its replay instead. It `says_more` where it has facts that are not drawn."""
    log = received.log
    drawn = 0 < log.move_count <= _MOST_DRAWN if is_a_proposal else is_a_short_dispute(log)
    if not drawn or has_what_a_transcript_drops(log):
        return None
    written = write_log(log)
    says_more = written.keys() - _DRAWN_IN_A_LOG or any(hand.keys() - {"moves"} for hand in written["hands"])
    return {
        "log": written,
        "you": received.source.you,
        "words": _words(received) if is_a_proposal else [],
        "says_more": bool(says_more),
    }


def for_the_others(received: Submission) -> tuple[Log, str]:
    """The record alone, without the talk around it. To whoever follows a link, its writer is not “you”."""
    log, source = received.log, received.source
    if source.you and _("Writer") not in log.players:
        log = replace(log, players=[_("Writer") if name == source.you else name for name in log.players])
    return log, transcript_of(log, True, source.hand_numbers[0] if source.hand_numbers else 1)
