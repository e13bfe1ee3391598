"""The answers to questions about the rules, whether they are asked alone or in a note."""

from typing import Any

from referee.game.ruleset import Ruleset
from referee.language import N_, _, listed
from referee.wording.ledger import entries_message
from referee.wording.options import preset_text, rules_text
from referee.wording.person import to_you
from referee.wording.plays import answer_message
from referee.wording.topics import TOPICS, worded_topic
from referee.wording.words import (
    INSTANT_WIN_NAMES,
    bombs_text,
    capitalised,
    cards_text,
    kind_text,
    play_text,
    sentences,
)

Data = dict[str, Any]
_VERDICTS = {"yes": N_("Yes."), "no": N_("No."), "depends": N_("It depends.")}
_ELSEWHERE = {
    "yes": N_("The answer is yes under {rules}."),
    "no": N_("The answer is no under {rules}."),
    "depends": N_("It depends on the cards under {rules}."),
}
_QUESTIONS = {
    "beats": N_("Does {cards} beat {table}?"),
    "combination": N_("Is {cards} {table}?"),
    "instant_win": N_("Does a hand with {cards} win at the deal?"),
    "which": N_("Which is higher, {cards} or {table}?"),
    "beaten_by": N_("What beats {cards}?"),
    "what_it_beats": N_("What does {cards} chop?"),
}
_WOULD_DECIDE = {
    "opening": N_("The deal would decide this, or just who held the lowest card."),
    "instant_wins": N_("That player's whole hand, as it was dealt, would decide this."),
    "going_out": N_("Moves alone cannot show a card that was kept back. The deal would, or every play since."),
    "places": N_("The order of going out would decide this, with the cards that each player had left."),
    "chops": N_("The twos that were chopped, each bomb and who played it would decide this."),
    "leftovers": N_("The cards that each loser had when the hand ended would decide this."),
    "frozen": N_("Who went out first would decide this, and who had played no card by then."),
    "blame": N_("The winner's plays would decide this, with the cards that the others held."),
    "last_three": N_("The winner's last play would decide this."),
}


def _named(cards: Data | None) -> str:
    if cards is None:
        return ""
    return kind_text(cards["kind"], cards["size"]) if cards["kind"] else play_text(cards["cards"], True)


def _reason(found: Data, values: dict[str, str]) -> str:
    if "held" in found:
        kinds = listed(_(INSTANT_WIN_NAMES[kind]) for kind in found["held"])
        return _("A hand with {kinds} wins at the deal.", kinds=kinds) if kinds else _("That alone does not win.")
    if found["ruling"] is None:
        return _("Some cards of that kind would, and others would not. Name the cards.")
    legal, code, data = found["ruling"].values()
    return answer_message(legal, code, data, **(values if found["about"] == "beats" else {}))


def _list(found: Data, values: dict[str, str]) -> str:
    """The answer to an open question about cards."""
    if found["about"] == "which":
        high, low = (values["cards"], values["table"])[:: 1 if found["first_is_higher"] else -1]
        return capitalised(_("{cards} beats {table}.", cards=high, table=low))
    kinds = bombs_text(found["kinds"])
    if found["about"] == "what_it_beats":
        text = _("{cards} chops {kinds}, and beats a lower one.") if kinds else _("{cards} chops nothing.")
    elif found["by_its_like"]:
        text = (
            _("{cards} is beaten by a higher one, and by {kinds}.") if kinds else _("Only a higher one beats {cards}.")
        )
    else:
        text = _("{cards} is beaten only by {kinds}.") if kinds else _("Nothing beats {cards}.")
    return capitalised(text.format(kinds=kinds, **values))


def _verdict(verdict: str, found: Data, values: dict[str, str], by_rules: str) -> str:
    differing: dict[str, list[str]] = {}
    for name, other in found["elsewhere"].items():
        differing.setdefault(other, []).append(preset_text(name))
    return sentences(
        _(_VERDICTS[verdict]),
        _reason(found, values),
        _("That is by {rules}.", rules=by_rules),
        *(_(_ELSEWHERE[other], rules=listed(names)) for other, names in differing.items()),
    )


def worded_answer(verdict: str | None, found: Data | None, entries: list[Data], rules: Ruleset) -> Data:
    """What is `found` about particular cards is the whole message of a yes or no, and else opens the first topic."""
    by_rules, topics = rules_text(rules.name, rules.options), [worded_topic(entry, rules) for entry in entries]
    if found is None:
        understood = _("{topic}, by {rules}", topic=topics[0]["title"], rules=by_rules)
        return {"understood": understood, "message": topics[0]["text"], "rules": topics}
    values = {"cards": _named(found["cards"]), "table": _named(found["table"])}
    if found["about"] == "combination":
        values = {"cards": cards_text(found["cards"]["cards"]), "table": values["table"] or kind_text("combination", 0)}
    if verdict is None:
        topics[0] = worded_topic(entries[0], rules, _list(found, values))
    message = _verdict(verdict, found, values, by_rules) if verdict else topics[0]["text"]
    return {"understood": capitalised(_(_QUESTIONS[found["about"]], **values)), "message": message, "rules": topics}


def answered_beside(report: Data, entry: Data) -> Data:
    """A topic that a note asks about, after what its record shows of it, or what the record lacks."""
    topic, shown = entry["topic"], report["proposed"] or report
    ledgers = (part["ledger"] for part in (*shown["hands"][-1:], shown["position"]) if part)
    paid = [each for ledger in ledgers for each in ledger if each["reason"] in TOPICS[topic].reasons]
    first = _(_WOULD_DECIDE[topic]) if entry["undecided"] and topic in _WOULD_DECIDE else ""
    if paid:
        template = _("If so, {payments}.") if report["questions"] else "{payments}."
        you = report["reading"]["you"]
        first = to_you(you, lambda entries: template.format(payments=entries_message(entries, shown["stake"])), paid)
    return worded_topic(entry, Ruleset.of(shown["ruleset_name"], shown["ruleset"]), first)
