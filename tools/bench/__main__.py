"""Measures download, start-up, latency, throughput and memory. See docs/performance.md."""

import argparse
import json
import os
import platform
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from tools.bench import dawn, native
from tools.bench.addresses import COUNT, addresses_file
from tools.cache import ROOT

WARM_TEXTS = 2200
USADDRESS_TEXTS = 10_000
SOFTWARE_ADAPTERS = ("swiftshader", "llvmpipe")


def row(
    measure: str, figure: str, target: str = "", stages: dict[str, float] | None = None
) -> None:
    print(f"{measure:<44} {figure}" + (f"  [target: {target}]" if target else ""), flush=True)
    if stages:
        parts = (f"{stage} {ms:.{0 if ms > 99 else 3}f}" for stage, ms in stages.items())
        print(f"{'':<47}ms: {', '.join(parts)}", flush=True)


class Bench:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.texts: list[str] = json.loads(addresses_file().read_bytes())
        row("machine", f"{platform.platform()}, {os.cpu_count()} cores")
        self.usaddress = native.time_usaddress(self.texts[:USADDRESS_TEXTS])
        row("usaddress", "{rate:,.0f} a second, median {medianMs:.3f} ms".format(**self.usaddress))

    def in_node(self) -> None:
        url = (self.options.site / "letterslot.js").as_uri()
        with dawn.measurer() as measure:
            software = self._name_adapter(measure("adapter"))
        for model in self.options.models:
            for backend in ("webgpu", "cpu"):
                with dawn.measurer() as measure:
                    self._start(measure, url, model, backend)
                    self._warm(measure, model, backend)
                    if backend == "webgpu":
                        self._bulk(measure, model, software)

    def in_chromium(self) -> None:
        from tools.bench.browser import chromium

        rate = native.command_line_rate(self.texts)
        ratio = rate / self.usaddress["rate"]
        row(
            "letterslot parse --jsonl", f"{rate:,.0f} a second, {ratio:.2f} of usaddress", ">= 0.25"
        )
        with chromium(self.options.site) as browser:
            self._cold_starts(browser)
            for webgpu in (False, True):
                for model in self.options.models:
                    with browser.tab(webgpu) as tab:
                        software = webgpu and self._name_adapter(tab.adapter())
                        backend = "webgpu" if webgpu else "cpu"
                        runs = [self._start(tab, tab.parser_url, model, backend)]
                        runs.append(self._warm(tab, model, backend))
                        before = tab.worker_memory_mb()
                        runs += self._bulk(tab, model, software or model == "large")
                        after = tab.worker_memory_mb()
                    row(
                        "  a worker's memory", f"{before:.0f} MB before, {after:.0f} after", "< 200"
                    )
                    tasks = [ms for run in runs for ms in run["longTasksMs"]]
                    row("  main-thread tasks over 50 ms", str(tasks or "none"), "none")

    def _cold_starts(self, browser: Any) -> None:
        """Stock and ours take turns, each in a new browser."""
        for webgpu in (False, True):
            stock, ours = [], []
            for _ in range(self.options.starts):
                with browser.tab(webgpu) as tab:
                    stock.append(tab.stock_start_ms())
                    stock_bytes = sum(tab.downloaded("stock").values())
                with browser.tab(webgpu) as tab:
                    ours.append(tab("cold", url=tab.parser_url, options={}, text=self.texts[0]))
                    files = tab.downloaded("site")
            middle = sorted(ours, key=lambda run: run["ms"])[len(ours) // 2]
            ratio = middle["ms"] / median(stock)
            figure = f"{middle['ms']:.0f} ms, {ratio:.2f} of stock's {median(stock):.0f} ms"
            row(f"cold start, {middle['backend']}", figure, "<= 0.6", middle["stages"])
        figure = f"{sum(files.values()) / 1e6:.2f} MB (stock: {stock_bytes / 1e6:.2f} MB)"
        row("download, with Brotli", figure, "<= 6 MB")
        for name, size in files.items():
            row(f"  {name}", f"{size:>9,}")

    def _name_adapter(self, name: str) -> bool:
        software = any(word in name.lower() for word in SOFTWARE_ADAPTERS)
        row("adapter", name + (" (software: it says nothing of a GPU's speed)" if software else ""))
        return software

    def _start(self, measure: Callable[..., Any], url: str, model: str, backend: str) -> Any:
        options = {"model": model, "backend": backend}
        run = measure("cold", url=url, options=options, text=self.texts[0])
        row(f"{model} on {backend}", f"first result in {run['ms']:.0f} ms")
        return run

    def _warm(self, measure: Callable[..., Any], model: str, backend: str) -> Any:
        run = measure("warm", texts=self.texts[:WARM_TEXTS], seconds=self.options.seconds)
        figure = "median {medianMs:.2f} ms, p95 {p95Ms:.2f} ms, of {count}".format(**run)
        if backend == "cpu":
            figure += f"; {run['medianMs'] / self.usaddress['medianMs']:.0f} times usaddress"
        targets = {
            ("standard", "cpu"): "<= 40 times",
            ("standard", "webgpu"): "2 and 3 ms on a GPU",
            ("large", "webgpu"): "5 ms on a GPU",
        }
        row("  one warm parse", figure, targets.get((model, backend), ""), run["stages"])
        return run

    def _bulk(self, measure: Callable[..., Any], model: str, slow: bool) -> list[Any]:
        """Where it would take many minutes, the list is short."""
        counts = [100] if slow else self.options.counts[: None if model == "standard" else 1]
        runs = [measure("bulk", texts=self.texts[:count], count=count) for count in counts]
        for run in runs:
            figure = (
                f"{run['rate']:,.0f} a second, {run['rate'] / self.usaddress['rate']:.2f} of "
                f"usaddress; {run['workers']} workers; Python's heap "
                "{:.0f} to {:.0f} MB".format(*run["heapMb"])
            )
            on_gpu = (model, run["backend"]) == ("standard", "webgpu")
            target = ">= 10,000 and >= 1 on a GPU" if on_gpu else ""
            row(f"  parseMany of {run['count']:,}", figure, target, run["stages"])
        return runs


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    add = parser.add_argument
    add("--site", type=lambda path: Path(path).resolve(), default=ROOT / "dist")
    add("--node", action="store_true", help="in Node on Dawn, for a GPU machine with no browser")
    add("--kernels", action="store_true", help="compare the kernels' variants, in Node on Dawn")
    add("--models", nargs="+", default=["standard"])
    add("--counts", nargs="+", type=int, default=[COUNT], help="the lengths of the lists")
    add("--starts", type=int, default=5, help="how many cold starts")
    add("--seconds", type=float, default=3, help="at most this long for the warm parses")
    options = parser.parse_args()
    if options.kernels:
        dawn.compare_kernels(options.models)
    elif options.node:
        Bench(options).in_node()
    else:
        Bench(options).in_chromium()


if __name__ == "__main__":
    main()
