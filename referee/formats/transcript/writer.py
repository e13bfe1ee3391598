"""Writes a log as a transcript that gets the same ruling."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from referee.formats.amounts import written_stake
from referee.formats.card_words import WORDS
from referee.formats.json_writer import Document, write_log
from referee.formats.names import bare
from referee.formats.transcript import keywords
from referee.formats.transcript.draft import UNSTATED_RULES
from referee.game.cards import BY_CODE
from referee.game.combinations import Play
from referee.game.log import Log
from referee.game.seats import MOST_SEATS
from referee.wording.words import SUIT_SYMBOLS

_OPENING_A_LINE = {*keywords.HEADING_WORDS, *keywords.KEYWORDS, "deal", "bai", "held", "giu"}
_RESERVED = {*WORDS, *keywords.ORDINALS, *_OPENING_A_LINE, *" ".join(keywords.KEYWORDS).split()} - {"an"}
_EVERYONE = ("all", "everyone", "everybody", "others", "cả làng")
_VIETNAMESE = keywords.IN_VIETNAMESE | {
    "Hand": "Ván",
    "Deal": "Bài",
    "Held": "Giữ",
    "Cancelled": "Huỷ",
    "all": "cả làng",
    "none": "không",
    "pass": "bỏ",
    "leaves": "nghỉ",
    "lead": "cái",
    "out": "về",
    "pays": "trả",
    "red": " đỏ",
    "black": " đen",
    "recorded": "ghi đủ",
    "omitted": "không ghi",
    "unknown": "không rõ",
}
_SIMPLE = re.compile(r"[a-z][a-z0-9]*(?: [a-z][a-z0-9]*)*")
_SPECIAL = re.compile(r" (?:pays|tra|none|nobody|khong|huy|[tjqka][tjqkascdh\d]*)\b")


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() and unicodedata.is_normalized("NFC", text) else json.dumps(value)


def _needs_no_quotes(name: str, reserved: set[str]) -> bool:
    folded = bare(name)
    simple = (
        _SIMPLE.fullmatch(folded)
        and len(folded) == len(name)
        and (len(name) > 1 or reserved is _OPENING_A_LINE)
        and _json(name) == f'"{name}"'
    )
    special = reserved is _RESERVED and _SPECIAL.search(" " + folded)
    special_word = reserved.intersection([folded, *folded.split()])
    return bool(
        simple
        and not (special or special_word)
        and not keywords.HEADING.match(folded)
        and not re.search(" (?:and|va) ", folded)
    )


def _free_text(text: str) -> str:
    return text if re.fullmatch(r"[^\W\d][\w ,']*\w", text) and _json(text) == f'"{text}"' else _json(text)


def _rules(ruleset: str | dict[str, Any]) -> str:
    if isinstance(ruleset, str):
        return ruleset
    changes = [
        f"{option}={value if isinstance(value, str) else json.dumps(value, separators=(',', ':'))}"
        for option, value in sorted(ruleset.items())
        if option != "extends"
    ]
    return ", ".join([ruleset.get("extends", "standard"), *changes])


def _may_pass_for_listed_hands(hand: Document) -> bool:
    """Without a line about passes, first plays that are long, or no combinations, are read as the players' cards."""
    first = [
        Play(BY_CODE[code] for code in move["cards"]) for move in hand.get("moves", ())[:MOST_SEATS] if "cards" in move
    ]
    return any(play.size >= keywords.LIKE_A_DEAL for play in first) or sum(play.shape is None for play in first) > 1


