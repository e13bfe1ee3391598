"""The referee as an MCP server. An assistant does the reading, and the referee the ruling."""

import asyncio
from typing import Annotated, Any, Literal

import mcp_types as types
import msgspec
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from referee.formats.shapes import Causes, as_record
from referee.language import speaking
from referee.problem import Problem, clipped, refusal
from referee.schema_files import gathered
from referee.service import Answers, answered, receive, transcript_of
from referee.version import VERSION

_CHECK = """Rule on a game of Tiến Lên (Thirteen): illegal moves, wrong scores, and who pays whom. Never judge the \
game yourself. Read the user's story, chat or photo of a score sheet, and write what it says as a log.

Write only what was said. Never invent a card, a suit, a pass or a score: gaps count in the players' favour.
- A card is a rank (3 to 10, J, Q, K, A, 2) and, if known, a suit (S, C, D, H) or a colour: "10H", "7", "2red". \
In Vietnamese, heo is the 2, and bích, chuồn or tép, rô and cơ are S, C, D and H.
- A story from the middle of a hand needs "start": {"mid_hand": true}, and begins with the round's lead.
- Without "start", a log begins with the match's first hand, which opens with the lowest card. For a later hand, \
send "start": {}.
- Name two players at least, if need be as "Other".
- Add "passes": "omitted" unless every pass was told, and "seating": "unknown" unless the playing order was.
- Mark a play "out": true if it was that player's last, and "lead": true if it was said to start a round.
- "scores" are a whole hand's, and "places" run from first. For a hand without its moves, these say what its scores \
turn on: "chops" (chains, each from the chopped play to the last bomb), "left" (twos and bombs still held), \
"cards_left" (counts), "frozen" (who played no card), "last_play" and "blamed". A hand that has any of them is taken \
to have all that apply, so ask the user for the rest first, or send none. \
"adjustments" are agreed bonuses and fines.
- The ruleset is standard (places score, to 10 points), casual (as English guides teach), mien-nam (southern, with \
payments), dem-la (paying by the card) or mien-bac (northern). To change it: {"extends": "standard", "target": null}, \
which suits a table that named no target. If you do not know how a sheet is scored, use \
{"scoring": "as_written", "target": null}.

A dispute: {"players": ["An", "Bình", "Chi"], "start": {"mid_hand": true}, "passes": "omitted", "seating": "unknown", \
"hands": [{"moves": [{"player": "An", "cards": ["9", "9"]}, {"player": "Bình", "pass": true}, \
{"player": "Chi", "cards": ["8", "8"]}]}]}
A sheet: {"ruleset": "mien-nam", "players": ["An", "Bình"], "stake": {"amount": "5000", "unit": "đ"}, "hands": \
[{"places": ["An", "Bình"], "left": {"Bình": ["2red"]}, "scores": {"An": 4, "Bình": -4}}]}

Always show the user what you read, which comes back as "transcript", and ask whether it is right: the ruling holds \
only for that. Then give the "summary", each finding's "message" and "remedies", and "judged_by". What a \
chop costs is in the "ledger" of its hand, or of "position" while the hand is in play. If there are \
"questions", put them to the user, and call again with the same log and the ids of their answers."""
_ASK = """Answer a question about the rules of Tiến Lên (Thirteen), in English or Vietnamese. Use it instead of your \
memory. Show the user "understood", which is how the question was read, and then "message". For what happened in a \
game, use check."""


class _Arguments(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    ruleset: Annotated[
        Any, msgspec.Meta(description="In place of any other.", extra_json_schema={"$ref": "#/$defs/Ruleset"})
    ] = None
    language: Annotated[Literal["en", "vi"], msgspec.Meta(description="The user's, for the messages.")] = "en"


class _Check(_Arguments, kw_only=True):
    log: Annotated[Any, msgspec.Meta(extra_json_schema={"anyOf": [{"$ref": "#/$defs/Log"}, {"type": "string"}]})]
    answers: Annotated[list[str], msgspec.Meta(description="The ids of the answers that the user chose.")] = []


class _Ask(_Arguments, kw_only=True):
    question: str


def _checked(given: _Check) -> dict[str, Any]:
    if not isinstance(given.log, dict | str):
        raise refusal("A log is an object, or text.", at="/log")
    received = receive(given.log, override=given.ruleset, answers=Answers(given.answers))
    return {
        "transcript": transcript_of(received.log, as_read=True),
        **received.report(explain=True).to_dict(given.language),
    }


def _asked(given: _Ask) -> dict[str, Any]:
    return answered(given.question, given.ruleset).to_dict(given.language)


_TOOLS: dict[str, tuple[Any, Any, str, tuple[str, ...]]] = {
    "check": (_Check, _checked, _CHECK, ("log", "ruleset")),
    "ask": (_Ask, _asked, _ASK, ("ruleset",)),
}


async def _list_tools(context: Any, request: Any) -> types.ListToolsResult:
    hints, tools = types.ToolAnnotations(read_only_hint=True, open_world_hint=False), []
    for name, (arguments, _run, description, schemas) in _TOOLS.items():
        shape = msgspec.json.schema(arguments)["$defs"][arguments.__name__] | {
            "title": name,
            "$defs": gathered(schemas, "#/$defs/"),
        }
        tools.append(types.Tool(name=name, description=description, input_schema=shape, annotations=hints))
    return types.ListToolsResult(tools=tools)


def _result(name: str, given: dict[str, Any]) -> dict[str, Any]:
    if name not in _TOOLS:
        raise refusal(f"There is no tool called “{clipped(name)}”. Use check or ask.", 404)
    kind, run, *_rest = _TOOLS[name]
    arguments = as_record(given, kind, causes := Causes())
    if causes:
        raise Problem(causes)
    with speaking(arguments.language):
        return dict(run(arguments))


async def _call_tool(context: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
    try:
        found, failed = await asyncio.to_thread(_result, request.name, request.arguments or {}), False
    except Problem as problem:
        found, failed = problem.to_dict(), True
    text = types.TextContent(type="text", text=msgspec.json.encode(found).decode())
    return types.CallToolResult(content=[text], structured_content=found, is_error=failed)


def serve() -> None:
    async def run() -> None:
        server = Server("tienlen-referee", version=VERSION, on_list_tools=_list_tools, on_call_tool=_call_tool)
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    asyncio.run(run())
