"""Proposes a log for a story, a chat or a table of moves. Lines of a transcript may stand among them."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from referee import limits
from referee.formats.text import Unreadable
from referee.formats.transcript import keywords
from referee.formats.transcript.draft import Document, Draft
from referee.formats.transcript.keyword_lines import KeywordLines, heading_of
from referee.formats.transcript.keywords import LIKE_A_DEAL
from referee.formats.transcript.reader import listed_players
from referee.formats.transcript.roster import Roster
from referee.formats.transcript.span import Span, comment_on
from referee.game.cards import THREE_OF_SPADES, codes
from referee.game.combinations import Play
from referee.game.seats import MOST_SEATS
from referee.interpret.cards import with_cards
from referee.interpret.prose.cast import Cast
from referee.interpret.prose.chats import in_order, is_a_label, last_stretch, messages_in
from referee.interpret.prose.leftovers import leftovers
from referee.interpret.prose.messages import Message
from referee.interpret.prose.people import with_people
from referee.interpret.prose.pronouns import Speakers
from referee.interpret.prose.sentences import hear
from referee.interpret.prose.setting import Setting
from referee.interpret.prose.story import Story, ToldMove
from referee.interpret.prose.tables import table_messages
from referee.interpret.source import Assumed, Note
from referee.interpret.tokens import Style, Words, style_of, words_of
from referee.language import _
from referee.problem import refusal

_SOMEBODY = ("?", "??")
_LEGEND = re.compile(r"\b([A-ZĐ]{1,2}) ?(?:=|is|là) ?([^\W\d_a-z][^\W\d_]+)")


def _messages(lines: Sequence[str], style: Style) -> list[Message]:
    uncommented = [line if "# " not in line else line[: Span.of_line(line).end] for line in lines]
    table = table_messages(uncommented, style) if sum(map(len, lines)) <= limits.PROSE else {}
    others = messages_in([line * (number not in table) for number, line in enumerate(uncommented, 1)], style)
    messages = last_stretch(in_order(sorted([*others, *(each for row in table.values() for each in row)])))
    if sum(len(each.text) for each in messages) > limits.PROSE:
        message = _(
            "A note may have at most {limit} characters in sentences, chats and tables. "
            "Write a longer one with each move on its own line, as in “An: 7 8 9”.",
            limit=limits.PROSE,
        )
        raise refusal(message, 413)
    return messages


def _keyword_lines(lines: Sequence[str], messages: list[Message], listed: list[str] | None) -> dict[int, Span]:
    """Those that read as they would in a transcript. Of any other that opens with a heading, just the heading."""
    found = {}
    trial = KeywordLines(Draft(), Roster(listed or (), bool(listed), gathering=not listed))
    for number in dict.fromkeys(each.line for each in messages):
        span, trial.draft = Span.of_line(lines[number - 1]).without_stops(), Draft()
        heading = heading_of(span)
        is_a_row = heading and heading.end() < len(span.plain)
        with suppress(Unreadable):
            if (listed or not is_a_row) and span.text != "Huy" and trial.read(span) and not _is_in_words(trial.draft):
                found[number] = span
        if number not in found and heading and span.plain[heading.end() :].lstrip()[:1] in ":.,)(-":
            found[number] = span[: heading.end()]
    return found


def _is_in_words(draft: Draft) -> bool:
    rules, date = draft.log.get("ruleset"), draft.log.get("played_at", "0000-")
    return (isinstance(rules, str) and rules.count("-") > 1 and not rules.startswith("house-")) or date[4:5] != "-"


class _Reading:
    def __init__(self, lines: Sequence[str]) -> None:
        self.style, listed = style_of("\n".join(lines)[-limits.PROSE :]), listed_players(lines)
        are_names = listed and all(is_a_label(name, self.style) or " " not in name for name in listed)
        self.listed = listed if are_names else None
        messages = _messages(lines, self.style)
        self.keyed = _keyword_lines(lines, messages, self.listed)
        unkeyed = filter(None, (self._unkeyed(message, lines) for message in messages))
        untagged = [(message, words_of(message.text, self.style)) for message in unkeyed]
        cast = Cast()
        for name in self.listed or ():
            cast.fix(name)
        for message, _words in untagged:
            if message.sender and not (self.listed and cast.find(message.sender)):
                cast.fix(message.sender)
            cast.short_for |= {found[1]: cast.add(found[2]) for found in _LEGEND.finditer(message.text)}
        # A name that is plain only later in the note is known from the start the second time.
        self._tell(untagged, replace(cast, known=dict(cast.known)))
        movers = {each.player for each in self.story.moves} - {self.people.cast.you} | {*self.setting.players}
        known = {name: titles for name, titles in self.people.cast.known.items() if name in movers}
        lower = {name for name, titles in known.items() if name.islower() and not titles and name not in cast.fixed}
        most_have_capitals = len(known) - len(lower) > max(1, len(lower)) - bool(self.people.cast.you)
        cast.is_cased = most_have_capitals and not all(map(str.islower, known))
        cast.known |= {name: titles for name, titles in known.items() if not (cast.is_cased and name in lower)}
        self._tell(untagged, cast)

    def _unkeyed(self, message: Message, lines: Sequence[str]) -> Message | None:
        if message.line not in self.keyed:
            return message
        end = self.keyed[message.line].end
        rest = lines[message.line - 1][end:].partition("#")[0]
        return Message(message.line, end, rest) if rest.strip(" :.!?") else None

    def _tell(self, untagged: list[tuple[Message, Words]], cast: Cast) -> None:
        self.story, self.people, self.assumed = Story(), Speakers(cast, list(self.listed or ())), Assumed()
        self.setting, self.messages = Setting(self.story, self.people, self.assumed), []
        for message, words in untagged:
            words = with_cards(with_people(words, self.style, cast, bool(message.sender)), self.style)
            self.messages.append((message, words))
            legend = [found.span() for found in _LEGEND.finditer(message.text)]
            self.story.explained.update(word for word in words for start, end in legend if start <= word.start < end)
            hear(self.story, self.people, message, self.setting.hear(message, words))
        self.held = [each for each in self.story.moves if each.tentative in ("had", "kept") and each.player]
        self.story.settle()
        for move in self.story.suppose_ranks():
            self.assumed.add("ranks_supposed", move.line, cards=codes(move.cards))

    def seats(self) -> list[str]:
        """Those who do most, if there are too many. A play by nobody in particular is by somebody else."""
        moves, cast = self.story.moves, self.people.cast
        for number, move in enumerate(each for each in moves if each.kind == "play" and each.player is None):
            move.player = _SOMEBODY[number % 2]
        counts = Counter(each.player for each in moves for _weight in range(1 + bool(each.cards)) if each.player)
        given = self.listed or self.setting.players
        strangers, idle = [each for each in counts if each not in given], [each for each in given if each not in counts]
        if len(strangers) == len(idle) == 1 and (self.listed or strangers == [cast.you]):
            self.assumed.add("same_player", None, written=strangers[0], player=idle[0])
            for move in moves:
                move.player = idle[0] if move.player == strangers[0] else move.player
            return given
        busiest = {name for name, _count in counts.most_common(MOST_SEATS)}
        return given if self.listed or (given and not strangers) else [name for name in counts if name in busiest]


def _document(move: ToldMove, after: ToldMove | None) -> Document:
    if move.kind != "play":
        return {move.kind: True} | ({"player": move.player} if move.player else {})
    marks = {"out": move.out, "lead": move.lead and after is not None and after.player != move.player and not after.out}
    return {"player": move.player, "cards": codes(move.cards)} | {mark: True for mark, is_so in marks.items() if is_so}


def read_prose(lines: Sequence[str]) -> Note:
    reading = _Reading(lines)
    story, people, assumed, players = reading.story, reading.people, reading.assumed, reading.seats()
    moves = [each for each in story.moves if each.player in players or each.kind == "all_pass"]
    roster, draft = Roster(players, bool(reading.listed), not reading.listed), Draft()
    keyed, last, places = sorted(reading.keyed.items(), reverse=True), None, []
    for move in [*moves, None]:
        while keyed and (move is None or keyed[-1][0] <= move.line):
            draft.line, span = keyed.pop()
            last = None if keywords.HEADING.match(span.plain) else last
            try:
                KeywordLines(draft, roster).read(span)
            except Unreadable:
                unread = Message(draft.line, span.start, span.text)
                reading.messages.append((unread, words_of(span.text, reading.style)))
        if move:
            draft.line = move.line
            places.append(draft.place)
            with suppress(Unreadable):
                draft.move(_document(move, last))
            last = move if move.cards else last
    _add_the_setting(reading, draft, moves)
    used = story.explained | {word for move in moves for word in move.words}
    aside = [each for message, words in reading.messages for each in leftovers(message, words, used, story)]
    comments = filter(None, (comment_on(line, number) for number, line in enumerate(lines, 1) if "# " in line))
    aside += [each | {"doubtful": False} for each in islice(comments, limits.LISTED)]
    told = sorted(move.line * limits.LINE + (move.words[-1].start if move.words else 0) for move in moves)
    for each in aside:
        each |= [*places, draft.place][bisect(told, each["line"] * limits.LINE + each["column"] - 2)]
    seated = bool(reading.listed) or (bool(people.order) and players == people.order)
    if seated and not reading.listed and len(players) > 2:
        assumed.add("seating", None, players=players)
    you = people.cast.you if people.cast.you in players else None
    faint = not any(each.cards and not each.tentative and each.player not in _SOMEBODY for each in moves)
    return Note(draft, roster.players.names, seated, assumed, aside, you, faint)


def _add_the_setting(reading: _Reading, draft: Draft, moves: list[ToldMove]) -> None:
    setting, assumed = reading.setting, reading.assumed
    first = next((each for each in moves if each.cards), None)
    if setting.preset or setting.changes:
        draft.log["ruleset"] = setting.ruleset(draft.log.get("ruleset"))
    if setting.stake:
        draft.log.setdefault("stake", setting.stake)
    for line, corrected in reading.story.corrections:
        assumed.add("correction", line, corrected=corrected)
    if first is None or draft.start or len(draft.hands) != 1:
        return
    players = {move.player for move in moves}
    _add_what_was_held(reading, draft, [each for each in reading.held if each.player in players])
    if reading.people.order and reading.story.denies_a_pass:
        draft.log.setdefault("passes", "recorded")
        assumed.add("passes_told", None)
    has_the_deal = draft.starts_at_the_deal or any(len(each.cards) >= LIKE_A_DEAL for each in moves)
    opens = "held" in draft.hands[0] and any(words.have("opens") for _message, words in reading.messages)
    if setting.hand == "later" and first.player and has_the_deal:
        draft.start["leader"], draft.starts_at_the_deal = first.player, True
        assumed.add("later_hand", None, player=first.player)
    elif setting.hand == "first" or (opens and setting.hand is None):
        draft.starts_at_the_deal = True
        assumed.add("first_hand", None)


def _add_what_was_held(reading: _Reading, draft: Draft, held: list[ToldMove]) -> None:
    """Whole hands, or else the 3♠. Other cards that were in hand decide nothing."""
    hands = [each for each in held if len(each.cards) > 2 and Play(each.cards).shape is None]
    hands = hands if len(hands) > 1 or any(len(each.cards) >= LIKE_A_DEAL for each in hands) else []
    used = hands or [each for each in held if each.cards == (THREE_OF_SPADES,)][:1]
    if used and "deal" not in draft.hands[0]:
        draft.hands[0]["deal" if hands else "held"] = {each.player: codes(each.cards) for each in used}
        draft.starts_at_the_deal |= bool(hands)
        reading.story.explained.update(word for each in used for word in each.words)
