"""Works out who is meant: by “I”, by “she”, and by a name that comes with or without its title."""

from functools import lru_cache
from itertools import takewhile

from referee.formats.names import bare, name_key
from referee.formats.notes.clauses import Stretch
from referee.formats.notes.draft import Document, Draft
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.notes.vocabulary import spelling
from referee.formats.notes.words import Words
from referee.formats.text import Unreadable

_SHORT_TITLES = {"a": "anh", "c": "chi", "e": "em", "thg": "thang", "mum": "mom"}
# These say how the writer feels about somebody, and not which of two namesakes is meant.
_FAMILIAR = {"my", "our", "the", "thang", "con", "be", "nho", "dua", "cai"}


def _parts(name: str) -> list[str]:
    parts = bare(name).replace("_", " ").split()
    parts[:-1] = [_SHORT_TITLES.get(part, part) for part in parts[:-1]]
    return parts[1:] if len(parts) > 1 and parts[0] in _FAMILIAR else parts


def _nested(one: list[str], other: list[str]) -> bool:
    short, long = sorted((one, other), key=len)
    return bool(short) and short in (long[: len(short)], long[-len(short) :])


def _other_accents(one: str, other: str) -> bool:
    return spelling(one).accents != spelling(other).accents


@lru_cache(maxsize=1024)
def _is_a_word_for_me(name: str, language: str | None) -> bool:
    words = Words(Span.of_line(name), language)
    return words.end > 0 and words.at(0, "me") == words.end


def _which(span: Span, names: list[str]) -> Unreadable:
    return refusal(Why.WHO_IS_MEANT, span, *(span.rewritten(name, name) for name in names))


