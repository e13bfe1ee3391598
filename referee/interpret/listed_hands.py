"""Lists of cards above the moves are the deal if they are long, and else what each player had left."""

from itertools import takewhile

from referee.formats.transcript.draft import Document
from referee.formats.transcript.keywords import LIKE_A_DEAL
from referee.game.cards import BY_CODE, Card
from referee.game.combinations import Play
from referee.interpret.cards import fits
from referee.interpret.source import Note


def _cards(codes: list[str]) -> list[Card]:
    return [BY_CODE[code] for code in codes]


def _written_as_plays(moves: list[Document]) -> dict[str, list[str]]:
    """The first moves, where they are long; or where two are no combination, and some of their cards are played."""
    lists: dict[str, list[str]] = {}
    for move in takewhile(lambda move: "cards" in move and move["player"] not in lists, moves):
        lists[move["player"]] = move["cards"]
    if long := dict(takewhile(lambda each: len(each[1]) >= LIKE_A_DEAL, lists.items())):
        return long if len(long) > 1 or not ("out" in moves[0] or Play(_cards(moves[0]["cards"])).shape) else {}
    later = (move for move in moves[len(lists) :] if "cards" in move)
    replayed = any(fits(_cards(move["cards"]), _cards(lists.get(move["player"], []))) for move in later)
    return lists if replayed and sum(Play(_cards(each)).shape is None for each in lists.values()) > 1 else {}


def take_listed_hands(note: Note) -> None:
    draft = note.draft
    if not draft.hands or "passes" in draft.log:
        return
    hand = draft.hands[0]
    as_plays = _written_as_plays(hand["moves"])
    lists = as_plays or hand.get("deal", {})
    longest = max(map(len, lists.values()), default=0)
    is_mid_hand = len(draft.hands) == 1 and not (draft.has_headings or draft.start or "start" in draft.log)
    if as_plays and longest >= LIKE_A_DEAL:
        hand["deal"], draft.starts_at_the_deal = lists, True
        note.assumed.add("deal", None)
    elif is_mid_hand and len(lists) > note.seated and 2 < longest < LIKE_A_DEAL and hand["moves"]:
        hand["held"], hand["deal"], draft.starts_at_the_deal = lists, None, False
        note.assumed.add("remaining", None)
    else:
        return
    del hand["moves"][: len(as_plays)], draft.lines.moves[0][: len(as_plays)]
