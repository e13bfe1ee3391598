"""Real servers on loopback, each started and stopped by its own process id."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import requests

from tests.commands import Forked

REFEREE = str(Path(sys.executable).with_name("referee"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def environment(database_url, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("REFEREE_")}
    return inherited | {"REFEREE_DATABASE_URL": database_url, "REFEREE_RATE_LIMIT": "off", **settings}


def wait_until(ready, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := ready()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Server:
    """`referee serve`, in a process group of its own. Without a `command` to start, it is forked."""

    def __init__(self, database_url, folder, workers=1, command=(), options=(), **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.is_forked = not command
        self.command = [*command, "serve", "--port", str(self.port), "--workers", str(workers), *options]
        usual = {"TMPDIR": str(folder), "REFEREE_SIGNING_KEYS": str(folder / "signing-keys.json")}
        self.environment = environment(database_url, **usual | settings)

    def start(self):
        if self.is_forked:
            self.process = Forked(self.command, self.environment, (os.devnull, self.log, self.log))
            return self
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        return self

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=5).ok

    def cpu_seconds(self):
        whole = psutil.Process(self.process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in (whole, *whole.children(recursive=True)))

    def is_gone(self):
        return not listens(self.port)

    def kill(self):
        self.process.kill()
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_until(self.is_gone, "the server to end")

    def __enter__(self):
        self.start()
        try:
            wait_until(self.is_up, "the server")
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error):
        self.kill()


@contextmanager
def redis(folder):
    """Its process, and its address."""
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: listens(port), "Redis")
            yield process, f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


class Postgres:
    """A throw-away cluster on a Unix socket."""

    @staticmethod
    def programs():
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = debian[-1] if debian else shutil.which("initdb")
        return initdb and Path(initdb).parent

    def __init__(self):
        self.folder, self.databases = Path(tempfile.mkdtemp(prefix="referee-pg-")), 0
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self.run("initdb", "-A", "trust", "--no-sync", "-U", "referee", "-E", "UTF8", "--locale=C", "data")
        self.start()

    def run(self, program, *arguments):
        command = [self.programs() / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        self.run("pg_ctl", "-w", "-D", "data", "-l", "log", "-o", f"-k {self.folder} -h '' -F", "start")

    def stop(self):
        self.run("pg_ctl", "-w", "-D", "data", "-m", "immediate", "stop")

    def sql(self, statement):
        self.run("psql", "-h", self.folder, "-U", "referee", "-c", statement, "postgres")

    def new_database(self, *options):
        self.databases += 1
        self.run("createdb", "-h", self.folder, "-U", "referee", *options, f"test{self.databases}")
        return f"postgresql://referee@/test{self.databases}?host={self.folder}"

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)
