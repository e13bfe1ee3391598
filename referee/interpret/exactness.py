"""Whether a text that reads as a transcript was meant as one, and whether a line that does not is a slip in one."""

import re
from decimal import Decimal
from itertools import chain, islice, pairwise
from math import gcd, inf

from referee import limits
from referee.formats.amounts import LEAST_MONEY
from referee.formats.names import bare
from referee.formats.text import Unreadable, one_typo_from, plain
from referee.formats.transcript.reader import Transcript
from referee.formats.transcript.results import has_ordinals
from referee.formats.transcript.span import Span
from referee.game.cards import BY_CODE
from referee.game.combinations import Play
from referee.game.ruleset import STANDARD
from referee.interpret.cards import with_cards
from referee.interpret.prose.house_rules import changes_in, preset_in
from referee.interpret.prose.people import VERBS
from referee.interpret.sheet import patterns
from referee.interpret.sheet.remarks import states_a_rule
from referee.interpret.source import Note
from referee.interpret.tokens import Style, style_of, words_of
from referee.problem import Cause

_NO_NAME = (
    *("doubt", "not", "if", "corrects", "sorry", "says", "after", "earlier", "then", "and", "or", "other", "round"),
    *("ask", "filler", "everyone", "both", "nobody", "preface", "deal", "scores", "holds", "pass", "figure", *VERBS),
    *("he", "she", "no_name", "cards", "of_a_rule"),
)
_OF_PLAY = ("house", "we_play", "first_hand", "later_hand", "backwards")
_OF_A_RULE = ("only", "any_time", "returns", "of_a_rule")
_RANK_AND_C = re.compile(r"(?<![^\W\d])(?:10|[2-9JQKA]|heo) ?c(?![^\W\d])", re.IGNORECASE)
_LIKE_A_SETTING = re.compile(r"[^:]*: *[^ ,]+ *$|.*=")
_LIKE_CARDS = re.compile(r"[^:\d]*: *\d\d?(?: \w\w?)* *$")
_NUMBERED_WITH_A_HASH = re.compile(r" *#\d{1,3}\W{1,3}[^\W\d]+(?:: *\S|\D{1,40}\d)")
_NUMBERS_IN_A_NAME = re.compile(r"\d\W+\d|^\d+ ")
_BEATS = re.compile(r" (?:chặn|chan|đè|de|bắt|bat) ")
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
_WORDS_OF_A_SLIP, _SAMPLE, _LOOKED_AT = 4, 4_000, 100


def is_written_back(read: Transcript) -> bool:
    """Whether it may be the referee's own, which means just what it says. People seldom write this line."""
    return "passes" in read.draft.log


def _is_a_name(name: str, names: list[str], style: Style) -> bool:
    """Where nothing lists the players, a stray word may have been taken for a name, or for part of one."""
    if "\t" in name or not any(map(str.isalpha, name)) or _NUMBERS_IN_A_NAME.search(name):
        return False
    # “Hai đứa” has its capital only for opening a clause.
    words = words_of(name.lower() if " " in name and name[1:].islower() else name, style)
    usual = [word.has("name", "title", "me") for word in words]
    if name != "You" and any(word.has(*_NO_NAME) and not is_usual for word, is_usual in zip(words, usual, strict=True)):
        return False
    if len(name) == 1 and name.isupper() and any(other[1:] and other[0] == name for other in names):
        return False
    parts = bare(name).split()
    others = [bare(other).split() for other in names if other != name]
    if len(parts) > 1 and any(other in (parts[: len(other)], parts[-len(other) :]) for other in others):
        return False
    is_titled = all(word.has("title") for word in words[:-1]) and (usual[-1] or not words[-1].senses)
    return len(parts) == 1 or name.istitle() or all(usual) or is_titled


def writer_of(read: Transcript, style: Style) -> list[str]:
    """The names that mean “I”. On a list of players, Em and Mình are names."""
    names = [name for name in read.roster.players.names if not read.roster.listed or name in ("I", "me", "Me")]
    return [
        name for name in names if len(words := words_of(name, style)) == 1 and words.have("me") and name not in "TE"
    ]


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


def _may_be_scores(read: Transcript) -> bool:
    """No card has a sign. Where nothing lists the players, so may several plays that are no combination."""
    lines = {*chain(*read.draft.lines.moves)}
    if _SIGNED.search("\n".join(read.lines[line - 1].partition("#")[0] for line in lines)):
        return True
    if read.roster.listed or len(lines) > _LOOKED_AT:
        return False
    hands = [[move.get("cards", []) for move in hand["moves"]] for hand in read.draft.hands]
    plays = list(chain(*hands))
    has_one_number_each = len(hands) > 1 and all(len(hand) == len(read.roster.players.names) for hand in hands)
    are_numbers = all(cards and "".join(cards).isdigit() for cards in plays)
    return (has_one_number_each and are_numbers) or sum(
        not Play(map(BY_CODE.__getitem__, cards)).shape for cards in plays if cards
    ) > 1


def _may_be_a_sheet(read: Transcript) -> bool:
    """Its rows may be money; or, under no rules, places, cards left or running totals. Its “moves” may be scores."""
    log, hands = read.draft.log, read.draft.hands
    if any(read.draft.lines.moves):
        plays = (move.get("cards", ["pass"]) for hand in hands for move in hand["moves"])
        is_headed = any(_HEADS_SCORES.search(plain(text)) for _line, text in read.title)
        return is_headed and all("".join(cards).isdigit() for cards in plays)
    rows = [{name: Decimal(score) for name, score in hand["scores"].items()} for hand in hands if "scores" in hand]
    if not rows or is_written_back(read):
        return False
    is_money = "stake" in log and gcd(*(int(score) for row in rows for score in row.values())) >= LEAST_MONEY
    totals = {name: Decimal(total) for name, total in log.get("totals", {}).items()}
    are_places = len(rows) > 1 and all(sorted(row.values()) == list(range(1, len(row) + 1)) for row in rows)
    is_other = are_places or patterns.look_like_cards_left(rows) or patterns.look_like_running_totals(rows, totals)
    return is_money or (is_other and "ruleset" not in log)


