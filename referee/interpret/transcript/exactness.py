"""Whether a text that reads as a transcript can mean nothing else."""

import re
from decimal import Decimal
from itertools import chain, islice
from math import gcd, inf

from referee import limits
from referee.formats.amounts import LEAST_MONEY
from referee.formats.text import plain
from referee.formats.transcript.keywords import KEYWORD, KEYWORDS
from referee.formats.transcript.reader import Transcript
from referee.formats.transcript.span import Span
from referee.game.cards import BY_CODE
from referee.game.combinations import Play
from referee.game.ruleset import STANDARD
from referee.interpret.cards import with_cards
from referee.interpret.prose.house_rules import changes_in, preset_in
from referee.interpret.sheet import patterns
from referee.interpret.sheet.remarks import states_a_rule
from referee.interpret.tokens import Style, style_of, words_of
from referee.interpret.transcript.players import are_plainly_named

_OF_PLAY = ("house", "we_play", "first_hand", "later_hand", "backwards")
_OF_A_RULE = ("only", "any_time", "returns", "of_a_rule")
_RANK_AND_C = re.compile(r"(?<![^\W\d])(?:10|[2-9JQKA]|heo) ?c(?![^\W\d])", re.IGNORECASE)
_NUMBERED_WITH_A_HASH = re.compile(r" *#\d{1,3}\W{1,3}[^\W\d]+(?:: *\S|\D{1,40}\d)")
_SIGNED = re.compile(r"[-+−](?<=[\s:].)\d")
# An adjustment with no sign, in money, or with its other party in its note.
_LOOSE_ADJUSTMENT = re.compile(
    r"(?:adjust|cong) *:(?:(?:.*(?:,| and| va))? *[a-z]+ \d|.*\d(?:k| (?:from|to|each|tu|cho|moi))\b)"
)
_HEADS_SCORES = re.compile(r"\b(?:scores?|points|totals?|results?|standings|diem|ket qua)\b")
# Two twos of one colour; or a lone figure, which may be a count or a price.
_LOOSE_FACT = re.compile(
    r"(?:left|thoi|thui|chop|chat) *:.*\b(?:2|hai) heo \w|(?:left|thoi|thui) *:.*[a-z] [4-9](?:,|$)"
)
_SAMPLE, _LOOKED_AT = 4_000, 100


def is_written_back(read: Transcript) -> bool:
    """Whether it may be the referee's own, which means just what it says. People seldom write this line."""
    return "passes" in read.draft.log


def may_state_a_rule(text: str, style: Style) -> bool:
    words = with_cards(words_of(text, style), style)
    may_be_one = words.have(*_OF_A_RULE) or (words.have("may", "forbids") and changes_in(words, STANDARD))
    return bool(words.have(*_OF_PLAY) or preset_in(words) or (may_be_one and "?" not in text))


def _is_only_a_title(text: str, style: Style, names: list[str]) -> bool:
    words = words_of(text, style)
    tells_a_pass = words.have("pass") and any(word.text in names for word in words)
    if tells_a_pass or states_a_rule(plain(text)):
        return False
    has_cards = any(
        word.meaning and word.meaning.cards and not (word.meaning.weak or word.text.isdigit() or word.text == "A")
        for word in with_cards(words, style)
    )
    return not (has_cards or may_state_a_rule(text, style))


def _may_be_no_plays(read: Transcript) -> bool:
    """No card has a sign. Bare numbers may be scores, and several plays that are no combination each player's list."""
    lines = {*chain(*read.draft.lines.moves)}
    if _SIGNED.search("\n".join(read.lines[line - 1].partition("#")[0] for line in lines)):
        return True
    if not 0 < len(lines) <= _LOOKED_AT:
        return False
    hands = [[move.get("cards", []) for move in hand["moves"]] for hand in read.draft.hands]
    plays, size = list(chain(*hands)), len(read.roster.players.names)
    are_numbers = all("".join(cards).isdigit() for cards in plays)
    is_headed = are_numbers and any(_HEADS_SCORES.search(plain(text)) for _line, text in read.title)
    if is_headed or read.roster.listed:
        return is_headed
    shapeless = sum(not Play(map(BY_CODE.__getitem__, cards)).shape for cards in plays if cards)
    return shapeless > 1 or (are_numbers and len(hands) > 1 and {*map(len, hands)} == {size})


def may_have_other_scores(read: Transcript) -> bool:
    """Its rows may be money; or, under no rules, places, cards left or running totals."""
    log, hands = read.draft.log, read.draft.hands
    rows = [{name: Decimal(score) for name, score in hand["scores"].items()} for hand in hands if "scores" in hand]
    if not rows or any(read.draft.lines.moves):
        return False
    is_money = "stake" in log and gcd(*(int(score) for row in rows for score in row.values())) >= LEAST_MONEY
    totals = {name: Decimal(total) for name, total in log.get("totals", {}).items()}
    are_places = len(rows) > 1 and all(map(patterns.is_a_ranking, rows))
    is_other = are_places or patterns.look_like_cards_left(rows) or patterns.look_like_running_totals(rows, totals)
    return is_money or (is_other and "ruleset" not in log and not is_written_back(read))


def _may_be_a_sheet(read: Transcript) -> bool:
    """No sheet has a `Scores:` line under each hand's heading."""
    words = (KEYWORD.match(plain(read.lines[line - 1]).lstrip()) for line in read.keyed)
    return may_have_other_scores(read) and not any(word and KEYWORDS.get(word[1]) == "scores" for word in words)


def _style(read: Transcript) -> Style:
    return style_of("\n".join(read.lines[:_SAMPLE])[:_SAMPLE])


def c_may_be_hearts(read: Transcript) -> bool:
    """As cơ, where no card has an English suit's letter."""
    moves = "\n".join(read.lines[line - 1] for line in islice(chain(*read.draft.lines.moves, read.keyed), _LOOKED_AT))
    style = _RANK_AND_C.search(re.sub('".*"', "", moves[:_SAMPLE])) and _style(read)
    return bool(style and style.languages[0] == "vi" and {*style.letters}.isdisjoint("sdh"))


def _may_mean_more(line: str, read: Transcript) -> bool:
    """For a keyword's line. Huy may be a player, and not “Huỷ”."""
    if plain(line.lstrip()[:4]) not in ("adju", "cong", "left", "thoi", "thui", "chop", "chat"):
        return line.strip() == "Huy"
    text = Span.of_line(line[: limits.TEXT]).plain
    return bool(_LOOSE_ADJUSTMENT.match(text) or (_LOOSE_FACT.match(text) and not is_written_back(read)))


def is_exact(read: Transcript) -> bool:
    """Free lines are a title above a keyword or a heading. Above a move they may be part of the story."""
    keyed = {read.lines[line - 1] for line in read.keyed}
    if any(_NUMBERED_WITH_A_HASH.match(read.lines[each["line"] - 1]) for each in read.comments):
        return False
    if read.errors or read.loose or _may_be_no_plays(read) or _may_be_a_sheet(read):
        return False
    if any(_may_mean_more(line, read) for line in keyed):
        return False
    if read.roster.listed and not read.title:
        return True
    style, first_move = _style(read), min((lines[0] for lines in read.draft.lines.moves if lines), default=inf)
    is_above_a_keyword = min(read.keyed, default=inf) < first_move
    names = read.roster.players.names
    if read.title and not (
        is_above_a_keyword and all(_is_only_a_title(text, style, names) for _at, text in read.title)
    ):
        return False
    return read.roster.listed or (are_plainly_named(read, style) and not c_may_be_hearts(read))
