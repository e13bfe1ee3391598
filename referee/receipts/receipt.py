"""A receipt: a compact JWS over a match's result and its place in the chain."""

import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import OKPKey

from referee.archive.chain.entries import Checkpoint
from referee.archive.chain.record import MALFORMED, Record
from referee.formats.json_text import parse_json
from referee.formats.text import decode
from referee.language import _
from referee.problem import Problem, clipped, refusal
from referee.receipts.signing_keys import ALGORITHM

# RFC 9864 prefers the name Ed25519 for the same signature, but older JOSE libraries know only EdDSA.
warnings.filterwarnings("ignore", "EdDSA is deprecated")
_SIGNATURE_LETTERS = 86
_OPENING = re.compile(r'\s*(?:\{\s*"receipt"\s*:|"?eyJ[\w-]{10})')


class NotSigned(Exception):
    """The receipt can be read, but is not the work of any of the keys."""


@dataclass(frozen=True)
class Receipt:
    """`checkpoint` and `time` are those of the match's latest entry, so a match has one receipt until it is amended."""

    match_id: str
    digest: str
    verdict: str
    totals: dict[str, int]
    void: bool
    checkpoint: str
    time: str

    @classmethod
    def of(cls, record: Record) -> "Receipt":
        report, latest = record.report, record.links[-1]
        checkpoint = str(Checkpoint(latest.header["seq"], latest.hash))
        result = report["verdict"], report["totals"], record.void
        return cls(record.id, record.stored["digest"], *result, checkpoint, latest.header["time"])

    def signed(self, key: OKPKey) -> str:
        header = {"alg": ALGORITHM, "kid": key.kid}
        return jws.serialize_compact(header, msgspec.json.encode(self), key, [ALGORITHM])


def looks_like_a_receipt(data: bytes) -> bool:
    with suppress(Problem):
        return bool(_OPENING.match(decode(data)))
    return False


def _token_in(data: bytes) -> str:
    """As the API answers it or bare, and however a message has wrapped it."""
    token: Any = "".join(decode(data).split())
    if token.startswith(("{", '"')):
        document = parse_json(token)
        token = document.get("receipt") if isinstance(document, dict) else document
    if not isinstance(token, str) or token.count(".") != 2:
        raise refusal(_("This is not a whole receipt, which is three blocks of letters with a dot between each two."))
    return token


def _claims(payload: bytes) -> Receipt:
    try:
        claims = msgspec.json.decode(payload)
        receipt = Receipt(**{name: claims[name] for name in Receipt.__annotations__})
        Checkpoint.read(receipt.checkpoint)
        if isinstance(receipt.time, str) and isinstance(receipt.verdict, str) and isinstance(receipt.totals, dict):
            return receipt
    except MALFORMED:
        pass
    raise refusal(_("The signature holds, but what was signed is not a receipt for a match."))


def read_receipt(data: bytes, keys: list[OKPKey]) -> Receipt:
    token = _token_in(data)
    try:
        signature = jws.extract_compact(token.encode())
        algorithm, key_id = signature.protected["alg"], signature.protected.get("kid")
        if algorithm == "none":
            raise NotSigned(_("This receipt is not signed at all."))
        if algorithm != ALGORITHM:
            raise NotSigned(_("This receipt is signed with {name}, and not with EdDSA.", name=clipped(algorithm)))
        if len(token.rpartition(".")[2]) != _SIGNATURE_LETTERS:
            raise ValueError
        if not (named := [key for key in keys if key.kid == key_id]):
            raise NotSigned(_("The key that this receipt names is not among these keys."))
        if not any(jws.validate_compact(signature, key, [ALGORITHM]) for key in named):
            raise NotSigned(_("The signature does not hold: the receipt or the key has been changed."))
    except (JoseError, ValueError, TypeError, AttributeError):
        raise refusal(_("This receipt is damaged, and cannot be decoded. Copy it again.")) from None
    return _claims(signature.payload)
