"""A hand as a score sheet states it."""

from collections import Counter
from random import Random

from tests.simulator.blame import to_blame
from tests.simulator.hand import Hand
from tests.simulator.ledger import twos_under
from tests.simulator.rules import code


def as_a_sheet(written: dict, hand: Hand) -> None:
    names, rules = hand.names, hand.rules
    written.pop("moves")
    written["chops"] = []
    for chain, played in zip(hand.chains, hand.rounds, strict=True):
        if chain:
            plays = [*twos_under(chain[0][1], played, rules), chain[0][:2], *(chop[2:] for chop in chain)]
            written["chops"].append([{"player": names[seat], "cards": list(map(code, c.cards))} for seat, c in plays])
    written["frozen"] = [names[seat] for seat in hand.frozen]
    written["left"] = {names[seat]: list(map(code, sorted(held))) for seat, held in enumerate(hand.held) if held}
    written["cards_left"] = {name: len(held) for name, held in zip(names, hand.held, strict=True)}
    if hand.first_out and (rules["last_three_payment"] or rules["last_three_times"] > 1 or rules["blame"]):
        written["last_play"] = list(map(code, hand.first_out.play.cards))
    if blame := to_blame(hand):
        written["blamed"] = names[blame[1]]


def _may_be_priced(cards: list[str]) -> list[str]:
    count = Counter(card[:-1] for card in cards)
    return [card for card in cards if count[card[:-1]] > 1 or card[0] == "2" or card == "3S"]


def vary_sheet(rng: Random, written: dict, moves: list[dict]) -> None:
    """Other true ways to keep the same sheet: with less that scores nothing, or beside some of the moves."""
    if written.get("last_play") != ["3S"] and rng.random() < 0.5:
        written.pop("last_play", None)
    if rng.random() < 0.5:
        written["left"] = {name: kept for name, cards in written["left"].items() if (kept := _may_be_priced(cards))}
    if rng.random() < 0.3:
        written["moves"] = moves[: rng.choice([len(moves), rng.randint(0, len(moves))])]