def _may_have_a_mistyped_name(read: Transcript) -> bool:
    """It comes just once, and is a letter away from that of a player who has passed."""
    moves = [(bare(move.get("player", "")), "pass" in move) for hand in read.draft.hands for move in hand["moves"]]
    movers = [name for name, _passes in moves]
    once = [movers.index(name) for name in map(bare, read.roster.players.names) if movers.count(name) == 1]
    return any(
        one_typo_from(movers[at], {name for name, passes in moves[: at - 1] if passes and name[:1] == movers[at][0]})
        for at in once
        if at and movers[at][2:].isalpha()
    )


def _may_be_several(name: str) -> bool:
    """Unlike “Cô Ba” and “Bot 2”."""
    _first, second, *more = name.split()
    return bool(more) or (len(second) > 1 and second.isalpha() and not words_of(name, Style()).have("title"))


def _may_mistake_people_or_plays(read: Transcript) -> bool:
    """Thanh and Thành may be two, where one would be playing twice running; so may “Lan Chi”, who only passes.
    And “Lan chặn 9 cơ”, just after that card, names what she beat."""
    plays = [move for hand in read.draft.hands for move in hand["moves"] if "cards" in move]
    idle = {*read.roster.players.names} - {move["player"] for move in plays}
    may_name_the_beaten = any(map(_BEATS.search, read.lines[:_LOOKED_AT]))
    longest = max((len(move["player"].split()) for move in plays), default=2)
    longer = (name for name in idle if len(name.split()) > min(longest, 2))
    return any(map(_may_be_several, longer)) or any(
        (may_name_the_beaten and one["cards"] == other["cards"])
        or (read.roster.respelt and bare(one["player"]) == bare(other["player"]) in read.roster.respelt)
        for one, other in pairwise(plays)
    )


def _style(read: Transcript) -> Style:
    return style_of("\n".join(read.lines[:_SAMPLE])[:_SAMPLE])


def c_may_be_hearts(read: Transcript) -> bool:
    """As cơ, where no card has an English suit's letter."""
    moves = "\n".join(read.lines[line - 1] for line in islice(chain(*read.draft.lines.moves, read.keyed), _LOOKED_AT))
    style = _RANK_AND_C.search(re.sub('".*"', "", moves[:_SAMPLE])) and _style(read)
    return bool(style and style.languages[0] == "vi" and {*style.letters}.isdisjoint("sdh"))


def _may_mean_more(line: str, is_written_back: bool) -> bool:
    """For a keyword's line. Huy may be a player, and not “Huỷ”."""
    if plain(line.lstrip()[:4]) not in ("adju", "cong", "left", "thoi", "thui", "chop", "chat"):
        return line.strip() == "Huy"
    text = Span.of_line(line[: limits.TEXT]).plain
    return bool(_LOOSE_ADJUSTMENT.match(text) or (_LOOSE_FACT.match(text) and not is_written_back))


def is_exact(read: Transcript) -> bool:
    """Free lines are a title above a keyword or a heading. Above a move they may be part of the story."""
    keyed = {read.lines[line - 1] for line in read.keyed}
    if any(_NUMBERED_WITH_A_HASH.match(read.lines[each["line"] - 1]) for each in read.comments):
        return False
    if read.errors or read.loose or _may_be_scores(read) or _may_be_a_sheet(read):
        return False
    if any(_may_mean_more(line, is_written_back(read)) for line in keyed):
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
    if read.roster.listed:
        return True
    are_names = all(_is_a_name(name, names, style) for name in names)
    is_in_doubt = c_may_be_hearts(read) or _may_mistake_people_or_plays(read) or _may_have_a_mistyped_name(read)
    return are_names and not is_in_doubt and len(writer_of(read, style)) < 2


def _is_a_slip(read: Transcript, line: int) -> bool:
    text = read.lines[line - 1]
    words = re.findall(r"[^\W\d]{3,}", text.partition(":")[2] if ":" in text else text)
    if line in read.keyed:
        return True
    try:
        tells_of_places = has_ordinals(Span.of_line(text))
    except Unreadable:
        return False
    is_terse = len(words) <= _WORDS_OF_A_SLIP if read.keyed else ":" in text and not words and "?" not in text
    return is_terse and not tells_of_places


def slips_in(read: Transcript, proposal: Note) -> list[Cause]:
    """The errors of what was meant as a transcript, but for those on lines that are understood as prose."""
    is_mostly_talk = not read.roster.listed and 2 * len(read.errors) > max(sum(map(bool, read.lines)), 4)
    if is_mostly_talk or not all(_is_a_slip(read, cause.line or 1) for cause in read.errors):
        return []
    marked = {
        each["line"] for each in proposal.set_aside if each["doubtful"] or (read.roster.listed and "suggests" in each)
    }
    understood = {*chain(*proposal.draft.lines.moves), *(each["line"] for each in proposal.assumed)} - marked
    unread = {cause.line or 1 for cause in read.errors} - understood
    like_slips = {
        line for line in unread if (_LIKE_A_SETTING if line in read.keyed else _LIKE_CARDS).match(read.lines[line - 1])
    }
    slips = unread if read.roster.listed else unread & (like_slips | marked)
    return [cause for cause in read.errors if cause.choices or cause.line in slips]
