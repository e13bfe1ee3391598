"""What Record and Sheet are told of a game: its report, and all else that it takes a rule to know."""

from collections.abc import Container
from typing import Any

from referee.game.log import Hand, Log
from referee.game.ruleset import Ruleset
from referee.language import _
from referee.web.ruling import of_whole_hands
from referee.wording.standing import ending_text, unscored_hands
from referee.wording.words import place_text

Data = dict[str, Any]


def _lacking(hand: Hand, names: list[str], rules: Ruleset, report: Data) -> str:
    """What a row of the sheet still needs before it can be scored."""

    def others(besides: Container[int]) -> list[str]:
        return [name for seat, name in enumerate(names) if seat not in besides]

    if rules.scoring == "as_written":
        return _("type a score for {players}", players=", ".join(others(hand.scores)))
    frozen = hand.frozen or []
    unplaced = others([*hand.places, *frozen])
    if not hand.places or (rules.hand_ends != "first_out" and len(unplaced) > (len(hand.places) > 1)):
        return _("tap who came {place}", place=place_text(len(hand.places) + 1))
    uncounted = others([hand.places[0], *frozen, *(hand.cards_left or ())])
    if uncounted and "cards_left" in report["scored_facts"]:
        return _("count the cards left for {players}", players=", ".join(uncounted))
    return _("what is noted does not settle it")


def _to_enter(hand: Hand, names: list[str], rules: Ruleset) -> dict[str, int]:
    """How many cards each player still holds."""
    held = [rules.dealt_at(len(names)) + (seat == hand.extra_card) for seat in range(len(names))]
    for move in hand.moves:
        held[move.seat] -= move.play.size if move.play else 0
    return {name: count for name, count in zip(names, held, strict=True) if count > 0}


def scoring(log: Log, rules: Ruleset, report: Data) -> Data:
    """`report` is worded. A hand that is not scored has what it `lacks`; and if it was played out, cards `to_enter`."""
    unplayed = {hand for gap in report["unchecked"] if gap["code"] == "moves_missing" for hand in gap["hands"]}
    unscored, hands = unscored_hands(report), []
    for number, (hand, result) in enumerate(zip(log.hands, report["hands"], strict=True), 1):
        names = log.dealt_into(hand)
        lacks = None if result["scores"] else _lacking(hand, names, rules, report)
        to_enter = _to_enter(hand, names, rules) if number in unscored and number not in unplayed else None
        hands.append(result | {"lacks": lacks, "to_enter": to_enter})
    size = len(hands[-1]["players"] if hands else log.players)
    return of_whole_hands(log, report) | {
        "hands": hands,
        "unscored": unscored,
        "ending": ending_text(report),
        "is_typed": rules.scoring == "as_written",
        "facts": report["scored_facts"] + ["instant_win"] * bool(rules.instant_wins),
        "has_an_extra_card": rules.most_dealt_at(size) > rules.dealt_at(size),
    }
