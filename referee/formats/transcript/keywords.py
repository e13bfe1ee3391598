"""The words that open a transcript's lines, in English and Vietnamese."""

import re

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
    "start": "Start, Khởi điểm",
    "stake": "Stake, Mức cược",
    "dealt_in": "Dealt in, Vào ván",
    "shuffle": "Shuffle, Xáo bài",
    "extra_card": "Extra card, Lá dư",
    "last_play": "Last play, Nước cuối",
    "blamed": "Blamed, Đền",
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
IN_VIETNAMESE = {
    words.split(", ")[0]: next(word for word in words.split(", ") if not word.isascii())
    for words in _SPELLINGS.values()
}
HEADING_WORDS = {"hand": "Hand", "game": "Game", "van": "Ván"}
ACCENTED = {word.casefold() for words in _SPELLINGS.values() for word in words.split(", ")} | {"ván"}

KEYWORD = re.compile(rf"({'|'.join(word.replace(' ', ' +') for word in KEYWORDS)}) *:")
HEADING = re.compile(rf"({'|'.join(HEADING_WORDS)}) *(\d{{1,9}})(?!\d)")
DEAL = re.compile(r"(?:deal|bai|held|giu)(?: +cua)? +(?=[^:]+:)")
CANCELLED = re.compile(r"(?:cancell?ed|huy(?: +van)?)$")
NOTHING = re.compile(r"(?:none|nobody|khong(?: +co| +ai)?|-)$")
# So many cards at the top of a note that has no `Passes:` line are not surely a play.
LIKE_A_DEAL = 11

ORDINALS = {
    **dict.fromkeys(["first", "1st", "nhat"], 1),
    **dict.fromkeys(["second", "2nd", "nhi"], 2),
    **dict.fromkeys(["third", "3rd", "ba"], 3),
    **dict.fromkeys(["fourth", "4th", "tu"], 4),
    **dict.fromkeys(["last", "bet", "chot"], -1),
}
