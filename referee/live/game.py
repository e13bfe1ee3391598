"""A game refereed move by move, with no server."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy, deepcopy
from typing import Any

from referee.formats.json_log import player_named
from referee.formats.json_text import as_json, parse_json
from referee.formats.json_writer import write_log
from referee.formats.text import decode
from referee.judge.reporting import Steps
from referee.live.edits import Edit
from referee.live.live_log import LiveLog
from referee.report.parts import Finding, HandResult, Position
from referee.report.whole import Report
from referee.service import NO_ANSWERS, Answers, View, receive

Cards = str | Iterable[str]


class IllegalMove(ValueError):
    """A strict game has refused a move or a hand, for these `findings`, and stands as it did."""

    def __init__(self, findings: list[Finding]) -> None:
        super().__init__(findings)
        self.findings = findings

    def __str__(self) -> str:
        return self.findings[0].message


def _written(cards: Cards) -> Any:
    return list(cards) if isinstance(cards, Iterable) and not isinstance(cards, str) else cards


class Game:
    """Each change returns the findings that it brought; in a `strict` game it raises `IllegalMove` instead.

    What is no move at all, such as an unknown card or player, raises `Problem`. After either, nothing has changed.
    """

    def __init__(
        self,
        players: Sequence[str],
        ruleset: str | dict[str, Any] | None = None,
        *,
        strict: bool = False,
        player_ids: Mapping[str, str] | None = None,
    ) -> None:
        ids = player_ids and dict(player_ids)
        self._open({"players": players, "ruleset": ruleset, "player_ids": ids, "hands": []}, strict)

    @classmethod
    def from_log(
        cls,
        log: dict[str, Any] | str | bytes,
        *,
        strict: bool = False,
        answers: Iterable[str] = (),
        confirm: bool = False,
    ) -> "Game":
        """Go on from anything that `check` reads, once its reading is settled. The faults that it has stay in it."""
        game = cls.__new__(cls)
        game._open(log, strict, Answers.of(answers, confirm))
        return game

    def _open(self, log: dict[str, Any] | str | bytes, strict: bool, answers: Answers = NO_ANSWERS) -> None:
        received = receive(log, answers=answers).settled()
        self.strict = strict
        self._live = LiveLog.of(received.log, received.rules)
        self._live.refuse_excess()

    def _change(self, edit: Edit) -> list[Finding]:
        live, findings = self._live.after(edit._replace(value=parse_json(decode(as_json(edit.value)))))
        if findings and self.strict:
            raise IllegalMove(findings)
        self._live = live
        return findings

    def deal(self, cards: Mapping[str, Cards] | None = None, *, players: Sequence[str] | None = None) -> list[Finding]:
        """Start a hand, with the cards of all, some or none. `players` are those dealt in, if that changes."""
        return self.add_hand({"players": players, "deal": cards and {name: _written(cards[name]) for name in cards}})

    def play(self, player: str, cards: Cards) -> list[Finding]:
        """`cards` are codes, or text such as "3♠ 4♠ 5♠"."""
        return self.add_move({"player": player, "cards": _written(cards)})

    def pass_(self, player: str) -> list[Finding]:
        return self.add_move({"player": player, "pass": True})

    def undo(self) -> list[Finding]:
        """Take back the last move; or the last hand, where it has none."""
        hands = self._live.log.hands
        return self.remove_hand(len(hands)) if hands and not hands[-1].moves else self._change(Edit("take_back"))

    def add_move(self, move: dict[str, Any]) -> list[Finding]:
        """Any move, as a log writes it."""
        return self._change(Edit("add_move", move))

    def add_hand(self, hand: dict[str, Any]) -> list[Finding]:
        """Any hand as a log writes it, such as a score sheet's row."""
        return self._change(Edit("add_hand", hand))

    def replace_hand(self, number: int, hand: dict[str, Any]) -> list[Finding]:
        """Hands are counted from 1."""
        return self._change(Edit("replace_hand", hand, number))

    def remove_hand(self, number: int) -> list[Finding]:
        return self._change(Edit("remove_hand", hand=number))

    @property
    def players(self) -> list[str]:
        return list(self._live.log.players)

    @property
    def position(self) -> Position | None:
        """None while no hand is in play."""
        return self._live.ruled.position

    @property
    def turn(self) -> str | None:
        """None while no hand is in play, or where more than one player may lead."""
        position = self.position
        return position.turn if position else None

    @property
    def hand(self) -> HandResult | None:
        """The last hand's result, as far as it goes."""
        return deepcopy(self._live.ruled.hand)

    @property
    def totals(self) -> dict[str, int]:
        return self._live.ruled.totals

    @property
    def match_over(self) -> bool:
        return self._live.ruled.match_over

    def legal_plays(self, player: str | None = None) -> list[list[str]] | None:
        """What the player whose turn it is may play, or what another may jump in with.

        None where their cards are not known."""
        name = None if player is None else self._live.log.players[player_named(self._live.log, player)]
        position = self.position
        if position is None:
            return []
        return position.legal_plays if name in (None, position.turn) else position.jumps.get(name or "", [])

    def report(
        self,
        *,
        explain: bool = False,
        steps: bool = False,
        viewer: str | None = None,
        public: bool = False,
        answers: Iterable[str] = (),
        confirm: bool = False,
    ) -> Report:
        """What `check` says of the log so far."""
        submission = self._live.submission.answered(Answers.of(answers, confirm))
        return submission.report(explain, Steps() if steps else None, View(viewer, public))

    def log(self, *, viewer: str | None = None, public: bool = False) -> dict[str, Any]:
        """The log so far, as JSON's objects."""
        return deepcopy(write_log(View(viewer, public).of_log(self._live.log, not self._live.is_in_play)))

    def copy(self) -> "Game":
        """A game that goes on by itself from here. It costs next to nothing."""
        return copy(self)

    def __repr__(self) -> str:
        hands = self._live.log.hands
        moves = len(hands[-1].moves) if hands else 0
        return f"<Game of {', '.join(self.players)}: hand {len(hands)}, after move {moves}>"
