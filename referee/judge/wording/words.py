"""The small words that messages share: cards, combinations, places and numbers."""

from collections.abc import Iterable

from referee.language import N_, _, listed

SUIT_SYMBOLS = {"S": "♠", "C": "♣", "D": "♦", "H": "♥"}
SUIT_NAMES = {"S": N_("spades"), "C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts")}
INSTANT_WIN_NAMES = {
    "four_twos": N_("four twos"),
    "dragon": N_("a dragon (3 to ace)"),
    "six_pairs": N_("six pairs"),
    "five_pair_run": N_("five pairs in a row"),
    "one_colour": N_("cards of one colour"),
    "four_threes": N_("four threes in the first hand"),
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


def shape_text(shape: str | None, size: int) -> str:
    if shape == "run":
        return _("a run of {count}", count=size)
    if shape == "pair_run":
        return _("a run of {count} pairs", count=size // 2)
    return _(_SHAPES[shape]) if shape else _("{count} cards", count=size)


def bomb_text(kind: str) -> str:
    return shape_text("pair_run", 2 * int(kind[-1])) if kind.startswith("pair_run_") else shape_text(kind, 0)


def bombs_text(kinds: Iterable[str]) -> str:
    return listed(map(bomb_text, kinds))


def place_text(place: int) -> str:
    return _(_PLACES[place - 1])


def number(points: int) -> str:
    return str(points).replace("-", "−")


def signed(points: int) -> str:
    return f"+{points}" if points > 0 else number(points)


def when(move: int) -> str:
    """Move 0 lies before the log. A negative one was not written down, and came just before the move of that number."""
    if move == 0:
        return _("before the record begins")
    return _("at move {move}", move=move) if move > 0 else _("just before move {move}", move=-move)


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)
