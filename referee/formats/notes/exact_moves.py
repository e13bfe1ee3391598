"""A move that stands by itself, with its cards in a log's own notation, is taken as it is written.

Such a clause needs no guessing, so any name will do in it: “Joker đánh 5”, “Dr. Le: ten”.
"""

from referee.formats.notation import read_cards
from referee.formats.notes.clauses import LEAD_MARKS, VERBS, Act, Clause, Stretch
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.preamble import NUMBERED_ROUND
from referee.formats.notes.words import PUNCTUATION, Words
from referee.formats.text import Unreadable
from referee.game.cards import BIT

_LONGEST = 80
_LONGEST_NAME = 7
_LABELS = ("round", "first", "corrects", "sorry", "deal", "moves", "everyone", "both", "nobody", "preface")
_NO_NAME = (*_LABELS, *VERBS, "pass", "then", "and", "not", "says", "if", "after", "earlier", "chatter", "filler")


def _end_of_move(words: Words, at: int) -> int | None:
    end = words.find(at, min(at + _LONGEST, words.end), "break") or words.end
    while end > at and words.at(end - 1, "stop"):
        end -= 1
    return end if end - at < _LONGEST else None


def after_its_number(words: Words, at: int) -> int:
    """Past “12.”, “3)” or a bullet."""
    if words[at].text.isdigit() and words[at + 1].text in (".", ")") and not words.at(at + 2, "number"):
        return at + 2
    return at + (words[at].plain in ("-", "*") and not words.glued(at + 1))


def _before_out(words: Words, start: int, end: int) -> int:
    """Where the cards end, if “out” follows them."""
    for at in range(max(start + 1, end - 5), end):
        after = words.past(at, "out", most=1)
        if after > at and words.past(words.past(after, "first", "second", most=1), "close") >= end:
            return at - bool(words.at(at - 1, "comma", "open", "dash", "and"))
    return end


def exact_act(grammar: Grammar, at: int) -> Act | None:
    """What follows a name, up to the next “;” or “/”."""
    words, style = grammar.words, grammar.cards.style
    if (end := _end_of_move(words, at)) is None:
        return None
    at = words.past(at, "colon", "dash", most=2)
    if at + words.at(at, "pass") == end > at:
        return Act("pass", end, "pass")
    if at + words.at(at, "leaves") == end > at:
        return Act("leave", end)
    verb = next((each for each in VERBS if words.only(at, each) and each != "beats"), None)
    if verb:
        at = words.past(at + words.at(at, verb), "with", "colon", most=2)
    last = marks = _before_out(words, at, end)
    last -= last > at + 1 and words[last - 1].plain in LEAD_MARKS
    if at >= last or any(words[each].capital and words[each].strange for each in range(at, last)):
        return None
    try:
        cards = read_cards(words.between(at, last).text)
    except Unreadable:
        return None
    # In “4 5 6 (6 rô)” the bracket tells a suit, and in “6 (ba)” a place. It adds no card.
    bracket = words.find(at + 1, last, "open")
    if bracket is not None and grammar.cards.is_a_lone_number(bracket):
        return None
    own_way = bracket is not None and grammar.cards.names_a_suit(bracket, last)
    own_way = own_way or bool(style.letters) or (style.plural_s and words[last - 1].text.endswith("s"))
    act = Act(
        "play", end, verb, Stretch(at, last), out=marks < end, lead=last < marks, written=() if own_way else cards
    )
    return act if cards else None


def _is_a_name(grammar: Grammar, start: int, end: int) -> bool:
    words, first = grammar.words, grammar.words[start]
    labelled = words.at(end, "colon")
    if NUMBERED_ROUND.fullmatch(first.plain) and labelled and words[end + 1].capital and words.at(end + 1, "name"):
        return False
    if words.at(start, "other") and not labelled and first.text != "You":
        return False
    if words.at(start, *_NO_NAME) and not words.at(start, "name", "title"):
        return bool(labelled) and end == start + 1 and not words.at(start, *_LABELS)
    if end == start + 1:
        return bool(labelled or first.strange or first.text[0].isupper() or end in grammar.names(start))
    # Within a name stand only capitals, a number, and the marks of “Mai-Anh” and “J. Le”.
    return first.text[0].isupper() and all(
        words[at].text[0].isupper()
        or (words[at].text.isdigit() and at == end - 1 and not words.at(start, "occasion"))
        or (words.glued(at) and (words[at].text == "-" or (words[at].text == "." and len(words[at - 1].text) == 1)))
        for at in range(start + 1, end)
    )


def _is_a_dash_apart(words: Words, at: int) -> bool:
    """Neither a hyphen nor a minus sign."""
    return bool(words.at(at, "dash")) and not (words.glued(at) or words.glued(at + 1))


def _by_a_stranger(grammar: Grammar, at: int) -> Clause | None:
    words = grammar.words
    colon = words.find(at + 1, min(at + _LONGEST_NAME, words.end), "colon", "break")
    for end in [colon] if colon and words.at(colon, "colon") else range(at + 1, colon or at + _LONGEST_NAME):
        told = words.at(end, "colon", "pass", "leaves", *VERBS) or _is_a_dash_apart(words, end)
        a_surname = words[end].capital and not words.at(end, "signs")
        bare = end == at + 1 and end in grammar.names(at) and not a_surname and not words.at(end, *PUNCTUATION)
        if (told or bare) and (act := exact_act(grammar, end)) and _is_a_name(grammar, at, end):
            return Clause(at, act, [Stretch(at, end)])
    return None


def is_faint(words: Words, name_end: int, act: Act) -> bool:
    """Whether only one card with no suit follows a name. “Table 3” is no proof that somebody is called Table."""
    lone = len(act.written) == 1 and not BIT[act.written[0]]
    return lone and act.verb is None and not words.at(name_end, "colon", "dash")


def exact_clause(grammar: Grammar, at: int) -> Clause | None:
    words, known = grammar.words, grammar.known(at)
    if words.at(at, *PUNCTUATION):
        return None
    readings = [Clause(at, act, [Stretch(at, end)]) for end in known if (act := exact_act(grammar, end))]
    if len(readings) > 1:
        raise grammar.roster.two_readings(*(words.between(*each.who[0]) for each in readings[:-3:-1]))
    return readings[0] if readings else None if grammar.roster.listed else _by_a_stranger(grammar, at)
