"""Reads a question about the rules, with the same words and cards as a note."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from referee import limits
from referee.formats.notes.asked_cards import Group, bombs_in, groups_in, hand_in, other_singles, suits_in
from referee.formats.notes.clauses import BOUNDARIES, VERBS, Stretch
from referee.formats.notes.draft import Draft
from referee.formats.notes.house_rules import denials, topic_of
from referee.formats.notes.reader import style_of
from referee.formats.notes.span import Span
from referee.formats.notes.stated_rules import StatedRules
from referee.formats.notes.words import Words
from referee.formats.text import Unreadable, plain
from referee.game.cards import SPADES, THREE, TWO, card, rank_of
from referee.judge.answers import Question
from referee.language import _
from referee.problem import Cause, Problem, clipped

_MOST_GROUPS = 5
_BEATING = ("beats", "answers", "chops", "higher")


def read_question(text: str) -> tuple[Question, str | dict[str, Any] | None]:
    """The question, and any rules that it states."""
    try:
        if len(text) > limits.TEXT:
            raise Unreadable(_("A question may have at most {limit} characters.", limit=limits.TEXT))
        asked = _Asked(unicodedata.normalize("NFC", text))
        return asked.question(), asked.rules()
    except Unreadable as error:
        before = text[: error.offset]
        cause = Cause(error.message, line=before.count("\n") + 1, column=len(before.rpartition("\n")[2]) + 1)
        raise Problem([cause]) from None


def _not_understood() -> Unreadable:
    return Unreadable(
        _(
            "This is not understood as a question. Ask one thing about Tiến Lên, as in “Does 9♥ beat 9♠?”, "
            "“Is Q K A 2 a run?” or “May I come back after a pass?”."
        )
    )


class _Asked:
    """`core` is the clause that asks. The words around it count too, where it does not say enough by itself."""

    def __init__(self, text: str) -> None:
        self.style = style_of(text)
        one_line = re.sub(r"[\r\n]", ".", text)
        self.words = words = Words(Span(one_line, plain(one_line).replace('"', " ")), self.style.language)
        self.sentences = []
        at = 0
        while at < words.end:
            self.sentences.append(Stretch(at, words.sentence_end(at)))
            at = self.sentences[-1].end + 1
        self.stated = [each for each in self.sentences if self._states_rules(each)]
        asking = [each for each in self.sentences if self._core_of(each) is not None]
        if not asking:
            raise _not_understood()
        self.sentence = max(asking, key=lambda each: words[each.end].plain == "?" and each.end - each.start > 2)
        self.core = self._core_of(self.sentence) or self.sentence
        self.start = max((each.end for each in self.stated if each.end <= self.sentence.start), default=0)

    def _states_rules(self, sentence: Stretch) -> bool:
        words = self.words
        marked = words.senses(*sentence) & {"house", "we_play"} and not words.senses(*sentence) & {"says", "ask"}
        return bool(marked) and words[sentence.end].plain != "?"

    def _core_of(self, sentence: Stretch) -> Stretch | None:
        words = self.words
        start, end = sentence
        openings = [at for at in range(start, end) if at == start or words.at(at - 1, *BOUNDARIES, "chatter")]
        if (opening := next((at for at in openings if words.at(at, "asks_first")), None)) is not None:
            return Stretch(opening, words.find(opening, end, "although") or end)
        last = next(
            (
                at
                for at in reversed(range(start, end))
                if not words.at(at, "filler", "chatter", "sign", "everyone", "title", "plain")
            ),
            start,
        )
        if (
            words[end].plain == "?"
            or "ask" in words.senses(start, end)
            or (words.language != "en" and words.at(last, "not"))
            or words.at(end - 1, "tag")
        ):
            comma = max(
                (at + 1 for at in range(start, end - 2) if words.at(at, "comma") and not words.at(at + 1, "signs")),
                default=start,
            )
            return Stretch(comma, end)
        return None

    def rules(self) -> str | dict[str, Any] | None:
        draft, words = Draft(), self.words
        draft.line = 1
        stated = StatedRules(draft)
        for sentence in self.sentences:
            in_passing = sentence not in self.stated
            if sentence == self.sentence and self.core.start > sentence.start:
                stated.read(
                    words,
                    sentence.start,
                    self.core.start,
                    "we_play" not in words.senses(sentence.start, self.core.start),
                    False,
                )
                sentence = self.core
            if not in_passing or sentence.start <= self.core.start:
                stated.read(words, *sentence, opinion=in_passing, disputed=False)
        stated.finish()
        written: str | dict[str, Any] | None = draft.log.get("ruleset")
        return written

    def _has(self, *senses: str) -> bool:
        return self.words.find(self.start, self.words.end, *senses) is not None

    def question(self) -> Question:
        words = self.words
        for at, senses in words.phrases(0, words.end):
            after = at + words.longest(at)
            wonders = "wonders" in senses and not words.at(after, "open_question", "article")
            if senses & {"other_game", "denies"} or (
                senses & {"doubt", "vague"} and not ("supposes" in senses or wonders)
            ):
                span = words.between(at, at + max(words[at].senses.values()))
                message = _("“{words}” leaves the facts open, or is about another game.", words=clipped(span.text))
                raise span.unreadable(message)
        if len(groups_in(words, self.style, 0, words.end)) > _MOST_GROUPS and not self._has("instant"):
            raise _not_understood()
        # “Who is right?” has no yes or no, and what two people each say is no fact.
        open_ended = any(
            "open_question" in words[at].senses
            for at in range(*self.core)
            if not words.only(at, "anything", "everyone", "nobody")
            and not words.at(at - 1, "nobody")
            and not words.at(at - 2, "nobody")
            and (words.language != "en" or at == self.core.start)
        )
        # “Ai có 3 bích thì đi trước, đúng không?” says “whoever”.
        open_ended &= words.language == "en" or words.find(*self.core, "goes_on") is None or not self._is_tagged()
        disputed = sum("says" in senses for _at, senses in words.phrases(0, words.end)) > 1
        scopes = [self.core, self.sentence, Stretch(self.start, self.sentence.end), Stretch(self.start, words.end)]
        for scope in dict.fromkeys(scopes[:1] if disputed else scopes):
            question = self._about(scope, whole=scope == scopes[-1])
            if question and (not open_ended or question.about in ("which", "who_leads")):
                return replace(question, negative=question.negative != self._is_negative(scope))
        raise _not_understood()

    def _is_tagged(self) -> bool:
        return any(self.words.at(at, "true") and self.words.at(at + 1, "not") for at in range(*self.core))

    def _is_negative(self, scope: Stretch) -> bool:
        """“He says that you can't. Can you?” asks the plain question; “…Is he right?” asks its opposite."""
        words, core = self.words, self.core
        inside = denials(words, *core)
        around = denials(words, scope.start, core.start) + denials(words, core.end, scope.end)
        if words.at(core.start, "not") and words.language == "en":
            inside -= 1
        if around and not words.senses(*core) & {"may", "asks_may", *VERBS, "instant", "higher"}:
            if words.find(*core, "true") is None or words.find(*core, "which") is not None:
                raise _not_understood()
            inside += around
        if inside > 1:
            raise _not_understood()
        return inside == 1

    def _about(self, scope: Stretch, whole: bool) -> Question | None:
        words = self.words
        if words.find(*scope, "instant") is not None or (self._has("dealt") and words.find(*scope, "wins") is not None):
            hand = hand_in(words, self.style, self.start, words.end)
            return hand and Question("instant_win", hand)
        groups = groups_in(words, self.style, *scope)
        for read in (self._about_the_lead, self._about_beating, self._about_a_rule):
            if question := read(scope, groups):
                return question
        everything = groups_in(words, self.style, self.start, words.end)
        return self._about_a_combination(scope, groups, alone=len(everything) == len(groups) or whole)

    def _about_the_lead(self, scope: Stretch, groups: list[Group]) -> Question | None:
        words, has = self.words, self._has
        lowest = has("lowest") or any(
            card(THREE, SPADES) in group.cards.examples[0]
            for group in groups_in(words, self.style, self.start, words.end)
        )
        all_passed = has("all_pass") or self._everyone_passed()
        asked = words.senses(*scope) | {s for at in range(*scope) for s in words[at].senses}
        if not (asked & {"leads", "includes"} or (all_passed and asked & {"anything", "plays"})):
            return None
        if words.find(*self.core, "who") is not None and not words.at(self.core.start, "asks_may", "does"):
            return (
                Question("who_leads")
                if words.at(self.core.start, "who")
                or (words.language != "en" and words.find(*self.core, "true", "may", "holds") is None)
                else self._lead_by(lowest, all_passed)
            )
        if words.find(*self.core, "pass") is not None and not all_passed and not has("returns", "new_round"):
            return Question("pass_on_lead")
        return self._lead_by(lowest, all_passed)

    def _lead_by(self, lowest: bool, all_passed: bool) -> Question | None:
        has, in_core = self._has, self.words.senses(*self.core)
        if has("pass") and not all_passed:
            return None
        if has("loser"):
            return None if has("wins", "won_hand", "lowest") else Question("loser_leads")
        if all_passed and self.words.senses(self.start, self.words.end) & {"out", "finishes"}:
            return Question("next_player_leads") if has("next_player") else None
        if all_passed:
            return None if has("next_player", "must") else Question("last_player_leads")
        later, won = has("later_hand") and not has("first_hand"), has("wins", "won_hand")
        lowest_asked = self.words.find(*self.core, "lowest", "suit", "signs") is not None
        if won and not (lowest_asked and "wins" not in in_core and self.words.find(*self.core, "won_hand") is None):
            return (
                Question("winner_leads")
                if not lowest or not has("must", "includes")
                else Question("lowest_leads_later")
            )
        if not lowest or len(groups_in(self.words, self.style, self.start, self.words.end)) > 1:
            return None
        if later or won:
            return Question("lowest_leads_later")
        if has("anything"):
            return Question("lowest_included", negative=True)
        return Question(
            "lowest_included" if (has("includes") and not has("holds")) or "includes" in in_core else "lowest_leads"
        )

    def _everyone_passed(self) -> bool:
        words = self.words
        return any(
            words.at(at, *who) and words.at(words.past(at, *who, "filler", "holds", "may", "plain"), *did)
            for at in range(self.start, words.end)
            for who, did in ((("everyone", "both"), ["pass"]), (["nobody"], VERBS))
        )

    def _passed(self) -> bool:
        words = self.words
        found = [
            at
            for at, senses in words.phrases(self.start, words.end)
            if "pass" in senses and words[at].plain not in ("thoi", "qua")
        ]
        return bool(found) and not self._everyone_passed()

    def _about_beating(self, scope: Stretch, groups: list[Group]) -> Question | None:
        words = self.words
        compares = words.find(*scope, *_BEATING, "lower", "wins") is not None
        lower = words.find(*self.core, "lower") is not None
        if compares and not groups and len(suits := suits_in(words, *scope)) in (1, 2):
            groups = suits
        if len(groups) == 1 and words.find(*scope, "superlative") is not None:
            if (others := other_singles(groups[0].cards)) is None:
                return None
            return Question("beats", *((others, groups[0].cards) if lower else (groups[0].cards, others)))
        if len(groups) > 2:
            groups = [group for group in groups if not group.cards.kind] or groups
        named = {group.cards for group in groups_in(words, self.style, self.start, words.end) if not group.cards.kind}
        if len(groups) != 2 or (len(named) > 2 and scope != self.core):
            return None
        if words.find(*self.core, "which") is not None and compares and words.find(*self.core, "true") is None:
            return Question("which", groups[lower].cards, groups[not lower].cards)
        order = self._order(scope, *groups)
        if order is None or (self._passed() and self._has("new_round")):
            return None
        return Question(
            "beats", order[0].cards, order[1].cards, passed=self._passed(), in_turn=not self._has("turn", "any_time")
        )

    def _order(self, scope: Stretch, first: Group, second: Group) -> tuple[Group, Group] | None:
        """The play, and what it is played on."""
        words = self.words

        def told(start: int, end: int, *senses: str) -> bool:
            return words.find(start, end, *senses) is not None

        before, between = (scope.start, first.start), (first.end, second.start)
        # “Three pairs, like 4 4 5 5 6 6, can chop a two” has only an aside between them.
        aside = words.at(first.end, "comma") and words.at(first.end + 1, "asks_may") and words.at(first.end + 2, *VERBS)
        apart = not aside and told(*between, "comma", "stop", "then", "and", "me", "other", "asks_may")
        if told(*between, "lower") and not apart:
            return second, first
        if (
            told(*between, "with")
            and told(scope.start, second.start, *_BEATING, "plays")
            and not told(*between, "comma")
        ) or (words.at(second.start - 1, "with") and told(*between, *_BEATING)):
            return second, first
        if not apart:
            return (first, second) if told(*between, *_BEATING, "onto", "after") else None
        if told(*before, "holds") and not told(*before, "plays"):
            return (first, second) if told(scope.start, scope.end, *_BEATING, "onto", "plays") else None
        if words.at(words.past(second.start - 2, "article"), "onto") or (
            words.at(second.start - 1, "onto") and words.language == "en"
        ):
            return first, second
        asks_of_the_first = second.end <= self.core.start and told(*self.core, "higher", "wins", "mine")
        if told(*before, *VERBS, "on_table") or told(*between, "on_table"):
            return None if asks_of_the_first else (second, first)
        return None

    def _about_a_rule(self, scope: Stretch, groups: list[Group]) -> Question | None:
        words, has = self.words, self._has
        concrete = [group for group in groups if not group.cards.kind]
        if self._passed() and has("new_round"):
            return Question("next_round")
        topic = (
            topic_of(words, *scope, asked=True)
            or (self._passed() and topic_of(words, self.start, words.end, asked=True))
            or None
        )
        name = topic and topic.name
        name = "chop_out_of_turn" if name == "chop_any_time" else name
        if name in ("chop_after_pass", "chop_out_of_turn"):
            return Question(name, bombs_in(groups_in(words, self.style, self.start, words.end)))
        if name == "come_back" or (
            self._passed()
            and words.find(*self.core, "pass") is None
            and words.find(*self.core, *VERBS) is not None
            and not has("must")
        ):
            return Question("come_back")
        if name == "finish_on_two" and all(
            {*map(rank_of, group.cards.examples[0])} == {TWO} for group in concrete if group.start >= self.core.start
        ):
            return Question("finish_on_two", negative=False)
        if name == "twos_in_runs" and all(len(group.cards.examples[0]) < 3 for group in concrete):
            return Question("twos_in_runs")
        if self._passed() and words.find(*self.core, "pass") is not None and has("beats", "answers", "holds", "higher"):
            return Question("may_pass", negative=has("must") and words.find(*self.core, "or") is None)
        if words.find(*scope, "same_suit", "mixed_suits") is not None and not concrete:
            about = "mixed_suits" if words.find(*scope, "run") is not None else None if groups else "other_suit"
            same = words.find(*scope, "same_suit") is not None
            return Question(about, negative=same) if about and (not same or has("must")) else None
        return None

    def _about_a_combination(self, scope: Stretch, groups: list[Group], alone: bool) -> Question | None:
        words = self.words
        concrete = [group for group in groups if not group.cards.kind] or groups[:1]
        shapes = [group.shape for group in groups if group.shape]
        if len(concrete) != 1 or any(
            words.at(at, *_BEATING, "lower", "pass", "leads_first", "finishes") and not words.at(at, "bomb")
            for at in range(*scope)
        ):
            return None
        cards = concrete[0].cards
        if len(cards.examples[0]) < 2 or not (shapes or words.find(*scope, "combination") is not None or alone):
            return None
        if (cards.kind and not concrete[0].sized) or words.find(
            *scope, "may", "verdict", "combination", "means", "does", *VERBS
        ) is None:
            return None
        return Question("combination", cards, shape=shapes[-1] if shapes else None)
