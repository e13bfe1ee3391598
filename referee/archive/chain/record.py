"""A stored match: what its entries add up to."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, bindparam, select

from referee.archive.chain.earlier_reports import brought_up_to_date
from referee.archive.chain.entries import LINKS, Link, stored_link
from referee.archive.storage.schema import entries, matches, searchable
from referee.formats.json_log import load_log
from referee.formats.json_writer import write_log
from referee.formats.rulesets import resolve
from referee.game.log import Log
from referee.game.presets import beyond_standard
from referee.game.ruleset import Ruleset
from referee.interpret.source import Source
from referee.judge.reporting import Steps
from referee.language import _
from referee.problem import Cause, Problem, refusal
from referee.report.whole import unworded, whole_hand_totals
from referee.service import EVERY_CARD, Submission, View, transcript_of
from referee.wording import worded

Data = dict[str, Any]
ID = re.compile(r"[0-9a-f]{32}")
# What reading a body raises, where a forger has mended its hashes.
MALFORMED = (ValueError, KeyError, TypeError, AttributeError, ArithmeticError, RecursionError)
# The kinds of entry that have an id of their own, and rows that are derived from them.
OPENING_KINDS = ("store", "merge", "repay")
_LINKS_OF_MATCH = LINKS.where(entries.c.match_id == bindparam("id")).order_by(entries.c.seq)


def lasting_parts(report: Data) -> Data:
    """The parts of a ruling that must not change from one release to the next."""
    return {
        "verdict": report["verdict"],
        "findings": [[f["code"], f["hand"], f["move"], f["player"]] for f in report["findings"]],
        "scores": [hand["scores"] for hand in report["hands"]],
        "totals": report["totals"],
        "winners": report["winners"],
    }


def _as_read(fresh: Data, stored: Data) -> Data:
    """A new ruling on a stored log, with what the stored one knows of the note or sheet that it was read from."""
    if not stored["reading"]:
        return fresh
    whole = stored["proposed"] or stored
    findings = {each["pointer"]: each for each in whole["findings"]}
    notes = {(each["code"], each["hand"]): each for each in whole["notes"]}

    def placed(item: Data, was: Data) -> Data:
        of_the_note = {key: value for key, value in was.get("data", {}).items() if key in ("cell", "stake", "you")}
        return item | ({"line": was["line"]} if "line" in was else {}) | {"data": item["data"] | of_the_note}

    return fresh | {
        "reading": stored["reading"],
        "rules": stored["rules"],
        "findings": [placed(each, findings.get(each["pointer"], {})) for each in fresh["findings"]],
        "notes": [placed(each, notes.get((each["code"], each["hand"]), {})) for each in fresh["notes"]],
        "proposed": fresh["proposed"] and _as_read(fresh["proposed"], stored),
    }


class Record:
    """`links` opens with the match's `store` entry."""

    def __init__(self, links: list[Link]) -> None:
        self.links = links
        self.stored, header = links[0].content, links[0].header
        self.id: str = header["match_id"]
        self.seq: int = header["seq"]
        self.created_at: str = header["time"]
        self.key_name: str | None = header["key_name"]
        self.log: Data = self.stored["log"]
        self._as_stored: Data = self.stored["report"]
        self.accepted = self.void = False
        self.replaced_by: str | None = None
        for link in links[1:]:
            kind = link.header["kind"]
            if kind == "void":
                self.void, self.replaced_by = True, link.content.get("replaced_by")
            elif kind == "accept":
                self.accepted = True
            elif kind == "rejudge":
                self._as_stored = link.content["report"]

    @cached_property
    def report(self) -> Data:
        """Its latest ruling, not yet worded."""
        return self._as_stored if "rules" in self._as_stored else brought_up_to_date(self._as_stored, self.rules)

    @property
    def verified(self) -> bool:
        report = self.report
        return bool(report["verdict"] == "valid" and report["complete"] and report["match_over"] and not self.void)

    @property
    def counts(self) -> bool:
        return (self.verified or self.accepted) and not self.void

    @property
    def dated(self) -> str:
        """A correction that gives no date keeps that of the match which it corrects."""
        return str(self.log.get("played_at") or self.stored.get("dated") or self.created_at)

    @property
    def day(self) -> str:
        """As the record writes it, whatever day that is in UTC."""
        return datetime.fromisoformat(self.dated).date().isoformat()

    @property
    def points(self) -> dict[str, int]:
        """What the match brings to the standings, if it counts. There, more is always better."""
        sign = -1 if self.report["ruleset"]["best_total"] == "lowest" else 1
        totals = whole_hand_totals(self.report, self.log.get("start", {}).get("totals") or {})
        return {name: sign * total for name, total in totals.items()}

    @property
    def money(self) -> dict[str, Decimal]:
        """What its payments bring to each player who has any."""
        won: dict[str, Decimal] = defaultdict(Decimal)
        for payment in self.report["payments"] or ():
            won[payment["to"]] += Decimal(payment["amount"])
            won[payment["from"]] -= Decimal(payment["amount"])
        return won

    @property
    def unscored(self) -> list[int]:
        return [number for number, hand in enumerate(self.report["hands"], 1) if hand["scores"] is None]

    @property
    def rules(self) -> Ruleset:
        return Ruleset.of(self.stored["ruleset_name"], self.stored["rules"])

    def submission(self) -> Submission:
        """The stored log, as it was last ruled on. Its source is never read again.

        A ruling from before there were questions took all that the record does not say to be false."""
        denied = "denied" in self.stored or "questions" not in self._as_stored
        return Submission(load_log(self.log), Source(), self.rules, denied=denied)

    def rejudged(self) -> Data:
        return _as_read(unworded(replace(self.submission(), denied="denied" in self.stored).report()), self.report)

    def log_with_its_rules(self) -> Log:
        """Spells out the rules that judged the match where their name may have come to mean others."""
        log, rules = load_log(self.log), self.rules
        try:
            same = resolve(log.ruleset).options == rules.options
        except Problem:
            same = False
        if not same:
            log.ruleset = beyond_standard(rules)
        return log

    def history(self) -> list[Data]:
        return [
            {
                "seq": link.header["seq"],
                "kind": link.header["kind"],
                "time": link.header["time"],
                "key_name": link.header["key_name"],
                **{key: link.content.get(key) for key in ("reason", "replaces", "replaced_by", "referee_version")},
            }
            for link in self.links
        ]

    def to_dict(self, explain: bool = False, steps: Steps | None = None, view: View = EVERY_CARD) -> Data:
        log, report = self.log, self.report
        if view != EVERY_CARD:
            received = self.submission()
            log, report = (
                write_log(view.of_log(received.log, report["complete"])),
                unworded(received.report(explain, steps, view)),
            )
        elif explain or steps:
            fuller = unworded(self.submission().report(explain, steps))
            if lasting_parts(fuller) == lasting_parts(report):
                report = _as_read(fuller, report) | {"questions": report["questions"]}
        if reading := report["reading"]:
            transcript = transcript_of(load_log(log), True, (reading["hand_numbers"] or [1])[0])
            report = report | {"reading": reading | {"transcript": transcript}}
        return {
            "id": self.id,
            "verified": self.verified,
            "accepted": self.accepted,
            "void": self.void,
            "replaced_by": self.replaced_by,
            "created_at": self.created_at,
            "day": self.day,
            "digest": self.stored["digest"],
            "points": self.points,
            "unscored_hands": self.unscored,
            "history": self.history(),
            "log": log,
            "report": worded(report),
        }


