"""Đền: the player to blame pays the other losers back for all but their chops."""

from msgspec.structs import replace

from referee.game.ending import Ending, Entry
from referee.game.ruleset import Ruleset


def _loser(entry: Entry) -> int | None:
    if entry.reason == "place":
        return entry.payee if entry.points < 0 else None
    return None if entry.reason == "chop" else entry.payer


def revised(ledger: list[Entry], ending: Ending, rules: Ruleset) -> list[Entry]:
    blamed, kept = ending.blamed, []
    losses = [0] * ending.size
    for entry in ledger:
        loser = _loser(entry)
        if blamed is None or loser is None or loser in (blamed, ending.winner):
            kept.append(entry)
        elif entry.points == entry.most:
            kept.append(entry)
            losses[loser] += abs(entry.points)
        elif entry.payee != blamed:
            # An amount that is not known cancels out for the loser, which two open payments could not show.
            kept.append(replace(entry, reason="blame", payer=blamed))
    return kept + [Entry("blame", blamed, seat, loss, loss) for seat, loss in enumerate(losses) if loss]
