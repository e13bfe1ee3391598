"""The `referee` command. Each subcommand is a module, loaded only when it is called."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from referee.cli.terminal import complain
from referee.problem import Problem, refusal
from referee.version import VERSION

_COMMANDS = (
    "check",
    "ask",
    "convert",
    "cases",
    "mcp",
    "serve",
    "import",
    "backup",
    "export",
    "restore",
    "checkpoint",
    "audit",
    "deals",
    "rebuild",
    "erase",
    "keys",
    "jwks",
    "verify",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"referee.cli.{cmd_name.replace('import', 'import_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        # A log is hundreds of short-lived lists and no cycles, so collecting every 700 of them finds nothing.
        gc.set_threshold(20_000)
        # Nor is it worth going through every module's objects, only to exit.
        atexit.register(gc.freeze)
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except Problem as problem:
            complain(problem)
        except BrokenPipeError:
            raise
        except OSError as error:
            complain(refusal(f"The command could not finish: {error.strerror or error}."), str(error.filename or ""))
            # Python would fail once more on what is still to be written, as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)


@click.group(cls=_Commands)
@click.version_option(VERSION, prog_name="referee")
def main() -> None:
    """A rules referee for Tiến Lên."""
