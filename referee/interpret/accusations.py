"""Small doubts about a transcript, which matter only where somebody stands accused by it."""

import re
from dataclasses import replace
from itertools import chain, combinations, pairwise

from referee import limits
from referee.formats.names import bare
from referee.formats.rulesets import resolve
from referee.formats.text import one_typo_from, plain
from referee.formats.transcript.reader import Transcript
from referee.formats.transcript.span import Span
from referee.game.cards import RANKS, SPADES
from referee.game.log import Hand, Log
from referee.game.presets import PRESETS
from referee.interpret.exactness import c_may_be_hearts
from referee.judge.budget import Budget
from referee.judge.seatings import best_ruling
from referee.problem import Problem

_MOST_MOVES_TYPED = 1_000
_TRAILS_OFF = re.compile(r"[?…]|\.\.")
_A_BREAK = re.compile(r" *(?:[-=_*~]{3}[-=_*~ ]*|#+ *(?:hand|game|van) *\d+.*)")
_A_SUIT = re.compile(r"[♠♣♦♥]|(?<![^\W\d])(?:10|[2-9jqka])[cdh]\b", re.IGNORECASE)


def _has_a_doubtful_line(read: Transcript) -> bool:
    """A move that is queried or trails off, or a break among the moves. The last move may be what is asked about."""
    hands = list(filter(None, read.draft.lines.moves))
    breaks = (at for hand in hands for at in {*range(hand[0], hand[-1])}.difference(hand))
    if any(at in read.keyed or _A_BREAK.fullmatch(plain(read.lines[at - 1])) for at in breaks):
        return True
    *texts, last = [read.lines[at - 1] for at in dict.fromkeys(chain(*hands))] or [""]
    marked = filter(_TRAILS_OFF.search, (*texts, re.sub(r"\?[?!. ]*$", "", last[-limits.TEXT :])))
    return any(_TRAILS_OFF.search(Span.of_line(text.replace("…", "..")).plain) for text in marked)


def _may_name_a_hands_winner(read: Transcript) -> bool:
    of_hands = [line for pointer, line in read.draft.lines.of.items() if pointer.startswith("/hands/")]
    return bool(of_hands) and min(of_hands) < read.draft.lines.of.get("/winners", 0) < max(of_hands)


def _may_have_a_plural(read: Transcript, log: Log) -> bool:
    """After a pair, “7s” may be sevens, unless other cards have their suits."""
    text = "\n".join(read.lines)
    if _A_SUIT.search(text):
        return False
    plays = [move.play for hand in log.hands for move in hand.moves if move.play]
    spades = {
        RANKS[play.top_rank] for before, play in pairwise(plays) if before.size > 1 and play.shared_suits == SPADES
    }
    return any(re.search(rf"\b{rank}s\b", text) for rank in spades)


def _look_alike(name: str, other: str) -> bool:
    is_short_for_it = name[:2] == other[:2] and abs(len(name) - len(other)) > 1
    return is_short_for_it or bool(one_typo_from(name, [other]))


def _findings(log: Log) -> int:
    try:
        rules = resolve(log.ruleset)
    except Problem:
        # Saved house rules are not at hand here.
        rules = PRESETS["standard"]
    ruling = best_ruling(log, rules, Budget(limits.WORK_ON_SUPPOSITIONS))
    return len(ruling.findings) if ruling else 0


def _moves_under(names: list[str], log: Log) -> Log:
    """Each player goes by the name that stands in their place."""
    players = list(dict.fromkeys(names))
    seats = {seat: players.index(name) for seat, name in enumerate(names)}
    hands = [Hand(moves=[replace(move, seat=seats.get(move.seat, -1)) for move in hand.moves]) for hand in log.hands]
    start = log.start and log.start.among(tuple(map(names.index, players)))
    return Log(players, hands, log.ruleset, passes=log.passes, seating=log.seating, start=start)


def _with_two_as_one(log: Log) -> list[list[str]]:
    """Mike may be Michael, and Lnih be Linh, unless one moves straight after the other."""
    names, in_turn = log.players, {(one.seat, other.seat) for hand in log.hands for one, other in pairwise(hand.moves)}
    return [
        [names[one] if seat == other else name for seat, name in enumerate(names)]
        for one, other in combinations(range(len(names)), 2)
        if _look_alike(bare(names[one]), bare(names[other])) and in_turn.isdisjoint([(one, other), (other, one)])
    ]


def may_accuse_by_a_misreading(read: Transcript, log: Log) -> bool:
    if log.move_count > _MOST_MOVES_TYPED:
        return False
    doubts = (_has_a_doubtful_line, _may_name_a_hands_winner, c_may_be_hearts)
    if read.roster.respelt or any(doubt(read) for doubt in doubts) or _may_have_a_plural(read, log):
        return _findings(log) > 0
    may_merge = len(log.players) > 2 and not (read.roster.listed or any(hand.players for hand in log.hands))
    merged = [_findings(_moves_under(names, log)) for names in _with_two_as_one(log)] if may_merge else []
    return bool(merged) and min(merged) < _findings(_moves_under(log.players, log))
