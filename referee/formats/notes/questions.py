"""Reads a question about the rules, with the same words and cards as a note."""

import unicodedata
from dataclasses import replace
from typing import Any

from referee import limits
from referee.formats.notes.asked_cards import Group, are_twos, bombs_in, other_singles, suits_in
from referee.formats.notes.asked_costs import read_cost
from referee.formats.notes.asked_hands import hand_in
from referee.formats.notes.asking import BEATING, Asking, not_understood, words_of
from referee.formats.notes.clauses import VERBS, Stretch
from referee.formats.notes.house_rules import topic_of
from referee.formats.text import Unreadable
from referee.game.cards import SPADES, THREE, card, rank_of
from referee.judge.answers import Question
from referee.judge.costs import Cost
from referee.language import _
from referee.problem import Cause, Problem

_MOST_GROUPS = 5
_OF_A_RULING = (*VERBS, "higher", "lower", "wins", "verdict", "may", "true", "tag", "faults", "forbids", "which", "ask")


def read_question(text: str) -> tuple[Question | Cost, str | dict[str, Any] | None]:
    """The question, and any rules that it states."""
    try:
        if len(text) > limits.TEXT:
            raise Unreadable(_("A question may have at most {limit} characters.", limit=limits.TEXT))
        words, style = words_of(unicodedata.normalize("NFC", text))
        if cost := read_cost(words, style):
            return cost
        asking = Asking(words, style)
        return _question(asking), asking.rules()
    except Unreadable as error:
        before = text[: error.offset]
        cause = Cause(error.message, line=before.count("\n") + 1, column=len(before.rpartition("\n")[2]) + 1)
        raise Problem([cause]) from None


def _question(asking: Asking) -> Question:
    asking.refuse_other_matters()
    if len(asking.groups()) > _MOST_GROUPS and not asking.has("instant"):
        raise not_understood()
    for scope in asking.scopes():
        question = _about(asking, scope)
        if question and (not asking.is_open_ended or question.about in ("which", "who_leads")):
            return replace(question, negative=question.negative != asking.is_negative(scope))
    raise not_understood()


def _about(asking: Asking, scope: Stretch) -> Question | None:
    wins_as_dealt = asking.has("dealt") and asking.has("wins", within=scope) and not asking.has("leads")
    if asking.has("instant", within=scope) or wins_as_dealt:
        hand = hand_in(asking.words, asking.style, *asking.whole)
        return hand and Question("instant_win", hand)
    groups = asking.groups(scope)
    return (
        _about_the_lead(asking, scope)
        or _about_beating(asking, scope, groups)
        or _about_a_rule(asking, scope, groups)
        or _about_a_combination(asking, scope, groups)
    )


def _about_the_lead(asking: Asking, scope: Stretch) -> Question | None:
    words, all_passed = asking.words, asking.everyone_passed
    if not asking.has("leads", "includes", *(("anything", "plays") if all_passed else ()), within=scope):
        return None
    if asking.asks("who") and not words.at(asking.core.start, "asks_may", "does"):
        whoever = words.language == "en" or asking.asks("true", "may", "holds")
        if asking.is_open_ended and (words.at(asking.core.start, "who") or not whoever):
            return Question("who_leads")
    elif asking.asks("pass") and not all_passed and (asking.asks_to_pass or not asking.has("returns", "new_round")):
        return Question("pass_on_lead")
    if all_passed and asking.asks("pass") and asking.asks("asks_may") and not asking.asks("everyone", "both"):
        return Question("pass_on_lead")
    if all_passed:
        return _about_the_lead_after_passes(asking)
    return None if asking.has("pass") else _about_the_opening(asking)


def _about_the_lead_after_passes(asking: Asking) -> Question | None:
    if asking.words.senses(*asking.whole) & {"out", "finishes"}:
        return Question("next_player_leads") if asking.has("next_player") else None
    if asking.somebody_else("plays"):
        return None
    return None if asking.has("next_player", "must", "loser") else Question("last_player_leads")


