"""What a log leaves out, and what to add to it for a firm ruling."""

from itertools import groupby
from typing import Any

from referee.language import N_, _
from referee.wording.words import sentences, who

GAP_CODES = (
    *("deal_unknown", "suits_unknown", "pass_missing", "seating_unknown", "start_unknown", "moves_missing"),
    "not_reached",
)
_WANTED = {
    "places": N_("Add the order in which players went out (“Places: …”)."),
    "facts": N_("Add any chops, leftovers and frozen players, or “Chop: none”, to have the scores checked exactly."),
    "counts": N_("Add how many cards each loser held (“Cards left: …”)."),
}


def hands_text(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    spans = ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return _("hand {number}", number=spans) if len(numbers) == 1 else _("hands {numbers}", numbers=spans)


def _seating(order: list[str | None]) -> str:
    return _(
        "The seating is not given, so every order was tried; this ruling is for {order}. "
        "List everyone in playing order (“Players: …”) to have the turns checked firmly.",
        order=", ".join(map(who, order)),
    )


def _start(data: dict[str, Any]) -> str:
    if data["mid_hand"]:
        return _(
            "The record is read as starting at a lead in the middle of a hand, so the opening and earlier play are "
            "not checked. If it starts at the deal, put “Hand 1” above it."
        )
    return sentences(
        _("The record starts after the match did, so its first lead and the earlier hands are taken on trust."),
        "" if data["totals"] else _("Add the totals so far (“Before: …”) to have the totals and the winner checked."),
    )


def gap_message(gap: dict[str, Any]) -> str:
    code, data = gap["code"], gap["data"]
    if code == "seating_unknown":
        return _seating(data["order"])
    if code == "start_unknown":
        return _start(data)
    hands = hands_text(gap["hands"])
    if code == "not_reached":
        return _(
            "This log takes more work than one ruling is given, so {hands}, the totals and the winners were not "
            "judged. Check them as a log of their own, or say more: the seating, the passes and the places.",
            hands=hands,
        )
    if code == "deal_unknown":
        return _(
            "The deal is not fully known in {hands}, so nobody is shown to have held the cards that they played. "
            "Add each player's cards (“Deal An: …”) to have that checked.",
            hands=hands,
        )
    if code == "suits_unknown":
        return _(
            "Some cards in {hands} have no suit, and were given the benefit of the doubt. "
            "Add suits (♠ ♣ ♦ ♥), above all where equal ranks meet and for twos.",
            hands=hands,
        )
    if code == "pass_missing":
        return _(
            "Some passes are written in {hands} and others are not, the first before move {move}. Whoever was skipped "
            "is taken to have passed. If every pass is written, add “Passes: recorded” to have skips flagged.",
            hands=hands,
            move=gap["move"],
        )
    return sentences(
        _("The moves of {hands} are missing or stop early, so the result is taken on trust.", hands=hands),
        *(_(text) for wanted, text in _WANTED.items() if wanted in data["wanted"]),
        "" if data["wanted"] else _("The scores are checked against it; only the moves could confirm the rest."),
    )
