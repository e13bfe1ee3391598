"""`referee mcp`"""

from importlib.util import find_spec

import click

from referee.problem import refusal


@click.command("mcp")
def command() -> None:
    """Serve the tools “check” and “ask” to a chat assistant.

    It speaks the Model Context Protocol on standard input and output.
    """
    if find_spec("mcp") is None:
        raise refusal("This needs the mcp extra: pip install '.[mcp]' in the checkout.")
    from referee.assistants import serve

    serve()
