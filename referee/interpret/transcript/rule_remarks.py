"""A comment or a title that may state a house rule. Where another rule would clear a fault, the table is asked."""

from contextlib import suppress
from typing import Any

from referee import limits
from referee.formats.rulesets import amended, resolve
from referee.formats.transcript.reader import Transcript
from referee.game.log import Log
from referee.game.ruleset import Ruleset
from referee.interpret.cards import with_cards
from referee.interpret.choices import Choices
from referee.interpret.prose.house_rules import changes_in, preset_in
from referee.interpret.source import Source
from referee.interpret.tokens import style_of, words_of
from referee.interpret.transcript.exactness import may_state_a_rule
from referee.judge import judge
from referee.problem import Problem, clipped

Change = dict[str, Any]
MOST_MOVES_TYPED = 1_000
_COMMENTS, _RULES_OFFERED = 50, 3
_OF_THE_GAME = (
    *("signs", "rank", "ranks", "suit", "pair", "triple", "quad", "run", "pair_run", "bomb"),
    *("pass", "cannot", "chops", "beats", "opens", "out", "may", "forbids"),
)


def _speaks_of_play(title: str) -> bool:
    """Unless as a question."""
    words = words_of(title, style_of(title))
    told = (word for word in words if not (word.proper or word.text.isdigit() or len(word.text) == 1))
    return "?" not in title and any(word.has(*_OF_THE_GAME) for word in told)


def _calls_itself_the_tables(text: str) -> bool:
    """As “house rule” and “we play” do, but not just “rule”."""
    return any(word.has("house", "we_play") and " " in word.text for word in words_of(text, style_of(text)))


def first_comments(read: Transcript) -> list[tuple[int, str]]:
    """As many, and as much of each, as is looked at. Each with its line."""
    return [(each["line"], each["text"][: limits.TEXT]) for each in read.comments[:_COMMENTS]]


def rule_remarks(read: Transcript, log: Log) -> list[tuple[int, str]]:
    """Each with its line. Under a line that gives the rules, only a comment that calls itself the table's is one."""
    comments = first_comments(read)
    if "/ruleset" in read.draft.lines.of:
        return [(line, text) for line, text in comments if _calls_itself_the_tables(text)]
    title = [(read.draft.lines.at("/title"), log.title)] if log.title and _speaks_of_play(log.title) else []
    return title + [(line, text) for line, text in comments if may_state_a_rule(text, style_of(text))]


def _stated(remarks: list[tuple[int, str]], rules: Ruleset) -> Change:
    stated: Change = {}
    for _line, text in remarks:
        words = with_cards(words_of(text, style := style_of(text)), style)
        stated |= {"extends": preset} if (preset := preset_in(words)) else changes_in(words, rules.options | stated)
    return {key: value for key, value in stated.items() if value != rules.options.get(key, rules.name)}


def _rules_in_question(remarks: list[tuple[int, str]], log: Log) -> tuple[Change, list[Change]]:
    """What the remarks seem to state, and each rule that would clear the first fault. Nothing where there is none."""
    with suppress(Problem):
        rules = resolve(log.ruleset)
        if findings := judge(log, rules, explain=True, work=limits.WORK_ON_AN_ANSWER).findings:
            clearing = [{each["option"]: each["value"]} for each in findings[0].allowed_by[:_RULES_OFFERED]]
            resolve(amended(log.ruleset, stated := _stated(remarks, rules)))
            return stated, clearing
    return {}, []


def ask_about_the_rules(remarks: list[tuple[int, str]], log: Log, source: Source, choices: Choices) -> bool:
    """Puts the log under the rule that is answered, or else the one that is stated. Whether one was answered."""
    stated, clearing = _rules_in_question(remarks, log) if remarks and log.move_count <= MOST_MOVES_TYPED else ({}, [])
    if not (stated or clearing):
        return False
    changes = {"stated": stated} if stated else {}
    changes |= {"no_rule": {}} | {f"rule{number}": each for number, each in enumerate(clearing, 1)}
    line, text = remarks[0]
    meanings = {way: {"means": "house_rule", "changes": each} for way, each in changes.items() if each}
    subject = (remarks, changes)
    fork = choices.choose(
        "house_rule", subject, changes, next(iter(changes)), changes, line, meanings, words=clipped(text)
    )
    if taken := changes[fork.taken]:
        log.ruleset, source.states_rules = amended(log.ruleset, taken), True
        for option, value in taken.items():
            data = {"preset": value} if option == "extends" else {"option": option, "value": value}
            source.assumed.append({"code": "rules_in_words", "line": line, "data": data})
    return fork.answered
