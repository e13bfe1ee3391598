"""Peels each app's layout off a pasted chat, or a list's numbers and labels off its lines."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from referee import limits
from referee.formats.text import INVISIBLE, plain
from referee.interpret.cards import with_cards
from referee.interpret.prose.messages import Message
from referee.interpret.prose.people import VERBS
from referee.interpret.tokens import Style, Words, words_of

_TIME = r"(?P<time>\d{1,2}[:.h]\d\d(?:[:.]\d\d)?(?: ?(?:[ap]\.? ?m\.?|sa|ch)(?![a-z]))?)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"today|yesterday|hom nay|hom qua|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}|t[2-7]|cn"
_IN_WORDS = rf"(?:\d\d? {_MONTH}|{_MONTH} \d\d?|\d\d? (?:thang|thg) \d\d?)(?:,? \d{{4}})?"
_DATE = rf"(?:\d{{1,4}}[/.-]\d{{1,2}}(?:[/.-]\d{{2,4}})?\.?|{_DAY}|{_IN_WORDS})"
_WHEN = rf"(?:(?P<day>{_DATE}),?[ t](?:at |luc )?)?{_TIME}(?:,? {_DATE})?"
_NAME = r"(?P<name>[^:\[\]]{1,60}?)"
# WhatsApp, Zalo's export and IRC
_AFTER_A_STAMP = re.compile(rf"[\[(]?{_WHEN}[\])]?(?: -)? +(?:~ ?)?<?{_NAME} ?(?::|>)(?!\d)")
_TELEGRAM = re.compile(rf"{_NAME},? [\[(]{_WHEN}[\])] ?:?")
# With any server tag. Messenger and iMessage are alike.
_DISCORD = re.compile(rf"{_NAME}(?: ?\[[^\]]{{1,12}}\],?)?(?: +-|,)? +{_WHEN}(?::? *$|: )")
_A_PROGRAMS = re.compile(r".*\b(?:player|seat|user|who)=(?P<name>\w+)")
_SENT = re.compile(r"(?P<name>[^:]{1,40}?) (?:sent|da gui|(?P<reply>replied to|da tra loi) [^:]{1,40}) ?(?::|$)")
_HEADS = (_AFTER_A_STAMP, _TELEGRAM, _DISCORD, _A_PROGRAMS, re.compile(r"<(?P<name>[^<>=]{1,40})> "), _SENT)
_STAMP = re.compile(rf"[\[(]?(?:{_WHEN}|{_DATE}$)[\])]?(?: -)?(?: +|$)")
_NUMBER = re.compile(
    r"(?:[-*•+>·] +)?(?:[\[(#]?(?P<number>\d{1,3})(?:[.)\]:]+|(?= - [^\W\d])) *(?=[^\d ])|[-*•+>·] +)?"
)
# Zalo's bar of reactions, receipts for reading, and what an app says of a message.
_FURNITURE = re.compile(
    r"/-\w+|:>|:o|:-\(\(|:-h|enter|delivered|sent|(?:seen|read)\b.{0,30}|da (?:xem|nhan|gui)|imessage|text message"
    r"|\(?edited\)?|original message:|<?(?:media|image|sticker) omitted>?|this message was deleted|.* reacted .* to .*"
    r"|.*(?:thu hoi|unsent a message|end-to-end encrypted).*|(?:liked|loved|laughed at|emphasized) \".*\""
)
_UNSAID = re.compile(
    r"<this message was edited>|\(edited\)|\(da chinh sua\)|(?<!\S)~+[^~]+~+(?!\S)"
    r"|\b(?!player=|seat=|user=|who=)[a-z]{3,}=(?:\d+\b(?! ?[♠♣♦♥]))?"
)
_LIKE_A_PLAY = re.compile(
    r"[♠♣♦♥]|\b(?:pairs?|doi|sanh|tu quy|heo|of (?:spades|clubs|diamonds|hearts)|played|led|danh|chat|pass(?:ed)?)\b"
    r"|^(?:10|[2-9jqka])(?: \w\w?)*$"
)
_NO_LABEL = (
    *("round", "house", "preface", "deal", "moves", "seating", "roster", "corrects", "sorry", "chatter", "scores"),
    *("then", "occasion", "ask", "says", "holds", "pass", "first_hand", "plain", "verdict", "we_play", *VERBS),
)
_LONGEST_LABEL, _LONGEST_HEAD, _QUIET = 40, 140, 15


def is_a_label(text: str, style: Style, alone: bool = False) -> bool:
    """Whether these words can be a sender's name. One `alone` on its line could as well be a move or a cry."""
    return len(text) <= _LONGEST_LABEL and _is_a_label(text, style, alone)


@lru_cache(maxsize=256)
def _is_a_label(text: str, style: Style, alone: bool) -> bool:
    words, has_a_full_stop = words_of(text, style), re.search(r"\w{4}\. ", text)
    if not 0 < len(words) <= 5 or words.have("comma", "colon", "arrow", "break", "figure") or has_a_full_stop:
        return False
    if alone:
        is_cards = with_cards(words, style)[-1].has("mention") and not words[-1].has("name")
        are_names = all(word.proper or word.has("title", "me", "emoji") or word.text == "You" for word in words)
        return (are_names and text[0].isupper() and not is_cards) or ("_" in text and len(words) == 1)
    if len(words) == 1 and words.have("plain", *VERBS) and not words.have("moves", "chops"):
        return True
    ordinary = Words(word for word in words if not (word.has("name", "title", "me") or (word.proper and words[1:])))
    return not (ordinary.have(*_NO_LABEL) or re.fullmatch(r"[rvt#]?\d+", plain(text)))


