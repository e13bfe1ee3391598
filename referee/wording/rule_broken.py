"""The rule behind each faulty move, in a sentence that can be shown to the table."""

from typing import Any

from referee.language import N_, _

_OF_CARDS = N_("The pack has each card once, and a player may play only the cards in their hand.")
_RULES = {
    "too_low": N_("An answer must have a higher top card. Ranks rise from 3 to A and then 2, and suits rise ♠ ♣ ♦ ♥."),
    "wrong_shape": N_("An answer must be of the same kind and size as the play on the table, or a bomb that chops it."),
    "wrong_suit": N_("Under northern rules an answer must keep the suit or colour of the play on the table."),
    "not_a_combination": N_("A play is one card, cards of one rank, a run, or a run of pairs where those are played."),
    "already_passed": N_("A player who has passed may not play while that pass stands."),
    "pass_on_lead": N_("The player who leads must play."),
    "opening_card_missing": N_("The hand is opened with the lowest card that was dealt."),
    "finish_on_two": N_("A player's last play may not have a two in it."),
    "out_of_turn": N_(
        "Play goes round in order. A round's last player leads the next, or if they are out, whoever follows."
    ),
    **dict.fromkeys(["duplicate_card", "card_already_played", "card_not_held"], _OF_CARDS),
}


def rule_broken(finding: dict[str, Any]) -> str:
    """Empty where the finding's own message states the rule."""
    return _(_RULES[finding["code"]]) if finding["code"] in _RULES and "suited_runs" not in finding["data"] else ""
