"""A ledger's entries in words."""

from functools import lru_cache
from typing import Any

from referee.game.log import Stake
from referee.language import N_, _, language
from referee.wording.words import cards_text, money, number, place_text, signed, who

# Each without its detail, and with it: a place, a count, cards or a note.
REASONS = {
    "place": [N_("for {detail} place")],
    "instant_win": [N_("for the instant win")],
    "cards": [N_("for cards left in hand ({detail})")],
    "frozen": [N_("for being frozen")],
    "chop": [N_("for the chop"), N_("for the chop of {detail}")],
    "adjustment": [N_("as agreed"), N_("as agreed ({detail})")],
    "leftovers": [N_("for twos or bombs left in hand"), N_("for {detail} left in hand")],
    "on_trust": [N_("taken on trust")],
    "last_three": [N_("for the win on the 3♠")],
    "blame": [N_("to make good the loss (đền)")],
    "leave": [N_("for leaving")],
}


def _what_for(entry: dict[str, Any]) -> str:
    why = _reason(entry)
    return _("{why} (×{times} for the last 3♠)", why=why, times=entry["times"]) if "times" in entry else why


def _reason(entry: dict[str, Any]) -> str:
    reason, count = entry["reason"], entry.get("count")
    detail = place_text(count) if reason == "place" and count else count
    detail = detail or entry.get("note") or cards_text(entry.get("cards", ()))
    return _(REASONS[reason][-1 if detail else 0], detail=detail)


def entry_message(entry: dict[str, Any]) -> str:
    if "cards" in entry or "note" in entry:
        return _entry_message(entry)
    return _common_entry_message(language.get(), tuple(entry), tuple(entry.values()))


@lru_cache(maxsize=4096)
def _common_entry_message(language: str, keys: tuple[str, ...], values: tuple[Any, ...]) -> str:
    return _entry_message(dict(zip(keys, values, strict=True)))


def _entry_message(entry: dict[str, Any], stake: dict[str, Any] | None = None) -> str:
    def worth(points: int) -> str:
        return money(Stake(**stake).times(points), stake["unit"]) if stake else number(points)

    payer, payee, points, why = entry["from"], entry["to"], entry["points"], _what_for(entry)
    if payer is not None and payee is not None:
        paid = (
            _("{least} to {most}", least=worth(points), most=worth(entry["most"])) if "most" in entry else worth(points)
        )
        return _("{payer} pays {payee} {points} {why}", payer=payer, payee=payee, points=paid, why=why)
    won = points if payer is None else -points
    return f"{who(payer or payee)}: {'+' * (won > 0)}{worth(won)} {why}"


def entries_message(entries: list[dict[str, Any]], stake: dict[str, Any] | None) -> str:
    """In money, where there is a stake."""
    return "; ".join(_entry_message(entry, stake) for entry in entries)


def payment_message(payment: dict[str, Any], stake: dict[str, Any]) -> str:
    amount = money(payment["amount"], stake["unit"])
    return _("{payer} pays {payee} {amount}", payer=payment["from"], payee=payment["to"], amount=amount)


def settling_message(report: dict[str, Any]) -> str:
    """What stands above the payments, or why there are none."""
    stake, total = money(**report["stake"]), sum(report["totals"].values())
    if report["payments"]:
        return _("At {stake} a point, these are the fewest payments that settle the totals.", stake=stake)
    if report["position"] and (owed := report["position"]["ledger"]):
        return _("As the hand stands, {payments}.", payments=entries_message(owed, report["stake"]))
    if report["payments"] is not None:
        return _("Nothing is owed so far.") if report["position"] else _("Everyone is even, so nobody pays.")
    is_scored = all(hand["scores"] for hand in report["hands"])
    if is_scored and report["ruleset"]["settle"] == "to_winner":
        return _("The best total is shared, so there is no one winner to pay.")
    if is_scored and total:
        return _("The totals add up to {sum}, not 0, so they do not say who pays whom.", sum=number(total))
    return _("Some scores are not known, so the totals do not say who pays whom.")


def term(entry: dict[str, Any], player: str, size: int) -> str:
    """One entry as a term in a player's sum."""
    points, why = entry["points"], _what_for(entry)
    if entry["reason"] == "place" and entry["count"] == size and "times" not in entry:
        why = _("for last place")
    if entry["from"] == player:
        return f"{signed(-points)} {why}"
    if entry["from"] is None:
        return f"{signed(points)} {why}"
    return _("{points} from {payer} {why}", points=signed(points), payer=entry["from"], why=why)
