"""A stake that is given in words: “5k a point”, “mỗi điểm 2k”, “$1 per 10 points”."""

import re
from decimal import Decimal

from referee.formats.amounts import amount_in, stake_of

_MONEY = (
    r"(?P<money>[$€£] ?\d*\.?\d+|\d+(?:[.,]\d+)* ?(?:k\d?|d|dong|vnd|ngan|nghin|cents?|c|¢|dollars?|bucks|€|\$)?(?!\w))"
)
_POINT = r"(?:points?|pts?|diem|card|la)"
_PER = r"(?:/|a |an |per |each |mot |moi |for every |1 )"
_IS = r"(?: ?[=:]| is worth| is| worth| la| an| bang| tinh)?"
# After a word, the number may be a target or a day's: “first to 100 points $20”, “thứ 5 là 10k”.
_SEVERAL = r"(?<!\bto )(?<!toi )(?<!den )(?<!\bdu )10{1,2}|(?<![a-z] )(?:[245]|2[05]|50)"
_STAKES = (
    re.compile(rf"(?<![\w.,/]){_MONEY} ?{_PER} ?(?P<points>10{{0,2}} ?)?(?:{_POINT}|d)\b"),
    re.compile(rf"\b(?:(?P<points>{_SEVERAL})|1|one|each|a|per|moi|mot) ?{_POINT}{_IS} ?{_MONEY}"),
    re.compile(rf"\b(?:{_POINT} (?:value:?|x)|1 ?d(?: ?=| (?=\d+k))) ?{_MONEY}(?P<points>)"),
)
_NOT_TONIGHT = re.compile(
    r"\b(?:last (?:week|time)|usually|next (?:week|time)|for fun|(?:tuan|lan|bua) (?:truoc|sau))\b"
)


def stake_in(text: str) -> tuple[dict[str, str], int, int] | None:
    """For text in plain form. Also where the words start and end."""
    for pattern in () if _NOT_TONIGHT.search(text) else _STAKES:
        found = pattern.search(text)
        amount = found and amount_in(found["money"].strip())
        if found and amount and amount.value and (amount.unit or amount.value >= 100):
            return stake_of(amount._replace(value=amount.value / Decimal(found["points"] or 1))), *found.span()
    return None
