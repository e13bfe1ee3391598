"""Matches with exactly one fault, each built from the simulator's own knowledge of the game."""

from tests.simulator.match import Match
from tests.simulator.rules import Combo, code, objection
from tests.simulator.sheets import as_a_sheet


def _one(rng, choices):
    return rng.choice(choices) if choices else None


def _unfit_answer(wanted):
    def build(match, hand):
        answers = [] if hand.leading else hand.playable(hand.turn)
        combo = _one(match.rng, [c for c in answers if objection(c, hand.table, hand.rules) == wanted])
        return combo and (hand.turn, combo)

    return build


def _not_a_combination(match, hand):
    held = sorted(hand.held[hand.turn])
    return held[0] // 4 != held[-1] // 4 and (hand.turn, Combo((held[0], held[-1]), None))


def _others_plays(hand):
    others = sorted(hand.playing - {hand.turn})
    return [(seat, combo) for seat in others for combo in hand.playable(seat) if not hand.is_jump(seat, combo)]


def _comes_back(hand, seat, combo):
    return seat in hand.passed and not objection(combo, hand.table, hand.rules)


def _out_of_turn(match, hand):
    return hand.table and _one(match.rng, [play for play in _others_plays(hand) if not _comes_back(hand, *play)])


def _already_passed(match, hand):
    return hand.table and _one(match.rng, [play for play in _others_plays(hand) if _comes_back(hand, *play)])


def _wrong_leader(match, hand):
    return not hand.moves and not match.anyone_leads and _one(match.rng, _others_plays(hand))


def _opening_card_missing(match, hand):
    plays = [(hand.turn, combo) for combo in hand.playable(hand.turn) if hand.must_play not in combo.cards]
    return hand.must_play is not None and _one(match.rng, plays)


def _finish_on_two(match, hand):
    last = [combo for combo in hand.playable(hand.turn) if hand.bad_finish(hand.turn, combo)]
    return last and (hand.leading or not objection(last[0], hand.table, hand.rules)) and (hand.turn, last[0])


def _pass_on_lead(match, hand):
    return hand.leading and hand.table and hand.turn not in hand.passed and (hand.turn, None)


# After these the table plays on, and the referee must find nothing more.
_PLAYED_THROUGH = {
    **{kind: _unfit_answer(kind) for kind in ("too_low", "wrong_shape", "wrong_suit")},
    "not_a_combination": _not_a_combination,
    "out_of_turn": _out_of_turn,
    "already_passed": _already_passed,
    "wrong_leader": _wrong_leader,
    "opening_card_missing": _opening_card_missing,
    "finish_on_two": _finish_on_two,
    "pass_on_lead": _pass_on_lead,
}
# These name cards that the player does not have, and the log stops there.
_MISNAMED = {
    "duplicate_card": lambda hand: [[min(hand.held[hand.turn])] * 2],
    "card_already_played": lambda hand: [[card] for card in hand.played],
    "card_not_held": lambda hand: [[card] for card in range(52) if card not in {*hand.held[hand.turn], *hand.played}],
}
_RARE = ("wrong_leader", "opening_card_missing", "finish_on_two")


class _Meddler:
    def __init__(self, kind):
        self.kind, self.place = kind, None

    def __call__(self, match, hand):
        kind, rng = self.kind, match.rng
        if self.place or (kind not in _RARE and rng.random() > 0.05):
            return False
        if kind in _MISNAMED and (cards := _one(rng, _MISNAMED[kind](hand))):
            hand.write(hand.turn, cards=[code(card) for card in cards])
            match.halted = True
        elif kind == "player_out" and hand.top:
            hand.write(hand.top[0], cards=[code(rng.choice(hand.played))])
        elif kind in _PLAYED_THROUGH and (move := _PLAYED_THROUGH[kind](match, hand)):
            hand.play(*move) if move[1] else hand.pass_(move[0])
        else:
            return False
        self.place = len(match.hands), len(hand.moves)
        return True


def _in_the_claims(kind, match):
    """Spoil a finished match. Returns the hand and move of the fault, or None if this match cannot have it."""
    rng, log = match.rng, match.log
    index = rng.randrange(len(log["hands"]))
    written, hand, name = log["hands"][index], match.hands[index], rng.choice(match.names)
    if kind == "hand_over" and hand and (able := [seat for seat in range(hand.size) if seat not in hand.stuck]):
        hand.write(rng.choice(able), cards=[code(rng.randrange(52))])
        return index + 1, len(hand.moves)
    if kind == "false_instant_win" and hand:
        written["instant_win"] = name
    elif kind == "impossible_fact" and hand and hand.bottom == hand.frozen:
        as_a_sheet(written, hand)
        winner, two = written["places"][0], {"player": name, "cards": ["2H"]}
        written |= rng.choice([{"frozen": [winner]}, {"cards_left": {winner: 1}}, {"chops": [[two, two]]}])
    elif kind == "wrong_places" and hand and written["places"][0] != name:
        written["places"] = [name, *(other for other in written["places"] if other != name)]
    elif kind == "wrong_score":
        written["scores"][name] += rng.choice([-2, -1, 1, 2])
    elif kind == "wrong_total":
        log["totals"][name] += rng.choice([-2, -1, 1, 2])
        return None, None
    elif kind == "wrong_winner" and log.get("winners") != [name]:
        log["winners"] = [name]
        return None, None
    elif kind == "bad_deal" and hand:
        del log["hands"][index + 1 :], log["totals"]
        log.pop("winners", None)
        first, second = (written["deal"][name] for name in match.names[:2])
        first[rng.randrange(13) :] = rng.choice([[], second[-1:]])
        log["hands"][index] = {"deal": written["deal"]}
    else:
        return None
    return index + 1, None


def _in_one_more_hand(kind, match):
    if match.reached_end != (kind == "match_over"):
        return None
    match.lumpy |= kind == "instant_win_ignored"
    match.play_hand(ignore_instant_win=kind == "instant_win_ignored")
    match.claim_totals()
    if kind == "match_over":
        return len(match.hands), None
    return (len(match.hands), 1) if match.lucky else None


_CLAIMS = (
    "hand_over",
    "false_instant_win",
    "impossible_fact",
    "wrong_places",
    "wrong_score",
    "wrong_total",
    "wrong_winner",
    "bad_deal",
)
KINDS = (*_PLAYED_THROUGH, *_MISNAMED, "player_out", *_CLAIMS, "match_over", "instant_win_ignored")


def faulty_match(rng, ruleset, kind):
    """The log and its one finding as (code, hand, move); or None, if the match drawn gave the fault no opening."""
    if kind in _CLAIMS:
        place = _in_the_claims(kind, match := Match(rng, ruleset, most_hands=2))
    elif kind in ("match_over", "instant_win_ignored"):
        place = _in_one_more_hand(kind, match := Match(rng, ruleset, most_hands=12 if kind == "match_over" else 1))
    else:
        match = Match(rng, ruleset, most_hands=2, meddler=(meddler := _Meddler(kind)))
        place = meddler.place
    return place and (match.log, (kind, *place))
