"""How a question is put: which clause asks, what the words around it suppose, and whether it asks for a no."""

import re
from functools import cached_property
from itertools import pairwise
from typing import Any

from referee.formats.notes.asked_cards import Group, groups_in
from referee.formats.notes.asked_costs import how_to_ask
from referee.formats.notes.cards import TWOS, Style
from referee.formats.notes.clauses import BOUNDARIES, VERBS, Stretch
from referee.formats.notes.draft import Draft
from referee.formats.notes.house_rules import denials, is_a_pass
from referee.formats.notes.reader import style_of
from referee.formats.notes.span import Span
from referee.formats.notes.stated_rules import StatedRules
from referee.formats.notes.words import Words
from referee.formats.text import Unreadable, plain
from referee.language import _
from referee.problem import clipped

BEATING = ("beats", "answers", "chops", "higher")
_WITHIN_A_DENIAL = 4
_ME, _SOMEBODY_ELSE = "me", "other"


def not_understood() -> Unreadable:
    return Unreadable(
        _(
            "This is not understood as a question. Ask one thing about Tiến Lên, as in “Does 9♥ beat 9♠?”, "
            "“Is Q K A 2 a run?” or “May I come back after a pass?”."
        )
    )


def words_of(text: str) -> tuple[Words, Style]:
    style, one_line = style_of(text), re.sub(r"[\r\n]", ".", text)
    words = Words(Span(one_line, plain(one_line).replace('"', " ")), style.language)
    for before, word in pairwise(words.words):
        # Without accents đen (black) is also đến (up to) and đền (pays), but not after a two.
        if word.text.lower() == "den" and before.plain in TWOS:
            word.senses = {"suit": 1}
    return words, style


