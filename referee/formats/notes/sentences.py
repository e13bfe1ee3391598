"""Goes through one line or message clause by clause, so that every word is used, set aside or marked as doubtful."""

from typing import NamedTuple

from referee.formats.notes.cards import RANKED
from referee.formats.notes.clauses import BOUNDARIES, GLUE, VERBS, Act, Clause, Stretch
from referee.formats.notes.doubts import Doubts, Place, unknown_move
from referee.formats.notes.draft import Document, TooLong
from referee.formats.notes.exact_moves import after_its_number, exact_act, exact_clause, is_faint
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.preamble import legend, player_list, round_label_end
from referee.formats.notes.recording import Recorder
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.remarks import Remark
from referee.formats.notes.sentence import Sentence
from referee.formats.notes.span import Span
from referee.formats.notes.story import Story
from referee.formats.notes.words import PUNCTUATION, Words
from referee.formats.text import Unreadable

_LONGEST_REMARK, _MOST_ERRORS = 80, 30
_ENDING_A_REMARK = ("break", "comma", "arrow", "colon", "open", "close", "then", "after", "passive")


class _Aside(NamedTuple):
    start: int
    end: int
    doubtful: bool
    place: Document


class Sentences:
    """`speaker` wrote these words, or heads their column. `used` is whether any of them went into the record.

    Each method that takes a place returns the place after the words that it took, if it took any."""

    def __init__(self, story: Story, span: Span, speaker: Span | None = None, in_a_chat: bool = False) -> None:
        self.story, self.draft = story, story.draft
        self.words = words = Words(span, story.style.language)
        self.grammar = Grammar(words, story.roster, story.style)
        self.recorder = Recorder(story, self.grammar)
        self.used = False
        self._in_lower_case = span.text.islower()
        self._aside: list[_Aside] = []
        self._label_start = 0
        self._own_words = 0 if speaker else -1
        self._cards_end = self._rules_end = -1
        self._starred = words[0].plain == "*" and words.glued(1) and words[words.end - 1].plain != "*"
        self.recorder.correcting = "surely" if self._starred else None
        self.sentence = self._sentence(0, speaker, in_a_chat)

    def _sentence(self, at: int, speaker: Span | None, in_a_chat: bool) -> Sentence:
        words, end = self.words, self.words.sentence_end(at)
        return Sentence(at, end, words[end].plain == "?" or words.find(at, end, "ask") is not None, speaker, in_a_chat)

    def read(self) -> Unreadable | None:
        """The first thing that cannot be read. It is set aside with any others, and reading goes on."""
        words, at, errors = self.words, 0, list[Unreadable]()
        while at < words.end:
            if at > self.sentence.end:
                self.sentence = self._sentence(at, self.sentence.speaker, self.sentence.in_a_chat)
            try:
                at = self._step(at)
            except TooLong:
                raise
            except Unreadable as error:
                errors.append(error)
                resume = words.find(at + 1, words.end, "stop", "break", "comma", "arrow", "then") or words.end
                end = resume if len(errors) < _MOST_ERRORS else words.end
                self._set_aside(at, end, doubtful=True)
                at = end
        if self.recorder.correcting == "surely" and self.draft.begun and not self._starred:
            errors.append(refusal(Why.CORRECTS_WHAT, words.span))
        return errors[0] if errors else None

    def _set_aside(self, start: int, end: int, doubtful: bool = False) -> None:
        self._aside.append(_Aside(start, end, doubtful, self.draft.place))

    def put_aside(self) -> None:
        words, merged = self.words, list[_Aside]()
        for each in self._aside:
            if merged and (merged[-1].doubtful, merged[-1].place) == (each.doubtful, each.place) and not each.doubtful:
                glued = all(senses & {*GLUE} for _at, senses in words.phrases(merged[-1].end, each.start))
                each = each._replace(start=merged.pop().start) if glued else each
            merged.append(each)
        for start, end, doubtful, place in merged:
            span = words.between(start, words.past(end, "stop", "sign", "close", "arrow", "filler"))
            self.draft.put_aside(span.text, span.start, doubtful, place)

    def _step(self, at: int) -> int:
        opening = (self._exact_move, self._legend, self._own_move, self._players, self._label)
        for take in (*opening, self._rule, self._restated, self._passed_too, self._clause, self._speaker):
            if end := take(at):
                return end
        return self._glue(at) or self._remark(at)

    # What lays the note out

    def _legend(self, at: int) -> int | None:
        if (explained := legend(self.grammar, at)) is None or (explained.player and self.draft.begun):
            return None
        self.story.explain(explained)
        self.used = True
        return explained.end

    def _players(self, at: int) -> int | None:
        if self.draft.begun or (listed := player_list(self.grammar, at)) is None:
            return None
        self.story.players, self.story.players_line, self.used = listed, self.draft.line, True
        return listed.end

    def _label(self, at: int) -> int | None:
        words = self.words
        end = round_label_end(self.grammar, at)
        for sense in ("deal", "moves") if end == at == 0 and not self.grammar.known(0) else ():
            length = words.at(0, sense)
            if length and words.at(length, "colon", "open", "stop") and words[length].plain not in ("?", "!"):
                self.story.dealing, end = sense == "deal", length + words.at(length, "colon")
                break
        if end == at:
            return None
        self.used = True
        self._own_words = end if self._own_words == at else self._own_words
        return end

    def _speaker(self, at: int) -> int | None:
        """“Name:” before words that are no move."""
        words, sentence = self.words, self.sentence
        ends = [end for end in self.grammar.names(at) if words.at(end, "colon")]
        if not ends or (sentence.in_a_chat and not self.grammar.known(at)):
            return None
        sentence.speaker, sentence.subject = words.between(at, ends[-1]), None
        self._label_start, self._own_words = at, ends[-1] + 1
        return self._own_words

    def _glue(self, at: int) -> int | None:
        words, sentence = self.words, self.sentence
        length = words.only(at, *GLUE)
        if not length or words.only(at, "earlier", "says", "ask", "sorry", "first_hand") or self.grammar.known(at):
            return None
        if not sentence.in_a_chat and (blank := unknown_move(self.grammar, at, at == self._cards_end)):
            self.draft.refuse_unless_last(refusal(Why.IN_DOUBT, blank))
        if words.at(at, "break", "arrow", "passive"):
            sentence.subject = sentence.mentioned = None
        if words.at(at, "break", "arrow", "comma") or words.at(at, "then") > words.at(at, "goes_on"):
            sentence.reported = sentence.looking_back = False
        if words.at(at, "colon", "comma", "dash") and not self.draft.begun and not sentence.has_reported:
            sentence.asking = False
        if words.at(at, "after") and sentence.has_played and self._closes_the_last_clause(at):
            sentence.looking_back = True
        self._own_words = at + length if self._own_words == at else self._own_words
        return at + length

    def _closes_the_last_clause(self, after: int) -> bool:
        """“A played after B did” tells of B too late, and “…, after B did, A played” does not."""
        words = self.words
        if not words.at(after - 1, *BOUNDARIES) or words.at(after - 1, "close"):
            return True
        clause = self.grammar.clause(words.past(after, "after")) if words.at(after - 1, "comma") else None
        return clause is not None and words.past(clause.act.end, "filler") >= self.sentence.end

    def _rule(self, at: int) -> int | None:
        words, sentence, end = self.words, self.sentence, at
        if at < self._rules_end or not (at == sentence.start or words.at(at, "house", "we_play")):
            return None
        while end < min(sentence.end, at + _LONGEST_REMARK) and not self._somebody_moves(end):
            end += words.longest(end)
        self._rules_end = end = min(end, words.end)
        senses = words.senses(at, end)
        asked = "ask" in senses or (end >= sentence.end and words[sentence.end].plain == "?")
        opinion = asked or "says" in senses or sentence.reported
        if end == at or not self.story.rules.read(words, at, end, opinion, sentence.speaker is not None):
            return None
        self.used = True
        return end

    def _somebody_moves(self, at: int) -> bool:
        """In a rule, “you pass” is nobody's move."""
        words = self.words
        found = (
            self.grammar.interrupts(at)
            and words[at].plain.partition("'")[0] not in ("you", "u")
            and self.grammar.clause(at)
        )
        return bool(found and (found.act.kind == "play" or (found.who and (words[at].capital or self.draft.begun))))

    # Moves

    def _exact_move(self, at: int) -> int | None:
        words, roster = self.words, self.story.roster
        if not (at == 0 or words.at(at - 1, "break")) or self.sentence.speaker or self.recorder.correcting:
            return None
        unnumbered = after_its_number(words, at)
        clause = (unnumbered > at and exact_clause(self.grammar, unnumbered)) or exact_clause(self.grammar, at)
        if clause is None:
            return None
        who, vouched = clause.who[0], dict(roster.vouched)
        if (faint := is_faint(words, who.end, clause.act)) and not self._is_meant(clause):
            return None
        name = self.story.cast.named(words.between(*who), labelled=bool(words.at(who.end, "colon")))
        unmarked = clause.act.verb is None and clause.act.cards and not words.at(who.end, "colon", "dash")
        if faint or (unmarked and (clause.act.out or who.end > who.start + 1)):
            roster.vouched = vouched
        self.sentence = self._sentence(who.end, None, in_a_chat=False)
        return self._record(Clause(clause.start, clause.act), name)

    def _own_move(self, at: int) -> int | None:
        """The speaker's move, told without a name."""
        words, grammar, speaker = self.words, self.grammar, self.sentence.speaker
        if at != self._own_words or speaker is None:
            return None
        if grammar.interrupts(at) and (words[at].capital or grammar.known(at) or words.at(at, "me", "title")):
            named = grammar.clause(at)
            if named and (named.act.plainly or not (words.at(at, "signs", "cards") or words.at(at + 1, "cards"))):
                return None
        act = grammar.acts.at(at, named=True) or exact_act(grammar, at)
        if act is None or act.kind in ("wins", "place", "takes_round"):
            return None
        return self._record(Clause(at, act), self.story.cast.named(speaker, labelled=True))

    def _restated(self, at: int) -> int | None:
        """After “sorry”: “it was the jack”, “Lan's card was a 9”."""
        clause = self.grammar.restatement(at) if self.recorder.correcting and self.draft.begun else None
        if clause is None:
            return None
        self.recorder.correcting = "surely"
        return self._record(clause)

    def _passed_too(self, at: int) -> int | None:
        """“…and so did Cora”, after a pass."""
        name = at + self.words.at(at, "so_did")
        last = self.draft.recent_moves()[-1:] if name > at else []
        ends = [end for end in self.grammar.names(name) if self.words.at(end, *BOUNDARIES)] if last else []
        if not (ends and "pass" in last[0]):
            return None
        return self._record(Clause(name, Act("pass", ends[0], "pass"), [Stretch(name, ends[0])]))

    def _clause(self, at: int) -> int | None:
        named = self.grammar.clause(at)
        if named is None or (self.recorder.correcting and not named.act.verb and not self.grammar.known(at)):
            named = self._without_a_name(at) or named
        if named is None or not self._is_meant(named):
            return None
        vouched = dict(self.story.roster.vouched)
        end = self._record(named)
        if named.act.kind == "play" and not named.act.verb:
            self.story.roster.vouched = vouched
        return end

    def _record(self, clause: Clause, name: str | None = None) -> int:
        end = clause.act.end
        if recorded := self.recorder.record(self.sentence, clause, name):
            self.used = True
        else:
            self._set_aside(clause.start, end)
        self._cards_end = end if recorded and clause.act.kind == "play" else -1
        return end

    def _without_a_name(self, at: int) -> Clause | None:
        words, sentence = self.words, self.sentence
        idle = words.only(at, "then", "filler", "it", "earlier") and not words.only(at, "pass", "plays", "out", "cards")
        if sentence.hedged or idle or words.at(at, *PUNCTUATION, "and") or at == self._cards_end:
            return None
        act, subject = self.grammar.acts.at(at), sentence.subject or sentence.mentioned
        if act is None or not (self.draft.begun or (act.plainly and subject)):
            return None
        if words.at(at - 1, "arrow") and act.kind in ("play", "pass"):
            return Clause(at, act)
        if act.kind == "play" and not act.verb:
            last = self.draft.recent_moves()[-1]
            comes_back = "pass" in last and last["player"] == subject and words.at(at - 1, "then")
            return Clause(at, act) if self.recorder.correcting or comes_back else None
        return Clause(at, act) if subject or self.story.leader() or sentence.in_a_chat else None

    def _is_meant(self, clause: Clause) -> bool:
        start = clause.start
        amid_talk = bool(self._aside) and self._aside[-1].end == start
        place = Place(start == self._own_words, start - self._cards_end if self._cards_end >= 0 else -1, amid_talk)
        return Doubts(self.story, self.grammar, self.sentence, place).is_meant(clause)

    # Everything else

    def _remark(self, start: int) -> int:
        words, sentence = self.words, self.sentence
        at = start + words.longest(start)
        while at < min(sentence.end, start + _LONGEST_REMARK) and not self._ends_a_remark(at):
            if end := self._players(at):
                return end
            at += words.longest(at)
        stretch = Stretch(start, min(at, words.end))
        senses = words.senses(*stretch)
        sentence.asking |= "ask" in senses or (
            words[sentence.end].plain == "?" and words.past(at, *GLUE) >= sentence.end
        )
        if self._takes_a_play_back(stretch) or senses & {"corrects", "sorry"}:
            own_slip = "corrects" in senses and not senses & {"other", "says"}
            self.recorder.correcting = "surely" if own_slip else self.recorder.correcting or "maybe"
        remark = Remark(self.grammar, self.draft, sentence, stretch, labelled=self._is_labelled(start))
        remark.check(after_cards=start == self._cards_end)
        self._learn_from(remark)
        with_its_label = start == self._own_words and not sentence.in_a_chat and words.at(start - 1, "colon")
        self._set_aside(self._label_start if with_its_label else start, stretch.end)
        if start == self._own_words and senses <= {"chatter", "filler"} and senses and self.draft.begun:
            self._own_words = stretch.end
        return stretch.end

    def _takes_a_play_back(self, remark: Stretch) -> bool:
        """A bare “no”, straight after the cards."""
        words, start = self.words, remark.start
        after_cards = self._cards_end >= 0 and words.past(self._cards_end, *PUNCTUATION) == start
        return after_cards and words.only(start, "not", "instead") == remark.end - start

    def _learn_from(self, remark: Remark) -> None:
        sentence, story, senses = self.sentence, self.story, remark.senses
        top = self.draft.last_play()
        if "last_cards" in senses and "not" not in senses and top and "out" not in top:
            self.draft.mark_out(top["player"])
        story.about_scores |= "scores" in senses and not self.draft.begun
        story.first_hand |= "first_hand" in senses
        story.later_hand |= bool(senses & {"later_hand", "wins", "won_hand"})
        reports = "says" in senses and (self.draft.begun or "preface" not in senses)
        sentence.has_reported |= reports
        sentence.reported |= reports or "if" in senses
        sentence.looking_back |= "earlier" in senses
        if remark.name is not None and not (sentence.mentioned and self.words.at(remark.start - 1, "after")):
            sentence.subject, story.mentioned = None, remark.name
            sentence.mentioned = None if "says" in senses else remark.name
        if "opens" in senses and not self.draft.begun and not remark.opinion:
            story.opened, story.opener = True, sentence.mentioned

    def _is_labelled(self, at: int) -> bool:
        """Whether these words stand where a player's move would."""
        speaker, roster = self.sentence.speaker, self.story.roster
        if (
            at != self._own_words
            or speaker is None
            or (self.sentence.in_a_chat and self.grammar.cards.start(at) is None)
        ):
            return False
        return self.draft.begun or not roster.listed or roster.knows(speaker.text)

    def _ends_a_remark(self, at: int) -> bool:
        words, grammar = self.words, self.grammar
        if words.at(at, "cards") and words.at(at + 1, *RANKED) and not words.at(at - 1, *PUNCTUATION):
            return False
        if words.only(at, *_ENDING_A_REMARK):
            return not (words.at(at, "comma") and words.at(at - 1, "signs") and words.at(at + 1, "signs"))
        if words.only(at, "house", "we_play") and at >= self._rules_end:
            return True
        if words.at(at, "dash", "and"):
            return bool(grammar.clause(at + 1) or self._without_a_name(at + 1) or words.at(at + 1, *VERBS))
        corrects = words.find(max(self.sentence.start, at - 4), at, "corrects", "sorry") is not None
        if corrects and grammar.restatement(at):
            return True
        if corrects and grammar.cards.start(at) is not None and not words.at(at - 1, *VERBS, "not"):
            return True
        a_name = grammar.known(at) or words[at].capital or words.at(at, "me", "other", "title", "whose", "everyone")
        a_name = a_name or (words[at].strange and self._in_lower_case and not words[at - 1].strange)
        found = grammar.clause(at) if a_name else None
        # In “Lan sits after Nam so leads”, the verb is not Nam's.
        if found is None or (found.who and words.at(found.who[-1].end, "then") and self.sentence.start < at):
            return False
        return bool(found.act.plainly or found.act.kind == "holds" or grammar.known(at))
