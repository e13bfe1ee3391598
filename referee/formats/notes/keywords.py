"""The words that open a transcript's lines, in English and Vietnamese."""

import re
from collections.abc import Iterable

from referee.formats.text import plain

_SPELLINGS = {
    "title": "Title, Tiêu đề",
    "rules": "Rules, Ruleset, Luật",
    "date": "Date, Ngày",
    "event": "Event, Giải",
    "players": "Players, Người chơi",
    "passes": "Passes, Bỏ lượt",
    "seating": "Seating, Chỗ ngồi",
    "leader": "Leader, Đi trước",
    "before": "Before, Điểm trước",
    "start": "Start",
    "instant_win": "Instant win, Tới trắng",
    "places": "Places, Thứ hạng",
    "scores": "Scores, Score, Điểm",
    "chops": "Chop, Chops, Chặt",
    "left": "Left, Leftovers, Thối, Thúi",
    "frozen": "Frozen, Cóng",
    "cards_left": "Cards left, Còn",
    "adjustments": "Adjust, Cộng",
    "totals": "Totals, Total, Tổng",
    "winners": "Winner, Winners, Thắng",
}
SPELLED = {plain(word): word for words in _SPELLINGS.values() for word in words.split(", ")}
KEYWORDS = {plain(word): key for key, words in _SPELLINGS.items() for word in words.split(", ")}
HEADING_WORDS = {"hand": "Hand", "game": "Game", "van": "Ván"}
ACCENTED = {word.casefold() for words in _SPELLINGS.values() for word in words.split(", ")} | {"ván"}

KEYWORD = re.compile(rf"({'|'.join(word.replace(' ', ' +') for word in KEYWORDS)}) *:")
HEADING = re.compile(rf"({'|'.join(HEADING_WORDS)}) *(\d{{1,9}})(?!\d)")
DEAL = re.compile(r"(?:deal|bai)(?: +cua)? +(?=[^:]+:)")
CANCELLED = re.compile(r"(?:cancell?ed|huy(?: +van)?)$")
NOTHING = re.compile(r"(?:none|nobody|khong(?: +co| +ai)?|-)$")

_PASS = r"pass(?:es|ed)?|skip(?:s|ped)?|bo(?: +luot| +qua| +bai)?|qua"
_OUT = r"(?:(?:is|goes|went) +)?out|ve(?: +nhat| +nhi)?|het(?: +bai)?"
_LEAVE = r"leaves?|left|quits?|nghi"
CHOP_VERBS = r"bomb(?:s|ed)?|chop(?:s|ped)?|chat"
_VERBS = rf"play(?:s|ed)?|leads|led|opens|starts|{CHOP_VERBS}|danh|chan|de|di"
PASS = re.compile(rf"(?:{_PASS})$")
OUT = re.compile(rf"(?:{_OUT})$")
GOES_OUT = re.compile(rf"[ ,(-](?:{_OUT})\)?$")
LEAVE = re.compile(rf"(?:{_LEAVE})$")
VERB = re.compile(rf"({_VERBS})(?![a-z])(?: +(?:with|bang)(?![a-z]))?[ :]*")
END_OF_NAME = re.compile(rf" *:| +- | +(?:{_VERBS}|{_PASS}|{_OUT}|{_LEAVE})(?![a-z])")
EVERYONE = ("all", "everyone", "everybody", "others", "cả làng", "tất cả", "cả bàn", "mọi người")
ALL_PASS = re.compile(rf"(?:{'|'.join(map(plain, EVERYONE))})[ :]+(?:{_PASS})$")

ORDINALS = {
    **dict.fromkeys(["first", "1st", "nhat"], 1),
    **dict.fromkeys(["second", "2nd", "nhi"], 2),
    **dict.fromkeys(["third", "3rd", "ba"], 3),
    **dict.fromkeys(["fourth", "4th", "tu"], 4),
    **dict.fromkeys(["last", "bet", "chot"], -1),
}
# These are no names, unless they have a capital as Lai and Thi do.
NOT_NAMES = frozenset(["also", "again", "just", "both", "they", "we", "the", "lai", "cung", "thi", "ca", "deu", "da"])
PROSE = frozenset(["then", "and", "so", "but", "after", "when", "next", "because", "roi", "xong", "nhung"])


def one_typo_from(word: str, known: Iterable[str]) -> str | None:
    """The first known word that is one letter added, dropped, changed or swapped away."""
    for other in known:
        if abs(len(word) - len(other)) <= 1:
            same = next((i for i, pair in enumerate(zip(word, other, strict=False)) if pair[0] != pair[1]), None)
            a, b = word[same or 0 :], other[same or 0 :]
            if same is None or a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b:
                return other
    return None
