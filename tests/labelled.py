"""Notes that carry what their writer meant, and how the referee fares with each.

A `dispute` or `hand` has its `plays`, each a player numbered by first play and the cards, and the `fault`: which of
them is the first illegal one, from 1. On an `unclear` one nobody could rule. A `question` has its `answer`, its
`topics`, or both; it is right with that answer, or with no yes or no and one of those topics.
A `sheet` has each player's `scores` or each hand's `places`, its `wrong_totals` and its `odd_hands`; a workbook's
bytes are its `xlsx`, in base64. The notes are model-written and model-labelled.
"""

import base64
import json
from contextlib import suppress
from pathlib import Path

import referee
from referee.formats.json_writer import write_log
from referee.formats.notation import read_cards
from referee.game.cards import BY_CODE, may_be, rank_of
from referee.service import receive

CORPUS = Path(__file__).parent / "interpret" / "notes.jsonl"
SHEETS = CORPUS.with_name("sheets.jsonl")


def notes_in(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def answer_to(text):
    with suppress(referee.Problem):
        return referee.ask(text).to_dict()
    return {"answer": None, "rules": []}


def _are_the_cards(codes, label):
    """A note may give a suit in passing that its label leaves out."""
    read, meant = [BY_CODE[code] for code in codes], read_cards(label)
    same_ranks = sorted(map(rank_of, read)) == sorted(map(rank_of, meant))
    return same_ranks and all(any(may_be(each, card) and card & each == card for card in read) for each in meant)


def _is_as_meant(note, log, report):
    plays = {
        (hand, number): move
        for hand, each in enumerate(log["hands"], 1)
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


def _scores(log, unit):
    return {
        name: [round(hand.get("scores", {}).get(name, 0) * unit, 6) for hand in log["hands"]] for name in log["players"]
    }


def _is_the_sheet(note, log, report):
    if "places" in note:
        as_meant = [hand["places"] for hand in log["hands"]] == note["places"]
    else:
        meant = {name: [score or 0 for score in scores] for name, scores in note["scores"].items()}
        stake = float(log["stake"]["amount"]) if "stake" in log else 1
        in_money = any(each.code == "money" for each in report.reading.assumed)
        as_meant = meant in (_scores(log, stake), _scores(log, stake if in_money else 1))
    totals = {finding.player for finding in report.findings if finding.code == "wrong_total"}
    hands = {finding.hand for finding in report.findings if finding.code != "wrong_total"}
    hands |= {each["hand"] for each in report.notes if each["code"] == "odd_hand"}
    return as_meant and totals == set(note["wrong_totals"]) and hands == set(note.get("odd_hands") or ())


def outcome(note):
    """`right`, firmly or as a proposal; a proposal `to mend`; `refused`; or firm and `wrong`.

    An unclear note is right where it gets no firm ruling."""
    answer = answer_to(note["text"]) if note["kind"] in ("question", "unclear") else {"answer": None}
    decided = answer["answer"] in ("yes", "no")
    if note["kind"] == "question":
        shown = {each["topic"] for each in answer["rules"]}
        if decided:
            return "right" if answer["answer"] == note.get("answer") else "wrong"
        return "right" if shown & set(note.get("topics", shown)) else "to mend" if shown else "refused"
    given = base64.b64decode(note["xlsx"]) if "xlsx" in note else note["text"]
    try:
        received = receive(given)
        report = received.report()
    except referee.Problem:
        return "refused" if note["kind"] != "unclear" else "wrong" if decided else "right"
    if note["kind"] == "unclear":
        return "right" if report.questions else "wrong"
    log = write_log(received.log)
    if (_is_the_sheet if note["kind"] == "sheet" else _is_as_meant)(note, log, report.proposed or report):
        return "right"
    return "to mend" if report.questions else "wrong"


def falling_short(notes):
    """The names of those that are ruled on wrongly, or are not read rightly though they are not `hard`."""
    ends = ((note, outcome(note)) for note in notes)
    return [note["name"] for note, end in ends if end == "wrong" or (end != "right" and "hard" not in note)]
