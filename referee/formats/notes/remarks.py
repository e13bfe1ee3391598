"""Accounts for the words that are no move. They are set aside only where they could not change the ruling."""

from referee.formats.card_words import WORDS, tokens
from referee.formats.notes.cards import RANKED, SHAPES
from referee.formats.notes.clauses import VERBS, Stretch
from referee.formats.notes.draft import Draft
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.sentence import Sentence
from referee.formats.notes.span import Span
from referee.formats.notes.words import PUNCTUATION
from referee.formats.text import Rewrite, Unreadable, one_typo_from, plain
from referee.game.cards import THREE, TWO
from referee.language import _

_NEVER_SET_ASIDE = {
    "other_game": Why.OTHER_GAME,
    "denies": Why.DISPUTED,
    "turn": Why.ABOUT_TURNS,
    "out_of_turn": Why.ABOUT_TURNS,
    "backwards": Why.OTHER_ORDER,
}
_NOT_AMONG_MOVES = {"gap": Why.GAP, "another_hand": Why.OTHER_HAND}
_OPINION = {"says", "ask", "verdict", "higher", "lower", "forbids"}
_OF_A_PLAY = {*RANKED, *SHAPES, *VERBS, "pass", "or", "first", "bomb"}
_SUBJECT_OF_RULES = {"chops", "bomb", "instant", "same_suit", "mixed_suits", "returns", *SHAPES}
_EVERYDAY = ("name", "chatter", "filler", "plain", "title", "me", "not", "article")
_LONG_CARD_WORDS = [word for word in WORDS if len(word) > 3]


def _is_plainly_cards(word: str) -> bool:
    """Whether one word by itself is cards: it has a suit, names a face, or is several ranks."""
    if word in WORDS:
        return word in ("heo", "ace", "queen") or WORDS[word][0] == "ranks"
    suited = word[-1] in "♠♣♦♥" or word[0] in "♠♣♦♥" or (word[0].isdigit() and word[-1] in "scd")
    return suited or (len(word) > 2 and word != "tat") or (word[1:] == word[0] and not word.isdigit())


