"""The phone app's size, and its start in Chromium against that of Pyodide as its makers ship it."""

import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measure import row
from referee.phone.build import compressed_size
from tests.support import ROOT, SAMPLES
from tests.web.browsing import CHROMIUM, QUIET
from tests.web.test_app import hosting

_TRIES = 7
_BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
_BARE_PAGE = """<p id="loading">…<script>
new Worker("worker.js", { type: "module" }).onmessage = () => (loading.hidden = true)</script>"""
_READY_AT = """new Promise((resolve, reject) => {
  setTimeout(reject, 30000);
  const look = () => (loading.hidden ? resolve(performance.now() / 1000) : setTimeout(look, 10));
  look();
})"""
_RULING = """async (log) => (await import(`./${document.body.dataset.edition}/common.js`)).call("/scoring", log)"""


def run() -> None:
    subprocess.run(["make", "-s", "app"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    row("The phone app, compressed", compressed_size(built := ROOT / "build" / "app") / 1e6, 10, unit=" MB")
    with (
        tempfile.TemporaryDirectory() as folder,
        hosting(built, Path(folder), True) as host,
        sync_playwright() as playwright,
    ):
        bare = shutil.copytree(ROOT / "referee" / "phone" / "node_modules" / "pyodide", Path(folder, "bare"))
        (bare / "worker.js").write_text(_BARE_WORKER)
        (bare / "index.html").write_text(_BARE_PAGE, "utf-8")
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        seconds = {f"http://127.0.0.1:{host.server_port}/bare/": [], host.url: []}
        for address in [*seconds] * _TRIES:
            for context in browser.contexts:
                context.close()
            (page := browser.new_page()).goto(address)
            seconds[address].append(page.evaluate(_READY_AT))
        own, app = map(statistics.median, seconds.values())
        row(
            "A first visit until the referee is ready, against Pyodide's own start",
            app / own,
            1.5,
            f"{app:.1f} s; {own:.1f} s",
        )
        time.sleep(3)
        log, times = (SAMPLES / "clean-match.json").read_text("utf-8"), []
        for _try in range(_TRIES):
            began = time.perf_counter()
            page.evaluate(_RULING, log)
            times.append(1000 * (time.perf_counter() - began))
        row(
            "A ruling on a match, from the page and back",
            statistics.median(times),
            None,
            f"the first {times[0]:.0f} ms",
            unit=" ms",
        )
