"""Notes that carry what their writer meant, and how the referee fares with each.

A `dispute` or `hand` has its `plays`, each a player numbered by first play and the cards, and the `fault`: which of
them is the first illegal one, from 1. A `question` has its `answer`. On an `unclear` one nobody could rule.
The notes are model-written and model-labelled.
"""

import json
from contextlib import suppress
from pathlib import Path

import referee
from referee.formats.notation import read_cards
from referee.game.cards import BY_CODE, may_be, rank_of

CORPUS = Path(__file__).parent / "formats" / "notes.jsonl"


def notes_in(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _yes_or_no(text):
    with suppress(referee.Problem):
        return referee.ask(text).answer
    return None


def _are_the_cards(codes, label):
    """A note may give a suit in passing that its label leaves out."""
    read, meant = [BY_CODE[code] for code in codes], read_cards(label)
    same_ranks = sorted(map(rank_of, read)) == sorted(map(rank_of, meant))
    return same_ranks and all(any(may_be(each, card) and card & each == card for card in read) for each in meant)


def _is_as_meant(note, report):
    hands = json.loads(referee.convert(note["text"], "json"))["hands"]
    plays = {
        (hand, number): move
        for hand, each in enumerate(hands, 1)
        for number, move in enumerate(each.get("moves", []), 1)
        if move.get("cards")
    }
    players = list(dict.fromkeys(move["player"] for move in plays.values()))
    if len(plays) != len(note["plays"]) or not all(
        players.index(move["player"]) == player and _are_the_cards(move["cards"], cards)
        for move, (player, cards) in zip(plays.values(), note["plays"], strict=True)
    ):
        return False
    first = next(((finding.hand, finding.move) for finding in report.findings), None)
    return first == (note["fault"] and list(plays)[note["fault"] - 1])


def outcome(note):
    """right, refused or wrong. To refuse an unclear note is right."""
    answer = _yes_or_no(note["text"]) if note["kind"] in ("question", "unclear") else None
    decided = answer in ("yes", "no")
    if note["kind"] == "question":
        return "right" if answer == note["answer"] else "wrong" if decided else "refused"
    try:
        report = referee.check(note["text"])
    except referee.Problem:
        return "refused" if note["kind"] != "unclear" else "wrong" if decided else "right"
    return "right" if note["kind"] != "unclear" and _is_as_meant(note, report) else "wrong"
