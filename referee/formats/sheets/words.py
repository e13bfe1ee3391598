"""The words that head a sheet's rows and columns, or stand in its cells."""

import re
from functools import lru_cache

from referee.formats.names import bare, name_key

_SENSES = {
    "hand": """hand, hands, game, games, round, rounds, rd, rnd, deal, match, set, no, nr, num, n, #, stt, tt, số, ván,
        ván số, ván bài, ván thứ, trận, lượt, vòng, lần, bàn, hiệp, after, after hand, after game, after round,
        sau ván""",
    "names": "name, names, player, players, who, tên, họ tên, họ và tên, người chơi, người, thành viên",
    "total": """total, totals, tot, ttl, sum, sums, net, final, finals, overall, result, results, balance, subtotal,
        so far, settle up, grand total, tally, standings, score, scores, points, pts, end, σ, ∑, =, tổng, cộng,
        tổng cộng, chốt, chốt sổ, kết quả, kq, tc, chung cuộc, tạm tính, điểm, kết""",
    "before": """before, carried, carried over, carry over, carryover, brought forward, previous, start, last week,
        điểm trước, điểm cũ, nợ cũ, tuần trước, mang sang, điểm mang sang""",
    "aside": """notes, note, comment, comments, remarks, remark, memo, date, day, time, dealer, dealt by, winner,
        won by, loser, leader, check, checksum, diff, pot, stake, bet, multiplier, rank, ranking, place, position, pos,
        average, avg, mean, wins, won, money, owes, owed, paid, payout, cash, sat out, sitting out, $, ghi chú, lưu ý,
        chú thích, ngày, giờ, người chia, chia bài, người thắng, thắng, kiểm tra, ktra, kt, lệch, hạng, xếp hạng,
        thứ hạng, trung bình, tiền, thành tiền, số tiền, cược, ngồi ngoài, số ván, chops, chop, bombs, twos,
        chặt, thối, cóng, xâu, tiền xâu, quỹ, đã trả, seat""",
    "absent": """x, ×, ✗, ❌, out, off, away, sat, sits out, sit, sit out, skip, bye, rest, break, dnp, n/a, na, absent,
        left, gone, not playing, nghỉ, ngoài, vắng, ra, chầu rìa, không chơi, ko chơi, k chơi, chưa tới, chưa đến, chờ,
        về, sat out, sitting out, ngồi ngoài""",
}
# Spelled like this, these are given names too.
_ALSO_NAMES = {
    *("van", "cong", "hang", "tien", "diem", "thang", "thắng", "tran", "lan", "hiep", "hiệp", "nghi", "vong", "day"),
    *("n", "x", "tt", "tc", "kt", "na", "quy", "gio", "cho", "vang", "skip", "cash"),
}
_QUALIFIER = re.compile(r"\s*\(.*\)$|\s*[#:.]+$| (?:no|số|so|scores?|points|pts|cards|điểm|diem|lá|la|tiền|tien|\$)$")
_COUNTED = "hand|hd|game|gm|round|rd|rnd|deal|match|set|van(?: so| thu)?|tran|luot|vong|lan|ban|hiep"
_NTH = {
    word: n
    for n, word in enumerate(
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"], 1
    )
}
_HAND = re.compile(
    rf"(?:(?:after|sau) +)?(?:(?:{_COUNTED}|after|no)\.? *#? *|[vgrh#])(?P<number>\d{{1,4}})(?![\d]|[.,]\d)"
    rf"|(?P<nth>{'|'.join(_NTH)}|last|next) +(?:{_COUNTED})\b|(?P<figure>\d{{1,3}})(?:st|nd|rd|th) +(?:{_COUNTED})\b"
    r"|van +(?:dau|cuoi|chot)\b"
)
_WHEN = re.compile(r"\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{2,4})?(?:[ t]\d\d:\d\d.*)?|\d{1,2}[:h]\d\d(?::\d\d)?(?: ?[ap]m)?")
_NAME = re.compile(
    r"(?:[^\W\d_][\w.'’&-]*)(?: +[^\W\d_][\w.'’&-]*){0,4}(?: *\([^()]+\))?|(?i:player|người|nguoi) \d\d?"
)
LAST = -1
_PLACES = {
    1: "1st, first, nhất, về nhất, 🥇",
    2: "2nd, second, nhì, về nhì, 🥈",
    3: "3rd, third, ba, về ba, tam, 🥉",
    4: "4th, fourth, tư, về tư",
    LAST: "last, bét, chót, về bét, về chót",
}
_SPELLINGS = {
    sense: {form for word in re.split(r",\s+", words) for form in (word, bare(word))}
    for sense, words in _SENSES.items()
}
PLACE_WORDS = {form: n for n, words in _PLACES.items() for word in words.split(", ") for form in (word, bare(word))}

BY_RESULT = {"winner": 1, "loser": LAST}


@lru_cache(maxsize=4096)
def sense_of(text: str) -> str | None:
    """Other accents make another word: Công is a name, and Cộng a total."""
    key = name_key(text)
    for form in (key, _QUALIFIER.sub("", key), _QUALIFIER.sub("", _QUALIFIER.sub("", key))):
        for sense, spellings in _SPELLINGS.items():
            if form in spellings:
                return sense
    return "total" if key.startswith(("total ", "final ", "tổng ", "tong ")) and key.count(" ") < 4 else None


def means_absent(text: str) -> bool:
    return name_key(text.strip("()")) in _SPELLINGS["absent"]


def place_of(text: str) -> int | None:
    return PLACE_WORDS.get(re.sub(r"^(?:hạng|hang|thứ|thu) | place$", "", name_key(text)))


def hand_label(plain_text: str) -> tuple[int | None, int] | None:
    """The number of the hand whose label opens the text, if it has one, and where the label ends."""
    if found := _HAND.match(plain_text):
        return int(found["number"] or found["figure"] or _NTH.get(found["nth"], 0)) or None, found.end()
    return None


def is_a_time(plain_text: str) -> bool:
    return bool(_WHEN.fullmatch(plain_text))


def may_head_a_player(text: str) -> bool:
    """A column of scores is somebody's, whatever they call themself."""
    unknown = sense_of(text) is None and hand_label(bare(text)) is None and not is_a_time(bare(text))
    return is_a_name(text) or (unknown and text.strip("0123456789 .-#") != "")


def is_a_name(text: str) -> bool:
    """Emoji and the like may stand around it."""
    letters = " ".join("".join(each for each in text if each < "\u2100" or each.isalnum()).split()).lstrip("@")
    label = hand_label(bare(text))
    if label and label[1] == len(bare(text)):
        return False
    return bool(_NAME.fullmatch(letters)) and (sense_of(text) is None or name_key(text) in _ALSO_NAMES)
