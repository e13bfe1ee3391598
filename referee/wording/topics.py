"""The rule book: each topic's rule, its example, what other tables do, and its Vietnamese terms."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from referee.game.idleness import applies
from referee.game.presets import PRESETS
from referee.game.ruleset import OPTIONS, Options, Ruleset
from referee.language import N_, _, listed
from referee.wording import rule_lines
from referee.wording.examples import example_text
from referee.wording.options import option_text, preset_text
from referee.wording.rule_lines import Line
from referee.wording.words import sentences

Data = dict[str, Any]
_ALSO_PLAYED = {"last_three_payment": [2]}


class Topic(NamedTuple):
    """`options` are those in which tables differ on it. `reasons` are those of its entries in a ledger."""

    title: str
    lines: Callable[[Ruleset, Options], Iterator[Line]]
    terms: str
    options: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()


TOPICS = {
    "cards": Topic(
        N_("The order of cards"),
        rule_lines.cards,
        N_("heo is a two; bích is ♠, chuồn or tép ♣, rô ♦ and cơ ♥"),
    ),
    "combinations": Topic(
        N_("Combinations"),
        rule_lines.combinations,
        N_("rác is a single, đôi a pair, sám cô a triple, tứ quý a quad, sảnh a run, and đôi thông a run of pairs"),
        ("twos_in_runs", "min_pair_run", "matching"),
    ),
    "beating": Topic(N_("Beating a play"), rule_lines.beating, N_("chặn, đè or bắt is to beat"), ("matching",)),
    "bombs": Topic(
        N_("Bombs"),
        rule_lines.bombs,
        N_("hàng is a bomb, and chặt is to chop"),
        ("bombs", "bombs_after_pass", "bombs_out_of_turn"),
    ),
    "dealing": Topic(N_("The deal"), rule_lines.dealing, N_("chia bài is to deal, and ván is a hand"), ("deal_size",)),
    "opening": Topic(N_("Opening the first hand"), rule_lines.opening, N_("ba bích is the 3♠"), ("opening",)),
    "later_lead": Topic(
        N_("Leading later hands"), rule_lines.later_lead, N_("đi trước or cầm cái is to lead"), ("later_lead",)
    ),
    "passing": Topic(
        N_("Passing"),
        rule_lines.passing,
        N_("bỏ lượt is to pass, vòng is a round, and hưởng sái is to lead after a player who is out"),
        ("pass",),
    ),
    "going_out": Topic(
        N_("Going out"), rule_lines.going_out, N_("tới or về is to go out"), ("finish_on_two", "hand_ends")
    ),
    "instant_wins": Topic(
        N_("Wins at the deal"),
        rule_lines.instant_wins,
        N_("tới trắng is to win at the deal, and sảnh rồng is a dragon"),
        ("instant_wins",),
    ),
    "places": Topic(
        N_("Scoring a hand"),
        rule_lines.places,
        N_("nhất, nhì, ba and bét are the places, and đếm lá is paying by the card"),
        ("place_points", "card_points"),
        ("place", "cards"),
    ),
    "chops": Topic(
        N_("Paying for chops"), rule_lines.chops, N_("chặt chồng is a chop on a chop"), ("chops",), ("chop",)
    ),
    "leftovers": Topic(
        N_("Leftovers"),
        rule_lines.leftovers,
        N_("thối or úng is to be left with twos or bombs when the hand ends"),
        ("leftovers",),
        ("leftovers",),
    ),
    "frozen": Topic(
        N_("Frozen players"),
        rule_lines.frozen,
        N_("cóng or cháy is to have played no card when the first player goes out"),
        ("frozen_payment",),
        ("frozen",),
    ),
    "blame": Topic(
        N_("One pays for all"),
        rule_lines.blame,
        N_("đền is to pay for the other losers, after letting the winner through"),
        ("blame",),
        ("blame",),
    ),
    "last_three": Topic(
        N_("Going out on the 3♠"),
        rule_lines.last_three,
        N_("về 3 bích is to win with the 3♠ alone as one's last play"),
        ("last_three_payment", "last_three_times"),
        ("last_three",),
    ),
    "match_end": Topic(
        N_("The match"), rule_lines.match_end, N_("chung tiền is to settle up"), ("target", "best_total", "settle")
    ),
}


def _self_stated(topic: str) -> list[str]:
    return [name for name, each in OPTIONS.items() if each.topic == topic and each.words.suffice]


def lines_on(topic: str, rules: Ruleset) -> list[Line]:
    options = rules.options
    return [*TOPICS[topic].lines(rules, options), *rule_lines.in_their_own_words(_self_stated(topic), options)]


def other_ways(topic: str, rules: Ruleset) -> list[tuple[str, Any]]:
    """Each option and value that some tables play, and this one does not."""
    options, ways = rules.options, []
    for name in (name for name in (*TOPICS[topic].options, *_self_stated(topic)) if applies(name, options)):
        played = [preset.options[name] for preset in PRESETS.values()]
        for value in OPTIONS[name].shape.get("enum") or (
            *played,
            *OPTIONS[name].also_tried,
            *_ALSO_PLAYED.get(name, ()),
        ):
            if value != options[name] and (name, value) not in ways:
                ways.append((name, value))
    return ways


def _elsewhere(topic: str, rules: Ruleset) -> str:
    ways, presets = other_ways(topic, rules), dict[str, list[str]]()
    for name, preset in PRESETS.items():
        if theirs := "; ".join(option_text(*way) for way in ways if preset.options[way[0]] == way[1]):
            presets.setdefault(theirs, []).append(preset_text(name))
    unnamed = [way for way in ways if all(preset.options[way[0]] != way[1] for preset in PRESETS.values())]
    return sentences(
        *(_("Under {rules}, {ways}.", rules=listed(names), ways=theirs) for theirs, names in presets.items()),
        *(_("At some tables, {way}.", way=option_text(*way)) for way in unnamed),
    )


def remarks_on(topic: str, rules: Ruleset, example: Data | None) -> list[str]:
    """All that is said after the rule itself."""
    terms = _("In Vietnamese, {terms}.", terms=_(TOPICS[topic].terms))
    return list(filter(None, [example_text(topic, example) if example else "", _elsewhere(topic, rules), terms]))


def _in_a_sentence(line: Line) -> str:
    return f"{line.text} {'; '.join(line.items)}." if line.items else line.text


def worded_topic(entry: Data, rules: Ruleset, *first: str) -> Data:
    """Its text has a line for the rule, after anything that comes `first`, and one for each remark."""
    topic = TOPICS[entry["topic"]]
    rule = sentences(*map(_in_a_sentence, lines_on(entry["topic"], rules)))
    text = "\n".join(filter(None, [*first, rule, *remarks_on(entry["topic"], rules, entry["example"])]))
    return {"topic": entry["topic"], "title": _(topic.title), "text": text}
