"""Short lists of cards above the moves are what each player had left, and neither a deal nor plays."""

from itertools import takewhile

from referee.formats.notes.draft import Document, Draft
from referee.formats.notes.echoes import fits
from referee.formats.notes.moves import LIKE_A_DEAL
from referee.formats.text import Unreadable
from referee.game.cards import BY_CODE
from referee.game.combinations import Play
from referee.language import _
from referee.wording.words import cards_text

_Lists = dict[str, list[str]]


def _is_from(move: Document, lists: _Lists) -> bool:
    return fits(tuple(map(BY_CODE.__getitem__, move["cards"])), {"cards": lists.get(move["player"], ())})


def _written_as_plays(moves: list[Document]) -> _Lists:
    """The first moves, where two or more are no combination and some of their cards are played later."""
    lists: _Lists = {}
    for move in takewhile(lambda move: "cards" in move and move["player"] not in lists, moves):
        lists[move["player"]] = move["cards"]
    shapeless = sum(Play(map(BY_CODE.__getitem__, cards)).shape is None for cards in lists.values())
    replayed = shapeless > 1 and any("cards" in move and _is_from(move, lists) for move in moves[len(lists) :])
    return lists if replayed else {}


def read_remaining_hands(draft: Draft) -> None:
    if len(draft.hands) != 1 or draft.has_headings or draft.start or "start" in draft.log:
        return
    hand, lines = draft.hands[0], draft.lines.moves[0]
    as_plays = _written_as_plays(hand["moves"])
    lists = hand.get("deal") or as_plays or hand.get("held", {})
    sizes = list(map(len, lists.values()))
    if len(sizes) < 2 or not 2 < max(sizes) < LIKE_A_DEAL or not hand["moves"]:
        return
    if lists is as_plays:
        del hand["moves"][: len(lists)], lines[: len(lists)]
    hand.pop("deal", None)
    hand["held"], draft.starts_at_the_deal, draft.line = lists, False, 0
    draft.assume("remaining")
    for draft.line, move in zip(lines, hand["moves"], strict=True):
        if "cards" in move and move["player"] in lists and not _is_from(move, lists):
            message = _(
                "{name} plays {cards}, which is not among the cards listed for {name}. "
                "Mend the list if it is not complete. A ruling on the cards held needs all 13 that were dealt.",
                name=move["player"],
                cards=cards_text(move["cards"]),
            )
            raise Unreadable(message)
