"""Reads a note into a log. Unless it is exact, that is only a proposal."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee import limits
from referee.formats.json_log import load_log
from referee.formats.names import bare
from referee.formats.notes import header
from referee.formats.notes.cards import VIETNAMESE_LETTERS, Style
from referee.formats.notes.draft import Document
from referee.formats.notes.exactness import is_a_mistyped_transcript, is_exact
from referee.formats.notes.lines import Pass
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.notes.spotting import spot
from referee.formats.notes.words import language_of
from referee.formats.source import Source, UnreadRecord
from referee.formats.text import Rewrite, Unreadable, plain
from referee.game.cards import BLACK, BY_CODE, RED, card, codes, rank_of
from referee.game.combinations import Play, flaw
from referee.game.log import Log
from referee.game.presets import PRESETS
from referee.game.seats import MOST_SEATS
from referee.language import _
from referee.problem import Cause, Problem

_PLAYERS = re.compile(r"(?:players|nguoi +choi) *:")
_SUIT_LETTER = re.compile(r"[02-9]([cdhsbr])(?![a-z])", re.IGNORECASE)
_WITH_LETTER_C = re.compile(r"(?<![^\W\d])(10|[2-9JQKA])c(?![^\W\d])", re.IGNORECASE)
_RANK_AND_C = re.compile(r"[cC](?<=[02-9JQKAjqka].)(?![^\W\d])")
_SUIT_WORD = re.compile(r"\b(?:b[ií]ch|chu[oồ]n|t[eé]p|nh[eé]p|r[oô]|cơ)\b")
_PLURAL = re.compile(r"[a-z] (?:[234] )?(?:10|[2-9JQKA])['’]?s\b")
_SOMEBODY = "?"
_SAMPLE, _SPOTTED = 4_000, 40


def style_of(text: str) -> Style:
    sample = text[:_SAMPLE]
    letters = {letter.lower() for letter in _SUIT_LETTER.findall(sample)}
    language = language_of(sample)
    plural = language != "vi" and not letters & set("cdh") and bool(_PLURAL.search(sample))
    return Style(language, (), plural, bool(_SUIT_WORD.search(sample)))


class Note(NamedTuple):
    log: Log
    source: Source
    exact: bool


def read_note(text: str, lines: Sequence[str], may_skip: bool) -> Note:
    """Where it `may_skip` words that are not understood, they are marked, and are no reason to refuse the rest."""
    style, listed = style_of(text), _listed(lines)
    read = _read(lines, listed, style)
    if (read.story.lettered or read.story.letters) and not read.too_long:
        letters = dict(VIETNAMESE_LETTERS if read.story.lettered else ()) | read.story.letters
        explained = read.story.letters
        read = _read(lines, listed, style._replace(letters=tuple(letters.items())))
        if "c" not in explained and read.story.lettered:
            _say_how_c_is_read(read, text, "♥")
    elif style.language == "vi" or style.names_suits:
        _say_how_c_is_read(read, text, "♣")
    return _finished(read, listed is not None, may_skip)


def _listed(lines: Sequence[str]) -> list[str] | None:
    """The names on the `Players:` line. Any error in it is reported with the others."""
    for line in lines:
        if (
            ":" in line
            and _PLAYERS.search(plain(line[:40]))
            and (names := Span.of_line(line).without_stops().after(_PLAYERS)) is not None
        ):
            try:
                return header.seat_players(names)
            except Unreadable:
                break
    return None


def _seated(names: Sequence[str]) -> Roster:
    roster = Roster(limits.PLAYERS)
    for name in names:
        roster.players.add(name)
    roster.listed = True
    return roster


def _read(lines: Sequence[str], listed: list[str] | None, style: Style) -> Pass:
    """Without a list of players it takes two passes, since a name may be needed before its first plain move."""
    if listed is not None:
        return Pass(lines, _seated(listed), style)
    roster = Roster()
    roster.gathering = True
    first = Pass(lines, roster, style)
    if first.too_long:
        return first
    players, roster.gathering = first.story.players, False
    if players is not None and len({name.plain for name in players.names}) == len(players.names):
        read = Pass(lines, _seated([name.text for name in players.names]), style)
        if players.in_order or not read.errors:
            return read
    return Pass(lines, roster, style)


def _say_how_c_is_read(read: Pass, text: str, suit: str) -> None:
    """The letter is clubs in English and cơ in Vietnamese. Where the note has both ways and it matters, ask."""
    if not _RANK_AND_C.search(text):
        return
    draft = read.draft
    in_english = bool(re.search(r"[02-9][sdh](?![^\W\d])", text[:_SAMPLE], re.IGNORECASE))
    unsure = in_english if suit == "♥" else read.style.names_suits and not in_english
    if suit == "♣" and in_english:
        return
    plays = [move["cards"] for hand in draft.hands for move in hand["moves"] if "cards" in move]
    tops = Counter(cards[-1].rstrip("SCDHredblack") for cards in plays)
    northern = "bac" in str(draft.log.get("ruleset"))
    for line in dict.fromkeys(line for hand in draft.lines.moves for line in hand):
        draft.line = line
        for found in _WITH_LETTER_C.finditer(read.lines[draft.line - 1]):
            draft.assume("letter_c", suit="H" if suit == "♥" else "C")
            if not unsure:
                return
            if northern or tops[found[1].upper()] > 1:
                meanings = (found[1].upper() + each for each in "♥♣")
                message = _("In “{word}”, c could be cơ (♥) or clubs (♣), and it decides the ruling.", word=found[0])
                rewrites = [Rewrite(each, each, *found.span()) for each in meanings]
                read.refuse(Unreadable(message, found.start(), rewrites))
                return


def _omissions(read: Pass, players: list[str]) -> Iterator[Cause]:
    draft = read.draft
    if not draft.hands and (not read.roster.listed or read.story.players or {"totals", "winners"} & draft.log.keys()):
        message = _(
            "No moves or scores were found. Write each move on its own line, as in “An: 7 8 9” or “Bình: pass”."
        )
        yield Cause(message, line=1, column=1)
    elif len(players) < 2:
        yield Cause(_("Fewer than two players are named. Add a line such as “Players: An, Bình”."), line=1, column=1)


def _goes_round(players: list[str], hands: list[Document]) -> bool:
    """Whether the players first move in the order in which they are listed."""
    movers = dict.fromkeys(move["player"] for hand in hands[:1] for move in hand["moves"] if "player" in move)
    seats = [players.index(name) for name in movers]
    steps = [(seat - seats[0]) % len(players) for seat in seats]
    return steps == sorted(steps)


def _with_both_suits(move: Document) -> Document:
    """Two cards of one rank and colour are that colour's two suits."""
    cards = [BY_CODE[code] for code in move.get("cards", ())]
    if len(cards) != 2 or cards[0] != cards[1] or cards[0] % 16 not in (BLACK, RED):
        return move
    lower = cards[0] % 16 // 3
    return move | {"cards": codes(card(rank_of(cards[0]), suit) for suit in (lower, 2 * lower))}