class Damaged(Problem):
    """A record that fails its own hashes is refused: showing it would pass an edit off as the referee's ruling."""

    def __init__(self, message: str | None = None) -> None:
        message = message or _("This record has been altered since it was stored. Audit it to see how.")
        super().__init__([Cause(message, "")], 409, "damaged")


def no_such_match() -> Problem:
    return refusal(_("No match is stored at this address."), 404)


def links_of(connection: Connection, match_id: str) -> list[Link]:
    rows = connection.execute(_LINKS_OF_MATCH, {"id": match_id}) if ID.fullmatch(match_id) else ()
    return [stored_link(*row) for row in rows]


def must_be_known(connection: Connection, match_id: str) -> None:
    """Whether it can be read or not."""
    links = links_of(connection, match_id)
    if links and links[0].entry_intact() and links[0].header["kind"] in OPENING_KINDS[1:]:
        raise no_such_match()
    if not links and connection.scalar(select(matches.c.seq).where(matches.c.id == searchable(match_id))) is None:
        raise no_such_match()


def has_kind(links: list[Link], kind: str) -> bool:
    return any(link.intact() and link.header["kind"] == kind for link in links)


def fetch(connection: Connection, match_id: str) -> Record:
    links = links_of(connection, match_id)
    if links and all(link.intact() for link in links) and links[0].header["kind"] == "store":
        with suppress(*MALFORMED):
            return Record(links)
    if has_kind(links[-1:], "erase"):
        raise refusal(_("This match was erased on {day}.", day=links[-1].header["time"][:10]), 410)
    if not links:
        raise no_such_match()
    must_be_known(connection, match_id)
    raise Damaged
