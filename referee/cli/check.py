"""`referee check`"""

import os
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click

from referee.cli.sources import (
    LogFile,
    answer_options,
    language_option,
    ruleset_argument,
    ruleset_option,
    saved_house_rules,
    sources,
    sources_in,
)
from referee.cli.terminal import INVALID, OPEN, complain, status_of, worst
from referee.formats.json_text import json_line
from referee.formats.rulesets import Written
from referee.game.log import Log
from referee.judge.reporting import Steps
from referee.language import _, language
from referee.problem import Problem, refusal
from referee.report.whole import Report
from referee.service import Answers, Submission, receive


@click.command("check")
@click.argument("files", nargs=-1, required=True)
@ruleset_option
@click.option("--json", "as_json", is_flag=True, help="Print one report or problem a line.")
@click.option("--explain", is_flag=True, help="Say which house rule would allow each fault.")
@click.option("--steps", is_flag=True, help="With --json, add the position after each move.")
@click.option("--steps-from", type=click.IntRange(1), default=1, help="The first hand to get steps.")
@click.option("--xlsx", metavar="OUT", help="Also write the ruled score sheet of one log to this file.")
@answer_options
@language_option
def command(
    files: tuple[str, ...],
    ruleset: str | None,
    as_json: bool,
    explain: bool,
    steps: bool,
    steps_from: int,
    xlsx: str | None,
    ids: tuple[str, ...],
    confirm: bool,
    lang: str,
) -> None:
    """Rule on JSON logs, transcripts and notes.

    - is standard input; .ndjson and .jsonl files hold one log a line.
    Exits with 2 if any log was unreadable, else 1 if any was invalid, else 3 if a question is open, else 0.
    On a terminal it asks its questions.
    """
    language.set(lang)
    override = ruleset_argument(ruleset)
    wanted = Steps(steps_from) if steps else None
    found = sources(files, _("Checking")) if xlsx is None else [_only_source(files, xlsx)]
    may_ask = not as_json and "-" not in files and sys.stdin.isatty() and sys.stdout.isatty()
    checking = _Checking(override, as_json, explain, wanted, xlsx, may_ask)
    sys.exit(worst(checking.check(source, Answers(ids, confirm)) for source in found))


def _only_source(files: tuple[str, ...], xlsx: str) -> LogFile:
    found = list(islice(sources_in(files[0]), 2))
    if len(files) > 1 or len(found) != 1:
        raise refusal(_("--xlsx takes exactly one log."))
    if os.path.exists(xlsx) and os.path.exists(files[0]) and os.path.samefile(files[0], xlsx):
        raise refusal(_("--xlsx would write over the record itself. Give it another name."))
    return found[0]


def _write_workbook(path: str, log: Log, report: Report) -> None:
    from referee.formats.workbook_writer import ruled_workbook

    try:
        Path(path).write_bytes(ruled_workbook(log, report.to_dict(language.get())))
    except OSError as error:
        raise refusal(_("{path} cannot be written: {reason}.", path=path, reason=error.strerror), 400) from None


class _Checking(NamedTuple):
    override: Written | None
    as_json: bool
    explain: bool
    steps: Steps | None
    xlsx: str | None
    may_ask: bool

    def check(self, source: LogFile, answers: Answers) -> int:
        try:
            received = receive(source.read(), source.form, self.override, saved_house_rules, answers)
            report = received.report(self.explain, self.steps)
            if report.questions and self.may_ask:
                return self._ask(source, answers, received, report)
            self._write(received, report)
        except Problem as problem:
            if self.as_json:
                sys.stdout.write(json_line(problem.to_dict()))
            else:
                complain(problem, source.name)
            return status_of(problem)
        if self.as_json:
            sys.stdout.write(json_line(report.to_dict(language.get())))
        else:
            from referee.cli.report import print_report

            print_report(
                source.name,
                received.log,
                report.to_dict(language.get()),
                with_reading=not (self.may_ask and answers.ids),
            )
        return _status(report)

    def _write(self, received: Submission, report: Report) -> None:
        if self.xlsx is not None:
            _write_workbook(self.xlsx, received.settled().log, report)

    def _ask(self, source: LogFile, answers: Answers, received: Submission, report: Report) -> int:
        from referee.cli.report import asked, print_proposal

        print_proposal(source.name, worded := report.to_dict(language.get()))
        if id := asked(worded["questions"][0]):
            return self.check(source, answers._replace(ids=(*answers.ids, id)))
        self._write(received, report)
        return _status(report)


def _status(report: Report) -> int:
    return INVALID if report.findings else OPEN if report.questions else 0
