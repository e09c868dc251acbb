"""Measures the built site in Chromium."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from tools.build_site import compress_file
from tools.chromium import launch
from tools.runtime import PYODIDE, wheel_path
from tools.serve import serve

HERE = Path(__file__).parent
STOCK_FILES = ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")
# An isolated page has fine timers, and may measure its workers' memory.
ISOLATION = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
}
EAGER_MEMORY = "--enable-blink-features=ForceEagerMeasureMemory"


class Tab:
    """A page in a browser of its own, so that nothing is cached or compiled yet."""

    def __init__(self, page: Page, url: str) -> None:
        self.parser_url = f"{url}site/letterslot.js"
        self._page = page
        page.goto(f"{url}blank.html")
        page.evaluate("""async () => {
            globalThis.measures = await import("./measure.js");
            globalThis.longTasks = [];
            new PerformanceObserver((list) => longTasks.push(...list.getEntries()))
                .observe({ type: "longtask" });
        }""")

    def __call__(self, name: str, **argument: object) -> Any:
        """Calls one of measure.js's functions. Handing over the texts is not the parser's work."""
        self._page.evaluate(
            "(json) => { globalThis.argument = JSON.parse(json) }", json.dumps(argument)
        )
        return self._page.evaluate(
            """async (name) => {
                await new Promise((resolve) => setTimeout(resolve, 100));
                const since = performance.now();
                const figures = await measures[name](argument);
                await new Promise((resolve) => setTimeout(resolve, 100));
                const ours = longTasks.filter((task) => task.startTime >= since);
                return { ...figures, longTasksMs: ours.map((task) => task.duration) };
            }""",
            name,
        )

    def stock_start_ms(self) -> float:
        query = "&".join(f"wheel={wheel_path(name).name}" for name in ("numpy", "micropip"))
        return self._page.evaluate(
            """(query) => new Promise((resolve, reject) => {
                const started = performance.now();
                const worker = new Worker(`stock/stock.js?${query}`, { type: "module" });
                worker.onmessage = () => resolve(performance.now() - started);
                worker.onerror = (event) => reject(new Error(event.message));
            })""",
            query,
        )

    def downloaded(self, folder: str) -> dict[str, int]:
        """The bytes that came over the wire, by file."""
        script = """() => performance.getEntriesByType("resource")
            .map((entry) => [entry.name, entry.encodedBodySize])"""
        entries = self._page.evaluate(script)
        for worker in self._page.workers:
            entries += worker.evaluate(script)
        return {url.rpartition("/")[2]: size for url, size in entries if f"/{folder}/" in url}

    def worker_memory_mb(self) -> float:
        """The largest worker's, as the browser counts it, which is less than Python's heap."""
        measured = self._page.evaluate("performance.measureUserAgentSpecificMemory()")
        sizes = [
            entry["bytes"]
            for entry in measured["breakdown"]
            if any("Worker" in owner["scope"] for owner in entry["attribution"])
        ]
        return max(sizes) / 1e6


class Chromium:
    def __init__(self, playwright: Any, url: str) -> None:
        self._playwright = playwright
        self._url = url

    @contextmanager
    def tab(self, webgpu: bool) -> Iterator[Tab]:
        with launch(self._playwright, webgpu, [EAGER_MEMORY]) as browser:
            yield Tab(browser.new_page(), self._url)


@contextmanager
def chromium(site: Path) -> Iterator[Chromium]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "site").symlink_to(site)
        (root / "blank.html").write_text("<!doctype html><title>Benchmark</title>")
        shutil.copy(HERE / "measure.js", root)
        (root / "stock").mkdir()
        stock = [path for pattern in STOCK_FILES for path in PYODIDE.glob(pattern)]
        for path in (*stock, wheel_path("numpy"), wheel_path("micropip"), HERE / "stock.js"):
            compress_file(Path(shutil.copy(path, root / "stock")))
        with serve(root, ISOLATION) as url, sync_playwright() as playwright:
            yield Chromium(playwright, url)