def _minutes(found: re.Match[str]) -> int | None:
    if "time" not in found.re.groupindex or not found["time"]:
        return None
    hour, minute = map(int, re.findall(r"\d+", found["time"])[:2])
    return 60 * (hour % 12 + 12 * ("p" in found["time"] or hour > 12)) + minute


def _is_furniture(text: str) -> bool:
    text = text.strip()
    is_short = len(text) < 2 * _LONGEST_HEAD
    return not text or (is_short and bool(_FURNITURE.fullmatch(text) or (":" in text and _STAMP.fullmatch(text))))


def _names_above(lines: Sequence[str], style: Style) -> set[int]:
    """The lines that are only a name, where that is how the chat shows its senders."""
    filled = [(at, line.strip()) for at, line in enumerate(lines, 1) if not _is_furniture(plain(line))]
    filled = [(at, line) for at, line in filled if not _STAMP.fullmatch(plain(line))]
    names = {at for at, line in filled if is_a_label(line.removesuffix(":"), style, alone=not line.endswith(":"))}
    speech = {at for at, line in filled if at not in names and ":" not in line[:20]}
    heads = {at for (at, _line), (below, _text) in pairwise(filled) if at in names and below in speech}
    return heads if len(heads) > 1 or any(_SENT.match(plain(line)) for _at, line in filled) else set()


def _head(line: str, text: str, start: int, style: Style) -> re.Match[str] | None:
    """What an app writes before a message. After a name, “9.41” is likelier to be cards or a score than a time."""
    for found in filter(None, (each.match(text[:_LONGEST_HEAD], start) for each in _HEADS)):
        is_sure = found.re in (_AFTER_A_STAMP, _A_PROGRAMS) or " - " in found[0]
        is_dotted = found.re is _DISCORD and "." in found["time"][:3]
        if is_sure or (not is_dotted and is_a_label(line[slice(*found.span("name"))], style)):
            return found
    return None


def _said(line: str) -> tuple[str, str]:
    """The line with blanks for what is struck out or no part of its message; as written, and in plain form."""
    text = plain(line).replace(INVISIBLE, " ")
    for unsaid in _UNSAID.finditer(text) if len(text) < limits.TEXT else ():
        line, text = (each[: unsaid.start()] + " " * len(unsaid[0]) + each[unsaid.end() :] for each in (line, text))
    return line, text.rstrip()


def _unlabelled(message: Message, style: Style) -> Message:
    """Without its number in a list, or a name and a colon."""
    listed = _NUMBER.match(message.text)
    start, order = (listed.end(), listed["number"]) if listed else (0, None)
    label, sender = re.match(r"([^:]{1,40}?) ?:(?!\d\d|[()])", message.text[start:]), message.sender
    if label and is_a_label(label[1], style):
        sender, start = label[1].strip('"“”*'), start + label.end()
    rest = message._replace(start=message.start + start, text=message.text[start:], sender=sender)
    return rest._replace(order=int(order)) if order else rest


def messages_in(lines: Sequence[str], style: Style, with_labels: bool = True) -> list[Message]:
    """Only `with_labels` does a line lose its number, and a name and colon that have no stamp."""
    messages: list[Message] = []
    above = _names_above(lines, style) if sum(map(len, lines)) < 10 * limits.PROSE else set()
    sender, order, day, is_a_reply = None, None, None, False
    for number, (line, text) in enumerate(map(_said, lines), 1):
        start = len(text) - len(text.lstrip())
        if _is_furniture(text):
            continue
        if head := _head(line, text, start, style):
            sender, order = line[slice(*head.span("name"))].strip(" ,~\u200e\u202a\u202c\u2068\u2069"), _minutes(head)
            start, day, is_a_reply = head.end(), head.groupdict().get("day") or day, bool(head.groupdict().get("reply"))
        elif number in above:
            sender, start = line.strip().removesuffix(":"), len(text)
        elif stamp := _STAMP.match(text, start):
            start = stamp.end()
        start += len(text[start:]) - len(text[start:].lstrip())
        message = Message(number, start, line[start : len(text)], sender, order, day)
        message = _unlabelled(message, style) if with_labels and not head else message
        if said := message.text.strip():
            is_quoted = is_a_reply and any(each.text.strip() == said for each in messages[-40:])
            messages += [] if is_quoted else [message]
            is_a_reply = False
    return messages


def in_order(messages: list[Message]) -> list[Message]:
    """A list or a chat may run from the newest to the oldest."""
    orders = [each.order for each in messages if each.order is not None]
    descends = len(set(orders)) > 1 and orders == sorted(orders, reverse=True) and orders[0] - orders[-1] < 600
    return messages[::-1] if descends and len({each.day for each in messages}) < 2 else messages


def last_stretch(messages: list[Message]) -> list[Message]:
    """Of a long chat, the last run of messages that tell of plays, with what was said just after it."""
    plays = [at for at, each in enumerate(messages) if _LIKE_A_PLAY.search(plain(each.text).strip())]
    if len(messages) < 2 * _QUIET or not plays or 2 * sum(bool(each.sender) for each in messages) < len(messages):
        return messages
    stretches = [[plays[0]]]
    for before, at in pairwise(plays):
        apart = at - before > _QUIET or (at - before > 1 and messages[at].day != messages[before].day)
        stretches += [[]] * apart
        stretches[-1].append(at)
    last = next((each for each in reversed(stretches) if len(each) > 1), stretches[-1])
    if len(stretches) == 1 and sum(len(each.text) for each in messages) <= limits.PROSE:
        return messages
    return messages[max(last[0] - 3, 0) : last[-1] + _QUIET // 2]
