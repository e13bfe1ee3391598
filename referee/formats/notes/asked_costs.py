"""Reads a question about what a chop, a leftover, a frozen hand or an instant win costs, and who pays."""

from dataclasses import replace
from itertools import pairwise

from referee.formats.notes.asked_chops import cost_of_a_chop
from referee.formats.notes.asked_holdings import cost_of_a_holding
from referee.formats.notes.cards import Style
from referee.formats.notes.cost_telling import ASKING, CHOPPING, PAYING, Telling, Unclear
from referee.formats.notes.words import Words
from referee.formats.text import Unreadable
from referee.game.presets import PRESETS
from referee.judge.costs import Cost
from referee.language import _
from referee.problem import clipped

_UNKNOWN = ("unknown", "cards_or_amount")


def how_to_ask() -> str:
    return _(
        "Ask what one chop, leftover, frozen hand or instant win costs, as in “How much is a chopped red 2?” or "
        "“Who pays for a quad left in hand?”."
    )


def read_cost(words: Words, style: Style) -> tuple[Cost, str | None] | None:
    """The question, and any preset that it names. None if it may be about something else."""
    telling = Telling(words, style)
    try:
        if _speaks_of_a_payment(telling):
            return _cost(telling), _preset(telling)
    except Unclear:
        pass
    if not _surely_asks(telling):
        return None
    if unknown := telling.all(*_UNKNOWN):
        span = words.between(unknown[0].start, unknown[0].end)
        raise span.unreadable(_("“{words}” is not understood here. {how}", words=clipped(span.text), how=how_to_ask()))
    raise Unreadable(_("This is not understood as a question. {how}", how=how_to_ask()))


def _speaks_of_a_payment(telling: Telling) -> bool:
    hints = bool(telling.all(*PAYING)) and telling.wrote("what", "anything")
    return hints or telling.wrote("how_much", "pays", "earns", "costs", "price", "points", "amount")


def _surely_asks(telling: Telling) -> bool:
    """So that it is refused, and not taken for a question of what is allowed."""
    priced = telling.wrote("how_much") and telling.all(*PAYING, "points", "price")
    about = telling.all(*CHOPPING, "left", "frozen", "instant")
    return bool(about and (priced or telling.all("amount", "cards_or_amount")))


def _preset(telling: Telling) -> str | None:
    named = {term.sense for term in telling.written if term.sense in PRESETS}
    if len(named) > 1 and named != {"mien-nam", "dem-la"}:
        raise Unclear
    return min(named, default=None)


def _cost(telling: Telling) -> Cost:
    amounts, is_open = telling.all("amount"), bool(telling.all("how_much", "who"))
    if telling.all(*_UNKNOWN) or len(amounts) > (0 if is_open else 1) or not _is_one_question(telling, is_open):
        raise Unclear
    cost = cost_of_a_chop(telling) if telling.all(*CHOPPING) else cost_of_a_holding(telling)
    # What an instant winner gets may be from each player, or from all.
    if amounts and cost.of == "instant_win" and not telling.all("pays"):
        raise Unclear
    whether = bool(amounts or telling.all("tag")) or (not is_open and _opens_with_a_verb(telling))
    return replace(cost, amount=amounts[0].number if amounts else None, whether=whether)


def _opens_with_a_verb(telling: Telling) -> bool:
    words = telling.words
    openings = (at for at in range(words.end) if words.at(at - 1, "stop", "comma", "then", "dash"))
    return telling.language == "en" and any(words.at(at, "asks_first") for at in openings)


def _is_one_question(telling: Telling, is_open: bool) -> bool:
    """A “không” that is not the last word denies, and “…chặt được không, bao nhiêu?” asks two things."""
    if tags := telling.all("tag"):
        return not is_open and tags == [term for term in telling.terms if term.sense != "apart"][-1:]
    marks = [term.start for term in telling.all("apart") if term.text == "?"]
    asks = [term.start for term in telling.all(*ASKING)]
    questions = [(start, end) for start, end in pairwise([-1, *marks]) if end > start + 1]
    each_asks = all(any(start < at < end for at in asks) for start, end in questions)
    return each_asks and bool(is_open or marks or _opens_with_a_verb(telling))
