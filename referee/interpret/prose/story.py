"""The moves that a note tells, in the order in which they were made. People say things twice, and out of order."""

from dataclasses import dataclass, field
from itertools import product, takewhile

from referee.game.cards import SUITS, TWO, Card, card, rank_of
from referee.game.combinations import Play
from referee.interpret.cards import Mention, fits, refined, with_suits
from referee.interpret.tokens import Word

_REMEMBERED = 40


@dataclass(slots=True, eq=False)
class ToldMove:
    """Its `kind` is play, pass, all_pass or leave. A `tentative` play was only reported, or said to be in hand.

    One without `cards` was told by its shape alone, which its `mention` has. `words` are those that told it, and
    `after` is a move that is said to have come before it. One that had `opened` came before all told so far.
    A bare number with no verb stands `among` so many other words. “Tom's king” `is_only_named`."""

    kind: str
    player: str | None
    line: int
    words: list[Word]
    cards: tuple[Card, ...] = ()
    mention: Mention = field(default_factory=Mention)
    tentative: str | None = None
    after: "ToldMove | None" = None
    out: bool = False
    lead: bool = False
    opened: bool = False
    among: int = 0
    is_only_named: bool = False

    def may_be(self, mention: Mention) -> bool:
        if mention.cards and self.cards:
            return fits(mention.cards, self.cards)
        shape = Play(self.cards).shape if self.cards else self.mention.shape
        told = Play(mention.cards).shape if mention.cards else mention.shape
        return shape == told or mention.plural or bool(mention.suits and self.cards)

    def follow(self, earlier: "ToldMove") -> None:
        """What this is known to follow may itself be said to follow something."""
        last = self
        while last.after and last.after is not earlier:
            last = last.after
        before = earlier
        while before.after and before is not last:
            before = before.after
        if before is not last:
            last.after = earlier


