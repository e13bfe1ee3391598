"""Small doubts about a transcript, which matter only where somebody stands accused by it."""

import re
from dataclasses import replace
from itertools import combinations, pairwise

from referee import limits
from referee.formats.names import bare
from referee.formats.rulesets import resolve
from referee.formats.text import one_typo_from, plain
from referee.formats.transcript.reader import Transcript
from referee.formats.transcript.span import Span
from referee.game.cards import RANKS, SPADES
from referee.game.log import Hand, Log
from referee.game.presets import PRESETS
from referee.game.ruleset import Ruleset
from referee.judge.budget import Budget
from referee.judge.seatings import best_ruling
from referee.problem import Problem

_TRAILS_OFF = re.compile(r"\.\.|\?")
_LONGEST_TYPED = 1_000
_A_BREAK = re.compile(r" *(?:[-=_*~]{3}[-=_*~ ]*|#+ *(?:hand|game|van) *\d+.*)")
_A_SUIT = re.compile(r"(?<![^\W\d])(?:10|[2-9jqka]) ?[♠♣♦♥]|(?<![^\W\d])(?:10|[2-9jqka])[cdh]\b")


def _has_a_doubtful_line(read: Transcript) -> bool:
    """A move that is queried or trails off, or a line across a hand. The last move may be what is asked about."""
    numbers = [number for hand in read.draft.lines.moves for number in hand]
    between = {number for hand in read.draft.lines.moves if hand for number in range(hand[0], hand[-1])}
    *texts, last = [Span.of_line(read.lines[at - 1].replace("…", "..")).plain for at in dict.fromkeys(numbers)] or [""]
    is_broken = any(_A_BREAK.fullmatch(plain(read.lines[number - 1])) for number in between - {*numbers})
    return is_broken or any(map(_TRAILS_OFF.search, (*texts, re.sub(r"\?[?!.]*$", "", last[-limits.TEXT :]))))


def _may_have_a_plural(read: Transcript, log: Log) -> bool:
    """After a pair, “7s” may be sevens, unless other cards have their suits."""
    plays = [move.play for hand in log.hands for move in hand.moves if move.play]
    spades = {
        RANKS[play.top_rank] for before, play in pairwise(plays) if before.size > 1 and play.shared_suits == SPADES
    }
    text = "\n".join(read.lines) if spades else ""
    return any(re.search(rf"\b{rank}s\b", text) for rank in spades) and not _A_SUIT.search(text.lower())


def _look_alike(name: str, other: str) -> bool:
    is_short_for_it = name[:2] == other[:2] and abs(len(name) - len(other)) > 1
    return is_short_for_it or bool(one_typo_from(name, [other]))


def _findings(log: Log, names: list[str], rules: Ruleset) -> int:
    """Of its moves alone, with each player under the name that stands in their place."""
    players = list(dict.fromkeys(names))
    seats = {seat: players.index(name) for seat, name in enumerate(names)}
    hands = [Hand(moves=[replace(move, seat=seats.get(move.seat, -1)) for move in hand.moves]) for hand in log.hands]
    start = log.start and log.start.among(tuple(map(names.index, players)))
    renamed = Log(players, hands, passes=log.passes, seating=log.seating, start=start)
    ruling = best_ruling(renamed, rules, Budget(limits.WORK_ON_SUPPOSITIONS))
    return len(ruling.findings) if ruling else 0


def _with_two_as_one(log: Log) -> list[list[str]]:
    """Mike may be Michael, and Lnih be Linh, unless one moves straight after the other."""
    names, in_turn = log.players, {(one.seat, other.seat) for hand in log.hands for one, other in pairwise(hand.moves)}
    return [
        [names[one] if seat == other else name for seat, name in enumerate(names)]
        for one, other in combinations(range(len(names)), 2)
        if _look_alike(bare(names[one]), bare(names[other])) and in_turn.isdisjoint([(one, other), (other, one)])
    ]


def may_accuse_by_a_misreading(read: Transcript, log: Log) -> bool:
    if log.move_count > _LONGEST_TYPED or any(hand.players for hand in log.hands):
        return False
    is_in_doubt = read.roster.respelt or _has_a_doubtful_line(read) or _may_have_a_plural(read, log)
    merged = _with_two_as_one(log) if len(log.players) > 2 and not read.roster.listed else []
    try:
        rules = resolve(log.ruleset)
    except Problem:
        rules = PRESETS["standard"]
    faults = _findings(log, log.players, rules) if is_in_doubt or merged else 0
    return faults > 0 and bool(is_in_doubt or any(_findings(log, names, rules) < faults for names in merged))
