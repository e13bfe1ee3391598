"""The short cut must give what the full reader gives, or nothing."""

import json
import random

import pytest

import referee
from referee.formats.json_log import decode_log
from referee.formats.json_writer import write_log
from referee.formats.plain_json import plain_log
from tests.simulator.house import evening
from tests.support import one_hand

LOG = '{"players":["An","Bình"],"title":"%s","hands":[{"moves":[{"player":"An","cards":["3S"]},%s]}]}'
PIECES = ('"pass":true,', '"pass":false,', '"cards":["4H"],', '"cards":null,', '"player":"An",', '"moves":[],')


def test_a_programs_log_is_read_by_the_short_cut_as_it_is_in_full():
    texts = [json.dumps(log) for log in (one_hand(1), *(evening(random.Random(seed)).log for seed in range(60)))]
    read = {text: log for text in texts if (log := plain_log(text))}
    assert texts[0] in read and len(read) > 5
    assert list(map(write_log, read.values())) == [write_log(decode_log(text)) for text in read]


@pytest.mark.parametrize(
    ("title", "moves"),
    [
        ("", '{"player":"Bình","pass":true,"pass":true}'),
        ("", '{"player":"Bình","pass":true,"pass":true},{"player":"An"}'),
        ("", '{"player":"Bình","pass":true,"pass":true},{"all_pass":true}'),
        (r"\u003a", '{"player":"Bình","cards":["4S"],"cards":["5S"]}'),
        ("", '{"player":"Bình","cards":["4S"],"pass":true}'),
        ("", '{"player":"Bình","pass":false}'),
        ("", '{"player":"Chi","pass":true}'),
    ],
)
def test_no_faulty_move_slips_through(title, moves):
    with pytest.raises(referee.Problem):
        referee.check(LOG % (title, moves))


def test_whatever_the_short_cut_reads_of_a_changed_log_is_what_the_full_reader_does():
    rng, read = random.Random(1), 0
    for _ in range(500):
        text = LOG % ("8:30", '{"player":"Bình","pass":true},{"player":"An","cards":["4H","4D"]}')
        for _change in range(rng.randint(0, 2)):
            at = rng.choice([at + 1 for at, each in enumerate(text) if each == "{"])
            text = rng.choice(
                [text[:at] + rng.choice(PIECES) + text[at:], text.replace(rng.choice(PIECES[:3])[:-1], "", 1)]
            )
        if log := plain_log(text):
            read += 1
            assert write_log(log) == write_log(decode_log(text))
    assert 100 < read < 400
