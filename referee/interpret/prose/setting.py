"""What a note says besides its moves: the rules, the stake, the players and which hand it was."""

from dataclasses import dataclass, field
from typing import Any

from referee.formats.rulesets import amended
from referee.formats.text import plain
from referee.formats.transcript.draft import UNSTATED_RULES
from referee.formats.transcript.keywords import LIKE_A_DEAL
from referee.game.presets import PRESETS
from referee.game.seats import MOST_SEATS
from referee.interpret.prose.cast import Name
from referee.interpret.prose.house_rules import changes_in, preset_in
from referee.interpret.prose.messages import Message
from referee.interpret.prose.people import VERBS
from referee.interpret.prose.pronouns import Speakers
from referee.interpret.prose.story import Story
from referee.interpret.source import Assumed
from referee.interpret.stakes import stake_in
from referee.interpret.tokens import Word, Words

_BEFORE_THE_NAMES = ("seating", "roster", "colon", "dash", "open", "close", "be", "comma", "filler")


def _listed_name(word: Word) -> Name | None:
    """In a list of players, any strange word or initial is a name."""
    if word.has("person") and word.meaning.kind in ("name", "me"):
        return Name(*word.meaning)
    may_be_one = not word.senses or word.has("name", "title") or word.text.isupper()
    return Name(word.text) if word.text.isalpha() and may_be_one else None


def _tells_a_play(words: Words) -> bool:
    return any(
        word.has("person")
        and word.meaning.kind not in ("addressed", "everyone", "nobody")
        and words.at(at + 1).has(*VERBS)
        and words.at(words.past(at + 2, "article", "filler")).has("mention")
        for at, word in enumerate(words)
    )


def sentences_of(words: Words) -> list[Words]:
    ends = [at + 1 for at, word in enumerate(words) if word.has("stop") and not words.at(at + 1).has("stop")]
    return [Words(words[start:end]) for start, end in zip([0, *ends], [*ends, len(words)], strict=True) if start < end]


@dataclass(slots=True)
class Setting:
    """`hand` is first or later, where the note says which it was. It is `seated` where it gives the playing order."""

    story: Story
    people: Speakers
    assumed: Assumed
    preset: str | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    stake: dict[str, str] | None = None
    hand: str | None = None
    players: list[str] = field(default_factory=list)

    def hear(self, message: Message, words: Words) -> Words:
        """Marks the words that it explains, and gives those that may tell of moves."""
        explained, rest = self.story.explained, Words()
        if stated := stake_in(plain(message.text)):
            self.stake = self.stake or stated[0]
            explained.update(word for word in words if stated[1] <= word.start < stated[2])
        for sentence in sentences_of(words):
            lists_places = sentence.have("first") and sentence.have("second") and not sentence.have(*VERBS)
            rest += [] if lists_places or self._is_a_rule(sentence, message.line) else sentence
            if not self.story.moves and not self.players:
                self._list_of_players(message, sentence)
            if not self._has_begun() and sentence.have("first_hand", "later_hand"):
                self.hand = self.hand or ("later" if sentence.have("later_hand") else "first")
        return rest

    def _has_begun(self) -> bool:
        return any(len(each.cards) < LIKE_A_DEAL for each in self.story.plays())

    def _is_a_rule(self, words: Words, line: int) -> bool:
        """An opinion or a question is no rule, and nor is what somebody says of the rules after the moves."""
        marked, begun = words.have("house", "we_play"), self._has_begun()
        if (words.have("says") and not marked) or words[-1].text == "?":
            return False
        if (preset := preset_in(words)) and not self.preset and not words.have("not", "says"):
            self.preset = preset
            self.assumed.add("rules_in_words", line, preset=preset)
        allows = not begun and words.have("may", "forbids") and not words.have("ask")
        if _tells_a_play(words) or words.have("says") or not (marked or allows):
            return False
        options = PRESETS[self.preset or "standard"].options | self.changes
        changes = changes_in(words, options)
        for option, value in changes.items():
            self.changes[option] = value
            self.assumed.add("rules_in_words", line, option=option, value=value)
        self.story.explained.update(words if changes or preset else ())
        return bool(changes) or (marked and not begun and words.have("may", "not", "only"))

    def _list_of_players(self, message: Message, words: Words) -> None:
        for start in (at + 1 for at, word in enumerate(words) if word.has("seating", "roster")):
            at, found = words.past(start, *_BEFORE_THE_NAMES), []
            while (name := _listed_name(words.at(at))) and not words.at(at + 1).has(*VERBS, "pass", "mention"):
                found.append(name)
                is_an_initial = len(words.at(at + 1).text) == 1 and words.at(at + 1).text.isupper()
                at = at + 1 if is_an_initial else words.past(at + 1, "comma", "and", "dash", "arrow", "then", "break")
            if 2 <= len(found) <= MOST_SEATS:
                self.people.speak(message.sender)
                meant = (self.people.meant_by(name, self.story, words[0]) for name in found)
                self.players = list(dict.fromkeys(map(self.people.named, meant)))
                self.people.order = self.players if words.have("seating") else self.people.order
                self.story.explained.update(words[start - 1 : at])
                return

    def ruleset(self, written: Any) -> Any:
        """Added to any `Rules:` line."""
        base = written or (self.preset if self.preset not in (None, "standard") else UNSTATED_RULES)
        return amended(base, self.changes)
