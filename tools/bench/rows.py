"""Takes each figure, and holds it to its target.

usaddress is timed anew beside each figure that is compared with it, since a machine's speed drifts.
"""

import json
from collections.abc import Callable
from statistics import median
from typing import TYPE_CHECKING, Any

from tools.bench import native
from tools.bench.addresses import COUNT, addresses_file
from tools.bench.report import begin, by_stage, row, verdict

if TYPE_CHECKING:
    from tools.bench.browser import Chromium

Measure = Callable[..., Any]
"""Calls one of measure.js's functions by name."""

WARM_TEXTS = 2200
USADDRESS_TEXTS = 10_000
SOFTWARE_ADAPTERS = ("swiftshader", "llvmpipe")
SOFTWARE_LIST = 100
"""A software adapter would take most of an hour over a full list."""


class Rows:
    def __init__(self, counts: list[int], seconds: float) -> None:
        self._counts = counts
        self._seconds = seconds
        self._texts: list[str] = json.loads(addresses_file().read_bytes())
        self._adapter = ""
        begin("measure", "figure", "target", "by stage")

    def command_line(self) -> None:
        ours, theirs = native.command_line_rates(self._texts)
        row(
            f"`letterslot parse --jsonl`, {native.COMMAND_LINE_TEXTS:,} lines, with start-up",
            f"{ours:,.0f} a second, {ours / theirs:.2f} of usaddress's {theirs:,.0f}",
            verdict("at least 0.25", ours / theirs >= 0.25),
            "",
        )

    def loading(self, browser: "Chromium", starts: int) -> None:
        """Stock Pyodide and ours take turns, each in a new browser."""
        for webgpu in (False, True):
            stock, ours = [], []
            for _ in range(starts):
                with browser.tab(webgpu) as tab:
                    stock.append(tab.stock_start_ms())
                    stock_mb = sum(tab.downloaded("stock").values()) / 1e6
                with browser.tab(webgpu) as tab:
                    ours.append(tab("cold", url=tab.parser_url, options={}, text=self._texts[0]))
                    files = tab.downloaded("site")
                    self._note_adapter(tab, ours[-1]["backend"])
            middle = sorted(ours, key=lambda run: run["ms"])[starts // 2]
            ratio = middle["ms"] / median(stock)
            row(
                f"cold start to first result, {self._where(middle['backend'])}",
                f"{middle['ms']:,.0f} ms, {ratio:.2f} of stock Pyodide's {median(stock):,.0f} ms",
                verdict("at most 0.6", ratio <= 0.6),
                by_stage(middle["stages"]),
            )
        megabytes = sum(files.values()) / 1e6
        largest = sorted(files, key=files.__getitem__, reverse=True)
        row(
            "download, with Brotli",
            f"{megabytes:.2f} MB; stock Pyodide's is {stock_mb:.2f} MB",
            verdict("at most 6 MB", megabytes <= 6),
            ", ".join(f"`{name}` {files[name] / 1e3:,.0f}" for name in largest) + " kB",
        )

    def single(self, measure: Measure, url: str, model: str, backend: str) -> list[Any]:
        """Starts a parser, and times one parse after another."""
        options = {"model": model, "backend": backend}
        cold = measure("cold", url=url, options=options, text=self._texts[0])
        self._note_adapter(measure, backend)
        case = f"`{model}`, {self._where(backend)}"
        row(f"first result, {case}", f"{cold['ms']:,.0f} ms", "", by_stage(cold["stages"]))

        texts = self._texts[:WARM_TEXTS]
        warm = measure("warm", texts=texts, seconds=self._seconds)
        middle, p95 = warm["medianMs"], warm["p95Ms"]
        figure, target = f"median {middle:.2f} ms, p95 {p95:.2f} ms", ""
        if backend == "cpu":
            theirs = native.time_usaddress(texts)["medianMs"]
            figure += f"; {middle / theirs:.0f} times usaddress's {theirs:.3f} ms"
            if model == "standard":
                target = verdict("at most 40 times", middle / theirs <= 40)
        elif model == "standard" and self._on_hardware:
            target = verdict("at most 2 and 3 ms", middle <= 2 and p95 <= 3)
        elif model == "large" and self._on_hardware:
            target = verdict("at most 5 ms", middle <= 5)
        row(f"one warm parse, {case}", figure, target, by_stage(warm["stages"]))
        return [cold, warm]

    def lists(self, measure: Measure, model: str, backend: str) -> list[Any]:
        software = backend == "webgpu" and not self._on_hardware
        runs = []
        for count in [SOFTWARE_LIST] if software and self._counts else self._counts:
            run = measure("bulk", texts=self._texts[:count], count=count)
            runs.append(run)
            rate, theirs = run["rate"], native.time_usaddress(self._texts[:USADDRESS_TEXTS])["rate"]
            target = ""
            if count > COUNT and len(runs) > 1:
                # In step, with a tenth allowed for noise.
                target = verdict("as fast as the shorter list", rate >= 0.9 * runs[-2]["rate"])
            elif (model, run["backend"], count) == ("standard", "webgpu", COUNT):
                target = verdict("at least 10,000, and ahead", rate >= max(10_000, theirs))
            row(
                f"`parseMany` of {count:,}, `{model}`, {self._where(run['backend'])}",
                f"{rate:,.0f} a second, {rate / theirs:.2f} of usaddress's {theirs:,.0f}; "
                "workers: {}; Python's heap {:.0f}, then {:.0f} MB".format(
                    run["workers"], *run["heapMb"]
                ),
                target,
                by_stage(run["stages"]),
            )
        return runs

    def page(self, model: str, backend: str, runs: list[Any], memory_mb: list[float]) -> None:
        """What the runs cost the browser."""
        case = f"`{model}`, {self._where(backend)}"
        before, after = memory_mb[0] + runs[1]["heapMb"][1], memory_mb[1] + runs[-1]["heapMb"][1]
        count = sum(run.get("count", 1) for run in runs[2:])
        row(
            f"a worker's memory, with Python's heap, {case}",
            f"{before:.0f} MB, and {after:.0f} MB after {count:,} more parses",
            verdict("under 200 MB", max(before, after) < 200),
            "",
        )
        tasks = [ms for run in runs for ms in run["longTasksMs"]]
        row(
            f"main-thread tasks over 50 ms, {case}",
            f"{len(tasks)}, the longest {max(tasks):.0f} ms" if tasks else "none",
            verdict("none", not tasks),
            "",
        )

    def _note_adapter(self, measure: Measure, backend: str) -> None:
        if backend == "webgpu" and not self._adapter:
            self._adapter = measure("adapter")["name"]

    @property
    def _on_hardware(self) -> bool:
        return not any(word in self._adapter.lower() for word in SOFTWARE_ADAPTERS)

    def _where(self, backend: str) -> str:
        if backend == "cpu":
            return "no adapter"
        return self._adapter if self._on_hardware else "software WebGPU"
