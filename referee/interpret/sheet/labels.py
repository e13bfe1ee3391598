"""The words that head a sheet's rows and columns, or stand in its cells."""

import re
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from referee.formats.names import bare, name_key
from referee.interpret.words import word_file, word_lists
from referee.language import LANGUAGES

LAST = -1
_PLACES = {"place1": 1, "place2": 2, "place3": 3, "place4": 4, "last": LAST}


class Lexicon(NamedTuple):
    senses: dict[str, set[str]]
    numbers: dict[str, int]
    places: dict[str, int]


@cache
def lexicon(has_lost_accents: bool) -> Lexicon:
    """Only in a text that has lost its accents is “sau” six, or “no” a debt."""
    senses: dict[str, set[str]] = {}
    numbers: dict[str, int] = {}
    for language in LANGUAGES:
        for sense, words in word_lists(language, "sheet", "senses").items():
            may_be_bare = (has_lost_accents or sense == "total") and sense != "also_a_name"
            for spelling in (*words, *map(bare, words * may_be_bare)):
                senses.setdefault(spelling, set()).add(sense)
        for kind, words in word_lists(language, "sheet", "numbers").items():
            for value, word in enumerate(words):
                spellings = (word, bare(word)) if has_lost_accents else (word,)
                numbers |= dict.fromkeys(spellings, 10 * (value + 2) if kind == "tens" else value)
    places = {word: _PLACES[sense] for word, each in senses.items() for sense in each & _PLACES.keys()}
    return Lexicon(senses, numbers, places)


SENSES, NUMBERS, PLACE_WORDS = lexicon(has_lost_accents=True)
BY_RESULT = {"winner": 1, "loser": LAST}

_QUALIFIER = re.compile(
    r"\s*\(.*\)$|\s*[#:.]+$|[ _](?:no|id|number|name|số|so|scores?|points|pts|cards|điểm|diem|lá|la|tiền|tien|\$)$"
)
_COUNTED = "hand|hd|game|gm|round|rd|rnd|deal|match|set|van(?: so| thu)?|tran|luot|vong|lan|ban|hiep"
_ORDINALS = word_lists("en", "sheet", "senses")["nth"]
_NTH = [word for word, senses in SENSES.items() if "nth" in senses and word not in _ORDINALS]
_HAND = re.compile(
    rf"(?:(?:after|sau|het|xong) +)?(?:(?:{_COUNTED}|after|no)\.? *#? *|[vbgrh#])(?P<number>\d{{1,4}})(?![\d]|[.,]\d)"
    r"|(?:sau +)?(?:hand|game|round|[vb]an(?: thu)?)"
    rf" +(?P<word>{'|'.join(sorted([*NUMBERS, *_NTH], key=len, reverse=True))})\b"
    rf"|(?P<opens>^|(?<=\. ))?(?P<the>(?:in )?the )?(?P<nth>{'|'.join(_ORDINALS)})"
    r"(?: +(?:hand|game|round|deal|one)\b|(?(opens)(?=, \w+ (?:won|took|wins|takes)\b)|(?!))"
    r"|(?<!final)(?= ?[-:] [^,:\d]{1,40},[^,:\d]{1,40},[^:\d]{1,200}$)|(?(the)(?<!last)\b|(?!)))"
    r"|(?:in )?the (?P<opener>opener)\b"
    rf"|(?P<figure>\d{{1,3}})(?:st|nd|rd|th) +(?:{_COUNTED})\b"
)
_WHEN = re.compile(
    r"(?:19|20)\d{6}|\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{2,4})?(?:[ t]\d\d:\d\d.*)?|\d{1,2}[:h]\d\d(?::\d\d)?(?: ?[ap]m)?"
)
_NAME = re.compile(
    r"(?:[^\W\d_][\w.'’&-]*)(?: +(?:& +)?[^\W\d_][\w.'’&-]*){0,4}(?: *\([^()]+\))?|(?i:player|người|nguoi) \d\d?"
)
_ADDS_UP = re.compile(
    r"(?:total|subtotal|final|tổng|tong|cộng) \S+(?: \S+){0,2}|\S+[ _](?:total|tot|running|cum\w*|tổng|tong)"
)
_LEGEND = re.compile(r"\b([A-ZĐ]{1,2}) ?(?:[=:]|is|là) ?([^\W\d_a-z][^\W\d_]+)")
RANKING = re.compile(r"rank(?:ing)?|position|place|(?:xep |thu )?hang")
_COUNTS = re.compile(r"(?:number|no\.?|#) of .*|số (?:người|lần) .*")