def _about_the_opening(asking: Asking) -> Question | None:
    has, groups, in_core = asking.has, asking.groups(), asking.words.senses(*asking.core)
    if has("loser"):
        return None if has("wins", "won_hand", "lowest") else Question("loser_leads")
    lowest = has("lowest") or any(card(THREE, SPADES) in group.cards.examples[0] for group in groups)
    won = has("wins", "won_hand")
    only_of_a_card = asking.asks("lowest", "suit", "signs") and "wins" not in in_core and not asking.asks("won_hand")
    if asking.somebody_else("wins", "won_hand"):
        return Question("lowest_leads_later") if lowest else None
    if won and not (has("later_hand") or asking.asks("wins", "won_hand", "leads", "true", "tag")):
        return None
    if won and not only_of_a_card:
        return Question("lowest_leads_later" if lowest and has("must", "includes") else "winner_leads")
    if lowest and len(groups) == 2 and has("first_hand") and asking.asks("asks_may") and not won:
        asked = asking.groups(asking.core)
        without_it = len(asked) == 1 and THREE not in map(rank_of, asked[0].cards.examples[0])
        return Question("lowest_included", negative=True) if without_it else None
    if not lowest or len({group.cards for group in groups}) > 1:
        return None
    if won or (has("later_hand") and not has("first_hand")):
        return Question("lowest_leads_later")
    if has("anything"):
        return Question("lowest_included", negative=True)
    included = (has("includes") and not has("holds")) or "includes" in in_core
    return Question("lowest_included" if included else "lowest_leads")


def _about_beating(asking: Asking, scope: Stretch, groups: list[Group]) -> Question | None:
    compares, lower = asking.has(*BEATING, "lower", "wins", within=scope), asking.asks("lower")
    if compares and not groups and len(suits := suits_in(asking.words, *scope)) in (1, 2):
        groups = suits if len({suit.cards for suit in suits}) == len(suits) else []
    if len(groups) == 1 and asking.has("superlative", within=scope):
        one, others = groups[0].cards, other_singles(groups[0].cards)
        return others and Question("beats", *((others, one) if lower else (one, others)))
    if len(groups) > 2:
        groups = [group for group in groups if not group.cards.kind] or groups
    named = {group.cards for group in asking.groups() if not group.cards.kind}
    if len(groups) != 2 or (len(named) > 2 and scope != asking.core) or asking.asks("must"):
        return None
    if scope != asking.core and not asking.asks(*_OF_A_RULING):
        return None
    if asking.asks("which") and compares and not asking.asks("true"):
        return Question("which", groups[lower].cards, groups[not lower].cards)
    order, pass_is_over = _play_and_table(asking, scope, *groups), asking.passed and asking.in_a_new_round
    if order is None or (pass_is_over and scope != asking.core):
        return None
    play, table = order
    if asking.has("last_cards") and are_twos(play.cards):
        in_kind = len(play.cards.examples[0]) == len(table.cards.examples[0]) and not are_twos(table.cards)
        return Question("finish_on_two") if in_kind and not (asking.passed or asking.out_of_turn) else None
    passed = asking.passed and not pass_is_over
    return Question("beats", play.cards, table.cards, passed=passed, in_turn=not asking.out_of_turn)


