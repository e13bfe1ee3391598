"""Who is meant by “I”, “you” and “she”."""

import re
from dataclasses import dataclass, field

from referee.interpret.prose.cast import Cast, Name
from referee.interpret.prose.people import VERBS
from referee.interpret.prose.story import Story
from referee.interpret.tokens import Style, Word, words_of

EVERYONE = "\0"
_CONTRACTED = re.compile("['’].*")


@dataclass(slots=True)
class Speakers:
    """`recent` and `senders` have the latest last. `order` is the seating, where it is told."""

    cast: Cast
    order: list[str] = field(default_factory=list)
    recent: dict[str, None] = field(default_factory=dict)
    senders: dict[str, None] = field(default_factory=dict)
    genders: dict[str, str] = field(default_factory=dict)
    sender: str | None = None

    def speak(self, sender: str | None) -> str | None:
        self.sender = sender and self.cast.add(sender)
        if self.sender:
            self.senders[self.sender] = self.senders.pop(self.sender, None)
        return self.sender

    def named(self, who: str) -> str:
        self.recent[who] = self.recent.pop(who, None)
        return who

    def meant_by(self, name: Name, story: Story, verb: Word) -> str:
        cast, text = self.cast, _CONTRACTED.sub("", name.text)
        if name.kind in ("everyone", "nobody"):
            return EVERYONE
        if name.kind == "me" or (name.kind == "name" and name.text == cast.you):
            if not (cast.you or self.sender):
                labelled = next((each for each in cast.known if each.lower() in ("me", "i")), None)
                cast.you = labelled or cast.find(text) or ("I" if name.owning else text)
            return self.sender or cast.add(cast.you or name.text)
        if name.kind == "addressed" and self.sender:
            return next((each for each in reversed(self.senders) if each != self.sender), None) or cast.add(name.text)
        if name.kind in ("he", "she", "other"):
            return self._third_person(name, story, verb) or cast.add(name.kind if name.owning else text)
        return cast.add(name.text, name.titles)

    def _gender(self, who: str) -> str | None:
        titles = words_of(" ".join(self.cast.known.get(who, ())), Style())
        return self.genders.get(who) or ("he" if titles.have("man") else "she" if titles.have("woman") else None)

    def _third_person(self, name: Name, story: Story, verb: Word) -> str | None:
        """The last one named, unless they would be answering their own play, or playing after their pass."""
        unfit = (self.cast.you, self.sender, EVERYONE)
        others = [each for each in reversed(self.recent) if each not in unfit]
        fit = [each for each in others if name.kind in ("other", self._gender(each) or name.kind)]
        last, play = next((each for each in reversed(story.moves) if not each.tentative), None), story.last_play()
        seated = {*self.order, *(each.player for each in story.recent)} - {None}
        all_have_passed = last and last is not play and len(story.passes_since()) + 1 >= max(len(seated), 2)
        leads = verb.has("leads_round", "opens") or all_have_passed or (last and last.kind == "all_pass")
        if play and verb.has(*VERBS, "pass", "out", "mention") and not story.discussed:
            resting = {play.player, *story.passes_since()}
            fit.sort(key=lambda each: each != play.player if leads and not verb.has("pass") else each in resting)
        who = next(iter(fit), None)
        if who and name.kind != "other":
            self.genders[who] = name.kind
        return who
