"""Puts a clause into the record: under the right name, as a move, a correction, a place or cards in a hand."""

from typing import Literal

from referee.formats.notes.clauses import Act, Clause, Stretch
from referee.formats.notes.echoes import fits, is_an_echo, is_recalled
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.moves import LIKE_A_DEAL, as_move
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.sentence import Sentence
from referee.formats.notes.span import Span
from referee.formats.notes.story import Story
from referee.game.cards import SPADES, THREE, Card, card, codes


class Recorder:
    """`correcting` is set by “typo”, which surely starts a correction, and by “sorry”, which may."""

    def __init__(self, story: Story, grammar: Grammar) -> None:
        self.story, self.draft, self.cast = story, story.draft, story.cast
        self.grammar, self.words = grammar, grammar.words
        self.correcting: Literal["surely", "maybe"] | None = None

    def record(self, sentence: Sentence, clause: Clause, name: str | None = None) -> bool:
        """False for a clause that says nothing new. `name` is the speaker, for a clause of their own."""
        words, act = self.words, clause.act
        span = words.between(clause.start, act.end)
        if self.correcting != "surely" and is_an_echo(self.story, self.grammar, sentence, clause, name):
            sentence.looking_back = True
            if clause.who and self.grammar.known(clause.start):
                sentence.mentioned = words.between(*clause.who[0])
            return False
        if words.only(clause.start - 1, "or"):
            raise refusal(Why.IN_DOUBT, words.between(clause.start - 1, act.end))
        if self._is_hearsay(sentence, clause):
            if act.kind in ("play", "pass"):
                raise refusal(Why.HEARSAY, span)
            if act.kind != "holds":
                return False
        if act.typo:
            self.draft.assume("typo", written=words[act.typo[0]].text, meant=act.typo[1])
        runs_on = clause.start and act.verb and not act.written and words.at(clause.start - 1, "stop")
        self.story.in_sentences |= bool(runs_on or words.at(clause.start - 1, "comma", "then", "and"))
        if clause.everyone:
            return self._all_pass(sentence, clause, span)
        kept = words.find(clause.start, act.end, "keeps") is not None
        if act.kind in ("holds", "dealt") and (kept or not self.correcting):
            return self._hold(sentence, clause, name, span)
        names = [name] if name else self._names(sentence, clause, span)
        if clause.who and self._is_the_last_play_again(sentence, names[0], act, span):
            self.draft.mark_out(names[0])
            return True
        return any([self._act(sentence, each, act, span) for each in names])  # noqa: C419

    def _is_hearsay(self, sentence: Sentence, clause: Clause) -> bool:
        """What is only claimed, or is told out of its order."""
        claimed = clause.who and self.words.at(clause.start, "other") and sentence.has_reported
        earlier = sentence.looking_back or (clause.act.kind == "pass" and is_recalled(self.grammar, clause))
        return bool(sentence.reported or claimed or (earlier and self.draft.begun))

    # Who

    def _names(self, sentence: Sentence, clause: Clause, span: Span) -> list[str]:
        words = self.words
        if not clause.who:
            return [self._unnamed(sentence, clause, span)]
        for who in clause.who:
            self._check_is_a_name(who)
        meant = None
        if words.at(clause.start, "other") and not self.grammar.known(clause.start):
            carried = words.at(clause.start - 1, "and", "then") and not self._has_just_played(sentence.subject)
            mentioned = sentence.mentioned or (self.story.mentioned if not self.draft.begun else None)
            meant = self.cast.named(mentioned) if mentioned else sentence.subject if carried else None
            if meant is None and self.story.mentioned:
                raise refusal(Why.WHO_IS_MEANT, words.between(*clause.who[0]))
        return [self.cast.player(words, who, sentence.speaker, meant) for who in clause.who]

    def _unnamed(self, sentence: Sentence, clause: Clause, span: Span) -> str:
        before, top = clause.start - 1, self.draft.last_play()
        subject = self.cast.named(sentence.mentioned) if sentence.mentioned else sentence.subject
        if self.words.at(before, "arrow") and not self.correcting:
            name = self.story.whose_turn()
        elif self.correcting and top and not clause.act.verb and not (subject and self.draft.last_play(subject)):
            name = top["player"]
        elif subject or not (sentence.speaker and sentence.in_a_chat):
            name = subject or (top["player"] if self.correcting and top else self.story.leader())
        else:
            name = self.cast.named(sentence.speaker, labelled=True)
        answers_themself = self._has_just_played(name) and not self.correcting and clause.act.kind in ("play", "pass")
        leads_again = clause.act.verb in ("plays", "opens") and self.words.at(before, "then")
        if not name or (answers_themself and not leads_again):
            raise refusal(Why.WHO_PLAYED, span)
        return name

    def _has_just_played(self, name: str | None) -> bool:
        return any("cards" in move and move["player"] == name for move in self.draft.recent_moves()[-1:])

    def _check_is_a_name(self, who: Stretch) -> None:
        """Among names with capitals, a strange word without one is more likely some other word."""
        words, first = self.words, self.words[who.start]
        titled = who.end > who.start + 1 and words[who.end - 1].capital and words.at(who.start, "title")
        like_a_name = first.strange or (words.at(who.start, "name") and words.at(who.start, "says", "verdict"))
        if first.capital or titled or not like_a_name or words.at(who.end, "colon") or self.grammar.known(who.start):
            return
        nearby = range(max(1, who.start - 40), min(words.end, who.start + 40))
        if any(words[at].capital and words[at].strange and not words.at(at - 1, "stop") for at in nearby):
            raise refusal(Why.NOT_A_NAME, words.between(*who))

    # What

    def _all_pass(self, sentence: Sentence, clause: Clause, span: Span) -> bool:
        roster = self.story.roster
        one_has_passed = any("pass" in move for move in self.draft.recent_moves()[-4:])
        if clause.everyone == "both" and not (roster.gathering or len(roster.players.names) == 3 or one_has_passed):
            raise refusal(Why.WHO_IS_MEANT, span)
        self.draft.move({"all_pass": True})
        sentence.subject = sentence.mentioned = self.story.mentioned = None
        return True

    def _hold(self, sentence: Sentence, clause: Clause, name: str | None, span: Span) -> bool:
        words, draft, act = self.words, self.draft, clause.act
        assert act.cards is not None
        ranks = self.grammar.cards.ranks(*act.cards)
        if draft.suits_would_decide() and self.grammar.cards.names_a_suit(*act.cards) and ranks <= draft.ranks_played():
            raise refusal(Why.SUIT_DECIDES, span)
        a_count = words.at(act.end, "leaves") and words.at(act.cards.end - 1, "number", "rank") and len(ranks) == 1
        anyone = name is None and (not clause.who or words.at(clause.start, "other"))
        if a_count or (draft.begun and sentence.hedged and (anyone or ranks <= draft.ranks_played())):
            return False
        sentence.subject = name = name or self._names(sentence, clause, span)[0]
        sentence.mentioned = None
        cards = self.story.cards(self.grammar, act)
        kept = words.find(clause.start, min(act.end + 2, sentence.end), "keeps", "leaves") is not None
        own = draft.last_play(name)
        if len(cards) >= LIKE_A_DEAL and not draft.begun:
            draft.state_of_hand("deal", {name: codes(cards)})
        elif own and fits(cards, own) and not kept:
            return False
        elif draft.begun and not (kept or sentence.hedged or card(THREE, SPADES) in cards):
            raise refusal(Why.PLAYED_OR_HELD, span)
        else:
            self.story.hold(name, cards)
        return True

    def _act(self, sentence: Sentence, name: str, act: Act, span: Span) -> bool:
        story, draft = self.story, self.draft
        out_of_the_round = sentence.subject == name and any("pass" in move for move in draft.recent_moves()[-1:])
        holder = sentence.subject
        sentence.subject, sentence.mentioned, story.mentioned = name, None, None
        if act.kind == "play" and story.is_placing() and not act.verb and span.plain.endswith(" ba"):
            act = Act("place", act.end, place=3)
        if act.place:
            story.place(name, act.place, claimed=act.kind == "place")
        if act.kind == "wins" and draft.begun:
            story.winner = name
        if act.kind in ("wins", "takes_round") or (act.kind == "cannot" and self._has_just_played(name)):
            return False
        if act.kind == "out":
            if out_of_the_round or (not draft.begun and story.later_hand):
                return False
            if not (act.place and "out" in (draft.last_play(name) or ())):
                draft.mark_out(name)
        elif act.kind != "place":
            cards = story.cards(self.grammar, act) if act.cards else ()
            if not self._corrects(name, act, cards, span):
                self._record_target(sentence, act)
                self._check_what_is_beaten(name, act, cards, holder, span)
                story.move(name, act, cards, span)
            sentence.has_played |= bool(cards)
        return True

    def _is_the_last_play_again(self, sentence: Sentence, name: str, act: Act, span: Span) -> bool:
        """“Gary went out on the 2”, below a list of moves that ends with his two."""
        top = self.draft.last_play()
        if not (act.cards and act.verb and top and top["player"] == name) or self.correcting or sentence.has_played:
            return False
        cards = self.story.cards(self.grammar, act)
        if len(cards) != len(top["cards"]) or not fits(cards, top):
            return False
        if act.out and "out" not in top and self.words[act.cards.start - 1].plain == "the":
            return True
        if sentence.speaker is None and not self.story.in_sentences:
            raise refusal(Why.SAID_AGAIN, span)
        return False

    def _corrects(self, name: str, act: Act, cards: tuple[Card, ...], span: Span) -> bool:
        correcting, self.correcting = self.correcting, None
        moves = self.draft.recent_moves()
        own = [move for move in moves if move.get("player") == name]
        if not correcting or not moves or (correcting == "maybe" and not own):
            return False
        if not own or (correcting == "maybe" and own[-1] is not moves[-1]):
            raise refusal(Why.CORRECTS_WHAT, span)
        self.draft.correct(own[-1], {"player": name, **as_move(Act("play", 0, out=act.out) if cards else act, cards)})
        return True

    def _check_what_is_beaten(
        self, name: str, act: Act, cards: tuple[Card, ...], holder: str | None, span: Span
    ) -> None:
        """In “An had kings and Bình topped them with aces”, the kings were played."""
        if self.draft.begun or not self.draft.hands:
            return
        held = {each: had for each, had in self.draft.hands[-1].get("held", {}).items() if each != name}
        in_kind = holder in held and len(held[holder]) == len(cards) and not self.story.holds_lowest
        if in_kind or (held and act.verb in ("beats", "answers", "chops")):
            raise refusal(Why.BEATS_WHAT, span)

    def _record_target(self, sentence: Sentence, act: Act) -> None:
        """“…on Tom's 9” is an echo, or else the note's first play."""
        cards = self.grammar.cards
        if (
            act.target is None
            or not cards.is_ranked(*act.target)
            or cards.ranks(*act.target) <= self.draft.ranks_played()
        ):
            return
        span = self.words.between(*act.target)
        if self.draft.begun or act.owner is None:
            raise refusal(Why.WHO_PLAYED, span)
        owner = self.cast.player(self.words, act.owner, sentence.speaker, None)
        beaten = Act("play", act.target.end, "plays", act.target)
        self.story.move(owner, beaten, self.story.cards(self.grammar, beaten), span)
