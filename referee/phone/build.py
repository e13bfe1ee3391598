"""`make app`: python -m referee.phone.build FOLDER"""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import metadata
from itertools import product
from pathlib import Path

from referee.language import LANGUAGES, _, speaking
from referee.phone.door import PAGES, create_app, file_of, respond

Files = Iterator[tuple[str, bytes]]
_HERE = Path(__file__).parent
_PYODIDE = _HERE / "node_modules" / "pyodide"
_PURE = (
    *("flask", "blinker", "click", "itsdangerous", "jinja2", "markupsafe", "werkzeug"),
    *("jsonschema", "jsonschema-specifications", "referencing", "attrs"),
    *("openpyxl", "et-xmlfile", "defusedxml", "filetype", "segno"),
)
# rpds-py has a build for Pyodide only in releases that are too new for our own pins.
_COMPILED = {"msgspec": metadata.version("msgspec"), "rpds-py": "2026.12.2"}
_NOT_ON_A_PHONE = {
    "archive",
    "cases",
    "cli",
    "receipts",
    "shuffle",
    "static",
    "tests",
    "benchmarks",
    "node_modules",
    "scripts",
    "__pycache__",
    "..",
}
_KEPT = (".py", ".so", ".json", ".toml", ".html", ".txt", ".mo", "")
# Some hosts do not know that these are scripts.
_OF_PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}


def _is_needed(path: Path) -> bool:
    return path.suffix in _KEPT and _NOT_ON_A_PHONE.isdisjoint(path.parts) and not path.parts[0].endswith("-info")


def _libraries() -> Files:
    for name in _PURE:
        for file in metadata.files(name) or ():
            if _is_needed(Path(file)) and file.suffix != ".so":
                yield file.as_posix(), file.read_binary()


def _referee(wheels: Path) -> Files:
    """With the libraries that cannot be imported from an archive."""
    checkout = _HERE.parents[1]
    for folder, under in (("referee", ""), ("schemas", "referee/"), ("sample_logs", "referee/")):
        for path in (checkout / folder).rglob("*"):
            if path.is_file() and _is_needed(own := path.relative_to(checkout)) and path.suffix != ".so":
                yield under + own.as_posix(), path.read_bytes()
    for wheel in _download(wheels):
        with zipfile.ZipFile(wheel) as packed:
            yield from (
                (each.filename, packed.read(each))
                for each in packed.infolist()
                if not each.is_dir() and _is_needed(Path(each.filename))
            )


def _download(folder: Path) -> list[Path]:
    """Named one by one and without their dependencies, since pip never ends its search on this platform."""
    info = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    target = ["--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--python-version", info["python"]]
    wanted = [f"{name}=={version}" for name, version in _COMPILED.items()]
    pip = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "-q",
        "--disable-pip-version-check",
        "--no-deps",
        "--only-binary=:all:",
    ]
    subprocess.run([*pip, *target, "-d", folder, *wanted], check=True)
    return sorted(folder.glob("*.whl"))


def _licences() -> str:
    named = [(name, metadata.files(name) or []) for name in (*_PURE, *_COMPILED)]
    texts = [
        f"{name}\n\n{file.read_text('utf-8')}"
        for name, files in named
        for file in files
        if file.name.upper().startswith(("LICEN", "COPYING"))
    ]
    pyodide = "Pyodide (pyodide.org) is under the Mozilla Public License 2.0, and Python under the PSF License."
    return "\n\n\n".join([pyodide, *texts])


def _assets(folder: Path, scratch: Path) -> None:
    shutil.copytree(_HERE.parent / "web" / "static", folder)
    shutil.copy(_HERE / "scripts" / "worker.js", folder)
    for name, copy in _OF_PYODIDE.items():
        shutil.copyfile(_PYODIDE / name, folder / copy)
    (folder / "licences.txt").write_text(_licences(), "utf-8")
    shutil.copy(_PYODIDE / "python_stdlib.zip", scratch)
    for name, files in (("libraries", _libraries()), ("referee", _referee(scratch / "wheels"))):
        with zipfile.ZipFile(scratch / f"{name}.zip", "w") as archive:
            for path, data in files:
                archive.writestr(path, data)
    subprocess.run(["node", _HERE / "compile.js", scratch, folder], check=True)
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir()) if path.suffix in (".bin", ".wasm")}
    (folder / "sizes.js").write_text(f"export default {json.dumps(sizes)};\n")


def _manifest(edition: str, lang: str) -> str:
    icons = [
        {"src": f"{edition}/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size, purpose in product((192, 512), ("any", "maskable"))
    ]
    with speaking(lang):
        names = {"name": _("Tiến Lên referee"), "short_name": "Tiến Lên", "lang": lang}
    look = {"display": "standalone", "theme_color": "#124a38", "background_color": "#f6f3ec", "icons": icons}
    return json.dumps(names | {"start_url": "./", "scope": "./"} | look)


def _pages(site: Path, edition: str) -> None:
    app = create_app(edition)
    routes = app.url_map.bind("")
    for page, lang in product(PAGES, LANGUAGES):
        status, _headers, html = respond(app, "GET", routes.build(f"web.{page}"), {"Accept-Language": lang}, b"")
        if status != 200:
            raise RuntimeError(f"The page {page} answered with {status}.")
        (site / file_of(page, lang)).write_bytes(html)
    for lang in LANGUAGES:
        (site / f"manifest.{lang}.json").write_text(_manifest(edition, lang))
    files = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    built = json.dumps({"edition": edition, "files": files})
    worker = (_HERE / "scripts" / "offline.js").read_text("utf-8").replace('{ edition: "", files: [""] }', built)
    (site / "offline.js").write_text(worker, "utf-8")


def build(target: Path) -> None:
    """All but the pages is in a folder that is named by its contents, so that no page can meet another's code."""
    if target.exists() and any(target.iterdir()) and not (target / "offline.js").exists():
        sys.exit(f"{target} holds something else than an earlier build, and is left alone.")
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        _assets(assets := site / "assets", Path(scratch))
        contents = b"".join(path.read_bytes() for path in (*sorted(assets.iterdir()), _HERE / "scripts" / "offline.js"))
        edition = assets.rename(site / f"app-{hashlib.sha256(contents).hexdigest()[:12]}").name
        _pages(site, edition)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(site, target)


def compressed_size(site: Path) -> int:
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in site.rglob("*") if path.is_file())


if __name__ == "__main__":
    build(folder := Path(sys.argv[1]))
    print(f"The app is in {folder}: {compressed_size(folder) / 1e6:.1f} MB compressed. Any host with HTTPS will do.")
