"""Looks for cards that a viewer could not have seen, by their codes and by their symbols in English messages."""

import json
import re

_CARD = re.compile(r"(?<!\w)(10|[2-9JQKA])([SCDH♠♣♦♥])(?!\w)")
_LETTERS = dict(zip("♠♣♦♥", "SCDH", strict=True))
# The rules themselves speak of this card, whoever holds it.
_RULES = re.compile(r"of four is 3♠|the last 3♠|on the 3♠|the 3♠ left in hand")
_OF_THE_RULES = ("judged_by", "remedies")


def cards_in(value):
    text = _RULES.sub("", json.dumps(value, ensure_ascii=False).replace("\\n", " "))
    return {rank + _LETTERS.get(suit, suit) for rank, suit in _CARD.findall(text)}


def seen_in(hand, viewer):
    own = [hand.get(key, {}).get(viewer) for key in ("deal", "held")]
    return cards_in([own, *(hand.get(key) for key in ("moves", "chops", "left", "last_play"))])


def _unseen(value, hands, viewer):
    if isinstance(value, dict):
        value = {key: part for key, part in value.items() if key not in _OF_THE_RULES}
    return cards_in(value).difference(*(seen_in(hand, viewer) for hand in hands))


def _of_others(result, viewer):
    """A viewer knows their own cards, even the suits that the log leaves to be worked out."""
    return result | {"steps": [step | {"held": step["held"] | {viewer: None}} for step in result.get("steps", ())]}


def unseen_in_report(report, log, viewer):
    """A card seen in one hand is no excuse for it in another."""
    hands, rest = log["hands"], report | {"findings": None, "hands": None, "position": None}
    parts = [(rest, hands), (report["position"], hands[-1:])]
    parts += [(each, hands[each["hand"] - 1 : each["hand"]] if each["hand"] else []) for each in report["findings"]]
    parts += [(_of_others(result, viewer), [hand]) for result, hand in zip(report["hands"], hands, strict=True)]
    return set().union(*(_unseen(part, of_hands, viewer) for part, of_hands in parts))
