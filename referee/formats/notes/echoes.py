"""People speak of a move again after they have told it: “…but Lan had already passed!” That is no second move."""

from referee.formats.notes.clauses import Act, Clause
from referee.formats.notes.draft import Document
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.sentence import Sentence
from referee.formats.notes.story import Story
from referee.formats.text import Unreadable
from referee.game.cards import BY_CODE, Card, may_be

_NEARBY = 8


def fits(told: tuple[Card, ...], move: Document) -> bool:
    """Whether these could be some or all of a move's cards."""
    return all(any(may_be(each, BY_CODE[code]) for code in move.get("cards", ())) for each in told)


def is_recalled(grammar: Grammar, clause: Clause) -> bool:
    """Whether a clause says that it happened earlier."""
    words, act = grammar.words, clause.act
    inside = words.find(clause.start, act.cards.start if act.cards else act.end, "earlier")
    return inside is not None or words.at(act.end, "earlier") > words.at(act.end, "reason")


def is_an_echo(story: Story, grammar: Grammar, sentence: Sentence, clause: Clause, name: str | None) -> bool:
    """`name` is the speaker, for a clause of their own."""
    words, act, moves = grammar.words, clause.act, story.draft.recent_moves()
    known = bool(clause.who and grammar.known(clause.start))
    by_title = words.at(clause.start, "title") and clause.who[:1] == [(clause.start, clause.start + 1)]
    anyone = bool(clause.who and not known and (words.at(clause.start, "other") or by_title))
    surely = sentence.hedged or is_recalled(grammar, clause)
    judged = words.find(act.end, min(act.end + _NEARBY, sentence.end), "verdict", "ask", "earlier") is not None
    to_somebody = anyone and act.kind == "pass" and sentence.speaker
    if not (
        surely
        or to_somebody
        or _objects(grammar, sentence, clause, name, moves)
        or (not sentence.has_played and (sentence.asks or judged))
    ):
        return False
    if clause.everyone:
        return any("all_pass" in move for move in moves[-2:])
    if clause.who and not anyone:
        if not (known or story.cast.is_me(words.between(*clause.who[0]).text)):
            return False
        name = story.cast.player(words, clause.who[0], sentence.speaker, None)
    own = [move for move in moves if name in (None, move.get("player"))]
    goes_on = surely or sentence.end > act.end
    if act.kind in ("pass", "cannot"):
        labelled = not clause.who or words.at(clause.who[0].end, "colon")
        return any("pass" in move for move in own) and (surely or anyone or (goes_on and not labelled))
    plays = [move for move in own if "cards" in move][-1 if name else -4 :]
    return act.kind == "play" and bool(goes_on or act.verb) and _repeats(story, grammar, act, plays)


def _objects(grammar: Grammar, sentence: Sentence, clause: Clause, name: str | None, moves: list[Document]) -> bool:
    """In a chat, whoever has just been beaten names their own cards again: “ê đôi heo mà, ai cho”."""
    beaten = [move.get("player") == name for move in moves[-2:] if "cards" in move] == [True, False]
    goes_on = grammar.words.past(clause.act.end, "filler", "sign", "chatter") < sentence.end
    return sentence.in_a_chat and beaten and goes_on and not clause.act.verb


def _repeats(story: Story, grammar: Grammar, act: Act, plays: list[Document]) -> bool:
    assert act.cards is not None
    if not plays or not grammar.cards.is_ranked(*act.cards):
        return bool(plays)
    try:
        told = grammar.cards.read(*act.cards)
    except Unreadable:
        return grammar.cards.ranks(*act.cards) <= story.draft.ranks_played()
    return any(fits(told, move) for move in plays)
