"""Points and money as people write them: −2, 20k, 20.000đ, -$2.50, (5)."""

import json
import re
from decimal import Decimal
from typing import NamedTuple

from referee.formats.text import Unreadable, plain
from referee.language import _

LEAST_MONEY = 500
_SYMBOLS = "$€£¥₫"
_THOUSANDS = {"k": 1_000, "ng": 1_000, "ngan": 1_000, "nghin": 1_000, "tr": 1_000_000, "trieu": 1_000_000}
_UNITS = {"d": "đ", "dong": "đ", "vnd": "đ", "₫": "đ", "usd": "$", "dollar": "$", "dollars": "$", "bucks": "$"}
_CENTS = ("c", "¢", "cent", "cents")
_POINTS = ("p", "pt", "pts", "point", "points", "diem", "la", "card", "cards")
_AFTER = "|".join(sorted([*_UNITS, *_CENTS, *_POINTS, *map(re.escape, _SYMBOLS)], key=len, reverse=True))
_TIMES = "|".join(sorted(_THOUSANDS, key=len, reverse=True))
_FIGURE = (
    r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,3}(?:,[0-9]{1,2})?|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?:\.[0-9]{1,2})?"
    r"|[0-9]{1,12}(?:[.,][0-9]{1,6})?|\.[0-9]{1,2}"
)
_AMOUNT = re.compile(
    rf"(?P<sign>[-+]|am )? ?(?P<symbol>[{_SYMBOLS}])? ?(?P<later_sign>[-+])?(?P<figure>{_FIGURE})"
    rf"(?: ?(?P<times>{_TIMES})(?P<tenths>[0-9])?)?(?: ?(?P<unit>{_AFTER}))?"
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:([.,])[0-9]{3})(?:\1[0-9]{3})*(?:(?!\1)[.,][0-9]{1,2})?")
_A_POINT = re.compile(r" *(?:/|a|per|each|mot|moi|1)? *(?:point|pt|diem|card|la|d)$|^(?:1|mot|moi) (?:point|diem) =? ?")
_EXACT_STAKE = re.compile(r'([0-9]{1,12}(?:\.[0-9]{1,6})?) ("(?:[^"\\]|\\.)*")')


class Amount(NamedTuple):
    """`unit` is set where it is plainly money. A bare “đ” is not: it stands for điểm too."""

    value: Decimal
    unit: str | None = None
    signed: bool = False


def _figure(written: str) -> Decimal:
    """Three digits after a mark are thousands: nobody keeps score to a thousandth."""
    if grouped := _GROUPED.fullmatch(written):
        written = written.replace(grouped[1], "")
    return Decimal(written.replace(",", "."))


def amount_in(text: str) -> Amount | None:
    """For text in plain form. Brackets make it negative, as in accounts."""
    in_brackets = text[:1] == "(" and text[-1:] == ")"
    found = _AMOUNT.fullmatch(text[1:-1] if in_brackets else text)
    if found is None or (found["sign"] and found["later_sign"]):
        return None
    sign, unit = found["sign"] or found["later_sign"], found["symbol"] or found["unit"]
    value = (_figure(found["figure"]) + Decimal(found["tenths"] or 0) / 10) * _THOUSANDS.get(found["times"], 1)
    if unit in _CENTS:
        value, unit = (value / 100).quantize(Decimal("0.01")), "$"
    elif unit in _POINTS or (unit == "d" and value < LEAST_MONEY):
        unit = None
    unit = _UNITS.get(unit or "", unit) or ("đ" if found["times"] else None)
    negative = sign in ("-", "am ") or (in_brackets and not sign)
    return Amount(-value if negative else value, unit, bool(sign) or in_brackets)


def _as_decimal(value: Decimal, unit: str | None) -> str:
    """Dollars and the like have their cents, and other amounts no more places than they need."""
    value = value.normalize()
    with_cents = unit in ("$", "€", "£") and value == round(value, 2)
    return f"{value:.2f}" if with_cents else f"{value:f}"


def stake_of(amount: Amount) -> dict[str, str]:
    return {"amount": _as_decimal(amount.value, amount.unit)} | ({"unit": amount.unit} if amount.unit else {})


def read_stake(text: str) -> dict[str, str]:
    """`5k`, `5.000 đ a point`, `$0.25`; or a decimal and its unit in quotes, which are kept as they are."""
    if exact := _EXACT_STAKE.fullmatch(text):
        try:
            unit = json.loads(exact[2])
        except ValueError:
            raise Unreadable(_("Between quotes, a backslash must be written twice.")) from None
        return {"amount": exact[1], "unit": unit} if unit else {"amount": exact[1]}
    written = plain(text)
    found = amount_in(written) or amount_in(_A_POINT.sub("", written))
    figure, _space, word = text.partition(" ")
    if found is None and word.isalpha() and (found := amount_in(plain(figure))):
        found = found._replace(unit=word)
    if found is None or found.value <= 0:
        raise Unreadable(_("Write what one point is worth, as in “Stake: 5000 đ” or “Stake: $0.25”."))
    return stake_of(found)


def written_stake(amount: str, unit: str | None = None) -> str:
    simple = f"{amount} {unit or ''}".rstrip()
    try:
        if read_stake(simple) == {"amount": amount} | ({"unit": unit} if unit else {}):
            return simple
    except Unreadable:
        pass
    return f"{amount} {json.dumps(unit or '')}"
