"""The JSON log that a text's lines add up to, with the line that each part came from."""

from typing import Any

from referee import limits
from referee.formats.json_log import load_log
from referee.formats.lines import Lines
from referee.formats.text import Unreadable
from referee.game.log import Log
from referee.language import _
from referee.problem import Problem, pointer

Document = dict[str, Any]
UNSTATED_RULES = {"extends": "standard", "target": None}


def too_many_moves() -> str:
    return _("A log may have at most {limit} moves in all.", limit=limits.MOVES_IN_ALL)


class TooLong(Unreadable):
    """A limit is passed, so reading on would only repeat the error."""


class Draft:
    """`line` is the line being read. Errors raised here are about that line as a whole."""

    def __init__(self) -> None:
        self.log: Document = {}
        self.hands: list[Document] = []
        self.start: Document = {}
        self.lines = Lines()
        self.line = 0
        self._facts = 0
        self._heading: int | None = None
        self._first_number = 1
        self.starts_at_the_deal = False
        self._moves_closed = False

    @property
    def empty(self) -> bool:
        return not (self.log or self.hands or self.start)

    @property
    def has_headings(self) -> bool:
        return self._heading is not None

    def _count_facts(self, count: int) -> None:
        self._facts += max(count, 1)
        if self._facts > limits.TYPED_FACTS:
            message = _(
                "A note may list at most {limit} chopped plays, adjustments and frozen players. Send more as JSON.",
                limit=limits.TYPED_FACTS,
            )
            raise TooLong(message)

    @property
    def place(self) -> Document:
        """How far the record has come."""
        return {"hand": max(len(self.hands), 1), "moves": len(self.hands[-1]["moves"]) if self.hands else 0}

    def state(self, key: str, value: Any) -> None:
        self._once(pointer(key))
        self.log[key] = value

    def state_start(self, key: str, value: Any) -> None:
        if len(self.hands) > 1 or any(self.lines.moves):
            raise Unreadable(_("This line is about how the record starts, so it belongs above the first move."))
        self._once(pointer("start", key))
        self.start[key] = value
        self.starts_at_the_deal |= key == "leader"

    def _once(self, at: str) -> None:
        if at in self.lines.of:
            raise Unreadable(_("This was already given on line {line}.", line=self.lines.of[at]))
        self.lines.of[at] = self.line

    def heading(self, number: int) -> None:
        previous, self._heading = self._heading, number
        if previous is None:
            self._first_number = number - len(self.hands)
            self.starts_at_the_deal |= not self.hands
        expected = previous + 1 if previous is not None else len(self.hands) + 1
        self._new_hand()
        if number < expected:
            raise Unreadable(_("Hand {expected} comes next, not hand {number}.", expected=expected, number=number))
        if number > expected and previous is not None:
            message = _(
                "Hand {expected} is missing. If nothing is known of it, write its heading alone.", expected=expected
            )
            raise Unreadable(message)

    @property
    def hand_numbers(self) -> list[int]:
        first = max(self._first_number, 1)
        return list(range(first, first + len(self.hands)))

    def _new_hand(self) -> None:
        if len(self.hands) == limits.HANDS:
            raise TooLong(_("A log may have at most {limit} hands.", limit=limits.HANDS))
        if sum(map(len, self.lines.moves)) > limits.MOVES_IN_ALL:
            raise TooLong(too_many_moves())
        self.lines.of[pointer("hands", len(self.hands))] = self.line
        self.hands.append({"moves": []})
        self.lines.moves.append([])
        self._moves_closed = False
        for key in ("totals", "winners"):
            if self.log.pop(key, None) is not None:
                line = self.lines.of.pop(pointer(key))
                message = _("Line {line} ends the match, so no hand can follow it. Move it to the end.", line=line)
                raise Unreadable(message)

    def _hand(self) -> Document:
        if not self.hands:
            self._new_hand()
        return self.hands[-1]

    def state_of_hand(self, key: str, value: Any) -> None:
        """Facts given by player, chops and adjustments may take several lines. The others take one."""
        hand, at = self._hand(), pointer("hands", len(self.hands) - 1, key)
        self.starts_at_the_deal |= key in ("deal", "shuffle") and not any(self.lines.moves[:1])
        self._moves_closed |= key in ("places", "scores") and bool(hand["moves"])
        if isinstance(value, dict):
            for name in value:
                self._once(at + pointer(name))
            hand.setdefault(key, {}).update(value)
        elif key in ("chops", "adjustments", "frozen"):
            self._count_facts(sum(map(len, value)) if key == "chops" else len(value))
            for item in value:
                self.lines.of[at + pointer(len(hand.setdefault(key, [])))] = self.line
                hand[key].append(item)
            if len(hand.setdefault(key, [])) > limits.SHEET_FACTS:
                raise TooLong(
                    _(
                        "This list has {count} items, and the limit is {limit}.",
                        count=len(hand[key]),
                        limit=limits.SHEET_FACTS,
                    )
                )
        else:
            self._once(at)
            hand[key] = value
        self.lines.of.setdefault(at, self.line)

    def move(self, move: Document) -> None:
        moves = (self.hands[-1] if self.hands else self._hand())["moves"]
        if self._moves_closed:
            self._moves_closed = False
            raise Unreadable(
                _("This move follows the hand's result. Start the next hand with a heading, such as “Hand 2”.")
            )
        if len(moves) == limits.MOVES:
            raise TooLong(_("A hand may have at most {limit} moves.", limit=limits.MOVES))
        moves.append(move)
        self.lines.moves[-1].append(self.line)

    def mark_out(self, name: str) -> None:
        moves = self._hand()["moves"]
        plays = (i for i in reversed(range(len(moves))) if "cards" in moves[i] and moves[i]["player"] == name)
        if (last := next(plays, None)) is None:
            raise Unreadable(
                _("Write “out” after the last cards that {name} played, as in “{name}: 2♥ out”.", name=name)
            )
        if "out" in moves[last]:
            raise Unreadable(_("{name} is marked as out already.", name=name))
        moves[last] = moves[last] | {"out": True}

    def finished(self, players: list[str], seated: bool) -> Log:
        """What a note does not say is a gap, never a default that could accuse somebody."""
        log = {
            "ruleset": UNSTATED_RULES,
            "passes": "omitted",
            "seating": "known" if seated else "unknown",
            **self.log,
            "players": players,
            "hands": self.hands,
        }
        if "start" in log:
            log["start"] = log["start"] | self.start
        elif self.hands and self.hands[0]["moves"] and not self.starts_at_the_deal:
            log["start"] = self.start | {"mid_hand": True}
        elif self.start or self._first_number > 1:
            log["start"] = self.start
        try:
            return load_log(log)
        except Problem as problem:
            raise self.lines.place(problem) from None
