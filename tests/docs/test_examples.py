"""The examples in the README and the manual run, and print what their comments say."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import referee
from tests.servers import environment
from tests.support import ROOT, SAMPLES

CLIENT = Path(__file__).with_name("client")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(*languages):
    return [
        pytest.param(language, code, id=f"{page.stem}-{language}-{number}")
        for page in PAGES
        for number, (language, code) in enumerate(re.findall(r"```(\w+)\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
        if language in languages
    ]


def output(command, folder, **options):
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(("language", "code"), examples("bash", "python", "javascript"))
def test_code(language, code, server, sqlite_url, tmp_path):
    command = {
        "bash": ["bash", "-ec"],
        "python": [sys.executable, "-c"],
        "javascript": ["node", "--input-type=module", "-e"],
    }[language]
    if missing := [tool for tool in (command[0], *re.findall("^curl", code)) if not shutil.which(tool)]:
        pytest.skip(f"{missing[0]} is not installed")
    (tmp_path / "sample_logs").symlink_to(SAMPLES)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = output(
        [*command, code.replace("http://127.0.0.1:8000", server.url)], tmp_path, env=environment(sqlite_url, PATH=path)
    )
    for promised in re.findall(r"^(?:#|//) (.*)", code, re.MULTILINE):
        assert all(part in printed for part in promised.split(" … "))


@pytest.mark.lengthy
@pytest.mark.parametrize(("language", "code"), examples("typescript"))
def test_a_generated_typescript_client(language, code, server, tmp_path):
    tools = CLIENT / "node_modules" / ".bin"
    if not tools.exists():
        pytest.skip("TypeScript is not installed (npm install --prefix tests/docs/client)")
    for name in ("node_modules", "package.json"):
        (tmp_path / name).symlink_to(CLIENT / name)
    shutil.copy(CLIENT / "precision.ts", tmp_path)
    (tmp_path / "example.ts").write_text(code.replace("http://127.0.0.1:8000", server.url), "utf-8")
    output([tools / "openapi-typescript", f"{server.url}/v1/openapi.json", "-o", "referee.d.ts"], tmp_path)
    output(
        [tools / "tsc", "--strict", "--module", "nodenext", "--target", "es2022", "example.ts", "precision.ts"],
        tmp_path,
    )
    assert output(["node", "example.js"], tmp_path) == code.splitlines()[-1].removeprefix("// ") + "\n"


@pytest.mark.parametrize(("language", "log"), examples("text", "json"))
def test_logs(language, log):
    assert [finding.code for finding in referee.check(log).findings] == (["too_low"] if "9♣" in log else [])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((.*?)\)", page.read_text("utf-8"))):
        linked = page.parent / target if target else page
        assert linked.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in linked.read_text("utf-8").lower()
