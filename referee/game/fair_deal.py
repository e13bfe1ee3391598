"""A deal that anyone can check: it follows from a seed that was committed to, and a nonce that came after."""

import hashlib
import hmac
import os
from typing import NamedTuple

from referee.game.cards import CODES, PACK, Card


class Shuffle(NamedTuple):
    """The `commitment` and the `seed` are in hex. A view lacks the seed until its hand has ended."""

    commitment: str
    nonce: str
    seed: str | None = None


def new_seed() -> str:
    return os.urandom(32).hex()


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def shares(seed: str, nonce: str, players: int, each: int) -> list[list[Card]]:
    """Each player's cards in turn, and then those that are over."""
    key = bytes.fromhex(seed)
    pack = sorted(PACK, key=lambda card: hmac.digest(key, f"{nonce}:{CODES[card]}".encode(), "sha256"))
    return [*(pack[seat * each : (seat + 1) * each] for seat in range(players)), pack[players * each :]]