class Remark:
    """It is `labelled` where it follows a player's name and a colon. `name` is the player that it opens with."""

    def __init__(self, grammar: Grammar, draft: Draft, sentence: Sentence, stretch: Stretch, labelled: bool) -> None:
        self.grammar, self.words, self.draft, self.sentence = grammar, grammar.words, draft, sentence
        self.start, self.end = stretch
        self.span = self.words.between(*stretch)
        self.senses = self.words.senses(*stretch)
        self.opinion = sentence.reported or sentence.asking or self._voices_an_opinion()
        self.opinion |= "not" in self.senses and bool(self.senses & {"beats", "answers", "chops"})
        self.labelled = labelled
        self._name_end = self._opening_name()
        self._by_a_player = labelled or self._name_end is not None

    def _voices_an_opinion(self) -> bool:
        """Without accents, “Nghi doi J” could be all opinion: nghĩ, đòi. Before cards they are a name and a pair."""
        words, cards = self.words, self.grammar.cards
        for at, senses in words.phrases(self.start, self.end):
            like_a_name = at == self.start and ("name" in senses or words[at].capital) and "asks_first" not in senses
            if senses & _OPINION and not ((like_a_name or senses & {*SHAPES}) and cards.start(at + 1) is not None):
                return True
        return False

    @property
    def name(self) -> Span | None:
        if self._name_end is None or self.words.at(self.start, "other") or self.words.at(self._name_end, "owns"):
            return None
        return self.words.between(self.start, self._name_end)

    def _opening_name(self) -> int | None:
        words, grammar, at = self.words, self.grammar, self.start
        ends = grammar.known(at) or ([at + 1] if words.only(at, "me", "other") else [])
        like_a_name = words.at(at, "title") or (words[at].capital and not words.at(at, "occasion", "first"))
        if like_a_name and not (ends or grammar.roster.listed) and words.longest(at) == 1:
            # Any word may have a capital, so one that makes no move anywhere needs more to pass as a name.
            telling = words.find(at, self.sentence.end, *RANKED, "opens", "wins", "won_hand") is not None
            ends = [end for end in grammar.names(at) if telling and (end == at + 1 or words[end - 1].capital)]
        return ends[-1] if ends and ends[-1] <= self.end else None

    def check(self, after_cards: bool) -> None:
        """`after_cards` is set where nothing stands between a play's cards and these words."""
        words, senses, first = self.words, self.senses, self.words[self.start]
        cards = self._cards()
        # Above a transcript's own lines, “Poker night” is only a title.
        a_title = self.grammar.roster.listed and self.draft.empty and not cards and not self._by_a_player
        for sense, why in _NEVER_SET_ASIDE.items():
            if sense in senses and not a_title and not self._is_only_in_passing(sense):
                raise refusal(why, self.span)
        if not a_title and self._leaves_a_fact_open(cards, after_cards):
            raise refusal(Why.IN_DOUBT, self.span)
        mistyped = first.strange and one_typo_from(first.plain, _LONG_CARD_WORDS)
        uncounted = words.at(self.start, "number") and not words.at(self.start + 1, "unit")
        if after_cards and (first.plain in ("of", "x") or uncounted or mistyped):
            raise self._not_a_card(self.start + (first.plain == "of"))
        if cards and not self._only_talks_about(cards, after_cards):
            raise self._not_understood(cards)
        if "pass" in senses and self._tells_of_a_pass():
            raise refusal(Why.UNTOLD_PASS, self.span)
        if "suit" in senses and not cards and (self.draft.suits_would_decide() or self._adds_a_suit(after_cards)):
            raise refusal(Why.SUIT_DECIDES, self.span)
        if self._may_state_a_rule():
            raise refusal(Why.UNKNOWN_RULE, self.span)
        number = words.find(self.start, self.end, "number")
        if number is not None and number == (self.start if self.labelled else self._name_end) and not self.opinion:
            raise self._not_a_card(number)
        if (not self.opinion and self._may_be_a_move() and not self._calls_it_a_bomb()) or self._hides_a_move():
            raise self._not_understood([])
        if words.at(self.start, "before") and not self.draft.begun and self.grammar.clause(self.end):
            raise refusal(Why.OTHER_ORDER, self.span)
        self._check_among_moves()

    def _check_among_moves(self) -> None:
        if self.sentence.hedged or "says" in self.senses:
            return
        for sense, why in _NOT_AMONG_MOVES.items():
            if self.words.find(self.start, self.end, sense) is not None:
                self.draft.refuse_unless_last(refusal(why, self.span))
        phrases = self.words.phrases(self.start, self.end)
        if "not" not in self.senses and any(senses - {"finishes", "placed"} == {"out"} for _at, senses in phrases):
            self.draft.refuse_unless_last(refusal(Why.MAY_BE_OUT, self.span))
        if self._name_end is not None and not self.sentence.in_a_chat and self._has_a_rank(self._name_end):
            self.draft.refuse_unless_last(self._not_understood([]))

    def _has_a_rank(self, start: int) -> bool:
        """However much it looks like another word."""
        phrases = self.words.phrases(start, self.end)
        return any(senses & {*RANKED} and not senses & {"article", "not", "me"} for _at, senses in phrases)

    def _hides_a_move(self) -> bool:
        """“Tom played a higher pair” and “so did Amy” are moves, whatever else they say."""
        words, named, top = self.words, self._name_end, self.draft.last_play()
        if top is None or self.sentence.hedged or self.senses & {"says", "ask", "not"}:
            return False
        if words.find(max(self.start - 1, 0), self.end, "ditto") is not None and not self.sentence.in_a_chat:
            return named is not None or any(words[at].capital for at in range(self.start + 1, self.end))
        if named is None or words.between(self.start, named).text == top["player"] or self.sentence.asks:
            return False
        return bool(
            words.only(named, "plays", "beats", "answers", "chops") and self.senses & {*SHAPES, "bomb", "cards"}
        )

    def _adds_a_suit(self, after_cards: bool) -> bool:
        suits = (senses for _at, senses in self.words.phrases(self.start, self.end) if senses - {"name"} == {"suit"})
        return (after_cards or self.labelled) and not self.opinion and next(suits, None) is not None

    def _may_state_a_rule(self) -> bool:
        """Before the moves, “we agreed on no chops” is no small talk."""
        senses, sentence = self.senses, self.sentence
        asking = sentence.asking and self.words[sentence.end].plain != "."
        if asking or sentence.reported or senses & {"says", "unwritten"}:
            return False
        ranks_suits = senses & {"higher", "lower"} and self.words.find(self.start, self.end, "suit") is not None
        if self.draft.begun:
            ours = "we_play" in senses and sentence.speaker is None
            return bool(ours and (ranks_suits or senses & _SUBJECT_OF_RULES))
        ruling = senses & {"not", "cannot", "forbids", "must", "any_time", "house", "we_play"}
        return bool(ranks_suits or (ruling and senses & _SUBJECT_OF_RULES))

    def _is_only_in_passing(self, sense: str) -> bool:
        """“It was his turn, so…”, “Poker night”, and “spades are highest, like in bridge”."""
        if sense == "turn":
            leads_on = self.end < self.sentence.end and self.words[self.words.past(self.end, "comma")].plain != "but"
            plainly = "be" in self.senses and "not" not in self.senses
            return plainly and leads_on and self.words[self.end].plain != "when"
        if sense in ("out_of_turn", "backwards"):
            return False
        if sense == "denies":
            passed = any("pass" in move for move in self.draft.recent_moves())
            of_a_pass = self.words.find(self.start, self.end, "pass") is not None
            a_turn_is_open = self.grammar.roster.listed and self.draft.begun
            return of_a_pass and not (passed or a_turn_is_open or self.sentence.has_reported or self.opinion)
        if sense == "other_game" and self.draft.begun and (self.senses & {"as_in", "not"} or self.sentence.in_a_chat):
            return True
        if sense == "other_game" and not self.draft.begun:
            return self.end - self.start == 2 and bool(self.words.at(self.start + 1, "occasion"))
        return self.sentence.reported or "says" in self.senses

    def _leaves_a_fact_open(self, cards: list[Stretch], after_cards: bool) -> bool:
        senses = self.senses
        if "doubt" in senses and (senses & _OF_A_PLAY or not senses & {"verdict", "says"}):
            return True
        if self.span.plain == "i think" and self.words.at(self.end, "close"):
            return True
        if "vague" in senses and senses & {*VERBS, *RANKED}:
            return True
        if "if" in senses and (cards or "pass" in senses) and not ("says" in senses or self.sentence.reported):
            return True
        return "or" in senses and bool((after_cards and self.words.at(self.start, "or") and cards) or "pass" in senses)

    def _cards(self) -> list[Stretch]:
        """A number alone is a card only where a player or a verb makes it one."""
        words, phrases, found, at = self.words, self.grammar.cards, [], self.start
        acted = self._by_a_player or self.senses & set(VERBS) or (self.draft.begun and not self.opinion)
        while at < self.end:
            start = phrases.start(at)
            end = at if start is None else min(phrases.end(start), self.end)
            if start is None or end <= start or words.longest(start) > end - start:
                at += words.longest(at)
                continue
            lone = end - start == 1 and not _is_plainly_cards(words[start].plain)
            marked = start > at or (words[start].text.isupper() and end == self.end)
            a_word = words.at(start, *_EVERYDAY) and not marked
            counted = words.at(end, "roster", "occasion", "unit", "title") or words[end].plain == "of"
            counts = counted or words.at(at - 1, "occasion", "title")
            in_a_list = words[at - 1].capital and words.at(end, "comma") and self.grammar.clause(end + 1) is not None
            if phrases.is_ranked(start, end) and (not lone or ((acted or in_a_list) and not a_word and not counts)):
                found.append(Stretch(start, end))
            at = end
        return found

    def _only_talks_about(self, cards: list[Stretch], after_cards: bool) -> bool:
        """An opinion may name cards that were played, and cards at large; but not what could be one more move."""
        senses, sentence = self.senses, self.sentence
        if not self.draft.begun:
            return sentence.asking and not self._by_a_player and not senses & {"house", "we_play"}
        new = {rank for each in cards for rank in self.grammar.cards.ranks(*each)} - self.draft.ranks_played()
        if not new:
            denied = bool(senses & {"not", "instead"})
            return self.opinion or sentence.looking_back or denied or self._is_an_afterthought(cards)
        lead_in = self.words.senses(self.start, cards[0].start)
        of_twos = new == {TWO} and not any(self.grammar.cards.names_a_suit(*each) for each in cards)
        if of_twos and lead_in & {"not", "nobody", "cannot"}:
            return True
        told = "plays" in lead_in and not senses & {"may", "must", "not", "verdict", "if"}
        if ((sentence.reported or "says" in lead_in) and not told) or (
            new == {THREE} and self.opinion and "held" in self.draft.hands[-1]
        ):
            return True
        if self._by_a_player or self._is_of_a_newcomer() or (after_cards and "ask" not in lead_in):
            return False
        if not (of_twos or sentence.asking):
            self.draft.refuse_unless_last(self._not_understood(cards))
        return (self.opinion or "not" in senses) if of_twos else self.opinion and not senses & {*VERBS, "onto"}

    def _is_of_a_newcomer(self) -> bool:
        """As in “Lâm còn đúng một lá là 9 cơ”, where Lâm has made no move yet."""
        words = self.words
        at = self.start - 2 if words.at(self.start - 1, "goes_on") else self.start
        return words[at].capital and bool(words[at].strange or words.only(at, "name")) and not self.sentence.asking

    def _is_an_afterthought(self, cards: list[Stretch]) -> bool:
        """Such as “On a king!”, with cards that were played and nobody to play them again. No move may follow it."""
        words = self.words
        besides = self.end - self.start - sum(end - start for start, end in cards)
        of_the_table = words.at(self.start, "onto") or (self.sentence.asks and besides > 1)
        if self._by_a_player or not of_the_table or any(words[at].capital for at in range(self.start + 1, self.end)):
            return False
        self.draft.refuse_unless_last(self._not_understood(cards))
        return True

    def _tells_of_a_pass(self) -> bool:
        words, at = self.words, self.words.find(self.start, self.end, "pass") or self.start
        if words.find(self.sentence.start, self.sentence.end, "unwritten") is not None:
            return False
        if words.find(max(self.start, at - 3), at, "nobody") is not None:
            return False
        if words.at(at, "particle") and (self.opinion or not self.draft.begun or at > self.start + 1):
            return False
        rule_or_move = self.senses & {"may", "not", "forbids", "returns", "if", "somebody", "everyone", "other"}
        if not self.draft.begun and (
            self.sentence.asking or not (self._by_a_player or rule_or_move or at == self.start)
        ):
            return False
        passed = any("pass" in move or "all_pass" in move for move in self.draft.recent_moves())
        recalled = self.sentence.looking_back or self.sentence.comments or "earlier" in self.senses
        return not (passed and (self.opinion or recalled))

    def _may_be_a_move(self) -> bool:
        """For words that have no cards."""
        words, senses, named = self.words, self.senses, self._name_end
        beats = bool(senses & {"beats", "answers", "chops"})
        plays = bool(senses & {"plays", "opens"})
        if self.labelled:
            a_slip = self.end - self.start < 3 and words[self.start].strange and "chatter" not in senses
            return beats or plays or a_slip or bool(senses & {*SHAPES, "bomb"})
        if not self.draft.begun:
            acts = named is not None and words.only(named, "plays", "beats", "answers", "chops")
            return bool(acts and not senses & {"occasion", "we_play", "and", "with", "leads"})
        if named is None:
            somebody = senses & {*SHAPES, "bomb", "it", "somebody"}
            return (beats or (plays and bool(somebody))) and not (self.sentence.comments or self.sentence.looking_back)
        if self._says_who_led(named):
            return False
        if words.at(words.past(named, "filler", "then", most=2), *VERBS, *SHAPES) and not self.sentence.looking_back:
            return True
        goes_on = named == self.end and words.at(
            words.past(named, "comma", "open"), "then", "filler", "earlier", "article", "with"
        )
        described = words.at(named, "be", "owns", "holds", "wins", "not", "seating") or "chatter" in senses
        if beats and not self.sentence.comments:
            return True
        if goes_on or described or words.at(named - 1, "me", "other"):
            return False
        # “Hattie smells a rat” may close a note, where “Hattie yeets” may not.
        if self.end - named < 3 or senses & {*VERBS, *SHAPES, "bomb", "cards", "with", "rank", "ranks", "number"}:
            return True
        self.draft.refuse_unless_last(self._not_understood([]))
        return False

    def _says_who_led(self, named: int) -> bool:
        """“Lan went first”, of the player who did."""
        words, first = self.words, self.draft.hands[-1]["moves"][0].get("player", "")
        same = plain(first) == words.between(self.start, named).plain or (words[self.start].text, first) == ("I", "Me")
        return same and words.at(named, "opens") == self.end - named

    def _calls_it_a_bomb(self) -> bool:
        """As in “four jacks (bomb!)”."""
        top, speaker = self.draft.last_play(), self.sentence.speaker
        if top is None or len(top["cards"]) < 4 or self._name_end is not None:
            return False
        if "bomb" not in self.senses and self.words.only(self.start, "chops") < self.end - self.start:
            return False
        return self.sentence.has_played or (speaker is not None and speaker.text == top["player"])

    def _not_a_card(self, at: int) -> Unreadable:
        try:
            self.words.between(at, at + 1).read(tokens)
        except Unreadable as error:
            return error
        return refusal(Why.NOT_A_MOVE, self.span)

    def _not_understood(self, cards: list[Stretch]) -> Unreadable:
        """A rewrite replaces only words that were not understood, so it can neither drop nor invent a card."""
        words, named, start = self.words, self._name_end, self.span.start
        if not cards and self.labelled and words[self.start].strange:
            return self._not_a_card(self.start)
        if not cards:
            ends_the_line = words.past(self.end, *PUNCTUATION, "sign") == words.end
            may_be_talk = ends_the_line and not self.labelled and "pass" not in self.senses
            rewrites = [Rewrite(_("It is only a remark"), "# ", start, start)] if may_be_talk else []
            return refusal(Why.NOT_A_MOVE, self.span, *rewrites)
        first = cards[0]
        if first.start == self.start and first.end < self.end and not self.opinion:
            return self._not_a_card(first.end)
        if first.start == self.start and not self._by_a_player:
            return refusal(Why.WHO_PLAYED, self.span)
        if len(cards) > 1 or named is None or named >= first.start or self.senses & {"not", "pass"}:
            return refusal(Why.NOT_A_MOVE, self.span)
        name, move = words.between(self.start, named), words.between(*first)
        return refusal(Why.NOT_A_MOVE, self.span, Rewrite(f"{name.text}: {move.text}", ": ", name.end, move.start))