def _play_and_table(asking: Asking, scope: Stretch, first: Group, second: Group) -> tuple[Group, Group] | None:
    words, core = asking.words, asking.core
    in_order, reverse = (first, second), (second, first)

    def before(*senses: str) -> bool:
        return asking.has(*senses, within=Stretch(scope.start, first.start))

    def between(*senses: str) -> bool:
        return asking.has(*senses, within=Stretch(first.end, second.start))

    # “Three pairs, like 4 4 5 5 6 6, can chop a two” has only an aside between them.
    aside = words.at(first.end, "comma") and words.at(words.past(first.end + 1, "asks_may", most=1), *VERBS)
    aside = aside and (words.language == "en" or words.at(first.end + 1, "asks_may"))
    apart = not aside and between("comma", "stop", "then", "and", "me", "other", "asks_may")
    beaten_with = between("with") and not between("comma") and (before(*BEATING, "plays") or between(*BEATING, "plays"))
    if (between("lower") and not apart) or beaten_with or (words.at(second.start - 1, "with") and between(*BEATING)):
        return reverse
    if not apart:
        return in_order if between(*BEATING, "onto", "after") else None
    if second.end <= core.start and (beating := asking.whose_beat(first, second)):
        return in_order if beating is first else reverse
    if before("holds") and words.at(second.end, *BEATING) and words.at(words.past(second.end, *BEATING), "it"):
        return reverse
    if before("holds") and not before("plays"):
        return in_order if asking.has(*BEATING, "onto", "plays", within=scope) else None
    if words.at(words.past(second.start - 2, "article"), "onto"):
        return in_order
    if words.at(second.start - 1, "onto") and words.language == "en":
        return in_order
    asks_of_the_first = second.end <= core.start and asking.asks("higher", "wins", "mine")
    return reverse if (before(*VERBS, "on_table") or between("on_table")) and not asks_of_the_first else None


def _about_a_rule(asking: Asking, scope: Stretch, groups: list[Group]) -> Question | None:
    words, has, passed = asking.words, asking.has, asking.passed
    concrete = [group for group in groups if not group.cards.kind]
    if passed and asking.in_a_new_round:
        return None if asking.asks_to_pass else Question("next_round")
    topic = topic_of(words, *scope, asked=True) or (topic_of(words, *asking.whole, asked=True) if passed else None)
    name = topic and topic.name
    if name == "chop_after_pass" and passed:
        return Question(name, bombs_in(asking.groups()))
    if name in ("chop_out_of_turn", "chop_any_time") and asking.out_of_turn:
        return Question("chop_out_of_turn", bombs_in(asking.groups()))
    if asking.asks("returns") and asking.states("pass") and not groups:
        return Question("come_back")
    if passed and (name == "come_back" or (asking.asks(*VERBS) and not asking.asks("pass") and not has("must"))):
        return Question("come_back")
    if name == "finish_on_two" and all(are_twos(group.cards) for group in concrete if group.start >= asking.core.start):
        return Question("finish_on_two")
    if name == "twos_in_runs" and all(len(group.cards.examples[0]) < 3 for group in concrete):
        return Question("twos_in_runs")
    if passed and asking.asks("pass") and has("beats", "answers", "holds", "higher"):
        return Question("may_pass", negative=has("must") and not asking.asks("or"))
    if asking.has("same_suit", "mixed_suits", within=scope) and not concrete:
        about = "mixed_suits" if asking.has("run", within=scope) else None if groups else "other_suit"
        same = asking.has("same_suit", within=scope)
        return Question(about, negative=same) if about and (not same or has("must")) else None
    return None


def _about_a_combination(asking: Asking, scope: Stretch, groups: list[Group]) -> Question | None:
    words = asking.words
    concrete = [group for group in groups if not group.cards.kind] or groups[:1]
    # “A 2 in a run, like Q K A 2” names one of the cards twice.
    if len(concrete) == 2 and concrete[0].cards.examples[0] == concrete[1].cards.examples[0][-1:]:
        concrete = concrete[1:]
    other_matters = (*BEATING, "lower", "pass", "leads_first", "finishes")
    if len(concrete) != 1 or any(words.at(at, *other_matters) and not words.at(at, "bomb") for at in range(*scope)):
        return None
    if words.at(concrete[0].end, "onto") or words.at(
        concrete[0].start - 1 - words.at(concrete[0].start - 1, "article"), "chops"
    ):
        return None
    cards, shapes = concrete[0].cards, [group.shape for group in groups if group.shape]
    alone = len(asking.groups()) == len(groups)
    if len(cards.examples[0]) < 2 or (cards.kind and not concrete[0].sized):
        return None
    if not alone and asking.has("first_hand"):
        return None
    if not (shapes or alone or asking.has("combination", within=scope)):
        return None
    if not asking.has("may", "verdict", "combination", "means", "does", *VERBS, within=scope):
        return None
    return Question("combination", cards, shape=shapes[-1] if shapes else None)