@dataclass(slots=True)
class Story:
    """Once it has been `discussed`, a move that is like an earlier one is that one again. `topic` was last spoken of.

    Besides its moves' own words it has those that are `explained`, and for other cards the player that is `suggested`.
    Each of the `corrections` has its line and the line that it corrects."""

    moves: list[ToldMove] = field(default_factory=list)
    explained: set[Word] = field(default_factory=set)
    suggested: dict[Word, str | None] = field(default_factory=dict)
    corrections: list[tuple[int, int]] = field(default_factory=list)
    topic: ToldMove | None = None
    discussed: bool = False
    denies_a_pass: bool = False

    @property
    def recent(self) -> list[ToldMove]:
        return self.moves[-_REMEMBERED:]

    def plays(self, player: str | None = None) -> list[ToldMove]:
        """The latest first."""
        recent = reversed(self.recent)
        return [each for each in recent if each.kind == "play" and not each.tentative and player in (None, each.player)]

    def last_play(self, player: str | None = None) -> ToldMove | None:
        return next(iter(self.plays(player)), None)

    def told_before(self, mention: Mention, player: str | None) -> ToldMove | None:
        """The play that these words speak of again. If it is this player's, it takes what they add to it."""
        plays = self.plays(player)
        # One with no ranks, such as the “đôi” of “tay đôi”, would fit anything that came later.
        play = next((each for each in plays if (each.cards or each is plays[0]) and each.may_be(mention)), None)
        if play and player:
            detailed = with_suits(refined(play.cards, mention.cards), mention.suits) if play.cards else ()
            play.cards = detailed or self.sized(mention, None)
        return play

    def sized(self, mention: Mention, like: ToldMove | None) -> tuple[Card, ...]:
        """“Kings” are as many as the play that they answer, and “the other two” have the suits that it lacks."""
        answered, ranks = like.cards if like else (), {*map(rank_of, like.cards if like else ())}
        if mention.plural:
            return mention.cards * max(len(answered) * (len(ranks) == 1), 2)
        free = [card(rank, suit) for rank in ranks for suit in SUITS if card(rank, suit) not in answered]
        return tuple(free) if mention.others and len(free) == 2 and fits(mention.cards, free) else mention.cards

    def add(self, move: ToldMove) -> ToldMove:
        self.moves.append(move)
        return move

    def passes_since(self) -> list[str | None]:
        """Who has passed since the last play."""
        recent = takewhile(lambda each: each.kind != "play" or each.tentative, reversed(self.moves))
        return [each.player for each in recent if not each.tentative]

    def has_moved(self, player: str | None) -> bool:
        return any(each.player == player for each in self.recent)

    def has_passed(self, player: str | None) -> bool:
        return any(each.kind == "pass" and each.player == player for each in self.recent)

    def _is_needed(self, index: int) -> bool:
        """Whether a tentative play is one that the next answers, or the story has too little without it."""
        move, near = self.moves[index], self.moves[max(index - _REMEMBERED, 0) : index + _REMEMBERED]
        firm = [each for each in near if each.cards and not each.tentative]
        is_told_too = move.tentative != "had" and any(fits(move.cards, each.cards) for each in firm)
        is_a_holding = len(move.cards) > 2 and Play(move.cards).shape is None
        is_told_too |= not move.player and any(each.player and fits(move.cards, each.cards) for each in near)
        if is_told_too or is_a_holding or any(each.player == move.player for each in firm):
            return False
        later = self.moves[index + 1 : index + _REMEMBERED]
        following = next((each for each in later if each.kind == "play" or each.player == move.player), move)
        is_alike = len(following.cards) == len(move.cards) or rank_of(move.cards[0]) == TWO
        is_answered = move.tentative == "had" and following.player != move.player and is_alike
        return not firm or is_answered or (len(firm) < 2 and move.tentative in ("said", "had"))

    def _drop_stray_numbers(self) -> None:
        """Beside plays that are plainly told, a number with no verb among other words is a date, an age or a count."""
        plain = {each.player for each in self.moves if not each.among and not each.tentative}
        if any(each.cards and not each.among and not each.tentative for each in self.moves):
            self.moves = [each for each in self.moves if each.among <= 2 * (each.player in plain)]

    def settle(self) -> None:
        """Drops the tentative plays that are not needed, and puts each move after the one that it follows."""
        self._drop_stray_numbers()
        needed = {move: None for at, move in enumerate(self.moves) if not move.tentative or self._is_needed(at)}
        ordered: dict[ToldMove, None] = {}
        for move in needed:
            chain = [move]
            while (earlier := chain[-1].after) and earlier not in ordered and earlier not in chain:
                chain.append(earlier)
            ordered |= dict.fromkeys(each for each in reversed(chain) if each in needed)
        self.moves = list(ordered)
        self._put_the_ends_in_place()

    def _put_the_ends_in_place(self) -> None:
        """A story may give away its last play, or the one in dispute, before it starts; and come to its first late."""
        plays = [each for each in self.moves if each.cards]
        if len(plays) < 3:
            return
        first, last = plays[0], plays[-1]
        if first.is_only_named and first.player == last.player and fits(first.cards, last.cards):
            self.moves.remove(first)
        elif first.out and sum(each.player == first.player for each in plays) > 2:
            self.moves.sort(key=lambda each: each is first)
        if len(plays) == len(self.moves):
            self.moves.sort(key=lambda each: not each.opened)

    def suppose_ranks(self) -> list[ToldMove]:
        """A bomb that is told without its ranks gets the lowest that are free and high enough. Other such plays go."""
        supposed = []
        for index, move in enumerate(self.moves):
            shape, count = move.mention.shape, move.mention.count
            if not move.cards and (shape in ("quad", "pair_run") or (shape == "pair" and count > 2)):
                length, each = (1, 4) if shape == "quad" else (count or 3, 2)
                seen = [rank_of(held) for other in self.moves for held in other.cards]
                alike = (other.cards[0] for other in self.moves[:index] if len(other.cards) == length * each)
                starts = range(max(map(rank_of, alike), default=-1) + 1, TWO - length + 1)
                free = (low for low in starts if all(seen.count(low + step) + each <= 4 for step in range(length)))
                low = next(free, 0)
                move.cards = tuple(card(low + step) for step, _copy in product(range(length), range(each)))
                supposed.append(move)
        self.moves = [each for each in self.moves if each.cards or each.kind != "play"]
        return supposed