class Asking:
    """`core` is the clause that asks, in its `sentence`. `whole` is all that follows any rules that are stated."""

    def __init__(self, words: Words, style: Style) -> None:
        self.words, self.style = words, style
        self._sentences: list[Stretch] = []
        at = 0
        while at < words.end:
            self._sentences.append(Stretch(at, words.sentence_end(at)))
            at = self._sentences[-1].end + 1
        cores = {each: core for each in self._sentences if (core := self._core_of(each))}
        if not cores or sum(words.at(at, "colon") for at in range(words.end)) > 2:
            raise not_understood()
        self.sentence = max(cores, key=lambda each: words[each.end].plain == "?" and each.end - each.start > 2)
        self.core = cores[self.sentence]
        self._stated = [each for each in self._sentences if self._states_rules(each) and words[each.end].plain != "?"]
        start = max((each.end for each in self._stated if each.end <= self.sentence.start), default=0)
        self._lead_in = Stretch(self.sentence.start, self.core.start)
        if self._states_rules(self._lead_in):
            start = self._after_the_rule()
        self.whole = Stretch(start, words.end)

    def _states_rules(self, stretch: Stretch) -> bool:
        senses = self.words.senses(*stretch)
        return bool(senses & {"house", "we_play"}) and not senses & {"says", "ask"}

    def _after_the_rule(self) -> int:
        return self.words.find(*self._lead_in, "comma") or self.core.start

    def _core_of(self, sentence: Stretch) -> Stretch | None:
        words, (start, end) = self.words, sentence
        openings = (at for at in range(start, end) if at == start or words.at(at - 1, *BOUNDARIES, "chatter"))
        if (opening := next((at for at in openings if words.at(at, "asks_first")), None)) is not None:
            return Stretch(opening, words.find(opening, end, "although") or end)
        last = next((at for at in reversed(range(start, end)) if not self._is_a_courtesy(at)), start)
        tagged = words.at(end - 1, "tag") or (words.language != "en" and words.at(last, "not"))
        if not (tagged or words[end].plain == "?" or "ask" in words.senses(start, end)):
            return None
        clauses = (at + 1 for at in range(start, end - 2) if words.at(at, "comma") and not words.at(at + 1, "signs"))
        return Stretch(max(clauses, default=start), end)

    def _is_a_courtesy(self, at: int) -> bool:
        words = self.words
        return bool(
            words.at(at, "filler", "chatter", "sign", "everyone", "title", "plain") or words.at(at - 1, "chatter") > 1
        )

    def rules(self) -> str | dict[str, Any] | None:
        draft, words = Draft(), self.words
        draft.line = 1
        stated = StatedRules(draft)
        for sentence in self._sentences:
            in_passing = sentence not in self._stated
            if sentence == self.sentence and self.core.start > sentence.start:
                stated.read(words, *self._lead_in, not self._states_rules(self._lead_in), disputed=False)
                sentence = self.core
            if not in_passing or sentence.start <= self.core.start:
                stated.read(words, *sentence, opinion=in_passing, disputed=False)
        stated.finish()
        written: str | dict[str, Any] | None = draft.log.get("ruleset")
        return written

    # What its words are

    def has(self, *senses: str, within: Stretch | None = None) -> bool:
        return self.words.find(*(within or self.whole), *senses) is not None

    def asks(self, *senses: str) -> bool:
        return self.has(*senses, within=self.core)

    def states(self, *senses: str) -> bool:
        """Whether the rules that it states have one of these."""
        return self.has(*senses, within=Stretch(0, self.whole.start))

    def groups(self, within: Stretch | None = None) -> list[Group]:
        """Leaving out cards that are said to be absent, as in “there is no 2 on the table”."""
        found = groups_in(self.words, self.style, *(within or self.whole))
        return [each for each in found if each.start in range(*self.core) or not self._is_absent(each.start)]

    def _is_absent(self, at: int) -> bool:
        words = self.words
        return words[at - 1].plain == "no" or bool(words.at(at - 2, "not") and words.at(at - 1, "holds"))

    def scopes(self) -> list[Stretch]:
        """Where to look for what is asked, from the narrowest. What two people each say is no fact."""
        if sum("says" in senses for _at, senses in self.words.phrases(0, self.words.end)) > 1:
            return [self.core]
        start = self.whole.start
        sentence = Stretch(max(start, self.sentence.start), self.sentence.end)
        return list(dict.fromkeys([self.core, sentence, Stretch(start, sentence.end), self.whole]))

    def refuse_other_matters(self) -> None:
        words = self.words
        for at, senses in words.phrases(0, words.end):
            after = at + words.longest(at)
            wonders = "wonders" in senses and not words.at(after, "open_question", "article")
            in_doubt = senses & {"doubt", "vague"} and not ("supposes" in senses or wonders)
            span = words.between(at, after)
            if in_doubt or senses & {"other_game", "denies"}:
                message = _("“{words}” leaves the facts open, or is about another game.", words=clipped(span.text))
                raise span.unreadable(message)
            if self.core.start <= at < self.core.end and senses & {"scores", "costs", "advice"}:
                message = _(
                    "“{words}” asks about points or tactics in a way that is not understood. {how}",
                    words=clipped(span.text),
                    how=how_to_ask(),
                )
                raise span.unreadable(message)

    @property
    def is_open_ended(self) -> bool:
        """“Who is right?” has no yes or no. “Ai có 3 bích thì đi trước, đúng không?” says “whoever”, and has."""
        words, core = self.words, self.core
        if words.language == "en":
            places = [core.start]
        elif self.asks("goes_on") and any(words.at(at, "true") and words.at(at + 1, "not") for at in range(*core)):
            return False
        else:
            places = list(range(*core))
        return any(
            words.at(at, "open_question")
            and not words.only(at, "anything", "everyone", "nobody")
            and not (words.at(at - 1, "nobody") or words.at(at - 2, "nobody"))
            for at in places
        )

    def is_negative(self, scope: Stretch) -> bool:
        """“He says that you can't. Can you?” asks the plain question; “…Is he right?” asks its opposite."""
        words, core = self.words, self.core
        inside = denials(words, *core) - bool(words.at(core.start, "not") and words.language == "en")
        around = denials(words, scope.start, core.start) + denials(words, core.end, scope.end)
        if self.asks("faults") and not self.asks("or"):
            inside += not any("forbids" in senses and "ask" not in senses for _at, senses in words.phrases(*core))
        if around and not words.senses(*core) & {"may", "asks_may", *VERBS, "instant", "higher"}:
            if not self.asks("true") or self.asks("which"):
                raise not_understood()
            inside += around
        if inside > 1:
            raise not_understood()
        return inside == 1

    # What it supposes

    def _clause_start(self, at: int) -> int:
        while at > self.whole.start and not self.words.at(at - 1, *BOUNDARIES, "reason"):
            at -= 1
        return at

    def _is_denied(self, at: int) -> bool:
        start = max(self._clause_start(at), at - _WITHIN_A_DENIAL)
        return not self.core.start <= at < self.core.end and self.has("not", "nobody", within=Stretch(start, at))

    def _subject(self, start: int, end: int) -> str | None:
        """Who a clause is about: the writer, a name, or somebody else. None for anybody, as “you” is."""
        words = self.words
        for at in range(start, end):
            word = words[at]
            named = word.capital and (word.strange or words.at(at, "name")) and not words.at(at, "asks_first")
            if named and not words.at(at + 1, "owns"):
                return word.plain
            if words.at(at, "me") and not words[at + 1].capital:
                return _ME
            if words.at(at, "other") and word.plain not in ("you", "u", "they", "nguoi"):
                return _SOMEBODY_ELSE
            if words.at(at, *VERBS):
                break
        return None

    def _is_the_askers(self, at: int) -> bool:
        """Whether the clause that ends here is about the player whose move is asked about."""
        one, other = self._subject(self._clause_start(at), at), self._subject(*self.core)
        return None in (one, other) or one == other or (_SOMEBODY_ELSE in (one, other) and _ME not in (one, other))

    def whose_beat(self, first: Group, second: Group) -> Group | None:
        """The cards of the player who is asked to beat the other's, as in “Does hers beat mine?”."""
        words, verb = self.words, self.words.find(*self.core, *BEATING)
        owners = [self._subject(self._clause_start(group.start), group.start) for group in (first, second)]
        if verb is None or owners[0] == owners[1]:
            return None
        subject = Stretch(self.core.start + words.at(self.core.start, "asks_first"), verb)
        who = _ME if self.has("mine", within=subject) else self._subject(*subject)
        if who in (None, _SOMEBODY_ELSE) and _ME in owners and (who or self.asks("me", "mine")):
            return second if owners[0] == _ME else first
        return (first, second)[owners.index(who)] if who and who in owners else None

    def somebody_else(self, *senses: str) -> bool:
        """Whether, before the question, another player than the one asked about is said to do this."""
        at = self.words.find(self.whole.start, self.core.start, *senses)
        return at is not None and not self._is_the_askers(at)

    @cached_property
    def everyone_passed(self) -> bool:
        words = self.words
        return self.has("all_pass") or any(
            words.at(at, *who) and words.at(words.past(at, *who, "filler", "holds", "may", "plain"), *did)
            for at in range(*self.whole)
            for who, did in ((("everyone", "both"), ["pass"]), (["nobody"], ("plays", *BEATING)))
        )

    @cached_property
    def passed(self) -> bool:
        words = self.words
        passes = (at for at, senses in words.phrases(*self.whole) if "pass" in senses and is_a_pass(words, at))
        return any(map(self._is_the_askers, passes)) and not self.everyone_passed

    @property
    def asks_to_pass(self) -> bool:
        """Whether the pass is what is asked about, and not something that has happened."""
        afterwards = {*VERBS, "returns", "leads", "past_round", "new_round"}
        return self.asks("pass") and not self.words.senses(*self.core) & afterwards

    @cached_property
    def in_a_new_round(self) -> bool:
        rounds = (at for at in range(*self.whole) if self.words.at(at, "new_round", "past_round"))
        return not all(self._is_denied(at) or self.has("before", within=Stretch(max(at - 2, 0), at)) for at in rounds)

    @cached_property
    def out_of_turn(self) -> bool:
        words = self.words
        if self.has("any_time", "out_of_turn"):
            return True
        at = words.find(*self.whole, "turn")
        if at is None:
            return False
        own = words[at].plain in ("my", "your") or self._subject(*self.core) != _ME
        return not own or self.has("not", within=Stretch(self._clause_start(at), at))
