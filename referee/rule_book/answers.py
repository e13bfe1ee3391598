"""Answers a question: with a yes or no where it is a closed one about cards, and else with the rules on its topics."""

from referee import limits
from referee.game.log import Log
from referee.game.payments import scored_facts
from referee.game.presets import PRESETS
from referee.game.ruleset import Ruleset
from referee.interpret.ask.forms import AboutCards
from referee.report.parts import Data
from referee.report.whole import Answer
from referee.rule_book.about_cards import tried
from referee.rule_book.examples import example

# The fact of a hand that each payment turns on.
FACTS = {"chops": "chops", "leftovers": "left", "frozen": "frozen", "blame": "blamed", "last_three": "last_play"}


def entry(topic: str, rules: Ruleset) -> Data:
    return {"topic": topic, "example": example(topic, rules)}


def is_free(topic: str, rules: Ruleset) -> bool:
    """Whether it is a payment that these rules do not have."""
    return topic in FACTS and FACTS[topic] not in scored_facts(rules)


def entry_beside(log: Log, topic: str, rules: Ruleset) -> Data:
    """It is `undecided` where the log lacks the deal, and the rules make that matter."""
    has_the_deal = bool(log.hands and log.hands[-1].deal)
    return entry(topic, rules) | {"undecided": not (has_the_deal or is_free(topic, rules))}


def _topic_of(found: Data) -> str:
    ruled = (found.get("ruling") or {}).get("data", {})
    chops = found.get("kinds") or ruled.get("chop") or ruled.get("beats")
    topics = {"combination": "combinations", "instant_win": "instant_wins", "what_it_beats": "bombs"}
    return topics.get(found["about"], "bombs" if chops else "beating")


def answer(about_cards: AboutCards | None, topics: list[str], rules: Ruleset) -> Answer | None:
    verdict, found = (about_cards and tried(about_cards, rules)) or (None, None)
    elsewhere = {}
    if about_cards and found:
        others = {name: tried(about_cards, preset) for name, preset in PRESETS.items()} if verdict else {}
        elsewhere = {name: other[0] for name, other in others.items() if other and other[0] != verdict}
        cards, table = about_cards.cards, about_cards.table
        found |= {"cards": cards.data(), "table": table and table.data(), "elsewhere": elsewhere}
        topics = list(dict.fromkeys([_topic_of(found), *topics]))
    entries = [entry(topic, rules) for topic in topics[: limits.TOPICS]]
    return Answer(verdict, list(elsewhere), found, entries, rules) if entries else None
