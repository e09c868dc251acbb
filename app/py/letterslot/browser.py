"""What the web worker calls. app/runtime/unpack.js reads the columns that it answers with."""

import asyncio
import json
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

import numpy as np
from pyodide.ffi import to_js

from letterslot.asset import AssetError, read_asset
from letterslot.backends import WebGpuError
from letterslot.backends.cpu import CpuBackend
from letterslot.backends.webgpu import WebGpuBackend
from letterslot.encode import Batch, encode
from letterslot.labels import FIELDS, LABELS
from letterslot.single.encode import Single, encode_single
from letterslot.single.spans import Parse, SpanFinder
from letterslot.spans import Parses, find_spans

OUTCOMES = ("not_address", "ok", "too_long", "invalid_unicode", "invalid_input")


class Session:
    """One model on one backend.

    Each request ends in one call of `answer` or `fail`, which are JavaScript's. A returned future
    would cost two more turns of the event loop. `on_fallback` is called if the CPU takes over.
    """

    def __init__(
        self,
        answer: Callable[..., None],
        fail: Callable[[int, str, str], None],
        on_fallback: Callable[[], None],
    ) -> None:
        self._answer = answer
        self._fail = fail
        self._on_fallback = on_fallback
        self._loop = asyncio.get_event_loop()
        self._gpu: WebGpuBackend | None = None
        self._cpu: CpuBackend | None = None
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def open(self, request: int, model: Any, backend: str) -> None:
        self._start(request, self._open, model.to_bytes(), backend)

    def parse(self, request: int, texts: str, country: str, assume_address: bool) -> None:
        """`texts` is a JSON array: its escapes carry lone surrogates over the bridge unchanged."""
        self._start(request, self._parse, texts, country, assume_address)

    def _start(self, request: int, work: Callable[..., Any], *arguments: object) -> None:
        async def run() -> None:
            try:
                answer = await work(*arguments)
            except (AssetError, WebGpuError) as error:
                self._fail(request, type(error).__name__, str(error))
            except Exception as error:
                self._fail(request, "Error", f"the parser failed: {error!r}")
            else:
                self._answer(request, "webgpu" if self._gpu else "cpu", *answer)
            finally:
                # A done callback would cost another turn of the event loop.
                self._tasks.pop(request, None)

        task = asyncio.Task(run(), loop=self._loop, eager_start=True)  # type: ignore[call-arg]
        if not task.done():
            self._tasks[request] = task

    async def _open(self, model: bytes, backend: str) -> tuple[str]:
        self._asset = read_asset(model)
        self._finder = SpanFinder(self._asset)
        self._needs_gpu = backend == "webgpu"
        if backend != "cpu":
            try:
                self._gpu = await WebGpuBackend.create(self._asset)
            except WebGpuError:
                if self._needs_gpu:
                    raise
        if self._gpu:
            self._gpu.device.lost.then(lambda _: self._lose_gpu())
        else:
            self._cpu = CpuBackend(self._asset)
        countries = self._asset.countries
        names = {"outcomes": OUTCOMES, "labels": LABELS, "fields": FIELDS, "countries": countries}
        return (json.dumps(names),)

    async def _parse(self, texts: str, country: str, assume_address: bool) -> Sequence[object]:
        """The columns, then the seconds spent encoding, scoring and decoding."""
        started = perf_counter()
        given, asset = json.loads(texts), self._asset
        single = encode_single(given[0], asset, country) if len(given) == 1 else None
        encoding = single or encode(given, asset, country)
        encoded = perf_counter()
        scores = await self._score(encoding)
        scored = perf_counter()
        if single and (parse := self._finder.find(single, scores, assume_address)):
            columns = _pack_single(parse)
        else:
            batch = encoding if isinstance(encoding, Batch) else encode(given, asset, country)
            columns = _pack(find_spans(batch, scores, asset, assume_address, utf16=True))
        return to_js(columns.data), encoded - started, scored - encoded, perf_counter() - scored

    async def _score(self, batch: Batch | Single) -> np.ndarray:
        if gpu := self._gpu:
            try:
                return await gpu.score(batch.records, batch.offsets)
            except WebGpuError:
                self._lose_gpu()
                if self._needs_gpu:
                    raise
        self._cpu = self._cpu or CpuBackend(self._asset)
        return self._cpu.score(batch.records, batch.offsets)

    def _lose_gpu(self) -> None:
        if not self._gpu:
            return
        self._gpu.destroy()
        if not self._needs_gpu:
            self._gpu = None
            self._on_fallback()


def _pack(parses: Parses) -> np.ndarray:
    outcomes = parses.ok.astype(np.float64)
    for index, reason in parses.batch.refusals.items():
        outcomes[index] = OUTCOMES.index(reason)
    return np.concatenate(
        [outcomes, parses.countries, parses.confidences, *parses.components, *parses.parts]
    )


def _pack_single(parse: Parse) -> np.ndarray:
    columns = [parse.ok, parse.country, parse.confidence]
    for rows in (parse.components, parse.parts):
        columns += (0, len(rows))
        for column in zip(*rows, strict=True):
            columns += column
    return np.array(columns, np.float64)
