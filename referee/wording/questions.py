"""What the referee asks, and what each answer asserts."""

from typing import Any

from referee.language import N_, _
from referee.wording.findings import supposed_text
from referee.wording.options import option_text, preset_text
from referee.wording.person import to_you
from referee.wording.summary import summary

Data = dict[str, Any]
QUESTION_CODES = (
    *("reading", "worksheet", "column_role", "row_role", "places_or_points", "running_totals", "brackets"),
    *("best_total", "house_rule"),
)
_ASKED = {
    "moves": N_("Is this what was played?"),
    "sheet": N_("Is this what the sheet says?"),
    "row_role": N_("What are the numbers “{row}”?"),
    "column_role": N_("Is “{column}” a player?"),
    "running_totals": N_("Are the numbers each hand's scores, or running totals?"),
    "brackets": N_("Are the points in brackets added to the number before them?"),
    "best_total": N_("Which total wins?"),
    "places_or_points": N_("Are the numbers points, or finishing places?"),
    "worksheet": N_("Which worksheet has the game?"),
    "house_rule": N_("“{words}” may be about a house rule. How does your table play?"),
    "supposed": N_("Is it true that {supposed}?"),
    "unsearched": N_(
        "Does the record say everybody who went out or passed? It is too long to try what else may be so."
    ),
}
_ASSERTED = {
    "moves": N_("Yes, those were the moves"),
    "sheet": N_("Yes, that is the sheet"),
    "hand": N_("A hand"),
    "totals": N_("The totals"),
    "before": N_("Scores from earlier"),
    "extra": N_("Added to the hand above"),
    "cancelled": N_("A cancelled hand"),
    "ignored": N_("Not counted"),
    "player": N_("A player"),
    "no_player": N_("Not a player"),
    "per_hand": N_("Hand by hand"),
    "running": N_("Running totals"),
    "added": N_("They are added"),
    "included": N_("The number includes them"),
    "highest": N_("Highest wins"),
    "lowest": N_("Lowest wins"),
    "points": N_("Points"),
    "places": N_("Finishing places"),
    "worksheet": N_("The worksheet “{name}”"),
    "house_rule": N_("By this rule: {name}"),
    "no_rule": N_("With no such house rule"),
    "nothing": N_("Nobody went out or passed, except as written"),
}


def _with_suppositions(template: str, data: Data) -> str:
    return to_you(data.get("you"), lambda each: _(template, supposed=supposed_text(each)), data["supposed"])


def question_message(question: Data) -> str:
    data = question["data"]
    template = _ASKED[data.get("about", question["code"])]
    return _with_suppositions(template, data) if "supposed" in data else _(template, **data)


def reply_label(data: Data) -> str:
    if "supposed" in data:
        return _with_suppositions(N_("It is so: {supposed}"), data)
    rules = (
        preset_text(value) if key == "extends" else option_text(key, value)
        for key, value in data.get("changes", {}).items()
    )
    return _(_ASSERTED[data["means"]], name=data.get("name") or "; ".join(rules))


def worded_question(question: Data) -> Data:
    answers = [
        {
            "id": each["id"],
            "label": reply_label(each["data"]),
            "verdict": each["verdict"],
            "summary": summary(each["data"]["gist"]),
        }
        for each in question["answers"]
    ]
    return question | {"message": question_message(question), "answers": answers}
