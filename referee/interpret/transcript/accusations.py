"""Small doubts about a transcript, which matter only where somebody stands accused by it."""

import re
from dataclasses import replace
from itertools import chain, combinations, pairwise, permutations

from referee import limits
from referee.formats.names import bare
from referee.formats.text import one_typo_from, plain
from referee.formats.transcript.keywords import LIKE_A_DEAL
from referee.formats.transcript.reader import Transcript
from referee.formats.transcript.span import Span
from referee.game.cards import RANKS, SPADES
from referee.game.log import Hand, Log
from referee.game.ruleset import Ruleset
from referee.game.seats import MOST_SEATS
from referee.interpret.tokens import Style, style_of, words_of
from referee.interpret.transcript.exactness import c_may_be_hearts, is_written_back
from referee.interpret.transcript.rule_remarks import MOST_MOVES_TYPED, first_comments
from referee.judge.budget import Budget
from referee.judge.seatings import best_ruling

_TRAILS_OFF = re.compile(r"[?…]|\.\.")
_A_HEADING = r"(?:hand|game|van) *\d|(?:new|next) (?:hand|game|round|trick)|(?:van|vong) (?:moi|sau)"
_A_BREAK = re.compile(rf" *(?:[-=_*~]{{3}}[-=_*~ ]*|#+ *(?:{_A_HEADING}).*)")
_A_TWO_OR_A_COUNT = re.compile(r"(?<![ôo]i )\b2 heo\b|: *2 [JQKA] *$", re.IGNORECASE)
_NUMBERED = re.compile(r"\d{1,4}(?=[.)])")
_UNNAMED_SCORES = re.compile(r" *(?:scores|diem) *: *[-+]?\d+[ ,]+[-+]?\d")
_OUT_ALONE = re.compile(r": *out\b|\bnghi\b")
_A_SUIT = re.compile(r"[♠♣♦♥]|(?<![^\W\d])(?:10|[2-9jqka])[cdh]\b", re.IGNORECASE)
_TEXTED = Style(("vi", "en"), accented=False)


def _has_a_doubtful_line(read: Transcript) -> bool:
    """A move that is queried or trails off, or a break in the moves or their numbers. The last may be asked about."""
    hands = list(filter(None, read.draft.lines.moves))
    breaks = (at for hand in hands for at in {*range(hand[0], hand[-1])}.difference(hand))
    if any(at in read.keyed or _A_BREAK.fullmatch(plain(read.lines[at - 1])) for at in breaks):
        return True
    *texts, last = [read.lines[at - 1] for at in dict.fromkeys(chain(*hands))] or [""]
    numbers = [int(found[0]) for text in (*texts, last) if (found := _NUMBERED.match(text))]
    if any(after - before > MOST_SEATS for before, after in pairwise(numbers)):
        return True
    marked = filter(_TRAILS_OFF.search, (*texts, re.sub(r"\?[?!. ]*$", "", last[-limits.TEXT :])))
    return any(_TRAILS_OFF.search(Span.of_line(text.replace("…", "..")).plain) for text in marked)


def _may_be_amended(read: Transcript) -> bool:
    """By a comment that takes something back. Without a list of players, a short deal or an echo may be none."""
    if any(words_of(text, style_of(text)).have("corrects", "takes_back") for _line, text in first_comments(read)):
        return True
    lines, hands = [*chain(*read.draft.lines.moves)], read.draft.hands
    plays = [move["cards"] for hand in hands[-1:] for move in hand["moves"] if "cards" in move][-2:]
    is_an_echo = plays[:1] == plays[1:] != [] and "?" in read.lines[lines[-1] - 1]
    is_short = any(len(cards) < LIKE_A_DEAL for hand in hands for cards in (hand.get("deal") or {}).values())
    return (is_an_echo or is_short) and not read.roster.listed


def _may_end_the_match_early(read: Transcript) -> bool:
    """A winner among the hands may be one hand's, and places under the totals the match's."""
    lines = read.draft.lines.of
    of_hands = [line for pointer, line in lines.items() if pointer.startswith("/hands/")]
    return bool(of_hands) and any(min(of_hands) < lines.get(key, 0) < max(of_hands) for key in ("/winners", "/totals"))


def _may_be_in_another_order(read: Transcript) -> bool:
    """Scores that only fall may follow the places above them, not the seats; and a chop may name its bomb first."""
    is_unnamed = any(_UNNAMED_SCORES.match(plain(read.lines[line - 1])) for line in read.keyed)
    for hand in () if is_written_back(read) else read.draft.hands:
        scores, places = hand.get("scores", {}), hand.get("places", [])
        only_fall = [*scores.values()] == sorted(scores.values(), reverse=True)
        sizes = ([len(play.get("cards", ())) for play in plays] for plays in hand.get("chops", ()))
        if is_unnamed and only_fall and len(places) == len(scores) and places != [*scores]:
            return True
        if any(first > 3 > second for first, second, *_more in sizes):
            return True
    return False


