"""Answers questions about the rules by trying them: each becomes plays or a few moves, and is judged like any other."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from referee.game.cards import Card
from referee.game.combinations import Play, flaw
from referee.game.presets import PRESETS
from referee.game.ruleset import Ruleset
from referee.judge.asked import Cards, instant_wins_in
from referee.judge.costs import Cost, answer_cost
from referee.judge.one_play import PlayRuling, ruling_on
from referee.judge.situations import LEADS, holds
from referee.report import Answer, Data, YesOrNo

_OPPOSITE: dict[YesOrNo, YesOrNo] = {"yes": "no", "no": "yes", "depends": "depends"}


@dataclass(frozen=True, slots=True)
class Question:
    """`about` is beats, which, combination, instant_win, who_leads or one of the `situations`.

    A `negative` one asks whether the thing is forbidden. `shape` is the combination that the cards are taken for."""

    about: str
    cards: Cards | None = None
    table: Cards | None = None
    shape: str | None = None
    passed: bool = False
    in_turn: bool = True
    negative: bool = False


def _agreed(outcomes: Iterable[bool | None]) -> YesOrNo:
    found = set(outcomes)
    return "yes" if found == {True} else "no" if found <= {False} else "depends"


def _rulings(cards: Cards, table: Cards, question: Question, rules: Ruleset) -> Iterator[PlayRuling]:
    for play, top in product(map(Play, cards.examples), map(Play, table.examples)):
        if flaw(top, rules):
            yield ruling_on(top, None, rules, False, True)
            continue
        ruling = ruling_on(play, top, rules, question.passed, question.in_turn)
        if ruling.code != "card_already_played" or len(cards.examples) == len(table.examples) == 1:
            yield ruling


def _beats(question: Question, rules: Ruleset) -> tuple[YesOrNo, Data]:
    assert question.cards and question.table
    rulings = list(_rulings(question.cards, question.table, question, rules))
    verdict = _agreed(ruling.legal for ruling in rulings)
    data: Data = {"ruling": rulings[0]._asdict() if rulings else None}
    if question.about == "which" and verdict == "no":
        data["reverse"] = _agreed(each.legal for each in _rulings(question.table, question.cards, question, rules))
    return verdict, data


def _combination(question: Question, rules: Ruleset) -> tuple[YesOrNo, Data]:
    assert question.cards
    rulings = [ruling_on(Play(cards), None, rules, False, True) for cards in question.cards.examples]
    shapes = [(None, play.shape, play.kind in rules.bombs and "bomb") for play in map(Play, question.cards.examples)]
    outcomes = (each.legal and question.shape in shape for each, shape in zip(rulings, shapes, strict=True))
    return _agreed(outcomes), {"ruling": rulings[0]._asdict()}


def _instant_win(question: Question, rules: Ruleset) -> tuple[YesOrNo, Data]:
    assert question.cards
    held = instant_wins_in(question.cards, rules)
    return "yes" if held else "no", {"held": held[:1], "kinds": list(rules.instant_wins)}


def _ruled(question: Question, rules: Ruleset) -> tuple[YesOrNo, Data]:
    if question.about in ("beats", "which"):
        return _beats(question, rules)
    if question.about == "combination":
        return _combination(question, rules)
    if question.about == "instant_win":
        return _instant_win(question, rules)
    if question.about == "who_leads":
        return "depends", {"holds": {name: holds(name, rules) for name in LEADS}}
    bombs: Sequence[tuple[Card, ...]] = question.cards.examples if question.cards else [()]
    return _agreed(holds(question.about, rules, bomb) for bomb in bombs), {}


def answer(question: Question | Cost, rules: Ruleset) -> Answer:
    return answer_cost(question, rules) if isinstance(question, Cost) else _answer(question, rules)


def _answer(question: Question, rules: Ruleset) -> Answer:
    def verdict_under(these: Ruleset) -> YesOrNo:
        verdict = _ruled(question, these)[0]
        return _OPPOSITE[verdict] if question.negative else verdict

    plainly, data = _ruled(question, rules)
    verdict = verdict_under(rules)
    others = {name: other for name, preset in PRESETS.items() if (other := verdict_under(preset)) != verdict}
    data |= {
        "about": question.about,
        "allowed": plainly,
        "negative": question.negative,
        "cards": question.cards and question.cards.data(),
        "table": question.table and question.table.data(),
        "shape": question.shape,
        "passed": question.passed,
        "in_turn": question.in_turn,
        "elsewhere": others,
        "ruleset_name": rules.name,
        "ruleset": rules.options,
    }
    return Answer(verdict, list(others), data)
