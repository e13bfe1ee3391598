"""Groups a line's words into clauses: who, and what they did."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from referee.formats.notes.cards import RANKED, SHAPES, CardPhrases, Style
from referee.formats.notes.keywords import one_typo_from
from referee.formats.notes.roster import Roster
from referee.formats.notes.words import PUNCTUATION, Words
from referee.game.cards import Card

VERBS = ("plays", "opens", "beats", "answers", "chops")
PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
BOUNDARIES = (*PUNCTUATION, "then", "and")
_IDLE = ("filler", "chatter", "sign", "stamp")
# A word with no other senses than these is a name, if it has a capital and makes a move.
_LESSER_SENSES = {"occasion", "roster", "verdict", "kin", "says", "may", "holds", "higher", "lower", "seating", "house"}
_LESSER_SENSES |= {"suit", "gap"}
_INCIDENTAL_SENSES = {"longer", "costs", "unit"}
_LONGEST_NAME = 4
_OFTEN_MISTYPED = {
    **dict.fromkeys(["plays", "played", "danh", "dropped"], "plays"),
    **dict.fromkeys(["passes", "passed", "pass"], "pass"),
}
Kind = Literal["play", "pass", "cannot", "leave", "out", "place", "wins", "takes_round", "holds", "dealt"]


class Stretch(NamedTuple):
    """Some words in a row."""

    start: int
    end: int


@dataclass(slots=True)
class Act:
    """`target` is the play that this one is said to go on, and `owner` whose that was.

    `written` has the cards, where they are in exact notation."""

    kind: Kind
    end: int
    verb: str | None = None
    cards: Stretch | None = None
    out: bool = False
    place: int = 0
    target: Stretch | None = None
    owner: Stretch | None = None
    typo: tuple[int, str] | None = None
    written: tuple[Card, ...] = ()

    @property
    def plainly(self) -> bool:
        """Whether the act is told in words, and not by cards or a mark alone."""
        return self.verb is not None and self.kind in ("play", "pass", "cannot")


@dataclass(slots=True)
class Clause:
    """Without `who`, it is by the speaker or the player last named. `everyone` is “all”, “both” or “nobody”."""

    start: int
    act: Act
    who: list[Stretch] = field(default_factory=list)
    everyone: str | None = None


class Grammar:
    def __init__(self, words: Words, roster: Roster, style: Style) -> None:
        self.words, self.roster = words, roster
        words.take_as_names(lambda name: roster.knows(name, loosely=False))
        self.cards = CardPhrases(words, style, self.interrupts)

    # Who

    def known(self, at: int) -> list[int]:
        """Where each known player's name that starts here ends."""
        words, roster = self.words, self.roster
        if at >= words.end or not roster.may_open(words[at].text):
            return []
        ends = range(at + 1, min(at + roster.longest, words.end) + 1)
        loosely = words[at].strange or words[at].capital
        return [end for end in ends if roster.knows(words.between(at, end).unquoted(), loosely)]

    def _may_be_a_name(self, at: int) -> bool:
        words, word = self.words, self.words[at]
        if word.strange and not word.capital and words.at(at, *VERBS) and not words.at(at, "name"):
            return False
        if word.strange or words.at(at, "name", "quoted") or (len(word.text) == 1 and word.text.isupper()):
            return True
        listed = words.at(at - 1, "comma", "arrow") and words.at(at + 1, "signs", *SHAPES, "pass")
        mid_sentence = at > 0 and (listed or not words.at(at - 1, *PUNCTUATION, "sign", "number"))
        if word.capital and word.senses and word.senses.keys() <= _INCIDENTAL_SENSES:
            return True
        grammatical = words.at(at, *VERBS, "pass", "signs", "occasion", "then", "everyone", *SHAPES)
        if word.capital and not grammatical and mid_sentence:
            return True
        lesser = word.senses.keys() <= _LESSER_SENSES and max(word.senses.values(), default=1) == 1
        return word.capital and lesser and bool(words.at(at + 1, *VERBS, "pass", *SHAPES))

    def _goes_on(self, start: int, at: int) -> bool:
        """Whether a word may be the next of the name that has begun."""
        words, word = self.words, self.words[at]
        if words.at(at, *SHAPES) and not word.capital:
            return False
        # “Ba” is a title too, but in “anh Ba” it is the name.
        named = at - 1 > start and words[at - 1].capital and (not word.capital or words.at(at, "signs"))
        if (
            words.at(at - 1, "title", "whose")
            and not named
            and (words.at(at, "title", "kin", "me") or self._may_be_a_name(at))
        ):
            return True
        if words.at(at - 1, "kin") and at - 1 > start:
            return bool(words.at(at, "me") or word.capital)
        if word.plain == "-" or words[at - 1].plain == "-":
            return words.glued(at) and words[at + (word.plain == "-")].strange
        if words.at(at - 1, "me", "other", "then", "filler") and not word.capital:
            return False
        return self._may_be_a_name(at) and not words.at(at, "signs") and word.capital >= words[at - 1].capital

    def names(self, at: int) -> list[int]:
        """Where each name that could start here ends."""
        words = self.words
        ends = self.known(at)
        if pronoun := words.at(at, "me", "other"):
            ends.append(at + pronoun)
        if words[at].plain in ("player", "nguoi") and words[at + 1].plain in ("1", "2", "3", "4"):
            return sorted({*ends, at + 2})
        if words.at(at, "title", "whose") or self._may_be_a_name(at):
            end = at + (words.at(at, "title") or 1)
            while end <= at + _LONGEST_NAME:
                if (end > at + 1 or words[at].capital or not words.at(at, "whose")) and words[end - 1].plain != "-":
                    ends.append(end)
                if not self._goes_on(at, end):
                    break
                end += words.at(end, "title", "kin") or 1
        return sorted(set(ends))

    def interrupts(self, at: int) -> bool:
        """Whether somebody's move starts here, among words that could as well be cards."""
        words, word = self.words, self.words[at]
        apart = bool(words.at(at - 1, *BOUNDARIES))
        if apart and words.at(at, "both", "everyone") and self._by_everyone(at):
            return True
        known = self.known(at)
        like_cards = words.at(at, "signs", "suit", "cards", *SHAPES) or not words.at(at - 1, "signs", "suit")
        if not (apart or known or (word.capital and not words.at(at, "signs")) or not like_cards):
            return bool(words.at(at, "title", "me")) and any(end > at + 1 and self._told(end) for end in self.names(at))
        for end in self.names(at):
            worded = not words.at(at, "signs") and (word.capital or (end in known and not words.at(at, "suit")))
            cards = self.cards.start(words.past(end, "with", most=word.capital and apart))
            if self._told(end) or (cards is not None and (worded or (apart and end in known))):
                return True
        return False

    def _told(self, at: int) -> bool:
        """A quick look at whether a move in words follows a name."""
        words = self.words
        if words.at(at, "colon"):
            return True
        at = words.past(at, "dash", "filler", "it", most=3)
        if words.only(at, "pass", "cannot") or (words.at(at, "mark") and words.at(at + 1, *PUNCTUATION)):
            return True
        return bool(words.at(at, *VERBS)) and (
            self.cards.start(words.past(at, *VERBS, "filler", "it", "with", "colon")) is not None
        )

    def clause(self, at: int) -> Clause | None:
        """A clause that names who it is about."""
        words = self.words
        if length := words.only(at, "all_pass"):
            return Clause(at, Act("pass", at + length, "pass"), everyone="everyone")
        if found := self._by_everyone(at):
            return found
        known = self.known(at)
        # “Dì Năm” is not Dì and a five, once she has been named.
        readings = [
            each
            for each in self._readings(at, 0)
            if each.who[0].end in known or each.who[0].end > max(known, default=0)
        ]
        if not readings:
            return self._labelled(at) or self._inverted(at)

        def likelihood(clause: Clause) -> tuple[object, ...]:
            end = clause.who[0].end
            doubtful = (
                not clause.act.plainly and end - at > 1 and words.at(end - 1, *RANKED) and not words[end - 1].capital
            )
            return bool(words.at(end, "colon")), clause.act.plainly, end in known, not doubtful, end

        best = max(readings, key=likelihood)
        rivals = [other for other in readings if other.who[0].end in known and other.act.end == best.act.end]
        if len(rivals) > 1 and not words.at(best.who[0].end, "colon") and all(not r.act.verb for r in rivals):
            raise self.roster.two_readings(*(words.between(*rival.who[0]) for rival in reversed(rivals[-2:])))
        return best

    def _readings(self, at: int, depth: int) -> Iterator[Clause]:
        words = self.words
        for end in self.names(at):
            if act := self.act(end, named=True):
                yield Clause(at, act, [Stretch(at, end)])
            elif depth < 2 and (others := words.past(end, "comma", "and", most=2)) > end:
                # Only a pass is shared, and a comma alone may as well end a sentence about somebody else.
                for rest in self._readings(others, depth + 1):
                    if rest.act.kind in ("pass", "cannot") and (words.at(others - 1, "and") or end in self.known(at)):
                        yield Clause(at, rest.act, [Stretch(at, end), *rest.who])

    def _labelled(self, at: int) -> Clause | None:
        """Whatever stands before a colon and a move is a name."""
        words = self.words
        opens = (
            at == 0 or words.at(at - 1, "break", "stop", "close", "dash", "sign", "stamp") or words[at - 1].text == "+"
        )
        if words.at(at, *PUNCTUATION) or words[at].text == "+" or not opens:
            return None
        colon = words.find(at + 1, min(at + 2 * _LONGEST_NAME, words.end), "colon")
        if colon is None or words.find(at, colon, "break", "arrow", "comma", "stop", "close", "then") is not None:
            return None
        act = self.act(colon, named=True)
        return Clause(at, act, [Stretch(at, colon)]) if act and act.kind in ("play", "pass", "leave") else None

    def _inverted(self, at: int) -> Clause | None:
        """“A six from Kofi”, “pass from Bo”."""
        words = self.words
        cards = self._cards(at, with_details=False)
        end = cards.end if cards else at + words.at(at, "pass")
        if end == at or words[end].plain != "from":
            return None
        name = next((each for each in self.names(end + 1) if words.at(each, *BOUNDARIES)), None)
        act = name and (Act("play", name, "plays", cards) if cards else Act("pass", name, "pass"))
        return Clause(at, act, [Stretch(end + 1, act.end)]) if act else None

    def restatement(self, at: int) -> Clause | None:
        """Says what a play was, without telling of it again."""
        words = self.words
        owner = next((Stretch(at, end) for end in self.names(at) if words.at(end, "owns")), None)
        if owner is None and not words.at(at, "it"):
            return None
        verb = words.past(owner.end + 1, "cards", "plays", most=1) if owner else at + 1
        cards = self._cards(words.past(verb + 1, "sorry", "filler")) if words.at(verb, "be") else None
        return cards and Clause(at, Act("play", cards.end, cards=cards), [owner] if owner else [])

    def _by_everyone(self, at: int) -> Clause | None:
        words = self.words
        for group in ("nobody", "both", "everyone"):
            if not (length := words.at(at, group)):
                continue
            if group != "nobody":
                act = self.act(words.past(at + length, "both", "everyone", most=1), named=True)
                if act and act.kind in ("pass", "cannot"):
                    return Clause(at, act, everyone=group)
            else:
                verb = words.past(at + length, "filler", "plain", "may")
                end = words.past(verb, *VERBS, "it", "filler", "anything", "plain", "may")
                if words.at(verb, *VERBS) and words.at(end, *BOUNDARIES):
                    return Clause(at, Act("pass", end, "pass"), everyone="everyone")
        return None

    # What they did

    def act(self, at: int, named: bool = False) -> Act | None:
        words = self.words
        if named and words.at(at, "dash") and words.at(at + 1, *PUNCTUATION) and not words.at(at + 1, "dash", "colon"):
            return Act("pass", at + 1)
        labelled = named and words.at(at, "colon", "dash", "arrow")
        arrow = "" if words.at(at - 1, "mark") else "arrow"
        start = at = words.past(at, "colon", "dash", arrow, most=2) if named else at
        if words[at].capital and not words.at(at, "signs", *RANKED) and self.known(at) and not words.at(at + 1, "stop"):
            return None
        if labelled and words.at(at - 1, "dash") and words.at(at, *PUNCTUATION) and at - 2 >= 0:
            return Act("pass", at) if words.at(at - 2, "colon") else None
        for _idle in range(6):
            found = self._simple_act(at) or self._holding(at) or self._play(at, at == start or not named)
            again = ("other", "title") if words[at - 1].plain == "thi" and words.at(at + 1, *VERBS, "pass") else ()
            idle = ("article", "chatter", "sign") if labelled or at == 0 or words[at - 1].plain == ":" else ()
            if found or not (length := words.at(at, "filler", "it", "then", "earlier", *again, *idle)):
                return found or self._mistyped(at, named)
            at += length
        return None

    def _ends_here(self, at: int) -> bool:
        words = self.words
        at = words.past(at, *_IDLE)
        return bool(words.at(at, *BOUNDARIES, "ask", "earlier", "passive", "instead") or self.interrupts(at))

    def _simple_act(self, at: int) -> Act | None:
        words = self.words
        if (length := words.at(at, "pass")) and length >= words.at(at, *VERBS, "all_pass", "out_of_turn"):
            skipped_somebody = words[at].plain.startswith("skip") and not self._ends_here(at + length)
            if not skipped_somebody and (self.cards.start(at + length) is None or self.interrupts(at + length)):
                return Act("pass", at + length, "pass")
        if (length := words.at(at, "says_pass")) and words.at(words.past(at + length, "sign"), *PUNCTUATION):
            return Act("pass", at + length, "pass")
        if (length := words.at(at, "mark")) and self._ends_here(at + length):
            return Act("pass", at + length)
        if (length := words.at(at, "cannot")) and self._ends_here(end := words.past(at + length, "it", "filler")):
            return Act("cannot", end, "pass")
        placed = words.past(at, "placed", most=2)
        for sense, place in PLACES.items():
            a_card = placed == at and words.at(at, "rank")
            if (length := words.only(placed, sense)) and not a_card and self._ends_here(placed + length):
                went_out = words.at(at, "out") and place > 0
                return Act("out" if went_out else "place", placed + length, place=place)
        kinds: tuple[tuple[str, Kind], ...] = (("takes_round", "takes_round"), ("out", "out"), ("leaves", "leave"))
        for sense, kind in (*kinds, ("wins", "wins")):
            length = words.at(at, sense)
            end = words.past(at + length, "first", "second", "third", most=1)
            if length and self._ends_here(end) and not self._is_on_to(at, end):
                return Act(kind, end)
        return None

    def _is_on_to(self, at: int, end: int) -> bool:
        """“Tới” is to go out, but “…, tới Gia” passes on to Gia."""
        return bool(self.words.at(at, "then")) and not self.words.at(end, *PUNCTUATION)

    def _holding(self, at: int) -> Act | None:
        words = self.words
        owned = words.at(at, "owns")
        at += owned
        if not (length := words.at(at, "holds", "dealt")) or words.at(at, "cards"):
            cards = self._cards(at) if owned else None
            return cards and Act("play", cards.end, "plays", cards)
        cards = self._cards(words.past(at + length, "colon", "dash", "filler"))
        if cards is None or not self.cards.is_ranked(*cards):
            return None
        if lying := words.at(cards.end, "on_table"):
            return Act("play", cards.end + lying, "plays", cards)
        return Act("dealt" if words.at(at, "dealt") >= length else "holds", cards.end, cards=cards)

    def _cards(self, at: int, with_details: bool = True) -> Stretch | None:
        start = self.cards.start(at)
        end = None if start is None else self.cards.end(start, with_details)
        return None if start is None or end is None or end == start else Stretch(start, end)

    def _play(self, at: int, may_be_bare: bool) -> Act | None:
        words = self.words
        verb = max(VERBS, key=lambda sense: words.at(at, sense))
        if words.at(using := words.past(at, "out", "wins", "takes_round"), "with"):
            return self._with(Act("play", at, "plays", out=bool(words.at(at, "out"))), using)
        if not words.at(at, verb):
            cards = self._cards(at) if may_be_bare or self.words.language == "vi" else None
            act = cards and self._tail(Act("play", cards.end, cards=cards))
            exclaimed = (
                act
                and (at == 0 or words.at(at - 1, "colon"))
                and len(words[act.end].plain) > 2
                and words[act.end].strange
                and words.at(act.end + 1, "stop")
            )
            # “Heo sao vô sảnh được?” only talks of a card.
            asked_about = act and words.at(act.end, "ask") and (at == 0 or words.at(at - 1, "colon"))
            return act if act and not asked_about and (exclaimed or self._ends_here(act.end)) else None
        act = Act("play", at, verb)
        at += words.at(at, verb)
        at += verb == "chops" and words[at].plain == "!"
        for _idle in range(8):
            if found := self._object(act, at):
                return found
            if not (length := words.at(at, *VERBS, "filler", "it", "out", "colon", "dash", "onto", "last_cards")):
                goes_on = words.at(at + 1, "with", *VERBS) or (act.out and words.at(at, "comma"))
                length = words.at(at, "article") or (words.at(at, "comma", "and") if goes_on else 0)
            if not length or at >= words.end:
                return None
            act.out |= bool(words.at(at, "last_cards") or (words.at(at, "out") and words[at + 1].plain == "on"))
            act.verb = "chops" if words.at(at, "chops") else act.verb
            at += length
        return None

    def _object(self, act: Act, at: int) -> Act | None:
        """What follows a verb: the cards played, perhaps after those that they beat."""
        words = self.words
        if words.at(at, "with"):
            return self._with(act, at)
        if words.at(at, "last_cards") or (
            words.at(at, "filler") > 1 and words.at(at, "filler") > words.at(at, *SHAPES)
        ):
            return None
        owner, target, after = self._target(at)
        if after > at and (owner or act.verb in ("beats", "answers", "chops")):
            if words.at(using := words.past(after, "filler"), "with"):
                act.owner, act.target = owner, target
                return self._with(act, using)
            if owner and not (target and words[at].plain in ("my", "his", "her") and act.verb in ("plays", "opens")):
                return None
        cards = self._cards(at)
        if cards is None or act.verb == "beats":
            return None
        act.cards, act.end = cards, cards.end
        return self._tail(act)

    def _with(self, act: Act, at: int) -> Act | None:
        words = self.words
        at = words.past(at + words.at(at, "with"), "colon")
        if length := words.at(last := words.past(at, "article"), "last_cards"):
            act.out, at = True, words.past(last + length, "comma", "colon", "means")
        act.cards = self._cards(at)
        if act.cards is None:
            return None
        act.end = act.cards.end
        return self._tail(act)

    def _target(self, at: int) -> tuple[Stretch | None, Stretch | None, int]:
        """Somebody's play, as in “Tom's 9”, “my 2” or “heo của Nam”; or just somebody."""
        words = self.words
        owner = next((Stretch(at, end) for end in self.names(at) if words.at(end, "owns")), None)
        if owner is None and words[at].plain == "my":
            owner = Stretch(at, at + 1)
        cards = self._cards(owner.end + words.at(owner.end, "owns") if owner else at, with_details=False)
        if cards is None:
            known = self.known(at)
            return (Stretch(at, known[-1]), None, known[-1]) if known else (None, None, at)
        if words.at(cards.end, "of") and (ends := self.names(cards.end + 1)):
            end = next((end for end in ends if words.at(end, "with")), ends[-1])
            return Stretch(cards.end + 1, end), cards, end
        return owner, cards, cards.end

    def _tail(self, act: Act) -> Act:
        """Take in the words after the cards that still belong to the play."""
        words = self.words
        for _phrase in range(10):
            at = act.end
            if at >= words.end or self.interrupts(at):
                break
            if (length := words.at(at, "onto")) and (beaten := self._target(words.past(at + length, "onto")))[1]:
                act.owner, act.target, act.end = beaten
            elif words.at(at, "onto") and words.at(at + words.at(at, "onto"), "it"):
                act.end = words.past(at + words.at(at, "onto"), "it", most=1)
            elif (gone := self._going_out(at)) > at:
                act.out, act.end = True, gone
            elif length := words.only(at, "filler", "answers", "chops", "plays" if words.language == "vi" else ""):
                act.end += length
            else:
                break
        return act

    def _going_out(self, start: int) -> int:
        words = self.words
        at = words.past(start, "comma", "open", "dash", most=1)
        if words[at].plain in ("as", "for", "to", "la"):
            at += 1
        at = words.past(at, "article", most=1)
        if not (length := words.at(at, "last_cards", "out")) or length < words.at(at, "then", "out_of_turn", "filler"):
            return start
        end = words.past(at + length, "first", "second", "third", "out", most=2)
        return end if self._ends_here(end) and not self._is_on_to(at, end) else start

    def _mistyped(self, at: int, named: bool) -> Act | None:
        word = self.words[at]
        meant = named and word.strange and not word.capital and one_typo_from(word.plain, _OFTEN_MISTYPED)
        if not meant or word.plain[0] != meant[0]:
            return None
        if _OFTEN_MISTYPED[meant] == "pass":
            return Act("pass", at + 1, "pass", typo=(at, meant)) if self.words.at(at + 1, *PUNCTUATION) else None
        return self._object(Act("play", at, "plays", typo=(at, meant.replace("danh", "đánh"))), at + 1)
