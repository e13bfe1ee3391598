"""Why cards are no combination, or do not beat the table. A log's findings and a single ruling share these."""

from referee.evidence import DoesNotBeat, OnePlay, Sighting
from referee.language import N_, _, listed
from referee.wording.words import (
    SUIT_NAMES,
    bombs_text,
    capitalised,
    card_text,
    cards_text,
    play_text,
    shape_text,
    when,
    who,
)

FLAWS = {
    "no_shape": N_("a play is one to four cards of a rank, a run of three or more ranks, or a run of pairs"),
    "no_pair_runs": N_("this table does not play runs of pairs"),
    "short_pair_run": N_("a run of pairs needs at least three pairs at this table"),
    "two_in_run": N_("a two cannot stand in a run at this table"),
    "mixed_colours": N_("under northern rules a pair must be of one colour"),
    "mixed_suits": N_("under northern rules a run must be of one suit"),
}
_SUIT_RULES = {
    "single": N_("under northern rules a single card must be answered in its own suit, or with a two"),
    "run": N_("under northern rules a run must be answered in its own suit"),
    "pair": N_("under northern rules a pair must be answered in its own colour, or with twos"),
    "triple": N_("under northern rules a triple must be answered in the same three suits, or with twos"),
    "led": N_("at this table, in a round that was led with a run of one suit, the answer must be of one suit too"),
    "any": N_("at this table a run of one suit must be answered with a run of one suit"),
}


def sightings_text(sightings: list[Sighting]) -> str:
    return "; ".join(
        _("{player} played {cards} {when}", player=who(s["player"]), cards=cards_text(s["cards"]), when=when(s["move"]))
        if s["move"]
        else _("{player} was dealt {cards}", player=who(s["player"]), cards=cards_text(s["cards"]))
        for s in sightings
    )


def why_not_beaten(code: str, data: DoesNotBeat) -> str:
    if code == "wrong_suit":
        return _(_SUIT_RULES[data.get("suited_runs") or data["shape"] or ""])
    if code == "too_low":
        return _too_low(data)
    play, table = shape_text(data["shape"], len(data["cards"])), shape_text(data["table_shape"], len(data["table"]))
    if data.get("beats"):
        return _("at this table {play} chops only {beaten}", play=play, beaten=bombs_text(data["beats"]))
    return _("{table} must be answered in kind, and this is {play}", table=table, play=play)


def _too_low(data: DoesNotBeat) -> str:
    mine, theirs = data["cards"][-1], data["table"][-1]
    if not data["same_rank"]:
        if len(data["cards"]) == 1:
            return _("it is lower, and ranks rise from 3 to ace and then 2")
        return _("the top card decides, and {low} is lower than {high}", low=card_text(mine), high=card_text(theirs))
    if mine[-1] in SUIT_NAMES and theirs[-1] in SUIT_NAMES:
        return _("{high} rank above {low}", high=_(SUIT_NAMES[theirs[-1]]), low=_(SUIT_NAMES[mine[-1]]))
    if any(card.endswith("H") and card[:-1] == theirs.rstrip("SCDHredblack") for card in data["table"]):
        return _("hearts are the highest suit, so no card of that rank beats it")
    if data.get("elsewhere"):
        return _(
            "it would need a higher suit, and the rest of that rank leaves it none ({seen})",
            seen=sightings_text(data["elsewhere"]),
        )
    return _("no suit that it could have is higher")


def repeated_text(cards: list[str]) -> str:
    twice = [card for card in dict.fromkeys(cards) if cards.count(card) > 1 and card[-1] in SUIT_NAMES]
    if twice:
        return _("it names {cards} more than once", cards=listed(map(card_text, twice)))
    return _("it names more cards of one rank or colour than the pack holds")


def answer_message(legal: bool | None, code: str | None, data: OnePlay, **values: str) -> str:
    """`values` are other words for the `cards` and the `table`."""
    values = {"cards": play_text(data["cards"], True), "table": play_text(data["table"], True)} | values
    if legal is None:
        return _("That depends on the suits, which are not all given.")
    if code is not None:
        return capitalised(_refusal(code, data, values))
    if not data["table"]:
        shape = shape_text(data["shape"], len(data["cards"]))
        return capitalised(_("{cards} may be led: it is {shape}.", shape=shape, cards=cards_text(data["cards"])))
    if data["jump"]:
        return capitalised(_("{cards} chops {table}, and at this table may do so without having the turn.", **values))
    return capitalised(_("{cards} chops {table}.", **values) if data["chop"] else _("{cards} beats {table}.", **values))


def _refusal(code: str, data: OnePlay, values: dict[str, str]) -> str:
    if code in ("not_a_combination", "duplicate_card"):
        reason = _(FLAWS[data["flaw"] or "mixed_suits"]) if code != "duplicate_card" else repeated_text(data["cards"])
        return _("{cards} is no combination: {reason}.", reason=reason, cards=cards_text(data["cards"]))
    if code == "cannot_lead":
        shape = shape_text(data["shape"], len(data["cards"]))
        return _(
            "{cards} is {shape}, which may not be led at this table.", shape=shape, cards=cards_text(data["cards"])
        )
    if code == "card_not_held":
        return _("{cards} may not be played: the hand does not have all of it.", **values)
    if code == "finish_on_two":
        return _("{cards} may not be played: it leaves no cards, and nobody may finish on a two here.", **values)
    if code == "card_already_played":
        return _("The pack does not hold enough of {card} for both plays.", card=card_text(data["card"]))
    if code == "already_passed":
        return _("{cards} beats {table}, but at this table a player who has passed may not play it.", **values)
    if code == "out_of_turn":
        return _(
            "{cards} may not be played: it is somebody else's turn, and this is no chop that may jump in.", **values
        )
    return _("{cards} does not beat {table}: {reason}.", reason=why_not_beaten(code, data), **values)
