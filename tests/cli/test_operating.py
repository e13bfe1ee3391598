"""What goes wrong on an operator's machine ends in one clear line."""

import json
import os
import pty
import resource
import shutil
import subprocess
import sys

import psutil
import pytest
import requests

from tests.servers import REFEREE, Server, environment, free_port, listens, wait_until
from tests.support import SAMPLES, one_hand


def one_line(done):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


def limit_files(server, size):
    """As good as a full disk, for this server alone."""
    for process in psutil.Process(server.process.pid).children():
        process.rlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_a_postgresql_that_is_unfit(postgres, run):
    postgres.sql("CREATE ROLE guest LOGIN")
    assert "lacks rights" in one_line(run("checkpoint", url=postgres.new_database().replace("referee@", "guest@")))
    for encoding in ("SQL_ASCII", "LATIN1"):
        url = postgres.new_database("-E", encoding, "-T", "template0")
        assert "not in UTF-8" in one_line(run("serve", url=url))


def test_a_read_only_postgresql_is_read_and_is_not_called_healthy(postgres, run, tmp_path):
    url = postgres.new_database()
    run("import", SAMPLES / "clean-match.json", url=url)
    postgres.sql(f"ALTER DATABASE test{postgres.databases} SET default_transaction_read_only = on")
    assert "read-only" in one_line(run("import", SAMPLES / "wrong-score.json", url=url))
    assert run("audit", "--workers", 1, url=url).returncode == 0
    with Server(url, tmp_path) as server:
        assert requests.get(f"{server.url}/healthz").json()["database"] == "read_only"
        assert requests.post(f"{server.url}/v1/matches", json=one_hand(1)).status_code == 503
        page = requests.post(f"{server.url}/sign-in/x", headers={"Accept": "text/html"})
        assert (page.status_code, page.headers["Retry-After"], "<html" in page.text) == (503, "5", True)


def test_a_full_disk(sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as server:
        limit_files(server, 100_000)
        batch = (json.dumps(one_hand(1)) + " " * 100_000 + "\n") * 30
        refused = requests.post(f"{server.url}/v1/validations", batch, headers={"Content-Type": "application/x-ndjson"})
        assert (refused.status_code, "no room" in refused.json()["detail"]) == (503, True)
        large = one_hand(1, meta={"padding": "x" * 200_000})
        assert "full" in requests.post(f"{server.url}/v1/matches", json=large).json()["detail"]
        assert requests.get(f"{server.url}/healthz").json()["database"] == "full"
        limit_files(server, resource.RLIM_INFINITY)
        assert requests.post(f"{server.url}/v1/matches", json=large).status_code == 201
        assert requests.get(f"{server.url}/healthz").json()["status"] == "ok"


def test_a_lost_metrics_folder_fails_only_the_metrics(server, tmp_path):
    shutil.rmtree(*tmp_path.glob("referee-metrics-*"))
    assert requests.post(f"{server.url}/v1/matches", json=one_hand(1)).status_code == 201
    assert "Restart" in requests.get(f"{server.url}/metrics").json()["detail"]


@pytest.mark.parametrize("command", [["export"], ["checkpoint"], ["check", SAMPLES / "clean-match.json"]])
def test_output_that_cannot_be_written(command, sqlite_url):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [REFEREE, *command], env=environment(sqlite_url), stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert "No space left" in one_line(done)


def test_an_export_to_a_file(run, tmp_path):
    run("import", SAMPLES / "tieng-viet.txt")
    file, exported = tmp_path / "export", run("export").stdout
    assert (run("export", "--output", file).stdout, file.read_text("utf-8")) == ("", exported)
    assert "No such file" in one_line(run("export", "--output", tmp_path / "nowhere" / "export"))
    file.write_text(exported, "utf-16")
    assert "--output" in one_line(run("restore", file, url=f"sqlite:///{tmp_path}/other.db"))


def test_a_dask_scheduler_without_the_referee(run, tmp_path):
    address, local = f"tcp://127.0.0.1:{free_port()}", ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    without = "import sys; sys.modules['referee'] = None; from dask.__main__ import main; main()"
    commands = (
        ["-c", without, "scheduler", "--host", address, *local],
        ["-m", "dask", "worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", *local],
    )
    with (tmp_path / "dask.log").open("w") as log:
        cluster = [subprocess.Popen([sys.executable, *command], cwd=tmp_path, stderr=log) for command in commands]
    try:
        wait_until(lambda: "Registered to" in (tmp_path / "dask.log").read_text(), "a Dask worker")
        assert "needs a scheduler" in one_line(run("audit", "--scheduler", address))
    finally:
        for process in cluster:
            process.kill()
            process.wait()


@pytest.mark.parametrize("nohup", [False, True])
def test_closing_the_terminal_ends_the_server_unless_under_nohup(nohup, sqlite_url, tmp_path):
    server = Server(sqlite_url, tmp_path, command=["setsid", "--ctty", *["nohup"] * nohup, REFEREE])
    terminal, its_end = pty.openpty()
    ends = dict.fromkeys(["stdin", "stdout", "stderr"], its_end)
    server.process = subprocess.Popen(server.command, env=server.environment, cwd=tmp_path, **ends)
    try:
        wait_until(server.is_up, "the server")
        os.close(its_end)
        os.close(terminal)
        if nohup:
            with pytest.raises(subprocess.TimeoutExpired):
                server.process.wait(2)
        else:
            server.process.wait(60)
        assert listens(server.port) == nohup
    finally:
        server.kill()


def workers_of(server):
    return [each for each in psutil.Process(server.process.pid).children() if each.status() != psutil.STATUS_ZOMBIE]


def test_a_server_outlasts_its_workers_and_they_do_not_outlast_it(sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as server:
        for _kill in range(3):
            (worker,) = workers_of(server)
            worker.kill()
            wait_until(
                lambda worker=worker: workers_of(server) not in ([], [worker]) and server.is_up(), "a new worker"
            )
        server.process.kill()
        wait_until(server.is_gone, "the worker to end")


@pytest.mark.parametrize("name", [".", "archive.db"])
def test_files_that_cannot_be_written_are_not_called_healthy(sqlite_url, tmp_path, run, name):
    # Without these, root may write anywhere.
    as_anybody = ["setpriv", "--bounding-set", "-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    (folder := tmp_path / "data").mkdir()
    url = f"sqlite:///{folder}/archive.db"
    run("checkpoint", url=url)
    (folder / "archive.db").chmod(0o400 if name != "." else 0o600)
    with Server(url, tmp_path, command=[*as_anybody, REFEREE]) as server:
        folder.chmod(0o500 if name == "." else 0o700)
        assert requests.get(f"{server.url}/healthz").json()["database"] == "read_only"


def test_an_empty_file_of_rules(run, tmp_path):
    (tmp_path / "rules.jsonl").touch()
    done = run("ask", "Who leads?", "--ruleset", tmp_path / "rules.jsonl")
    assert (done.returncode, done.stderr) == (2, "The file is empty.\n")