def _speaks_for_itself(read: Pass) -> bool:
    """Whether a note in words tells enough of one player's play to rule on it."""
    play = read.draft.last_play()
    if play is None:
        return False
    hand = read.draft.hands[0]
    if "held" in hand or any("all_pass" in move for move in hand["moves"]):
        return True
    return bool(read.draft.set_aside and flaw(Play(map(BY_CODE.__getitem__, play["cards"])), PRESETS["standard"]))


def _plays(read: Pass) -> int:
    return sum("cards" in move for hand in read.draft.hands for move in hand["moves"])


def _take_spotted_plays(read: Pass, players: list[str]) -> None:
    """Where too little was understood to make a dispute of, a name before cards is better than nothing."""
    draft = read.draft
    if len(draft.hands) > 1:
        return
    if not draft.hands:
        draft.hands.append({"moves": []})
        draft.lines.moves.append([])
    taken = 0
    for words in sorted(draft.set_aside, key=lambda words: (words["line"], words["column"]))[:_SPOTTED]:
        words["moves"], draft.line = words["moves"] + taken, words["line"]
        before = read.lines[draft.line - 1][: words["column"] - 1]
        player, cards, _passes = spot(words["text"], before, players) if words["doubtful"] else (None, [], False)
        if player and player not in players and len(players) < MOST_SEATS and not read.roster.listed:
            players += [] if bare(player) in map(bare, players) else [player]
        if cards and player in players:
            draft.hands[0]["moves"].insert(words["moves"], {"player": player, "cards": cards})
            draft.lines.moves[0].insert(words["moves"], draft.line)
            draft.assume("spotted", written=words["text"])
            words["doubtful"], taken = False, taken + 1


def _players_despite_errors(read: Pass) -> list[str]:
    """Without those who are named only in what was not understood."""
    if read.roster.listed:
        return read.roster.at_the_table()
    named = json.dumps([read.draft.hands, read.draft.log, read.draft.start])
    return [name for name in read.roster.at_the_table() if json.dumps(name) in named]


def _finished(read: Pass, has_players_line: bool, may_skip: bool) -> Note:
    draft, roster, story = read.draft, read.roster, read.story
    players, seated, understood = roster.at_the_table(), roster.listed, _plays(read)
    skips = may_skip and not read.is_fatal and not is_a_mistyped_transcript(read) if read.errors else False
    if skips:
        players = _players_despite_errors(read)
        if understood < 2:
            _take_spotted_plays(read, players)
        skips = _plays(read) > 0
    lone = len(players) == 1 and not _speaks_for_itself(read)
    if len(players) == 1 and (not lone or skips or (may_skip and understood and draft.set_aside)):
        players.append(_SOMEBODY)
        draft.assume("one_player", player=_SOMEBODY)
    if story.players and roster.listed and not has_players_line:
        draft.line = story.players_line
        seated = story.players.in_order or _goes_round(players, draft.hands)
        if seated and not story.players.in_order and len(players) > 2:
            draft.assume("seating", players=players)
    # An exact transcript keeps “red 2, red 2” as it is written, since stored digests depend on that.
    if story.in_sentences:
        for hand in draft.hands:
            hand["moves"] = list(map(_with_both_suits, hand["moves"]))
    if title := " ".join(text for _line, text in read.title):
        draft.log["title"] = f"{title} {draft.log.get('title', '')}".rstrip()
    errors = [] if skips else [*read.errors] or list(_omissions(read, players))
    if not errors or len(players) > 1:
        try:
            log = load_log(draft.finished(players, seated))
        except Problem as problem:
            errors += draft.lines.place(problem).errors
    if errors:
        raise (UnreadRecord if understood > 1 else Problem)(sorted(errors, key=lambda cause: cause.line or 0))
    exact = is_exact(read)
    # That the top lines of anything but a transcript are a title is only a guess.
    at_the_top = {"column": 1, "hand": 1, "moves": 0}
    aside = [] if exact else [{"line": line, "text": text} | at_the_top for line, text in read.title]
    aside = sorted(aside + draft.set_aside, key=lambda words: (words["line"], words["column"]))
    assumed = sorted(draft.assumed.values(), key=lambda each: each["line"] or 0)
    source = Source("text/plain", draft.lines, assumed, aside, story.cast.you, "ruleset" in draft.log)
    source.hand_numbers, source.faint = draft.hand_numbers, lone or (skips and understood < 2)
    return Note(log, source, exact)