class _Writer:
    def __init__(self, players: list[str], brief: bool, only_moves: bool, lang: str) -> None:
        self.brief = brief
        # Quoting all or none keeps one name from reading as a keyword followed by another.
        self.quoting = not all(_needs_no_quotes(name, _OPENING_A_LINE if only_moves else _RESERVED) for name in players)
        taken = set(map(bare, players))
        # A word that opens somebody's name stays in English.
        openings = {name.split()[0] for name in taken if name.split()}
        spoken = _VIETNAMESE.items() if lang == "vi" else ()
        self._words = {word: said for word, said in spoken if bare(said).split()[0] not in openings}
        self.everyone = next(word for word in (self.say("all"), *_EVERYONE) if bare(word) not in taken)
        self.none = self.say("none")
        self.nobody = next(word for word in (self.none, "nobody", "không", "không ai", "-") if bare(word) not in taken)
        self.after_heading = ":" if "hand" in taken else ""

    def say(self, word: str) -> str:
        return self._words.get(word, word)

    def cards(self, codes: list[str]) -> str:
        written = (code[:-1] + SUIT_SYMBOLS.get(code[-1], code[-1]) for code in codes)
        return re.sub("red|black", lambda colour: self.say(colour[0]), " ".join(written)) or self.none

    def name(self, name: str) -> str:
        return _json(name) if self.quoting else name

    def names(self, names: Iterable[str]) -> str:
        return ", ".join(map(self.name, names)) or self.nobody

    def numbers(self, numbers: dict[str, int]) -> str:
        return ", ".join(f"{self.name(name)} {number}" for name, number in numbers.items()) or self.none

    def move(self, move: Document) -> str:
        if "all_pass" in move:
            return f"{self.everyone} {self.say('pass')}"
        done = self.cards(move["cards"]) if "cards" in move else self.say("pass" if "pass" in move else "leaves")
        marks = (self.say(mark) for mark in ("lead", "out") if mark in move)
        return " ".join([f"{self.name(move['player'])}:", done, *marks])

    def adjustment(self, adjustment: Document) -> str:
        points = adjustment["points"]
        if "from" in adjustment and "to" in adjustment:
            amount = f"{self.name(adjustment['from'])} {self.say('pays')} {self.name(adjustment['to'])} {points}"
        elif "to" in adjustment:
            amount = f"{self.name(adjustment['to'])} {points:+}"
        else:
            amount = f"{self.name(adjustment['from'])} {-points:+}"
        return f"{amount} {_json(adjustment['note'])}" if "note" in adjustment else amount

    def hand(self, hand: Document) -> Iterator[str]:
        if "players" in hand:
            yield f"{self.say('Dealt in')}: {self.names(hand['players'])}"
        if "shuffle" in hand:
            yield f"{self.say('Shuffle')}: {_json(hand['shuffle'])}"
        if "extra_card" in hand:
            yield f"{self.say('Extra card')}: {self.name(hand['extra_card'])}"
        for key in ("deal", "held"):
            yield from (
                f"{self.say(key.title())} {self.name(name)}: {self.cards(cards)}"
                for name, cards in hand.get(key, {}).items()
            )
        yield from map(self.move, hand.get("moves", ()))
        if "cancelled" in hand:
            yield self.say("Cancelled")
        if "instant_win" in hand:
            yield f"{self.say('Instant win')}: {self.name(hand['instant_win'])}"
        if "places" in hand:
            yield f"{self.say('Places')}: {self.names(hand['places'])}"
        if "chops" in hand:
            yield from [f"{self.say('Chop')}: {' > '.join(map(self.move, chain))}" for chain in hand["chops"]] or [
                f"{self.say('Chop')}: {self.none}"
            ]
        if "left" in hand:
            held = [
                f"{self.say('Left')}: {self.name(name)} {self.cards(cards)}" for name, cards in hand["left"].items()
            ]
            yield from held or [f"{self.say('Left')}: {self.none}"]
        if "frozen" in hand:
            yield f"{self.say('Frozen')}: {self.names(hand['frozen'])}"
        if "cards_left" in hand:
            yield f"{self.say('Cards left')}: {self.numbers(hand['cards_left'])}"
        if "last_play" in hand:
            yield f"{self.say('Last play')}: {self.cards(hand['last_play'])}"
        if "blamed" in hand:
            yield f"{self.say('Blamed')}: {self.name(hand['blamed'])}"
        for adjustment in hand.get("adjustments", ()):
            yield f"{self.say('Adjust')}: {self.adjustment(adjustment)}"
        if "scores" in hand:
            yield f"{self.say('Scores')}: {self.numbers(hand['scores'])}"

    def start(self, start: Document) -> Iterator[str]:
        start.pop("meta", None)
        if not start or start.keys() - {"leader", "totals"} or start.get("totals") == {}:
            yield f"{self.say('Start')}: {_json(start)}"
            return
        if "leader" in start:
            yield f"{self.say('Leader')}: {self.name(start['leader'])}"
        if "totals" in start:
            yield f"{self.say('Before')}: {self.numbers(start['totals'])}"

    def log(self, log: Document, first_number: int) -> Iterator[str]:
        for key, keyword in (("title", "Title"), ("event", "Event")):
            if key in log:
                yield f"{self.say(keyword)}: {_json(log[key]) if self.quoting else _free_text(log[key])}"
        if "played_at" in log:
            date = log["played_at"]
            yield f"{self.say('Date')}: {date if re.fullmatch(r'[0-9TZ:+-]+', date) else _json(date)}"
        if "title" in log or not (self.brief and log.get("ruleset") == UNSTATED_RULES):
            yield f"{self.say('Rules')}: {_rules(log.get('ruleset', 'standard'))}"
        if "stake" in log:
            yield f"{self.say('Stake')}: {written_stake(**log['stake'])}"
        yield f"{self.say('Players')}: {self.names(log['players'])}"
        first = log["hands"][0] if log["hands"] else {}
        if not self.brief or "passes" not in log or any(map(_may_pass_for_listed_hands, log["hands"])):
            yield f"{self.say('Passes')}: {self.say(log.get('passes', 'recorded'))}"
        if "seating" in log:
            yield f"{self.say('Seating')}: {self.say(log['seating'])}"
        just_moves = (
            self.brief
            and log.get("start") == {"mid_hand": True}
            and "moves" in first
            and not first.keys() & {"deal", "shuffle"}
        )
        if "start" in log and not just_moves:
            yield from self.start(log["start"])
        for number, hand in enumerate(log["hands"], first_number if "start" in log else 1):
            heading = [] if just_moves and hand is first else [f"{self.say('Hand')} {number}{self.after_heading}"]
            yield from ("", *heading, *self.hand(hand))
        if "totals" in log or "winners" in log:
            yield ""
        if "totals" in log:
            yield f"{self.say('Totals')}: {self.numbers(log['totals'])}"
        if "winners" in log:
            yield f"{self.say('Winner')}: {self.names(log['winners'])}"


def write_transcript(log: Log, brief: bool = False, first_number: int = 1, lang: str = "en") -> str:
    """`meta`, `external_id` and `player_ids` have no place in a transcript, and no bearing on a ruling.

    A `brief` one leaves out the lines that say only what would be assumed without them. The hands of a log that
    starts late are numbered from `first_number`."""
    written = write_log(log)
    only_moves = all(hand.keys() <= {"moves"} for hand in written["hands"]) and not written.keys() & {
        "totals",
        "winners",
    }
    only_moves &= written.get("start", {}).keys() <= {"mid_hand"}
    return "\n".join(_Writer(log.players, brief, only_moves, lang).log(written, first_number)) + "\n"
