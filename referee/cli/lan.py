"""`referee serve --lan`: this computer's address on the network, and a code that signs one phone in."""

import io
from ipaddress import IPv4Address

import click
import ifaddr
import segno

from referee.archive.access import keys
from referee.archive.storage.database import Database
from referee.problem import refusal

_MINUTES = keys.INVITATION_LIFE.seconds // 60


def likeliest_first(addresses: list[str]) -> list[str]:
    """Home routers give out 192.168 and 10; containers and VPNs mostly take other ranges."""
    usable = [each for each in addresses if not (IPv4Address(each).is_loopback or IPv4Address(each).is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))


def own_addresses() -> list[str]:
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    if addresses := likeliest_first(found):
        return addresses
    raise refusal("This computer is on no network. Join the Wi-Fi that the phones are on.")


def _show_code(url: str) -> None:
    drawn = io.StringIO()
    segno.make_qr(url).terminal(drawn, compact=True)
    for line in drawn.getvalue().splitlines():
        # The blocks are the code's light parts, whatever the terminal's own colours.
        click.secho(line, fg="bright_white", bg="black")


def welcome(database: Database, site: str, others: list[str]) -> None:
    with database.writing() as connection:
        name, new_key = keys.household_key(connection)
        url = f"{site}sign-in/{keys.invite(connection, name)}"
    if new_key:
        click.echo(f"Made a write key called {name}. It is shown only now, and signs in any browser: {new_key}")
    click.echo(f"Scan this with the phone that will keep the score. It works once, within {_MINUTES} minutes.")
    _show_code(url)
    click.echo(url)
    click.echo("For another code, start the referee again. Games and signed-in phones are kept.")
    if others:
        click.echo(f"If the phone cannot open it, add --host with another of these addresses: {', '.join(others)}")
