"""Each topic's example in words. What comes of it is the judge's to say: see `rule_book/examples.py`."""

from typing import Any

from referee.language import N_, _, listed
from referee.wording.ledger import entry_message
from referee.wording.plays import answer_message

_STORIES = {
    "dealing": N_("An, Bình and Chi are dealt 17 cards each."),
    "opening": N_("An holds the 3♠ in the first hand, and opens with the 7♦."),
    "later_lead": N_("An wins a hand, and Bình opens the next with the 3♠."),
    "passing": N_("An leads the 5♠, Bình passes, Chi plays the 7♠ and An the 9♠, and Bình comes back with the K♠."),
    "going_out": N_("An goes out by leading the 2♠."),
    "instant_wins": N_("An is dealt all four twos, and claims the hand."),
    "places": N_("An goes out, and Bình is left with five cards."),
    "chops": N_("An plays the 2♥, and Bình chops it with four 9s."),
    "leftovers": N_("An goes out, and Bình is left with the 2♥."),
    "frozen": N_("An goes out before Bình has played a card."),
    "blame": N_("An goes out before Bình or Chi has played a card, though Bình could have stopped that."),
    "last_three": N_("An wins against Bình by leading the 3♠ last."),
    "match_end": N_("An has 12 and Bình has 8."),
}


def _outcome(example: dict[str, Any]) -> str:
    if "ledger" in example:
        entries = "; ".join(map(entry_message, example["ledger"]))
        return f"{entries}." if entries else _("Nothing is paid for that.")
    if example.get("winners"):
        return _("The match goes to {players}.", players=listed(example["winners"]))
    if "winners" in example:
        return _("The match is not over.")
    return _("That is allowed.") if example["allowed"] else _("That is not allowed.")


def example_text(topic: str, example: dict[str, Any]) -> str:
    text = answer_message(**example["play"]) if "play" in example else f"{_(_STORIES[topic])} {_outcome(example)}"
    return _("For example: {example}", example=text)
