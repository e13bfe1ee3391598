"""The `referee` command. Each subcommand is a module, loaded only when it is called."""

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from referee.cli.terminal import complain
from referee.problem import Problem
from referee.version import VERSION

_COMMANDS = ("check", "ask", "convert", "serve", "import", "export", "restore", "checkpoint", "audit", "keys")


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
        try:
            return super().invoke(ctx)
        except Problem as problem:
            complain(problem)
            ctx.exit(2)


@click.group(cls=_Commands)
@click.version_option(VERSION, prog_name="referee")
def main() -> None:
    """A rules referee for Tiến Lên."""
