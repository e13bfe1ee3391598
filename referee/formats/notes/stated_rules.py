"""The rules that a note states in words."""

from typing import Any

from referee.formats.notes.cards import SHAPES
from referee.formats.notes.draft import Draft
from referee.formats.notes.house_rules import Topic, is_standard, option_for, preset_in, topic_of
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.words import Words
from referee.formats.source import UNSTATED_RULES
from referee.formats.text import Unreadable
from referee.game.presets import PRESETS
from referee.language import _

_OF_THE_GAME = {"pass", "suit", "bomb", "chops", "instant", "same_suit", "turn", "out_of_turn", "lowest", *SHAPES}


class StatedRules:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.preset: str | None = None
        self.topics: list[tuple[Topic, int]] = []
        self.line = 0

    def read(self, words: Words, start: int, end: int, opinion: bool, disputed: bool) -> bool:
        """Whether these words are a rule and no more.

        An `opinion` or a question is no rule. What is `disputed` comes from one player, after the moves."""
        senses, span = words.senses(start, end), words.between(start, end)
        marked = bool(senses & {"house", "we_play"})
        named = self._read_preset(words, start, end, marked, "says" in senses)
        topics, rest = self._topics(words, start, end)
        unusual = not all(map(is_standard, topics))
        if opinion:
            if unusual and "we_play" in senses:
                raise refusal(Why.UNKNOWN_RULE, span)
            return False
        if self.draft.begun and (disputed or not marked):
            if unusual and marked == disputed:
                raise refusal(Why.UNKNOWN_RULE, span)
            return False
        left = {sense for _at, found in words.phrases(rest, end) if "particle" not in found for sense in found}
        if named and self.preset == "mien-bac" and "not" not in left:
            left -= {"same_suit"}
        headed = words.at(start, "house") > 1 and words.past(start, "house", "colon", "dash") < end
        if (topics and "not" in left) or ((marked or topics) and left & _OF_THE_GAME):
            raise refusal(Why.UNKNOWN_RULE, span)
        if headed and not (topics or named):
            raise refusal(Why.UNKNOWN_RULE, span)
        self.topics += [(topic, self.draft.line) for topic in topics]
        self.line = self.line or (self.draft.line if topics else 0)
        return bool(topics or named) and words.find(rest, end, "signs", "ranks") is None

    @staticmethod
    def _topics(words: Words, start: int, end: int) -> tuple[list[Topic], int]:
        """The rules in turn, and where the words after the last one start."""
        topics = []
        for at in range(start + 1, end + 1):
            if (at == end or words.at(at, "comma", "and", "break", "open")) and (topic := topic_of(words, start, at)):
                topics.append(topic)
                start = at
        return topics, start

    def _read_preset(self, words: Words, start: int, end: int, marked: bool, reported: bool) -> bool:
        preset = preset_in(words, start, end)
        if preset is None:
            return False
        span, at = words.between(start, end), words.find(start, end, preset) or start
        as_rules = marked or any(word in span.plain for word in ("rules", "style", "luat", "kieu"))
        # “Tiến lên miền Nam” is just the game's full name.
        if preset != "mien-bac" and not as_rules:
            return False
        of_the_game = as_rules or words.find(start, end, "plays", "occasion") is not None or end - start < 5
        denied = words.find(max(start, at - 3), at, "not") is not None
        rivals = {name for name in PRESETS if words.find(start, end, name) is not None} - {preset, "standard"}
        if denied or reported or not of_the_game or self.preset not in (None, preset) or rivals - {"mien-nam"}:
            raise refusal(Why.UNKNOWN_RULE, span)
        if rivals and preset != "dem-la":
            raise refusal(Why.UNKNOWN_RULE, span)
        self.preset, self.line = preset, self.line or self.draft.line
        self.draft.assume("rules_in_words", preset=preset)
        return True

    def finish(self) -> None:
        """Add these to the draft's own `Rules:` line, if it has one."""
        draft = self.draft
        if not self.line:
            return
        written = draft.log.get("ruleset", self.preset if self.preset not in (None, "standard") else UNSTATED_RULES)
        rules: dict[str, Any] = {"extends": written} if isinstance(written, str) else dict(written)
        base = rules.get("extends", "standard")
        if self.preset not in (None, base):
            draft.line = self.line
            raise Unreadable(_("This was already given on line {line}.", line=draft.lines.of["/ruleset"]))
        for topic, draft.line in self.topics:
            for option, value in option_for(topic, PRESETS.get(base, PRESETS["standard"]).options | rules).items():
                rules[option] = value
                draft.assume("rules_in_words", option=option, value=value)
        draft.log["ruleset"] = rules if self.topics else written
        draft.lines.of.setdefault("/ruleset", self.line)
