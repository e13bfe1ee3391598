"""Coverage-guided fuzzing of the readers and all that follows them: python -m tests.fuzz text|json CORPUS [flags]

Keep an input that fails as a test of `holds_up`.
"""

import json
import random
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["referee"]):
    from referee.formats.transcript import writer
    from referee.interpret import read_log, written  # noqa: F401  (imported to be instrumented)
    from referee.rule_book import answers  # noqa: F401
    from tests.labelled import CORPUS, SHEETS, notes_in
    from tests.support import SAMPLES, holds_up

SEEDS = 200
JSON_SEEDS = [
    {
        "ruleset": {"extends": "mien-nam", "finish_on_two": False, "bombs": {"quad": ["two"]}, "card_points": 1},
        "players": ["A", "B", "C"],
        "passes": "omitted",
        "seating": "unknown",
        "start": {"mid_hand": True, "leader": "A", "out": ["C"], "cards_left": {"A": 2}, "totals": {"A": 1}},
        "hands": [
            {
                "moves": [
                    {"player": "A", "cards": "2"},
                    {"player": "B", "cards": "9999", "out": True},
                    {"all_pass": True},
                ]
            },
            {"places": ["A"], "frozen": ["B"], "left": {"C": "2red"}, "cards_left": {"C": 3}, "scores": {"A": 1}},
            {"deal": {"A": "3456789TJQKA2"}, "instant_win": "A", "adjustments": [{"to": "A", "points": 1}]},
            {"chops": [[{"player": "A", "cards": "2"}, {"player": "B", "cards": "3333"}]], "meta": {}},
            {"moves": [{"player": "A", "leave": True}, {"player": "B", "pass": True}], "cancelled": True},
        ],
        "totals": {"A": 1},
        "winners": ["A"],
    },
    {
        "ruleset": {"extends": "dem-la", "blame": ["frozen", "feeding"], "last_three_times": 2, "deal_size": {"3": 17}},
        "players": ["A", "B", "C", "D", "E"],
        "stake": {"amount": "0.25", "unit": "$"},
        "hands": [
            {"players": ["E", "A", "B"], "places": ["A"], "last_play": "3S", "blamed": "E", "cards_left": {"B": 17}},
            {"players": ["C", "D"], "moves": [{"player": "C", "cards": "2"}, {"player": "D", "cards": "4444"}]},
        ],
    },
    {"ruleset": "mien-bac", "players": ["A", "B"], "hands": [{"moves": [{"player": "A", "cards": ["3S", "3C"]}]}]},
]


def seeds(form):
    if form == "json":
        return [json.dumps(log, separators=(",", ":")) for log in JSON_SEEDS] + [
            (SAMPLES / "instant-win.json").read_text("utf-8")
        ]
    converted = [writer.write_transcript(read_log(log)) for log in JSON_SEEDS]
    notes = [note["text"] for note in (*notes_in(CORPUS), *notes_in(SHEETS) * 5) if "text" in note]
    return converted + [path.read_text("utf-8") for path in SAMPLES.glob("*.txt")] + notes


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def mutator(form):
    """Half the time, moves whole words, lines or JSON values about, since changed bytes seldom get past the reader."""
    texts = seeds(form)
    words = [word for text in texts for word in re.findall(r"\w+|\W", text)]
    lines = [line for text in texts for line in text.splitlines(True)]

    def mutate(data, most, seed):
        rng = random.Random(seed)
        try:
            if rng.random() < 0.5:
                return atheris.Mutate(data, most)
            if form == "text":
                parts, spare = rng.choice(
                    [(data.decode().splitlines(True), lines), (re.split(r"\b", data.decode()), words)]
                )
                at = rng.randint(0, len(parts))
                parts[at : at + rng.randrange(2)] = rng.sample(spare, rng.randrange(2))
                return "".join(parts).encode()[:most]
            log = json.loads(data)
            holder, key = rng.choice(list(_places(log)))
            giver, given = rng.choice(list(_places(json.loads(rng.choice(texts)))))
            holder[given if isinstance(holder, dict) and isinstance(given, str) and rng.random() < 0.5 else key] = (
                giver[given]
            )
            return json.dumps(log, separators=(",", ":")).encode()[:most]
        except (ValueError, IndexError, RecursionError):
            return atheris.Mutate(data, most)

    return mutate


def main():
    form, corpus, *flags = sys.argv[1:]
    Path(corpus).mkdir(parents=True, exist_ok=True)
    # Every seed is run before any is mutated. The rest reach the fuzzer as spare words and lines.
    for number, seed in enumerate(random.Random(0).sample(seeds(form) * SEEDS, SEEDS)):
        Path(corpus, f"seed-{number}").write_text(seed, "utf-8")
    atheris.Setup(
        [sys.argv[0], corpus, f"-artifact_prefix={corpus}-", "-max_len=1500", "-timeout=20", *flags],
        holds_up,
        custom_mutator=mutator(form),
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
