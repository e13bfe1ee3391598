from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

import referee
from referee.language import _, speaking
from tests.support import ROOT, SAMPLES, endgame, note

LOCALE = ROOT / "referee" / "locale"


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name}


def test_every_message_is_translated_compiled_and_keeps_its_placeholders():
    with (LOCALE / "babel.cfg").open() as mapping:
        methods, options = parse_mapping_cfg(mapping)
    in_source = {found[2] for found in extract_from_dir(ROOT / "referee", methods, options)} - {None}
    with (LOCALE / "vi" / "LC_MESSAGES" / "referee.po").open("rb") as file:
        catalogue = {message.id: message.string for message in read_po(file) if message.id and not message.fuzzy}
    assert in_source == set(catalogue)
    with speaking("vi"):
        for english, vietnamese in catalogue.items():
            assert vietnamese, english
            assert placeholders(vietnamese) == placeholders(english), english
            assert _(english) == vietnamese, "run `make messages`"


@pytest.mark.parametrize(
    ("log", "english", "vietnamese"),
    [
        (
            note("An: 9♦; Bình: 9♣"),
            "Bình's 9♣ does not beat An's 9♦: diamonds rank above clubs.",
            "9♣ của Bình không chặn được 9♦ của An: chất rô lớn hơn chất chuồn.",
        ),
        (
            note("An: 2♠ 2♥; Bình: 556677"),
            "at this table a run of 3 pairs chops only a single two.",
            "ở bàn này 3 đôi thông chỉ chặt được một heo.",
        ),
        (
            endgame("An: 5; all pass; Chi: 6", [1, 3, 3]),
            "Chi passed at move 2, and the round was over: it was Bình's lead, "
            "as the next player still in the hand after An.",
            "hưởng sái",
        ),
        (
            (SAMPLES / "wrong-score.json").read_bytes(),
            "Dũng: −2 for last place, −2 for 2♥ left in hand = −4, not −2.",
            "Dũng: −2 vì về bét, −2 vì thối 2♥ = −4, không phải −2.",
        ),
    ],
    ids=["suit", "bomb", "lead", "score"],
)
def test_messages(log, english, vietnamese):
    report = referee.check(log)
    assert english in report.findings[0].message
    assert vietnamese in report.to_dict("vi")["findings"][0]["message"]


def test_a_name_with_braces_stays_text():
    assert "{cards}'s 4" in referee.check("Players: An, {cards}\nAn: 5\n{cards}: 4").findings[0].message


def test_the_writer_who_chops_themself_is_told_so_in_the_second_person():
    report = referee.check("Rules: mien-nam\nPlayers: me, An\nHand 1\nPlaces: me, An\nChop: me 2H > me 5 5 5 5")
    assert report.to_dict()["findings"][0]["message"].startswith("You are listed twice in a row")
