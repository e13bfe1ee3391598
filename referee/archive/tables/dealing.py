"""The hands that the referee deals at a table, and their seeds, which a client is not given until they have ended."""

from dataclasses import replace
from typing import Any

from referee.archive.tables.writes import WholeLog, Write
from referee.formats.json_writer import write_hand
from referee.formats.log_records import Text
from referee.formats.shapes import Causes, as_record
from referee.game.cards import codes
from referee.game.fair_deal import Shuffle, commitment_to, shares
from referee.game.log import Log
from referee.language import _
from referee.live.edits import Edit, edited
from referee.live.live_log import LiveLog
from referee.problem import clipped, pointer, refusal

# With anything more, a refusal would tell something of the cards that a nonce leads to.
_BESIDE_A_NONCE = {"shuffle", "players", "meta"}


def _shuffle_in(hand: Any) -> dict[str, Any]:
    shuffle = hand.get("shuffle") if isinstance(hand, dict) else None
    return {key: value for key, value in shuffle.items() if value is not None} if isinstance(shuffle, dict) else {}


def asks_for_a_deal(write: Write) -> bool:
    return isinstance(write, Edit) and write.kind == "add_hand" and _shuffle_in(write.value).keys() == {"nonce"}


def undealt(request: Edit) -> Edit:
    """The hand that is asked for, without its cards."""
    for key in (key for key, value in request.value.items() if key not in _BESIDE_A_NONCE and value is not None):
        message = _("A hand that the referee deals may have only “players” and “meta” beside its “shuffle”.")
        raise refusal(message, at=pointer(clipped(key)))
    return request._replace(value={key: value for key, value in request.value.items() if key != "shuffle"})


def dealt(request: Edit, live: LiveLog, seed: str) -> Edit:
    kind: Any = Text
    nonce = as_record(request.value["shuffle"]["nonce"], kind, causes := Causes())
    if causes:
        raise refusal(causes[0].message, at="/shuffle/nonce")
    log, index = edited(live.log, undealt(request))
    names = log.dealt_into(log.hands[index])
    cards = shares(seed, nonce, len(names), live.ruled.rules.dealt_at(len(names)))
    deal = {name: codes(sorted(own)) for name, own in zip(names, cards, strict=False)}
    return request._replace(
        value=request.value | {"deal": deal, "shuffle": Shuffle(commitment_to(seed), nonce, seed)._asdict()}
    )


def is_what_was_dealt(request: Edit, stored: Write) -> bool:
    if not (isinstance(stored, Edit) and stored.kind == "add_hand" and "seed" in _shuffle_in(stored.value)):
        return False
    asked = stored.value | {"deal": None, "shuffle": {"nonce": stored.value["shuffle"]["nonce"]}}
    return bool(asked == request.value | {"deal": None, "shuffle": _shuffle_in(request.value)})


def with_its_seeds(write: Write, log: Log) -> Write:
    """A hand that is read, changed and sent back has lost its seed on the way. One that is only cancelled keeps all."""

    def whole(hand: Any) -> Any:
        shuffle = _shuffle_in(hand)
        if not shuffle or "seed" in shuffle:
            return hand
        seeds = (
            each.shuffle.seed
            for each in log.hands
            if each.shuffle and each.shuffle.commitment == shuffle.get("commitment")
        )
        return hand | {"shuffle": shuffle | {"seed": seed}} if (seed := next(seeds, None)) else hand

    if isinstance(write, WholeLog):
        return write._replace(log=write.log | {"hands": list(map(whole, write.log["hands"]))})
    if write.kind != "replace_hand":
        return write
    index = (write.hand or 0) - 1
    if write.value == {"cancelled": True} and 0 <= index < len(log.hands) and log.hands[index].shuffle:
        return write._replace(value=write_hand(log, index) | write.value)
    return write._replace(value=whole(write.value))


def unended(live: LiveLog) -> list[int]:
    """The indexes of the shuffled hands that have not ended, or were left before they had."""
    return [
        index
        for index, (hand, ruling) in enumerate(zip(live.log.hands, live.ruled.ruling.match.hands(), strict=True))
        if hand.shuffle
        and not hand.claims_result
        and (ruling.tables or any(gap.code == "moves_missing" for gap in ruling.gaps))
    ]


def sealed(live: LiveLog, with_the_cards: bool = True) -> Log:
    """Without the seeds of those hands."""
    hands = live.log.hands.copy()
    for index in unended(live):
        hand = hands[index]
        hands[index] = replace(
            hand, shuffle=hand.shuffle and hand.shuffle._replace(seed=None), deal=hand.deal if with_the_cards else {}
        )
    return replace(live.log, hands=hands)
