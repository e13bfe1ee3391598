"""`referee cases` and `referee mcp`, as an engine's author and an assistant use them."""

import asyncio
import json
import random
import re
from collections import Counter

import jsonschema
import pytest
from mcp import Client, StdioServerParameters

import referee
from tests.servers import REFEREE, environment
from tests.simulator.hand import Hand
from tests.simulator.house import random_house_ruleset
from tests.simulator.match import options
from tests.simulator.rules import code, combos

CARDS = {code(card): card for card in range(52)}


def cases(run, *arguments):
    done = run("cases", *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_cases_are_seeded_and_rich_in_what_engines_get_wrong(run):
    found = cases(run, "--ruleset", "mien-nam", "--count", 150, "--seed", 3)
    assert (
        found[:5]
        == cases(run, "--ruleset", "mien-nam", "--count", 5, "--seed", 3)
        != cases(run, "--ruleset", "mien-nam", "--count", 5)
    )
    kinds = Counter(each["about"] for each in found)
    assert (
        min(kinds[kind] for kind in ("opening", "lead_after_an_out", "chop_chain", "jump", "paid_frozen", "paid_chop"))
        >= 5
    )
    for case in found:
        report = referee.check(case["log"]).to_dict()
        assert (report["verdict"], report["position"], report["hands"]) == ("valid", case["position"], case["hands"])


@pytest.mark.parametrize("seed", range(6))
def test_the_simulator_passes_the_cases(run, tmp_path, seed):
    (file := tmp_path / "rules.json").write_text(json.dumps(random_house_ruleset(random.Random(seed))))
    played = [
        case for case in cases(run, "--ruleset", file, "--count", 40) if case["position"] and case["position"]["table"]
    ]
    assert played
    for case in played:
        names, written, rules = case["log"]["players"], case["log"]["hands"][-1], options(case["log"]["ruleset"])
        deal = [[CARDS[each] for each in written["deal"][name]] for name in names]
        hand = Hand(names, deal, rules, names.index(written["moves"][0]["player"]), None)
        for move in written["moves"]:
            seat, cards = names.index(move["player"]), [CARDS[each] for each in move.get("cards", ())]
            if cards:
                hand.play(seat, next(combo for combo in combos(cards, rules) if len(combo.cards) == len(cards)))
            else:
                (hand.leave if "leave" in move else hand.pass_)(seat)
        assert names[hand.turn] == case["position"]["turn"]
        assert sorted([*map(code, combo.cards)] for combo in hand.legal(hand.turn)) == sorted(
            case["position"]["legal_plays"]
        )


def test_an_assistant_can_write_a_log_from_the_tools_alone(sqlite_url):
    async def talk():
        async with Client(StdioServerParameters(command=REFEREE, args=["mcp"], env=environment(sqlite_url))) as client:

            async def call(tool, failed=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert (result.is_error, json.loads(result.content[0].text)) == (failed, result.structured_content)
                return result.structured_content

            check, ask = (await client.list_tools()).tools
            assert (check.name, ask.name, "show the user what you read" in check.description) == ("check", "ask", True)
            dispute, sheet = map(json.loads, re.findall(r"^A \w+: (.*)", check.description, re.MULTILINE))
            for log in (dispute, sheet):
                jsonschema.validate({"log": log}, check.input_schema)
            assert not jsonschema.Draft202012Validator(check.input_schema).is_valid({"log": sheet | {"score": 1}})

            ruled = await call("check", log=dispute, language="vi")
            assert (ruled["findings"][0]["code"], "Bình: bỏ" in ruled["transcript"]) == ("too_low", True)
            assert (await call("check", log=sheet))["payments"][0]["amount"] == "20000"
            story = "so Lan dropped two jacks and then Mai tries two 10s"
            (question,) = (await call("check", log=story))["questions"]
            assert (await call("check", log=story, answers=[question["answers"][0]["id"]]))["verdict"] == "invalid"
            assert (await call("ask", question="Does 7♦ beat 5♠?", ruleset="mien-bac"))["answer"] == "no"

            assert (await call("check", True, log=dispute | {"hand": []}))["errors"][0]["pointer"] == "/hand"
            for tool, arguments in (("check", {}), ("check", {"log": 7}), ("ask", {"question": 7}), ("deal", {})):
                assert (await call(tool, True, **arguments))["detail"]

    asyncio.run(talk())
