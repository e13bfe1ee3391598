"""The small words that messages share: cards, combinations, places and numbers."""

from collections.abc import Iterable, Sequence

from referee.game.cards import ANY_SUIT, BLACK, BY_CODE, RANKS, RED, SUITS, rank_of
from referee.game.combinations import Play
from referee.language import N_, _, language, listed

SUIT_SYMBOLS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
SUIT_NAMES = {"S": N_("spades"), "C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts")}
INSTANT_WIN_NAMES = {
    "four_twos": N_("four twos"),
    "dragon": N_("a dragon (3 to ace)"),
    "six_pairs": N_("six pairs"),
    "five_pair_run": N_("five pairs in a row"),
    "one_colour": N_("cards of one colour"),
    "four_threes": N_("four threes in the first hand"),
    "four_triples": N_("four triples"),
    "three_triple_run": N_("three triples in a row"),
    "two_quads": N_("two quads"),
    "twelve_of_a_colour": N_("twelve cards of one colour"),
    "three_pairs_from_three": N_("pairs of 3, 4 and 5 with the 3♠ in the first hand"),
}
_SHAPES = {
    "single": N_("a single card"),
    "pair": N_("a pair"),
    "triple": N_("a triple"),
    "quad": N_("a quad"),
    "two": N_("a single two"),
    "two_pair": N_("a pair of twos"),
    "two_triple": N_("three twos"),
}
_KINDS = {
    "bomb": N_("a bomb"),
    "combination": N_("a combination"),
    "run": N_("a run"),
    "pair_run": N_("a run of pairs"),
}
_ONE = {"J": N_("jack"), "Q": N_("queen"), "K": N_("king"), "A": N_("ace"), "2": N_("two")}
_MANY = {"J": N_("jacks"), "Q": N_("queens"), "K": N_("kings"), "A": N_("aces"), "2": N_("twos")}
# Each without its article, as after “Mai's”, and with it.
_PLAYS = {
    "pair": (N_("pair of {ranks}"), N_("a pair of {ranks}")),
    "triple": (N_("triple of {ranks}"), N_("a triple of {ranks}")),
    "quad": (N_("quad of {ranks}"), N_("a quad of {ranks}")),
    "run": (N_("run {cards}"), N_("the run {cards}")),
    "pair_run": (N_("run of {count} pairs ({cards})"), N_("a run of {count} pairs ({cards})")),
}
_PLACES = (N_("first"), N_("second"), N_("third"), N_("fourth"))


def who(name: str | None) -> str:
    return _("an unnamed player") if name is None else name


def card_text(code: str) -> str:
    if code.endswith("red"):
        return _("red {rank}", rank=code.removesuffix("red"))
    if code.endswith("black"):
        return _("black {rank}", rank=code.removesuffix("black"))
    return code[:-1] + SUIT_SYMBOLS[code[-1]] if code[-1] in SUIT_SYMBOLS else code


def cards_text(codes: Iterable[str]) -> str:
    cards = list(map(card_text, codes))
    return (", " if any(" " in card for card in cards) else " ").join(cards)


def play_text(codes: Sequence[str], article: bool = False) -> str:
    """Cards as a player would call them: “pair of queens”, “đôi heo đỏ”, “tứ quý 7”."""
    play = Play(map(BY_CODE.__getitem__, codes)) if codes else None
    if play is None or play.shape is None or (play.size == 1 and play.exact):
        return cards_text(codes)
    sign, suits = RANKS[rank_of(play.cards[-1])], 0
    for each in play.cards:
        suits |= each & ANY_SUIT
    rank = _(_ONE[sign]) if sign in _ONE else sign
    ranks = _(_MANY[sign]) if sign in _MANY else _("{rank}s", rank=sign)
    if colour := {RED: N_("red {rank}"), BLACK: N_("black {rank}")}.get(suits):
        rank, ranks = _(colour, rank=rank), _(colour, rank=ranks)
    if play.shape == "single":
        return _("the {card}", card=rank) if article else _("{card}", card=rank)
    text = _(_PLAYS[play.shape][article], ranks=ranks, cards=cards_text(codes), count=play.size // 2)
    suits_matter = (
        play.shape in ("pair", "triple") and not colour and any(each & ANY_SUIT in SUITS for each in play.cards)
    )
    return f"{text} ({cards_text(codes)})" if suits_matter else text


def kind_text(kind: str, size: int) -> str:
    """Cards that a question names only by their kind."""
    return _(_KINDS[kind]) if kind in _KINDS and not (size and kind != "bomb") else shape_text(kind, size)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def shape_text(shape: str | None, size: int) -> str:
    if shape == "run":
        return _("a run of {count}", count=size)
    if shape == "pair_run":
        return _("a run of {count} pairs", count=size // 2)
    return _(_SHAPES[shape]) if shape else _("{count} cards", count=size)


def bomb_text(kind: str) -> str:
    if kind == "run":
        return _(_KINDS[kind])
    return shape_text("pair_run", 2 * int(kind[-1])) if kind.startswith("pair_run_") else shape_text(kind, 0)


def bombs_text(kinds: Iterable[str]) -> str:
    return listed(map(bomb_text, kinds))


def place_text(place: int) -> str:
    return _(_PLACES[place - 1])


def number(points: int) -> str:
    return str(points).replace("-", "−")


def _local(digits: str) -> str:
    """Thousands and decimals, marked as the language does."""
    return digits.translate(str.maketrans(",.", ".,")) if language.get() == "vi" else digits


def figure(value: float, decimals: int = 0) -> str:
    return _local(f"{value:,.{decimals}f}")


def percent(share: float) -> str:
    return figure(100 * share, 1) + "%"


def money(amount: str, unit: str | None) -> str:
    if amount.startswith("-"):
        return "−" + money(amount[1:], unit)
    whole, point, decimals = amount.partition(".")
    digits = _local(f"{int(whole):,}{point}{decimals}")
    return f"{unit}{digits}" if unit in ("$", "£", "€") else f"{digits} {unit or ''}".rstrip()


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else number(points)


def when(move: int) -> str:
    """Move 0 lies before the log. A negative one was not written down, and came just before the move of that number."""
    if move == 0:
        return _("before the record begins")
    return _("at move {move}", move=move) if move > 0 else _("just before move {move}", move=-move)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
