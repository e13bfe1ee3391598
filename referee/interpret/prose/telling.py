"""How far a message has been followed: the word that is reached, and the clause that it stands in."""

from dataclasses import dataclass, field

from referee.interpret.prose.people import VERBS
from referee.interpret.prose.pronouns import Speakers
from referee.interpret.prose.story import Story, ToldMove
from referee.interpret.tokens import Word, Words

ANSWERING = ("beats", "answers", "chops", "onto")
IN_HAND = ("had", "kept")
_LOOKED_AHEAD = 8


@dataclass(slots=True)
class Clause:
    """The `mood` is None for what is told as a fact; else said, had, kept or unreal. `done` is its move, once made.

    It is `unnamed` where its subject is understood, and not written. `strange` counts the words that are not known."""

    subjects: list[str] = field(default_factory=list)
    words: list[Word] = field(default_factory=list)
    verb: Word | None = None
    mood: str | None = None
    done: ToldMove | None = None
    answers: ToldMove | None = None
    unnamed: bool = False
    out: bool = False
    strange: int = 0

    @property
    def subject(self) -> str | None:
        return self.subjects[-1] if self.subjects else None

    @property
    def is_fresh(self) -> bool:
        return bool(self.subjects) and not (self.done or self.verb or self.strange)

    @property
    def has_only_a_name(self) -> bool:
        return self.is_fresh and not self.unnamed

    @property
    def is_talk(self) -> bool:
        return self.mood in ("said", "unreal")

    def has_verb(self, *senses: str) -> bool:
        return self.verb is not None and self.verb.has(*senses)


@dataclass(slots=True)
class Telling:
    """The next cards are those of the `owner`, or mend a move that the word `correcting` calls wrong.

    The next move came before `later`. It is no move at all where the sentence is about `another_time`."""

    story: Story
    people: Speakers
    words: Words
    line: int
    sender: str | None
    at: int = 0
    clause: Clause = field(default_factory=Clause)
    owner: Word | None = None
    correcting: Word | None = None
    later: ToldMove | None = None
    another_time: bool = False

    def near(self, step: int) -> Word:
        return self.words.at(self.at + step)

    def ahead(self, *skipped: str) -> Word:
        return self.words.at(self.words.past(self.at + 1, *skipped))

    def cards_ahead(self) -> Words:
        """The words up to the next cards of this clause; or none."""
        for step in range(1, _LOOKED_AHEAD + 1):
            word = self.near(step)
            if word.has("mention") and word.meaning.cards:
                return Words(self.words[self.at + 1 : self.at + step + 1])
            another_acts = word.has("person") and self.near(step + 1).has(*VERBS)
            if another_acts or word.has("edge", "stop", "comma", "break", "arrow", "says", "ask"):
                break
        return Words()

    def begin_a_clause(self) -> None:
        """Until it names somebody, it is about the sender."""
        self.clause = Clause([self.sender] if self.sender else [], unnamed=True)