class Cast:
    """`you` is the player who wrote the note. `labels` are names that stood before a colon: taken as they are."""

    def __init__(self, roster: Roster, draft: Draft, language: str | None) -> None:
        self.roster, self.draft, self.language = roster, draft, language
        self.you: str | None = None
        self.speakers: set[str] = set()
        self.labels: set[str] = set()
        self._your_word = ""

    def listed(self, name: str) -> None:
        self.labels.add(name)
        if self.you is None and len(name) < 7 and self.is_me(name):
            self.you, self._your_word = name, bare(name)
            self.draft.assume("you", written=name)

    def is_me(self, name: str) -> bool:
        if not _is_a_word_for_me(name, self.language):
            return False
        other_initials = any(len(other) == 1 and other != name for other in self.roster.players.names)
        initials = name == "T" and (other_initials or self.language != "vi")
        return not initials and name not in self.roster.legend

    def player(self, words: Words, who: Stretch, speaker: Span | None, subject: str | None) -> str:
        span = words.between(*who)
        labelled = bool(words.at(who.end, "colon"))
        if span.quoted or span.text in self.roster.legend:
            return self.roster.player(span)
        if span.plain == "my" and not self.roster.knows("my"):
            span = Span("I", "i", span.start)
        # In Vietnamese, an elder says “anh” or “chị” for “I”.
        if speaker and who == (0, 1) and words.at(0, "speaker") and not self.roster.knows(span.text):
            self.draft.assume("same_player", written=span.text, player=speaker.text)
            return self.named(speaker, True)
        if self.is_me(span.text):
            return self.named(speaker, True) if speaker and not labelled else self._me(span, labelled)
        if words.at(who.start, "other") == who.end - who.start and not labelled and not self.roster.knows(span.text):
            return self._other(span, speaker, subject)
        if not (labelled or self.roster.knows(span.unquoted()) or self._namesakes(span, labelled)):
            self._tell_apart(span)
        return self.named(span, labelled)

    def _tell_apart(self, span: Span) -> None:
        """“Bác” is “Bác Thành” again. “Minh” and “Minh Anh” are two only where one answers the other."""
        mine, last = _parts(span.text), self.draft.recent_moves()[-1:]
        others = [name for name in self.roster.players.names if not (last and last[0].get("player") == name)]
        alike = [name for name in others if _nested(mine, _parts(name)) and not self._is_kin_of_mine(span.text, name)]
        if len(alike) == 1 and self._are_titles(mine):
            self.roster.aliases[name_key(span.text)] = alike[0]
        elif alike:
            raise refusal(Why.ONE_OR_TWO, span, *(span.rewritten(name, name) for name in alike))

    def _is_kin_of_mine(self, one: str, other: str) -> bool:
        """As “em” and “em Hoa”, or “mẹ em”."""
        short, long = sorted((one, other), key=len)
        return self.is_me(short) and (long.split()[-1].istitle() or not long.islower() or long.endswith(short))

    def named(self, span: Span, labelled: bool = False) -> str:
        roster = self.roster
        if span.text in self.labels and roster.listed and self.you is None:
            return span.text
        if self.is_me(span.text):
            return self._me(span, labelled)
        if not roster.knows(span.unquoted()) and (same := self._namesakes(span, labelled)):
            if len(same) > 1:
                raise _which(span, same)
            roster.aliases[name_key(span.text)] = same[0]
        name = roster.player(span)
        if name_key(span.text) in roster.aliases and span.text not in roster.legend:
            self.draft.assume("same_player", written=span.text, player=name)
        if labelled:
            self.labels.add(name)
        return name

    def _namesakes(self, span: Span, labelled: bool) -> list[str]:
        mine, same = _parts(span.text), []
        for name in self.roster.players.names:
            short, long = sorted((mine, _parts(name)), key=len)
            if (
                not short
                or self.is_me(short[0])
                or (labelled and (name in self.labels or self.roster.listed) and name not in self.speakers)
            ):
                continue
            extra = len(long) - len(short)
            in_a_chat = bare(name) in self.speakers or bare(span.text) in self.speakers
            if _other_accents(span.text.split()[-1], name.split()[-1]) and long[-1] == short[-1]:
                continue
            if long[extra:] == short and self._are_titles(long[:extra]):
                same.append(name)
            elif _nested(short, long):
                wordy = (span.text if long is mine else name).split()[-1].islower() and not in_a_chat
                if wordy and not self._are_titles(short):
                    raise refusal(Why.NOT_A_NAME, span) if long is mine else _which(span, [name])
                if in_a_chat or self.roster.listed or bare(span.text).startswith("my "):
                    same.append(name)
        return same

    def _are_titles(self, parts: list[str]) -> bool:
        words = Words(Span.of_line(" ".join(parts)), None)
        return words.past(0, "title", "whose", "kin") == words.end

    def _me(self, span: Span, labelled: bool) -> str:
        listed = [name for name in self.roster.players.names if self.is_me(name)]
        if self.you is None:
            self.you = self.roster.player(span if self.roster.knows(span.text) or not listed else Span(listed[0], ""))
            self.draft.assume("you", written=span.text)
        elif self.roster.listed and span.text in listed:
            return self.roster.player(span)
        elif bare(span.text) != self._your_word and self.language != "en":
            # In Vietnamese, “em” is as often somebody else as it is the writer.
            last = self.draft.recent_moves()[-1:]
            if self.roster.knows(span.text) and name_key(span.text) not in self.roster.aliases:
                return self.roster.player(span)
            if labelled or (last and last[0].get("player") == self.you):
                return self.roster.player(span)
        self._your_word = bare(span.text)
        if not self.roster.knows(span.text):
            self.roster.aliases[name_key(span.text)] = self.you
        return self.roster.player(Span(self.you, ""))

    def _all_have_passed_on(self, top: Document, moves: list[Document]) -> bool:
        since = list(takewhile(lambda move: move is not top, reversed(moves)))
        passed = {move.get("player") for move in since} | {top["player"]}
        return bool(since) and (None in passed or passed >= set(self.roster.players.names))

    def _other(self, span: Span, speaker: Span | None, subject: str | None) -> str:
        """“He” is followed only where one player fits, or where it goes on about the same player."""
        moves = self.draft.recent_moves()
        me = self.named(speaker, True) if speaker and self.roster.knows(speaker.text) else self.you
        others = [name for name in dict.fromkeys(move.get("player") for move in moves) if name not in (None, me)]
        top = self.draft.last_play()
        if subject and subject != me:
            others = [subject]
        elif top and top["player"] != me and "out" not in top and self._all_have_passed_on(top, moves):
            others = [top["player"]]
        elif top and len(names := self.roster.players.names) == 2 and moves[-1] is top and me not in names:
            others = [name for name in names if name != top["player"]]
        elif not others and span.plain != "they":
            return self.roster.player(span)
        elif top and others == [top["player"]] and moves[-1] is top:
            raise _which(span, [])
        if len(others) != 1:
            raise _which(span, others)
        self.draft.assume("same_player", written=span.text, player=others[0])
        return str(others[0])