def patterns(table: str) -> dict[str, re.Pattern[str]]:
    """Each in every language."""
    tables = [word_file(language, "sheet")[table] for language in LANGUAGES]
    joined = {key: "|".join(each[key] for each in tables).replace("~", r"\b[^.,;]{0,25}\b") for key in tables[0]}
    return {key: re.compile(rf"\b(?:{pattern})(?!\w)") for key, pattern in joined.items()}


def any_word_for(sense: str) -> str:
    """As a pattern."""
    return "|".join(word for word, senses in SENSES.items() if sense in senses)


def has_sense(text: str, sense: str) -> bool:
    """Other accents make another word: Công is a name, and Cộng a total."""
    return sense in SENSES.get(name_key(text), ())


@lru_cache(maxsize=4096)
def sense_of(text: str) -> str | None:
    """That of a row's or a column's heading."""
    key = name_key(text)
    for form in (key, _QUALIFIER.sub("", key), _QUALIFIER.sub("", _QUALIFIER.sub("", key))):
        if sense := next(
            (each for each in ("hand", "names", "total", "before", "aside") if has_sense(form, each)), None
        ):
            return sense
    return "total" if _ADDS_UP.fullmatch(key) else "aside" if _COUNTS.fullmatch(key) else None


def hand_label(plain_text: str, start: int = 0, written: str = "") -> tuple[int | None, int] | None:
    """The number of the hand whose label starts here, if it has one, and where the label ends.

    As it is `written`, Lân is a name, and only “lần” counts."""
    if not (found := _HAND.match(plain_text, start)):
        return None
    word = "".join(takewhile(str.isalpha, written[start : found.end()]))
    if not (word.isascii() or has_sense(word, "hand") or name_key(word) == "hết"):
        return None
    nth = _ORDINALS.index(found["nth"]) + 1 if found["nth"] in _ORDINALS[:10] else int(bool(found["opener"]))
    return int(found["number"] or found["figure"] or NUMBERS.get(found["word"], nth)) or None, found.end()


def legend_in(line: str) -> dict[str, str]:
    """What initials stand for, as in “A = An, B = Bình”."""
    found = dict(_LEGEND.findall(line))
    return found if len(found) > 1 and all(name.startswith(initial[0]) for initial, name in found.items()) else {}


def is_a_time(plain_text: str) -> bool:
    return bool(_WHEN.fullmatch(plain_text))


@lru_cache(maxsize=4096)
def may_head_a_player(text: str) -> bool:
    """A column of scores is somebody's, whatever they call themself."""
    unknown = sense_of(text) is None and hand_label(bare(text)) is None and not is_a_time(bare(text))
    return is_a_name(text) or (unknown and text.strip("0123456789 .-#") != "")


def is_a_name(text: str) -> bool:
    """Emoji and the like may stand around it."""
    letters = " ".join("".join(each for each in text if each < "\u2100" or each.isalnum()).split()).lstrip("@")
    label = hand_label(bare(text))
    if (label and label[1] == len(bare(text))) or (text in NUMBERS and text not in SENSES):
        return False
    return bool(_NAME.fullmatch(letters)) and (sense_of(text) is None or has_sense(text.split("(")[0], "also_a_name"))
