"""The page of the shuffle's audit, and the geometry of its plots."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

from flask import render_template

from referee.api.deals import audited
from referee.api.routes import needs, takes_long
from referee.api.service import service
from referee.game.cards import CODES, PACK, RANKS, SUITS
from referee.web.archive import search_form, sought
from referee.web.pages import blueprint
from referee.wording.words import SUIT_SYMBOLS, card_text, percent

if TYPE_CHECKING:
    from referee.shuffle.seats import Reached

_LEFT, _RIGHT = 12, 288
# Standard deviations. Of 208 fair squares about ten pass the first, and one in a hundred plots passes the last.
_SHADES = (2, 3, 4)


def _scale(count: dict[str, float]) -> dict[str, float]:
    """Where the figures of a count stand along a line, with what luck explains in the middle of it."""
    reach = max(count["high"] - count["expected"], count["expected"] - count["low"], 1)
    reach = max(1.5 * reach, abs(count["observed"] - count["expected"]))
    middle, half = (_LEFT + _RIGHT) / 2, (_RIGHT - _LEFT) / 2
    return {name: round(middle + half * (value - count["expected"]) / reach, 1) for name, value in count.items()}


def _squares(reached: "Reached") -> list[list[dict[str, Any]]]:
    """For each seat, a square for each card."""
    return [
        [
            {
                "rank": index // len(SUITS),
                "suit": index % len(SUITS),
                "shade": sum(abs(deviation) >= least for least in _SHADES),
                "is_more": deviation > 0,
                "label": f"{card_text(CODES[card])}: {percent(count / reached.deals)}",
            }
            for index, (card, count, deviation) in enumerate(zip(PACK, counts, deviations, strict=True))
        ]
        for counts, deviations in zip(reached.counts.T, reached.deviations.T, strict=True)
    ]


@blueprint.get("/deals")
@takes_long
@needs("read")
def deals() -> str:
    filters, _cursor = sought()
    audit = audited(filters)
    found = audit.to_dict()
    for test, shown in zip(audit.findings.tests, found["tests"], strict=True):
        shown["at"] = _scale(shown["count"]) if "count" in shown else None
        shown["seats"] = _squares(test.facts["reached"]) if "reached" in test.facts else None
    own = (test for test in found["tests"] if test["player"] is not None)
    by_player = [list(tests) for _who, tests in groupby(own, lambda test: (test["player"], test["player_id"]))]
    with service().database.quick_read() as connection:
        form = search_form(connection, filters)
    return render_template("deals.html", found=found, by_player=by_player, ranks=RANKS, suits=SUIT_SYMBOLS, **form)
