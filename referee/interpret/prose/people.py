"""Finds the people among a note's words."""

import re

from referee.interpret.cards import starts_cards
from referee.interpret.prose.cast import Cast, Name
from referee.interpret.tokens import Style, Word, Words

VERBS = ("plays", "opens", "beats", "answers", "chops")
BOUNDARY = ("edge", "stop", "comma", "break", "arrow", "gap", "then", "and", "colon", "dash", "open", "close", "emoji")
_ACTS = (*VERBS, "pass", "says_pass", "cannot", "holds", "says", "passive", "whose_s", "takes_round", "out")
_OF_CARDS = ("signs", "rank", "ranks", "suit")
_SHAPES = ("pair", "triple", "quad", "run")
_PRONOUNS = ("nobody", "everyone", "both", "me", "addressed", "he", "she", "other")
_OF_A_TITLE = {"title", "speaker", "addressed", "name", "me", "kin", "he", "she", "man", "woman"}
_BEFORE_A_NAME = (*BOUNDARY, *VERBS[2:], "says", "passive", "after", "of", "by", "chatter", "pass", "onto", "it")
_NO_NAME = (
    *(*_ACTS, *_SHAPES, *_PRONOUNS, "then", "and", "not", "if", "ask", "unreal", "article", "with", "of_cards", "onto"),
    *("after", "it", "cards", "pair_run", "single", "round", "be", "chatter", "sorry", "corrects", "earlier", "by"),
    *("last_cards", "that", "one_suit", "somebody"),
)
_ADVERB = re.compile(r"[a-z]{3,}(?:ing|[^l]ly|ally)")
_LONGEST_NAME, _LONGEST_QUOTE = 5, 20


def _is_also_a_word(title: Word) -> bool:
    """As “con” is, and as most titles are without their accents."""
    return bool(title.senses - _OF_A_TITLE)


