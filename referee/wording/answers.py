"""The answers to questions about the rules."""

from typing import Any

from referee.language import N_, _, listed
from referee.wording.asked import named_cards
from referee.wording.costs import worded_cost
from referee.wording.options import preset_text, rules_text
from referee.wording.plays import answer_message
from referee.wording.words import (
    INSTANT_WIN_NAMES,
    capitalised,
    cards_text,
    kind_text,
    sentences,
)

Data = dict[str, Any]
_VERDICTS = {"yes": N_("Yes."), "no": N_("No."), "depends": N_("It depends.")}
_ELSEWHERE = {
    "yes": N_("The answer is yes under {rules}."),
    "no": N_("The answer is no under {rules}."),
    "depends": N_("It depends on the cards under {rules}."),
}
# For each situation: the question, and the rule where it holds and where it does not.
_SITUATIONS = {
    "come_back": (
        N_("May a player who has passed play again in the same round?"),
        N_("A pass lasts one turn, so they may play when the turn comes back."),
        N_("A pass lasts until the round is cleared and somebody leads again."),
    ),
    "next_round": (
        N_("May a player who has passed play in the next round?"),
        N_("Every pass is forgotten at the next lead."),
        None,
    ),
    "may_pass": (N_("May a player pass who could beat the table?"), N_("Anyone may pass instead of answering."), None),
    "pass_on_lead": (N_("May the player who has the lead pass?"), None, N_("The leader must play.")),
    "chop_after_pass": (
        N_("May a player who has passed chop with {cards}?"),
        N_("That bomb may chop even after a pass."),
        N_("That bomb may not chop once its holder has passed."),
    ),
    "chop_out_of_turn": (
        N_("May a player chop out of turn with {cards}?"),
        N_("That bomb need not wait for its turn."),
        N_("That bomb must wait for its turn."),
    ),
    "finish_on_two": (
        N_("May a player's last card be a two?"),
        N_("A player may finish on a two."),
        N_("Nobody may finish on a two."),
    ),
    "twos_in_runs": (
        N_("May a two stand in a run?"),
        N_("A two may end a run, above the ace."),
        N_("A run goes no higher than the ace."),
    ),
    "mixed_suits": (
        N_("May a run mix its suits?"),
        N_("Only the ranks of a run matter."),
        N_("A run must be of one suit."),
    ),
    "other_suit": (
        N_("May a card be answered in another suit?"),
        N_("Any higher card answers it."),
        N_("It must be answered in its own suit, or with a two."),
    ),
    "lowest_leads": (
        N_("Does the holder of the lowest card (3♠, if it is dealt) lead the first hand?"),
        N_("The holder of the lowest card dealt leads the first hand."),
        N_("Anyone may lead the first hand."),
    ),
    "lowest_included": (
        N_("Must the first play of the first hand include the lowest card?"),
        N_("The first play of the first hand must include that card."),
        N_("The first play may be any combination."),
    ),
    "winner_leads": (
        N_("Does a hand's winner lead the next hand?"),
        N_("A hand's winner leads the next one, with anything."),
        N_("Every hand opens like the first."),
    ),
    "loser_leads": (
        N_("Does a hand's loser lead the next hand?"),
        N_("Anyone may lead the first hand."),
        N_("Coming last gives nobody the lead."),
    ),
    "lowest_leads_later": (
        N_("Does the lowest card decide who leads a later hand too?"),
        N_("Every hand opens like the first."),
        N_("A hand's winner leads the next one, with anything."),
    ),
    "last_player_leads": (
        N_("When everyone else passes, does the last to play lead, with anything?"),
        N_("When everyone else has passed, the last to play leads any combination."),
        None,
    ),
    "next_player_leads": (
        N_("When nobody beats a player's last cards, does the next player lead?"),
        N_("If the last to play has gone out, the next player still in the hand leads."),
        N_("A hand ends when the first player goes out."),
    ),
}


def _question(data: Data, values: dict[str, str]) -> str:
    about = data["about"]
    if about == "which":
        return _("Is {cards} higher than {table}?", **values)
    if about == "beats" and data["passed"]:
        return _("May a player who has passed play {cards} on {table}?", **values)
    if about == "beats" and not data["in_turn"]:
        return _("May {cards} be played on {table} out of turn?", **values)
    if about == "beats":
        return _("Does {cards} beat {table}?", **values)
    if about == "combination":
        cards = values["cards"] if data["cards"]["kind"] else cards_text(data["cards"]["cards"])
        shape = kind_text(data["shape"] or "combination", 0)
        return _("Is {cards} {shape}?", cards=cards, shape=shape)
    if about == "instant_win":
        return _("Does a hand with {cards} win at the deal?", **values)
    return _("Who leads?") if about == "who_leads" else _(_SITUATIONS[about][0], **values)


def _reason(data: Data, values: dict[str, str]) -> str:
    about, allowed = data["about"], data["allowed"]
    if about == "who_leads":
        rules = (_SITUATIONS[name][1 if holds else 2] for name, holds in data["holds"].items())
        return sentences(*(_(rule) for rule in rules if rule))
    if about == "instant_win":
        if not data["kinds"]:
            return _("No hand wins at the deal.")
        kinds = listed(_(INSTANT_WIN_NAMES[kind]) for kind in data["held"] or data["kinds"])
        return (
            _("A hand with {kinds} wins at the deal.", kinds=kinds)
            if data["held"]
            else _("Only these win at the deal: {kinds}.", kinds=kinds)
        )
    ruling = data.get("ruling")
    if allowed == "depends" and (ruling is None or ruling["legal"] is not None or about == "combination"):
        return _("Some cards of that kind would, and others would not. Name the cards.")
    if about in _SITUATIONS:
        rule = _SITUATIONS[about][1 if allowed == "yes" else 2]
        return _(rule) if rule else ""
    if data.get("reverse") == "yes":
        return capitalised(_("{cards} beats {table}.", cards=values["table"], table=values["cards"]))
    if ruling is None:
        return ""
    return answer_message(
        ruling["legal"], ruling["code"], ruling["data"], **(values if ruling["data"]["table"] else {})
    )


def worded_answer(verdict: str, data: Data) -> Data:
    if data["about"] == "cost":
        return worded_cost(verdict, data)
    values = {"cards": named_cards(data["cards"]), "table": named_cards(data["table"])}
    understood = capitalised(_question(data, values))
    if data["negative"]:
        understood = _("Is the answer to this no? {question}", question=understood)
    differing: dict[str, list[str]] = {}
    for name, other in data["elsewhere"].items():
        differing.setdefault(other, []).append(preset_text(name))
    message = sentences(
        "" if data["about"] in ("who_leads", "which") else _(_VERDICTS[verdict]),
        _reason(data, values),
        _("That is by {rules}.", rules=rules_text(data["ruleset_name"], data["ruleset"])),
        *(_(_ELSEWHERE[other], rules=listed(names)) for other, names in differing.items()),
    )
    return {"understood": understood, "message": message}