def _move_lines(read: Transcript) -> set[str]:
    return {read.lines[at - 1] for at in chain(*read.draft.lines.moves)}


def _may_miscount_a_two(read: Transcript) -> bool:
    """“2 heo” may be one two, and “2 K” two kings."""
    return any(map(_A_TWO_OR_A_COUNT.search, _move_lines(read)))


def _may_have_a_plural(read: Transcript, log: Log) -> bool:
    """Beside a pair, “7s” may be sevens, unless other cards have their suits."""
    text = "\n".join(read.lines)
    if _A_SUIT.search(text):
        return False
    plays = [move.play for hand in log.hands for move in hand.moves if move.play]
    beside = (one for pair in pairwise(plays) for one, other in permutations(pair) if other.size > 1)
    spades = {RANKS[play.top_rank] for play in beside if play.shared_suits == SPADES}
    return any(re.search(rf"\b{rank}s\b", text) for rank in spades)


def _may_have_only_passed(read: Transcript) -> bool:
    """As “An: out” and “An nghỉ” may mean, where An moves again."""
    moves = [] if read.roster.listed else [move for hand in read.draft.hands for move in hand["moves"]]
    gone = {move["player"]: at for at, move in reversed(list(enumerate(moves))) if move.keys() & {"out", "leave"}}
    moves_again = any(at > gone.get(move.get("player"), at) for at, move in enumerate(moves))
    return moves_again and any(_OUT_ALONE.search(plain(line[: limits.TEXT])) for line in read.lines)


def _may_have_a_refusal(read: Transcript) -> bool:
    """“k co” and “kh” are also “không có” and “không”, unless other cards have their suits."""
    texts = (line[: limits.TEXT] for line in _move_lines(read))
    words = [word for text in texts for word in words_of(text, _TEXTED) if len(word.text) > 1 and not word.proper]
    names = {part for name in read.roster.players.names for part in bare(name).split()}
    refusals = [word for word in words if word.has("cannot", "not") and names.isdisjoint(word.plain.split())]
    return bool(refusals) and not any(
        each.has("suit") or _A_SUIT.search(each.text) for each in words if each not in refusals
    )


def _may_have_a_word_in_a_name(read: Transcript) -> bool:
    """“tuan dinh” may be Tuấn, who meant to (định). “chi lan” has only a title."""
    longer = (name for name in read.roster.players.names if " " in name and not name.istitle())
    return not read.roster.listed and any(not words_of(name, _TEXTED)[0].has("title") for name in longer)


def _look_alike(name: str, other: str) -> bool:
    shorter, longer = sorted((name, other), key=len)
    is_short_for_it = len(longer) - len(shorter) > 1 and (longer[:2] == shorter[:2] or shorter[:3] in longer)
    return is_short_for_it or bool(one_typo_from(name, [other]))


def _findings(log: Log, rules: Ruleset) -> int:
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
    """Mike may be Michael, Liz be Elizabeth and Lnih be Linh, unless one moves straight after the other."""
    names, in_turn = log.players, {(one.seat, other.seat) for hand in log.hands for one, other in pairwise(hand.moves)}
    return [
        [names[one] if seat == other else name for seat, name in enumerate(names)]
        for one, other in combinations(range(len(names)), 2)
        if _look_alike(bare(names[one]), bare(names[other])) and in_turn.isdisjoint([(one, other), (other, one)])
    ]


def may_be_misread(read: Transcript, log: Log, rules: Ruleset) -> bool:
    """For one in which these rules find a fault."""
    in_lines = (_has_a_doubtful_line, _may_be_amended, _may_end_the_match_early, _may_be_in_another_order)
    doubts = (*in_lines, _may_have_a_word_in_a_name, c_may_be_hearts)
    if read.roster.respelt or any(doubt(read) for doubt in doubts):
        return True
    if log.move_count > MOST_MOVES_TYPED:
        return False
    in_words = (_may_miscount_a_two, _may_have_a_refusal, _may_have_only_passed)
    if _may_have_a_plural(read, log) or any(doubt(read) for doubt in in_words):
        return True
    may_merge = len(log.players) > 2 and not (read.roster.listed or any(hand.players for hand in log.hands))
    merged = [_findings(_moves_under(names, log), rules) for names in _with_two_as_one(log)] if may_merge else []
    return bool(merged) and min(merged) < _findings(_moves_under(log.players, log), rules)
