"""Turns what a ruling rests on into questions, and keeps of it only what no answer changes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs, to_builtins

from referee.game.log import Log
from referee.judge.gaps.suppositions import Supposable
from referee.report.parts import Data, Finding, Question, Reply, Supposition, answer_id
from referee.report.whole import Report, unworded
from referee.wording.summary import gist

_WAYS_OUT = 4


class Asked(NamedTuple):
    """`others` are the reports under each answer but the first. None is one that could be anything."""

    question: Question
    others: Sequence[Report | None]


def reply(id: str, report: Report, **data: object) -> Reply:
    reading = report.reading and replace(report.reading, _write=str, set_aside=[])
    return Reply(id, report.verdict, {**data, "gist": gist(unworded(replace(report, reading=reading)))})


def _identity(finding: Finding) -> Hashable:
    return finding.code, finding.hand, finding.move, finding.player, str(finding.claimed), str(finding.expected)


def told(report: Report) -> object:
    """Equal for two reports that say the same to their reader."""
    scores = [{name: score for name, score in (hand.scores or {}).items() if score} for hand in report.hands]
    notes = [(note["code"], note["hand"]) for note in report.notes]
    return list(map(_identity, report.findings)), notes, scores, report.totals, report.winners, report.payments


def _moves_of(log: Log) -> object:
    """Only what everybody saw, and what no answer changes."""
    return log.players, [(move.kind, move.seat, move.play and move.play.cards) for move in log.hands[0].moves]


def denial_id(log: Log) -> str:
    return answer_id("nothing", _moves_of(log))


def ways_out(log: Log, supposable: Supposable) -> Iterator[tuple[str, list[Supposition]]]:
    """Each with the id of the answer that asserts it."""
    for way_out in supposable.ways_out[:_WAYS_OUT]:
        yield answer_id(way_out[0].code, (way_out, _moves_of(log))), way_out


def about_suppositions(
    log: Log, proposed: Report, supposable: Supposable, if_so: Callable[[list[Supposition]], Report]
) -> Asked:
    """One question serves for all, since its first answer denies everything that the record does not say."""
    you, first = proposed.reading and proposed.reading.you, supposable.in_doubt[0]
    answers, others = [reply(denial_id(log), proposed, means="nothing")], []
    for id, way_out in ways_out(log, supposable):
        others.append(if_so(way_out))
        answers.append(reply(id, others[-1], supposed=to_builtins(way_out), you=you))
    data: Data = {"about": "unsearched"}
    if first.unless:
        data = {"about": "supposed", "supposed": to_builtins(first.unless), "you": you}
    question = Question(first.unless[0].code if first.unless else "already_out", first.line, answers, data)
    in_doubt = set(map(_identity, supposable.in_doubt))
    without_them = replace(proposed, findings=[each for each in proposed.findings if _identity(each) not in in_doubt])
    return Asked(question, [*others, without_them])


def _in_common(kept: Report, other: Report) -> Report:
    theirs = set(map(_identity, other.findings))
    hands = [
        hand
        if other.hands[at : at + 1] and (other.hands[at].scores, other.hands[at].places) == (hand.scores, hand.places)
        else structs.replace(hand, places=[], scores=None, instant_win=None, ledger=[])
        for at, hand in enumerate(kept.hands)
    ]
    return replace(
        kept,
        complete=kept.complete and other.complete,
        match_over=kept.match_over and other.match_over,
        findings=[each for each in kept.findings if _identity(each) in theirs],
        notes=[each for each in kept.notes if each in other.notes],
        hands=hands,
        totals={name: total for name, total in kept.totals.items() if other.totals.get(name) == total},
        winners=kept.winners if kept.winners == other.winners else [],
        payments=kept.payments if kept.payments == other.payments else None,
        position=kept.position if kept.position == other.position else None,
    )


def with_questions(proposed: Report, asked: Sequence[Asked]) -> Report:
    if not asked:
        return proposed
    anything = Report(False, False, [], [], [], [], {}, [], None, proposed._rules)
    kept = proposed
    for other in (other for each in asked for other in each.others):
        kept = _in_common(kept, other or anything)
    return replace(
        kept,
        truncated=proposed.truncated and bool(kept.findings),
        fits=proposed.fits if kept.findings else [],
        questions=[each.question for each in asked],
        proposed=proposed,
    )