class _People:
    """Those in one message. In a chat, a word in lower case is less readily taken for a name.

    A word `opens` where it stands as the subject of a clause would."""

    def __init__(self, words: Words, style: Style, cast: Cast, in_a_chat: bool) -> None:
        self.words, self.cast, self.in_a_chat = words, cast, in_a_chat
        self.in_vietnamese = style.languages[0] == "vi"

    def _text(self, start: int, end: int) -> str:
        return self.words.joined(start, end, "", None).text

    def acts(self, at: int, cards_will_do: bool = True) -> bool:
        """Whether what follows is something that a person does."""
        words = self.words
        at += words.at(at).plain == "then" or (words.at(at).has("arrow") and not words.at(at - 1).has("mark"))
        while words.at(at).has("filler", "dash", "colon", "other", "emoji") and not words[at].has(*_ACTS, *_OF_CARDS):
            at += 1
        passes = words.at(at).has("mark") and words.at(at + 1).has(*BOUNDARY)
        does = words.at(at).has(*_ACTS) and not words[at].proper
        return passes or does or (cards_will_do and starts_cards(words, words.past(at, "with")))

    def _is_of_cards(self, at: int, opens: bool) -> bool:
        """Jack, Bích, ba, con and K may be a person, or cards."""
        word, before, following = self.words[at], self.words.at(at - 1), self.words.at(at + 1)
        if word.has("suit") and before.has(*_OF_CARDS):
            return not (word.proper and self.acts(at + 1, cards_will_do=False))
        has_a_verb = following.has(*VERBS, "pass") and not following.has("rank", "cards")
        if word.has("whose") and word.has(*_PRONOUNS):
            return False
        if not starts_cards(self.words, at) or (has_a_verb and (opens or word.proper)):
            return False
        if word.proper and not following.has("pair_run"):
            return before.has("article", "of_cards", "pair", "cards") or (before.has(*VERBS) and not self.acts(at + 1))
        if word.has("cards"):
            is_listed = before.has("edge", "comma", "arrow", "break") and not self.in_a_chat
            has_its_own = following.has(*_SHAPES) or self.words.at(at + 2).has("cards")
            return not (opens and (has_its_own or (is_listed and self.cast.find(word.text))))
        is_like_a_name = word.has("name") and word.text.isascii() and not (self.in_a_chat or word.has("triple"))
        stands_apart = opens and not (following.has("cards", "suit", "pair_run") or before.has(*_OF_CARDS))
        return not (stands_apart and (is_like_a_name or self.cast.find(word.text)) and self.acts(at + 1))

    def _known(self, start: int, opens: bool) -> int:
        """The end of a name that the cast has."""
        words = self.words
        if not self.cast.has_in_a_name(words[start].text):
            return start
        for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
            is_whole = words[end - 1].plain[-1].isalnum() and not words.at(end).proper
            if is_whole and self.cast.find(self._text(start, end)):
                is_ordinary = end == start + 1 and words[start].senses and not words[start].proper
                if not is_ordinary or (opens and self.acts(end)) or words.at(end).has("whose_s"):
                    return end
        return start

    def _given(self, start: int) -> int:
        """The end of a name in capitals, such as “Mai-Anh”, “Kevin N” or “Bot 2”."""
        words, end = self.words, start
        while end < start + _LONGEST_NAME and words.at(end).proper:
            end += 1 + (words.at(end + 2).proper and self._text(end, end + 3).count(" ") == 0)
        tag, verb = words.at(end).text, words.at(end + 1)
        has_a_verb = verb.has("plays", "pass", "colon", "whose_s", "takes_round") and not verb.has("filler", "name")
        return end + bool(end > start and has_a_verb and re.fullmatch(r"[\dA-HJ-Z]", tag))

    def _is_another_title(self, at: int) -> bool:
        word = self.words.at(at)
        is_a_verb = word.has(*_ACTS) and not (word.has("kin") and self.acts(at + 1, False))
        return word.has("title", "kin") and not (word.proper or is_a_verb or self._is_of_cards(at, False))

    def _is_a_given_name(self, at: int, title: Word, owns: bool) -> bool:
        """For a word without a capital, after a Vietnamese title."""
        word, following = self.words.at(at), self.words.at(at + 1)
        may_be = word.has("name") or not word.senses or (word.text.isdigit() and following.has("plays"))
        plays_cards = word.has(*_ACTS, "triple") and starts_cards(self.words, at + 1) and not following.has(*VERBS)
        is_a_card = following.has("cards") or (title.has("cards") and word.has("rank"))
        has_a_part = (owns and not word.has(*_ACTS)) or self.acts(at + 1)
        return may_be and word.text.isalnum() and has_a_part and not (plays_cards or is_a_card)

    def _titled(self, start: int, opens: bool) -> tuple[Name, int] | None:
        """Such as “my cousin Amy”, “thằng Tùng”, “chú năm”, “bạn em” or “Mom”."""
        words, first = self.words, self.words.past(start, "whose")
        title, at = words.at(first), first + 1
        if not title.has("title", *["kin"] * (first > start)):
            return None
        while self._is_another_title(at):
            at += 1
        if title.text in ("A", "C", "O") and not words.at(at).proper:
            return None
        titles, is_a_word = tuple(self._text(first, at).split()), at == start + 1 and _is_also_a_word(title)
        end = self._given(at + (words.at(at).text == "." and title.plain in ("mr", "mrs", "ms", "dr")))
        if end == at and (self.in_vietnamese or not self._text(first, at).isascii()) and (opens or not is_a_word):
            is_the_writers = words.at(at).has("me") and words[at].plain not in ("i", "me", "my")
            if is_the_writers and (len(titles) > 1 or not title.has("me")):
                return Name(self._text(first, at), titles=titles), at + 1
            end += self.in_vietnamese and self._is_a_given_name(at, title, words.at(start - 1).has("of"))
        is_the_writer = title.has("me") and at == first + 1
        is_somebody = title.proper or (opens and self.acts(at) and not self._is_of_cards(first, opens))
        if end == at and (is_the_writer or (is_a_word and not is_somebody)):
            return None
        return Name(self._text(first, end), titles=titles), end

    def _is_a_stranger(self, at: int) -> bool:
        """A word that opens a clause and does something is a name, unless it has another job there."""
        word, before, following = self.words[at], self.words.at(at - 1), self.words.at(at + 1)
        is_a_thing = before.has("article", "whose") and not before.has("then")
        if is_a_thing:
            return not word.senses and following.has("plays", "opens") and starts_cards(self.words, at + 2)
        if not word.text[0].isalpha() or (self.cast.is_cased and word.text.islower()):
            return False
        if not word.senses:
            return not _ADVERB.fullmatch(word.plain) and self.acts(at + 1, following.has("colon") or not self.in_a_chat)
        has_a_number = following.text[:1].isdigit() or following.has("rank")
        is_numbered = word.has("occasion") and has_a_number and not word.has("name")
        if " " in word.text or is_numbered or not before.has(*BOUNDARY, "says", "of", "by"):
            return False
        has_a_verb = following.has("plays", "answers", "chops", "pass") and not following.has("filler", "rank")
        if word.has(*_NO_NAME):
            may_be = word.has("name") or (word.text.istitle() and word.has("whose", "then", "plays", "with", "article"))
            return may_be and has_a_verb and not word.has("me", "he", "she")
        is_listed = not self.in_a_chat and (word.has("name") or before.has("comma", "break", "arrow", "edge"))
        may_be = word.has("name") or word.text.istitle() or not word.has("filler", "verdict", "plain", "occasion")
        return (is_listed and starts_cards(self.words, self.words.past(at + 1, "arrow"))) or (has_a_verb and may_be)

    def _is_a_cry(self, at: int) -> bool:
        """A word that has its capital only for opening a sentence."""
        following = self.words.at(at + 1)
        stands_alone = following.has("stop", "me", "he", "she", "plain", "signs" * (not self.acts(at + 1)))
        return self.words.at(at - 1).has("edge", "stop") and not self.words[at].has("name") and stands_alone

    def _quoted(self, start: int) -> tuple[Name, int] | None:
        if self.words[start].text not in ('"', "“"):
            return None
        end = next(
            (at for at in range(start + 2, start + _LONGEST_QUOTE) if self.words.at(at).text in ('"', "”")), None
        )
        return (
            (Name(self._text(start + 1, end)), end + 1) if end and self.words.at(end + 1).has(*VERBS, "pass") else None
        )

    def at(self, start: int, opens: bool) -> tuple[Name, int] | None:
        words, word = self.words, self.words[start]
        if opens and (quoted := self._quoted(start)):
            return quoted
        if word.has("numbered") and words.at(start + 1).text in ("1", "2", "3", "4") and self.acts(start + 2):
            return Name(self._text(start, start + 2)), start + 2
        titled, known = self._titled(start, opens), self._known(start, opens)
        is_a_full_name = titled and titled[1] > start + 1 and not word.has("suit")
        stands_apart = not words.at(start - 1).has(*VERBS, "cards", *_OF_CARDS)
        if self._is_of_cards(start, opens) and not (is_a_full_name and stands_apart):
            return None
        kind = next(filter(word.has, _PRONOUNS), None)
        is_a_pronoun = kind and known == start + 1 and not word.proper and len(word.text) > 1
        if known > (titled[1] - 1 if titled else start) and not is_a_pronoun:
            return Name(self._text(start, known)), known
        if titled and not (titled[1] == start + 1 and self.in_a_chat and word.has("addressed", "speaker")):
            return titled
        if (end := self._given(start)) > start and not self._is_a_cry(start):
            return Name(self._text(start, end)), end
        if opens and self._is_a_stranger(start):
            return Name(word.text), start + 1
        counted = words.at(words.past(start + 1, "of_cards", "whose"))
        if kind and not (word.has("both", "one_suit", "everyone") and counted.has(*_OF_CARDS)):
            return Name(word.text, "everyone" if kind == "both" else kind, owning=word.has("whose")), start + 1
        return (Name(word.text, "me"), start + 1) if titled else None

    def with_what_follows(self, name: Name, end: int) -> tuple[Name, int]:
        """A remark in brackets, or the 's of an owner."""
        words, following = self.words, self.words.at(end + 1)
        shut = next((at for at in range(end, end + 8) if words.at(at).has("close")), None)
        if words.at(end).has("open") and shut and self.acts(shut + 1):
            return name, shut + 1
        if words.at(end).has("whose_s"):
            is_a_verb = following.has("cannot", "out", "plays", "pass") and following.plain not in (
                "play",
                "lead",
                "opening",
            )
            return name._replace(owning=not is_a_verb and name.kind == "name"), end + 1
        return name, end


def with_people(words: Words, style: Style, cast: Cast, in_a_chat: bool) -> Words:
    """Each stretch of words for a person becomes one word, whose meaning is a `Name`."""
    people, found, at = _People(words, style, cast, in_a_chat), Words(), 0
    while at < len(words):
        before = found.at(len(found) - 1)
        opens = before.has(*_BEFORE_A_NAME, *_OF_CARDS) and not (before.has(*VERBS) and starts_cards(words, at))
        person = people.at(at, opens or not (before.has("person", *VERBS) or words[at].senses))
        name, end = people.with_what_follows(*person) if person else (None, at + 1)
        found.append(words.joined(at, end, "person", name) if name else words[at])
        at = end
    return found
