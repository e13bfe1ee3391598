"""Coverage-guided fuzzing of the readers and all that follows them: python -m tests.fuzz text|json CORPUS [flags]

An input that fails belongs in tests/fixtures/fuzzed once it is mended.
"""

import json
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["referee"]):
    import referee
    from referee.formats import read_log
    from referee.formats.transcript import reader, writer  # noqa: F401  (imported to be instrumented)
    from tests.support import SAMPLES, holds_up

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
    {"ruleset": "mien-bac", "players": ["A", "B"], "hands": [{"moves": [{"player": "A", "cards": ["3S", "3C"]}]}]},
]


def seeds(form):
    if form == "json":
        return [json.dumps(log, separators=(",", ":")) for log in JSON_SEEDS] + [
            (SAMPLES / "instant-win.json").read_text("utf-8")
        ]
    converted = [writer.write_transcript(read_log(log)) for log in JSON_SEEDS]
    return converted + [path.read_text("utf-8") for path in SAMPLES.glob("*.txt")]


def main():
    form, corpus, *flags = sys.argv[1:]
    Path(corpus).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(form)):
        referee.check(seed)
        Path(corpus, f"seed-{number}").write_text(seed, "utf-8")
    atheris.Setup(
        [sys.argv[0], corpus, f"-artifact_prefix={corpus}-", "-max_len=1500", "-timeout=20", *flags], holds_up
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
