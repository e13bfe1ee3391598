"""A ledger's entries in words."""

from functools import lru_cache
from typing import Any

from referee.language import _, language
from referee.wording.words import cards_text, number, place_text, signed, who


def _what_for(entry: dict[str, Any]) -> str:
    reason, cards = entry["reason"], cards_text(entry.get("cards", ()))
    if reason == "place":
        return _("for {place} place", place=place_text(entry["count"]))
    if reason == "instant_win":
        return _("for the instant win")
    if reason == "cards":
        return _("for cards left in hand ({count})", count=entry["count"])
    if reason == "frozen":
        return _("for being frozen")
    if reason == "chop":
        return _("for the chop of {cards}", cards=cards)
    if reason == "leftovers":
        return _("for {cards} left in hand", cards=cards)
    if reason == "adjustment":
        return _("as agreed ({note})", note=entry["note"]) if entry.get("note") else _("as agreed")
    return _("taken on trust")


def entry_message(entry: dict[str, Any]) -> str:
    if "cards" in entry or "note" in entry:
        return _entry_message(entry)
    return _common_entry_message(language.get(), *entry.items())


@lru_cache(maxsize=4096)
def _common_entry_message(language: str, *entry: tuple[str, Any]) -> str:
    return _entry_message(dict(entry))


def _entry_message(entry: dict[str, Any]) -> str:
    payer, payee, points, why = entry["from"], entry["to"], entry["points"], _what_for(entry)
    if payer is not None and payee is not None:
        return _("{payer} pays {payee} {points} {why}", payer=payer, payee=payee, points=number(points), why=why)
    return f"{who(payer or payee)}: {signed(points if payer is None else -points)} {why}"


def term(entry: dict[str, Any], player: str, size: int) -> str:
    """One entry as a term in a player's sum."""
    points, why = entry["points"], _what_for(entry)
    if entry["reason"] == "place" and entry["count"] == size:
        why = _("for last place")
    if entry["from"] == player:
        return f"{signed(-points)} {why}"
    if entry["from"] is None:
        return f"{signed(points)} {why}"
    return _("{points} from {payer} {why}", points=signed(points), payer=entry["from"], why=why)
