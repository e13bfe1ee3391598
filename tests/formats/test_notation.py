import pytest

from referee.formats import card_words
from referee.formats.notation import read_cards
from referee.formats.text import Unreadable
from referee.game.cards import codes

READ = {
    "3S": ["3s", "3♠", "♠3", "3♤", "3♠️", "♠️3", "3 bích", "3 BICH", "three of spades", "ba bích", "３Ｓ"],
    "10H": ["Th", "10 cơ", "10co", "10❤️", "ten of hearts"],
    "3C": ["3c", "3 chuồn", "3 tép", "3 nhép"],
    "QH": ["queen of hearts", "a queen of hearts", "the Queen of Hearts", "đầm cơ"],
    "AD": ["xì rô", "át rô", "an ace of diamonds", "ad"],
    "2red": ["heo đỏ", "red 2", "2red", "2 red", "red two"],
    "2black 2red": ["heo đỏ heo đen", "black 2 red 2", "2 red, 2 black", "red 2, black 2"],
    "3S 4D 5H": ["3s4d5h", "3S,4D,5H", "3♠-4♦-5♥", "♠3 ♦4 ♥5", "♠3♦4♥5", "3 ♠ 4 ♦ 5 ♥", "5h 4d 3s", "sảnh 3-5 ♠♦♥"],
    "K K A A 2 2": ["KKAA22", "kk aa 22", "đôi già đôi xì đôi heo"],
    "9 10 J": [
        "910J",
        "9TJ",
        "9–10–J",
        "run 9 to J",
        "sảnh 9 đến bồi",
        "sanh 9 den boi",
        "run 9-10-J",
        "straight 9 10 J",
    ],
    "5 5": ["đôi 5", "doi 5", "pair of 5s", "a pair of fives", "Pair of 5’s", "two fives", "2 con 5", "đôi năm"],
    "5S 5H": ["pair 5s 5h", "đôi 5 ♠♥", "đôi 5 (5 cơ 5 bích)", "pair of 5s (5s 5h)", "đôi 5 bích cơ"],
    "2D 2H": ["đôi heo ♥♦"],
    "2red 2red": ["đôi heo đỏ", "pair of red 2s", "two red 2s", "2 red 2s"],
    "9 9 9": ["sám 9", "xám 9", "triple 9", "ba con 9", "three nines", "three 9s", "sám cô 9", "three of a kind 9"],
    "7 7 7 7": ["tứ quý 7", "tu quy 7", "quad 7s", "four sevens", "7777"],
    "6 7 8": ["sảnh 6-8", "run 6-8", "run 6 — 8", "sảnh 678"],
    "6S 7 8D": ["run 6♠-8♦"],
    "6 7 8H": ["sảnh 6-8 cơ"],
    "5 5 6 6 7 7": ["3 đôi thông 5-7", "ba đôi thông 5-7", "pair run 5-7", "3 đôi thông 556677", "đôi thông 5 6 7"],
    "9 9 9 9 2black": ["heo đen, tứ quý 9"],
    "2 2": ["2 heo", "hai heo", "two 2s", "2 2s"],
    "3S 4H 5": ["♠ 3 5 ♥ 4"],
    "3 5 7": ["3-5-7"],
    "J Q K": ["bồi đầm già", "jack queen king"],
}


@pytest.mark.parametrize(("written", "cards"), [(written, cards) for cards, ways in READ.items() for written in ways])
def test_ways_of_writing_cards(written, cards):
    assert " ".join(codes(read_cards(written))) == cards


@pytest.mark.parametrize(
    ("written", "says"),
    [
        ("ba 9", "the cards 3 9 or the cards 9 9 9"),
        ("3 heo", "the cards 3 2 or the cards 2 2 2"),
        ("3 7s", "the cards 3 7 or the cards 7 7 7"),
        ("5, Bình: 4", "semicolon"),
        ("6-8", "two cards or a run"),
        ("A-Q", "two cards or a run"),
        *((each, "both ends with a dash") for each in ("55-77", "pair run 55-77", "3-7 99", "sảnh 4 7-10")),
        *((each, "not a card") for each in ("tq 9", "3dt 567", "2đ")),
        ("a 9", "ace or just a word"),
        ("11♦", "“11♦” is not a card"),
        ("queen of harts", "Did you mean hearts?"),
        ("that", "not a card"),
        ("♠", "needs a rank"),
        ("kings", "how many"),
        ("8♥♦", "two suits"),
        ("đôi 8 9", "not what the words"),
        ("4 đôi thông 5-7", "do not make 4 pairs"),
        ("sảnh A-3", "lowest rank to its highest"),
        ("tứ quý", "Name the ranks"),
        ("3" * 53, "more cards than the pack"),
    ],
)
def test_what_is_not_guessed(written, says):
    with pytest.raises(Unreadable, match=says):
        read_cards(written)


def test_no_two_card_words_are_the_same_without_accents():
    assert len(card_words.WORDS) == len(card_words._SPELLED)
