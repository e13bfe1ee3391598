"""Strikes facts out of a match's log, as a person at the table would leave them out."""

import json

from tests.simulator.sheets import as_a_sheet, vary_sheet

GAPS = ("deal", "suits", "passes", "seating", "start", "mid_hand", "moves", "claims", "sheet")


def _vague(rng, card, share):
    if rng.random() >= share:
        return card
    return card[:-1] + (("red" if card[-1] in "DH" else "black") if share < 1 and rng.random() < 0.3 else "")


def strike_suits(rng, log, share):
    for hand in log["hands"]:
        plays = [move for move in hand.get("moves", ()) if "cards" in move]
        chopped = [move for chain in hand.get("chops", ()) for move in chain]
        lists = [*hand.get("deal", {}).values(), *hand.get("left", {}).values(), *(m["cards"] for m in plays + chopped)]
        for cards in [*lists, hand.get("last_play", [])]:
            cards[:] = [_vague(rng, card, share) for card in cards]


def strike_passes(rng, log, share):
    log["passes"] = "omitted"
    for hand in log["hands"]:
        hand["moves"] = [move for move in hand.get("moves", ()) if "pass" not in move or rng.random() >= share]


def strike_deals(rng, log, share):
    for hand in log["hands"]:
        hand["deal"] = {name: cards for name, cards in hand.get("deal", {}).items() if rng.random() >= share}


def _begin_later(rng, log, skipped):
    before = dict.fromkeys(log["players"], 0)
    for hand in log["hands"][:skipped]:
        before = {name: total + hand.get("scores", {}).get(name, 0) for name, total in before.items()}
    if tables := [hand["players"] for hand in log["hands"][: skipped + 1] if "players" in hand]:
        log["hands"][skipped]["players"] = tables[-1]
    del log["hands"][:skipped]
    log["start"] = {"totals": before} if rng.random() < 0.5 else {}


def _begin_at_a_lead(rng, log, hand):
    """Only where nobody has left, been frozen or got stuck before it: `start` has no way to say so."""
    written, left, out = log["hands"][0], dict(zip(hand.names, map(len, hand.deal), strict=True)), []
    if not hand.leads or hand.frozen:
        return
    cut = rng.choice(hand.leads)
    stuck = [hand.names[seat] for seat in hand.stuck]
    if any(all(move["player"] != name or "cards" not in move for move in written["moves"][cut:]) for name in stuck):
        return
    for move in written["moves"][:cut]:
        if "leave" in move:
            return
        left[move["player"]] -= len(move.get("cards", ()))
        if "cards" in move and not left[move["player"]]:
            out.append(move["player"])
    written["moves"] = written["moves"][cut:]
    counted = {name: count for name, count in left.items() if name in stuck or rng.random() < 0.5}
    log["start"] |= {"mid_hand": True, "out": out, "cards_left": counted}
    for move in written["moves"]:
        left[move["player"]] -= len(move.get("cards", ()))
        if "cards" in move and not left[move["player"]]:
            move["out"] = True


def cut(rng, match, at_a_lead=False):
    """A few moves from anywhere in the first hand, as a note that says nothing of who is out or has passed."""
    moves = match.log["hands"][0].get("moves", [])
    plays = [number for number, move in enumerate(moves) if "cards" in move and number]
    plays = [number for number in plays if not at_a_lead or number in match.hands[0].leads]
    if not plays:
        return None
    first = rng.choice(plays)
    stretch = {"moves": moves[first : first + rng.randint(3, 12)]}
    if match.tables[0] != match.names:
        stretch["players"] = match.tables[0]
    return {"ruleset": match.log["ruleset"], "players": match.names, "start": {"mid_hand": True}, "hands": [stretch]}


def strike(rng, match, gaps):
    log, hands = json.loads(json.dumps(match.log)), match.hands
    if "start" in gaps or "mid_hand" in gaps:
        skipped = rng.randrange(len(hands))
        # `start` says that the match's first hand is over, or at least under way.
        first = match.hands[skipped]
        if first and (match.counted_before[skipped] or ("mid_hand" in gaps and first.over)):
            _begin_later(rng, log, skipped)
            hands = hands[skipped:]
            if "mid_hand" in gaps:
                _begin_at_a_lead(rng, log, hands[0])
    for written, hand in zip(log["hands"], hands, strict=True):
        # On a sheet, nobody left or was stuck: only the moves can show that.
        if hand and "sheet" in gaps and hand.over and hand.bottom == hand.frozen and rng.random() < 0.7:
            moves = written["moves"]
            as_a_sheet(written, hand)
            if match.staged:
                vary_sheet(rng, written, moves)
        elif hand and "moves" in gaps and rng.random() < 0.7:
            written["moves"] = written["moves"][: rng.choice([0, rng.randrange(len(written["moves"]) + 1)])]
        if "claims" in gaps:
            written["places"] = written.get("places", [])[: rng.randrange(5)]
            written["scores"] = {name: n for name, n in written.get("scores", {}).items() if rng.random() < 0.5}
    for gap, strike_out in (("suits", strike_suits), ("passes", strike_passes), ("deal", strike_deals)):
        if gap in gaps:
            strike_out(rng, log, rng.choice([0.3, 0.7, 1]))
    if "seating" in gaps:
        log["seating"] = "unknown"
        for table in [log, *(written for written in log["hands"] if "players" in written)]:
            first, *others = table["players"]
            table["players"] = [first, *rng.sample(others, len(others))]
    return log
