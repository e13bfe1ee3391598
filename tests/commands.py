"""Runs the `referee` command in a process that is forked with its libraries loaded, which saves a second each time."""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_FORKING = multiprocessing.get_context("forkserver")
# Not `referee.api`: a server must name the folder of its metrics before that is imported.
_FORKING.set_forkserver_preload(
    [
        *("tests.commands", "referee.cli", "referee.archive.backup", "referee.receipts.copy"),
        *("referee.interpret.written", "referee.rule_book.answers"),
        *("alembic.command", "flask_smorest", "flask_limiter", "flask_cors", "granian"),
    ]
)


class Forked(_FORKING.Process):
    """In a session of its own, with as much of `subprocess.Popen` as the tests use. Its `streams` are three files."""

    def __init__(self, arguments, environment, streams):
        super().__init__()
        self.arguments, self.environment, self.streams, self.folder = arguments, environment, streams, os.getcwd()
        self.start()

    def run(self):
        from referee.cli import main

        os.setsid()
        os.chdir(self.folder)
        os.environ.clear()
        os.environ.update(self.environment)
        tempfile.tempdir = None
        multiprocessing.set_start_method(None, force=True)
        for number, (name, path) in enumerate(zip(("stdin", "stdout", "stderr"), self.streams, strict=True)):
            mode = "a" if number else "r"
            with open(path, mode) as file:
                os.dup2(file.fileno(), number)
            setattr(sys, name, open(number, mode, encoding="utf-8", closefd=False))  # noqa: SIM115
        try:
            main(self.arguments, "referee")
        finally:
            atexit._run_exitfuncs()

    def poll(self):
        return self.exitcode

    def wait(self, seconds=None):
        self.join(seconds)
        return self.exitcode


def run_forked(arguments, environment, stdin):
    with tempfile.TemporaryDirectory() as folder:
        given, *printed = streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        given.write_text(stdin or "", "utf-8")
        process = Forked(arguments, environment, streams)
        status = process.wait(120)
        process.kill()
        return subprocess.CompletedProcess(arguments, status, *(each.read_text("utf-8") for each in printed))
