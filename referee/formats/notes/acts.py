"""Reads what somebody did, from the words after their name."""

from typing import Protocol

from referee.formats.notes.cards import RANKED, SHAPES, CardPhrases
from referee.formats.notes.clauses import BOUNDARIES, LEAD_MARKS, VERBS, Act, Kind, Stretch
from referee.formats.notes.words import PUNCTUATION
from referee.formats.text import one_typo_from

_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_IDLE = ("filler", "chatter", "sign", "stamp")
_OFTEN_MISTYPED = {
    **dict.fromkeys(["plays", "played", "danh", "dropped"], "plays"),
    **dict.fromkeys(["passes", "passed", "pass"], "pass"),
}


class Naming(Protocol):
    """What the grammar knows of names."""

    cards: CardPhrases

    def known(self, at: int) -> list[int]: ...

    def names(self, at: int) -> list[int]: ...

    def interrupts(self, at: int) -> bool: ...


class Acts:
    def __init__(self, naming: Naming) -> None:
        self.naming, self.cards, self.words = naming, naming.cards, naming.cards.words

    def at(self, at: int, named: bool = False) -> Act | None:
        words = self.words
        if named and words.at(at, "dash") and words.at(at + 1, *PUNCTUATION) and not words.at(at + 1, "dash", "colon"):
            return Act("pass", at + 1)
        labelled = named and words.at(at, "colon", "dash", "arrow")
        arrow = "" if words.at(at - 1, "mark") else "arrow"
        start = at = words.past(at, "colon", "dash", arrow, most=2) if named else at
        if (
            words[at].capital
            and not words.at(at, "signs", *RANKED)
            and self.naming.known(at)
            and not words.at(at + 1, "stop")
        ):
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
        return bool(words.at(at, *BOUNDARIES, "ask", "earlier", "passive", "instead") or self.naming.interrupts(at))

    def _simple_act(self, at: int) -> Act | None:
        words = self.words
        if (length := words.at(at, "pass")) and length >= words.at(at, *VERBS, "all_pass", "out_of_turn"):
            skipped_somebody = words[at].plain.startswith("skip") and not self._ends_here(at + length)
            if not skipped_somebody and (self.cards.start(at + length) is None or self.naming.interrupts(at + length)):
                return Act("pass", at + length, "pass")
        if (length := words.at(at, "says_pass")) and words.at(words.past(at + length, "sign"), *PUNCTUATION):
            return Act("pass", at + length, "pass")
        if (length := words.at(at, "mark")) and self._ends_here(at + length):
            return Act("pass", at + length)
        if (length := words.at(at, "cannot")) and self._ends_here(end := words.past(at + length, "it", "filler")):
            return Act("cannot", end, "pass")
        placed = words.past(at, "placed", most=2)
        for sense, place in _PLACES.items():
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
            cards = self.cards.stretch(at) if owned else None
            return cards and Act("play", cards.end, "plays", cards)
        cards = self.cards.stretch(words.past(at + length, "colon", "dash", "filler"))
        if cards is None or not self.cards.is_ranked(*cards):
            return None
        if lying := words.at(cards.end, "on_table", "lying"):
            return Act("play", cards.end + lying, "plays", cards)
        return Act("dealt" if words.at(at, "dealt") >= length else "holds", cards.end, cards=cards)

    def _play(self, at: int, may_be_bare: bool) -> Act | None:
        words = self.words
        verb = max(VERBS, key=lambda sense: words.at(at, sense))
        if words.at(using := words.past(at, "out", "wins", "takes_round"), "with"):
            return self._with(Act("play", at, "plays", out=bool(words.at(at, "out"))), using)
        if not words.at(at, verb):
            cards = self.cards.stretch(at) if may_be_bare or self.words.language == "vi" else None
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
        cards = self.cards.stretch(at)
        if cards is None or act.verb == "beats":
            return None
        act.cards, act.end = cards, cards.end
        return self._tail(act)

    def _with(self, act: Act, at: int) -> Act | None:
        words = self.words
        at = words.past(at + words.at(at, "with"), "colon")
        if length := words.at(last := words.past(at, "article"), "last_cards"):
            act.out, at = True, words.past(last + length, "comma", "colon", "means")
        act.cards = self.cards.stretch(at)
        if act.cards is None:
            return None
        act.end = act.cards.end
        return self._tail(act)

    def _target(self, at: int) -> tuple[Stretch | None, Stretch | None, int]:
        """Somebody's play, as in “Tom's 9”, “my 2” or “heo của Nam”; or just somebody."""
        words = self.words
        owner = next((Stretch(at, end) for end in self.naming.names(at) if words.at(end, "owns")), None)
        if owner is None and words[at].plain == "my":
            owner = Stretch(at, at + 1)
        cards = self.cards.stretch(owner.end + words.at(owner.end, "owns") if owner else at, with_details=False)
        if cards is None:
            known = self.naming.known(at)
            return (Stretch(at, known[-1]), None, known[-1]) if known else (None, None, at)
        if words.at(cards.end, "of") and (ends := self.naming.names(cards.end + 1)):
            end = next((end for end in ends if words.at(end, "with")), ends[-1])
            return Stretch(cards.end + 1, end), cards, end
        return owner, cards, cards.end

    def _tail(self, act: Act) -> Act:
        """Take in the words after the cards that still belong to the play."""
        words = self.words
        for _phrase in range(10):
            at = act.end
            if at >= words.end or self.naming.interrupts(at):
                break
            if (length := words.at(at, "onto")) and (beaten := self._target(words.past(at + length, "onto")))[1]:
                act.owner, act.target, act.end = beaten
            elif words.at(at, "onto") and words.at(at + words.at(at, "onto"), "it"):
                act.end = words.past(at + words.at(at, "onto"), "it", most=1)
            elif words[at].plain in LEAD_MARKS and (self._ends_here(at + 1) or self._going_out(at + 1) > at + 1):
                act.lead, act.end = True, at + 1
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
