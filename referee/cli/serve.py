"""`referee serve`"""

import gc
import multiprocessing
import os
import re
import signal
import socket
import sys
import tempfile
import time
from functools import partial
from threading import Thread
from typing import Any

import click

from referee.cli.sources import database
from referee.limits import WAITS
from referee.problem import refusal
from referee.settings import Settings

_LOG_LEVELS = ("debug", "info", "warning", "error")
_ENDING_SECONDS = 10
_CONNECTIONS = WAITS + 1024


def _end_with_the_server() -> None:
    """A worker that outlived a killed server would hold its port, with nobody to stop it."""
    if server := multiprocessing.parent_process():
        server.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(_ENDING_SECONDS)
        os._exit(1)


def _make_room_for_connections() -> None:
    """Most systems begin with 1,024 open files or fewer, and let a process ask for more."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _CONNECTIONS + 1024 if most == resource.RLIM_INFINITY else min(most, _CONNECTIONS + 1024)
        if 0 <= usual < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _load_app(settings: Settings, locked: bool) -> Any:
    from referee.api.gateway import Gateway
    from referee.web.served import create_app

    gateway = Gateway(create_app(settings, locked), int(settings.client_seconds))
    gc.freeze()
    # A page gives up the interpreter at each query, and would wait 5 ms to get it back from a thread that is judging.
    sys.setswitchinterval(0.0005)
    Thread(target=_end_with_the_server, daemon=True).start()
    return gateway


def _end_with_the_terminal(server: Any) -> None:
    """granian takes SIGHUP for an order to reload. Under nohup it stays ignored."""
    if hasattr(signal, "SIGHUP"):
        handler = (
            signal.SIG_IGN if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else server.signal_handler_interrupt
        )
        server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _outlast_killed_workers(server: Any) -> None:
    """granian gives up where a worker ends twice in a few seconds. That is right only for one that cannot start."""
    interrupt, wait = server.main_loop_interrupt, server.main_loop_interrupt.wait

    def wait_and_look() -> None:
        wait()
        for worker in server.wrks:
            if (worker.inner.exitcode or 0) < 0 and server.respawned_wrks.pop(worker.idx, None):
                time.sleep(1)

    interrupt.wait = wait_and_look


def _check(settings: Settings) -> None:
    """Refuse here, once and clearly, what would otherwise fail in every worker or be ignored."""
    import limits

    try:
        if settings.rate_limit != "off":
            limits.parse_many(settings.rate_limit)
            limits.storage.storage_from_string(settings.rate_limit_storage)
    except ValueError:
        raise refusal("REFEREE_RATE_LIMIT must be off, or a rate such as 600/minute.") from None
    except limits.errors.ConfigurationError:
        raise refusal("REFEREE_RATE_LIMIT_STORAGE must be memory://, or redis://HOST with the redis extra.") from None
    if not (settings.proxies.isascii() and settings.proxies.isdecimal()):
        raise refusal("REFEREE_PROXIES must be the number of proxies in front of the service.")
    for name in ("open_tables", "table_idle_days", "client_seconds"):
        if not re.fullmatch(r"[1-9][0-9]{0,4}", getattr(settings, name)):
            raise refusal(f"REFEREE_{name.upper()} must be a whole number from 1 to 99999.")
    if settings.log_level not in _LOG_LEVELS:
        raise refusal(f"REFEREE_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")


def _free_address(host: str, port: int) -> str:
    """granian shares its port with any other granian, so a second server would silently take half the requests."""
    try:
        family, _type, _protocol, _name, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except OSError as error:
        raise refusal(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
    return str(address[0])


def _logging(settings: Settings) -> dict[str, Any]:
    logger = {"handlers": ["json"], "level": settings.log_level.upper(), "propagate": False}
    return {
        "formatters": {"json": {"()": "referee.api.observe.JsonLines"}},
        "handlers": {"json": {"class": "logging.StreamHandler", "formatter": "json"}},
        "loggers": {"_granian": logger, "referee": logger},
    }


@click.command("serve")
@click.option("--host", help="127.0.0.1 if absent. Anything but loopback needs a key to exist.")
@click.option("--lan", is_flag=True, help="Serve the phones on this Wi-Fi, and print a QR code that signs one in.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option(
    "--workers", type=click.IntRange(1, 256), default=1, show_default=True, help="Processes; one a core is plenty."
)
def command(host: str | None, lan: bool, port: int, workers: int) -> None:
    """Serve the web page and the API."""
    with tempfile.TemporaryDirectory(prefix="referee-metrics-", ignore_cleanup_errors=True) as metrics:
        # prometheus-client reads this when it is first imported, so the imports follow it.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics
        from granian import Granian
        from granian.constants import Interfaces
        from granian.log import LogLevels

        from referee.api.access import is_loopback
        from referee.archive.access import keys
        from referee.cli.lan import own_addresses, welcome

        settings = Settings.from_environment()
        _check(settings)
        host = host or ("0.0.0.0" if lan else "127.0.0.1")
        with database().quick_read() as connection:
            locked = keys.any_made(connection)
        if not (locked or lan or is_loopback(host)):
            raise refusal(f"Serving on {host} needs a key. Make one first: referee keys create NAME --scope admin")
        address = _free_address(host, port)
        shown, *others = own_addresses() if lan and host in ("0.0.0.0", "::") else [host]
        site = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"
        click.echo(f"The referee is at {site}")
        if lan:
            welcome(database(), site, others)
        database().close()
        server = Granian(
            "referee",
            address=address,
            port=port,
            interface=Interfaces.ASGINL,
            workers=workers,
            websockets=False,
            backpressure=_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=_ENDING_SECONDS,
            log_level=LogLevels(settings.log_level),
            log_dictconfig=_logging(settings),
        )
        _make_room_for_connections()
        _end_with_the_terminal(server)
        _outlast_killed_workers(server)
        server.serve(target_loader=partial(_load_app, settings, locked or lan), wrap_loader=False)
