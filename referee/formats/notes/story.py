"""Turns a note's clauses into moves, with what only the whole note shows: echoes, corrections and the deal."""

from dataclasses import dataclass, field
from itertools import count, takewhile

from referee.formats.names import name_key
from referee.formats.notes.cards import Style, has_vietnamese_letters, in_one_suit
from referee.formats.notes.cast import Cast
from referee.formats.notes.clauses import Act
from referee.formats.notes.draft import Draft
from referee.formats.notes.grammar import Grammar
from referee.formats.notes.moves import LIKE_A_DEAL, as_move, played
from referee.formats.notes.preamble import Legend, PlayerList
from referee.formats.notes.refusals import Why, refusal
from referee.formats.notes.roster import Roster
from referee.formats.notes.span import Span
from referee.formats.notes.stated_rules import StatedRules
from referee.game.cards import BY_CODE, SPADES, THREE, Card, card, codes
from referee.game.combinations import Play
from referee.game.pack import KnownPack
from referee.game.presets import PRESETS
from referee.game.seats import seats
from referee.game.table import Table
from referee.language import _


@dataclass(slots=True)
class Story:
    """`letters` are the suit letters that the note explains, and `lettered` whether it uses b, t or r."""

    roster: Roster
    draft: Draft
    style: Style
    cast: Cast
    rules: StatedRules
    players: PlayerList | None = None
    players_line: int = 0
    letters: dict[str, str] = field(default_factory=dict)
    lettered: bool = False
    in_sentences: bool = False
    dealing: bool = False
    first_hand: bool = False
    holds_lowest: bool = False
    about_scores: bool = False
    opened: bool = False
    opener: Span | None = None
    mentioned: Span | None = None
    winner: str | None = None
    places: dict[str, int] = field(default_factory=dict)
    places_line: int = 0
    placed_before_play: dict[str, int] = field(default_factory=dict)
    placed_before_play_line: int = 0
    later_hand: bool = False
    pair_assumed: str | None = None

    def explain(self, legend: Legend) -> None:
        if legend.suit:
            self.letters[legend.sign.plain] = legend.suit
        elif legend.player:
            self.roster.aliases[name_key(legend.sign.text)] = self.cast.named(legend.player, labelled=True)
            self.roster.legend.add(legend.sign.text)

    def cards(self, grammar: Grammar, act: Act) -> tuple[Card, ...]:
        assert act.cards is not None
        written = [grammar.words[at].plain for at in range(*act.cards)]
        self.lettered |= any(map(has_vietnamese_letters, written))
        if (answer := self._as_many_again(grammar, act)) is not None:
            return answer
        cards = played(grammar, act)
        if self.rules.preset == "mien-bac" and Play(cards).shape == "run":
            return in_one_suit(cards)
        return cards

    def _as_many_again(self, grammar: Grammar, act: Act) -> tuple[Card, ...] | None:
        """“Kings” or “9s”, on a pair or a triple. As the first play, it is a pair unless the answer says otherwise."""
        assert act.cards is not None
        words, (start, end), top = grammar.words, act.cards, self.draft.last_play()
        word = words[start]
        plural = (
            words.at(start, "ranks") or word.plain.endswith("'s") or (self.style.plural_s and word.plain[-1] == "s")
        )
        if end - start > 1 or not plural or len(ranks := grammar.cards.ranks(start, end)) != 1:
            return None
        table = top and Play(map(BY_CODE.__getitem__, top["cards"]))
        if top is None and words.at(start, "ranks") and act.kind == "play":
            size, self.pair_assumed = 2, word.text
        elif table and table.shape in ("pair", "triple") and (len(word.plain) < 5 or words.at(start, "ranks")):
            size = table.size
        else:
            return None
        cards = (card(*ranks),) * size
        self.draft.assume("plural", written=word.text, cards=codes(cards))
        return cards

    def move(self, name: str, act: Act, cards: tuple[Card, ...], span: Span) -> None:
        draft = self.draft
        if act.kind == "play" and act.verb is None and self._deals(name, cards):
            draft.state_of_hand("deal", {name: codes(cards)})
            return
        if act.kind == "play" and self.winner not in (None, name):
            message = _(
                "Above, {name} “won”. Write “{name} out” for the hand, or “all pass” for a round.", name=self.winner
            )
            raise span.unreadable(message)
        if cards and self.pair_assumed and draft.last_play():
            written, self.pair_assumed = self.pair_assumed, None
            if len(cards) != 2:
                raise span.unreadable(_("Say how many “{written}” were played before this.", written=written))
        opener, self.opener = self.opener, None
        if opener and self.roster.knows(opener.text) and self.cast.named(opener) != name:
            raise refusal(Why.OTHER_LEADER, span)
        # Any two of these show a first hand's opening: it is called so, the 3♠ is held, and the play “opens”.
        signs = self.first_hand + self.holds_lowest + (act.verb == "opens" or self.opened)
        if signs > 1 and not draft.begun and len(draft.hands) < 2 and not draft.starts_at_the_deal:
            draft.starts_at_the_deal = True
            draft.assume("first_hand")
        if self.later_hand and len(draft.hands) == 1 and "deal" in draft.hands[0] and not (draft.begun or draft.start):
            draft.state_start("leader", name)
            draft.assume("later_hand", player=name)
        self.dealing, self.winner = False, None if cards else self.winner
        draft.move({"player": name, **as_move(act, cards)})

    def _deals(self, name: str, cards: tuple[Card, ...]) -> bool:
        draft = self.draft
        if draft.begun or (draft.hands and name in draft.hands[-1].get("deal", ())) or len(cards) < LIKE_A_DEAL:
            return False
        if not self.dealing:
            if "passes" in draft.log or Play(cards).shape:
                return False
            draft.assume("deal")
        return True

    def hold(self, name: str, cards: tuple[Card, ...]) -> None:
        self.holds_lowest |= card(THREE, SPADES) in cards and not self.later_hand
        self.draft.hold(name, codes(cards))

    def place(self, name: str, place: int, claimed: bool) -> None:
        """Going out “first” claims no list of places by itself."""
        if self.draft.begun:
            self.places[name] = place
            self.places_line = self.draft.line if claimed else self.places_line
        elif claimed:
            self.placed_before_play[name], self.placed_before_play_line = place, self.draft.line

    def is_placing(self) -> bool:
        """Whether “ba” after a name is third place, and not the card."""
        return bool(self.places) if self.draft.begun else self.placed_before_play_line == self.draft.line

    def leader(self) -> str | None:
        """Who leads, where everyone has just passed."""
        last, top = self.draft.recent_moves()[-1:], self.draft.last_play()
        return (
            top["player"]
            if last and top and "all_pass" in last[0] and "out" not in top and not self.mentioned
            else None
        )

    def whose_turn(self) -> str | None:
        """For a move with no name, at a table whose order is given."""
        names, moves = self.roster.players.names, self.draft.hands[-1]["moves"] if self.draft.hands else []
        ordered = self.roster.listed and (self.players is None or self.players.in_order)
        if not (ordered and moves) or "ruleset" in self.draft.log or self.rules.line or len(moves) > 200:
            return None
        order = tuple(range(len(names)))
        table = Table(PRESETS["standard"], seats(order, len(order)), KnownPack([0] * len(order)), 0)
        for number, move in enumerate(moves, 1):
            seat = names.index(move["player"]) if "player" in move else table.turn
            if "cards" in move and table.holds(seat):
                table.play(seat, Play(map(BY_CODE.__getitem__, move["cards"])), number, "out" in move)
            elif "pass" in move and not table.pass_is_idle(seat):
                table.pass_(seat, number)
            elif "all_pass" in move:
                table.all_pass(number)
        self.draft.assume("in_turn")
        return names[table.turn]

    def end_hand(self, last: bool = True) -> None:
        """Claim the places that were told, as far as they run from first without a hole.

        Those told before a hand's moves, or above its heading, are of some earlier hand."""
        draft, places, line = self.draft, self.places, self.places_line
        if not draft.begun and (draft.hands or last):
            places, line = self.placed_before_play, self.placed_before_play_line
        self.placed_before_play, self.placed_before_play_line = {}, 0
        self.places, self.places_line, self.winner = {}, 0, None
        self.first_hand = self.holds_lowest = False
        by_place = {
            place if place > 0 else max(len(self.roster.players.names), 2): name for name, place in places.items()
        }
        known = [by_place[place] for place in takewhile(by_place.__contains__, count(1))]
        if line and len(known) > 1 and not (draft.hands and "places" in draft.hands[-1]):
            line, draft.line = draft.line, line
            draft.state_of_hand("places", known)
            draft.line = line
