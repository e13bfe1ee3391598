"""Finds the names among a line's words, and the clauses that they open."""

from collections.abc import Iterator

from referee.formats.notes.acts import Acts
from referee.formats.notes.cards import RANKED, SHAPES, CardPhrases, Style
from referee.formats.notes.clauses import BOUNDARIES, VERBS, Act, Clause, Stretch
from referee.formats.notes.roster import Roster
from referee.formats.notes.words import PUNCTUATION, Words

# A word with no other senses than these is a name, if it has a capital and makes a move.
_LESSER_SENSES = {"occasion", "roster", "verdict", "kin", "says", "may", "holds", "higher", "lower", "seating", "house"}
_LESSER_SENSES |= {"suit", "gap"}
_INCIDENTAL_SENSES = {"longer", "costs", "unit"}
_LONGEST_NAME = 4


class Grammar:
    def __init__(self, words: Words, roster: Roster, style: Style) -> None:
        self.words, self.roster = words, roster
        words.take_as_names(lambda name: roster.knows(name, loosely=False))
        self.cards = CardPhrases(words, style, self.interrupts)
        self.acts = Acts(self)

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
        if not word.capital and words.at(at, "says") > 1:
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
        lesser = word.senses.keys() <= _LESSER_SENSES and words.longest(at) == 1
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
        if word.text == "I":
            return False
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
        several = len({self.roster.player(words.between(*each.who[0])) for each in rivals[1:] and rivals}) > 1
        if several and not words.at(best.who[0].end, "colon") and all(not r.act.verb for r in rivals):
            raise self.roster.two_readings(*(words.between(*rival.who[0]) for rival in reversed(rivals[-2:])))
        return best

    def _readings(self, at: int, depth: int) -> Iterator[Clause]:
        words = self.words
        for end in self.names(at):
            if act := self.acts.at(end, named=True):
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
        if words.find(at, colon, "preface") is not None or words.at(at, "ask") > 1:
            return None
        act = self.acts.at(colon, named=True)
        return Clause(at, act, [Stretch(at, colon)]) if act and act.kind in ("play", "pass", "leave") else None

    def _inverted(self, at: int) -> Clause | None:
        """“A six from Kofi”, “pass from Bo”."""
        words = self.words
        cards = self.cards.stretch(at, with_details=False)
        end = cards.end if cards else at + words.at(at, "pass")
        if end == at or words[end].plain not in ("from", "cua"):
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
        cards = self.cards.stretch(words.past(verb + 1, "sorry", "filler")) if words.at(verb, "be") else None
        return cards and Clause(at, Act("play", cards.end, cards=cards), [owner] if owner else [])

    def _by_everyone(self, at: int) -> Clause | None:
        words = self.words
        for group in ("nobody", "both", "everyone"):
            if not (length := words.at(at, group)):
                continue
            if group != "nobody":
                act = self.acts.at(words.past(at + length, "both", "everyone", most=1), named=True)
                if act and act.kind in ("pass", "cannot"):
                    return Clause(at, act, everyone=group)
            else:
                verb = words.past(at + length, "filler", "plain", "may")
                end = words.past(verb, *VERBS, "it", "filler", "anything", "plain", "may")
                if words.at(verb, *VERBS) and words.at(end, *BOUNDARIES):
                    return Clause(at, Act("pass", end, "pass"), everyone="everyone")
        return None
