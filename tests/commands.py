"""Runs the `referee` command in a process that is forked with its libraries loaded, which saves a second each time."""

import atexit
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_FORKING = multiprocessing.get_context("forkserver")
_FORKING.set_forkserver_preload(
    ["tests.commands", "referee.cli", "alembic.command", "referee.archive.backup", "referee.receipts.copy"]
)
_STREAMS = ("stdin", "stdout", "stderr")


def _main(arguments, environment, folder, working_folder):
    from referee.cli import main

    os.chdir(working_folder)
    os.environ.clear()
    os.environ.update(environment)
    multiprocessing.set_start_method(None, force=True)
    for number, name in enumerate(_STREAMS):
        mode = "w" if number else "r"
        with open(Path(folder, name), mode) as file:
            os.dup2(file.fileno(), number)
        setattr(sys, name, open(number, mode, encoding="utf-8", closefd=False))  # noqa: SIM115
    try:
        main(arguments, "referee")
    finally:
        atexit._run_exitfuncs()


def run_forked(arguments, environment, stdin):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "stdin").write_text(stdin or "", "utf-8")
        process = _FORKING.Process(target=_main, args=(arguments, environment, folder, os.getcwd()))
        process.start()
        process.join(120)
        process.kill()
        stdout, stderr = (Path(folder, name).read_text("utf-8") for name in _STREAMS[1:])
    return subprocess.CompletedProcess(arguments, process.exitcode, stdout, stderr)
