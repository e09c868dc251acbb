"""Times the WebGPU kernels alone. Runs in Pyodide."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import median
from time import perf_counter

import js

from letterslot.asset import Asset, read_asset
from letterslot.backends.cpu import CpuBackend
from letterslot.backends.webgpu import _COPY_DST, _MAP_READ, _READ, WebGpuBackend
from letterslot.encode import Batch, encode
from tools.bench.report import begin, row

ADDRESS = "Jo Doe, 123 Main Street, Apt 4, Boston MA 02110 US"
"""Fourteen tokens."""
_LONGEST = "a," * 256
_REPEATS = 20
_BATCH = 256
_SECONDS_A_FIGURE = 0.1


async def time_kernels(models: list[Path]) -> None:
    begin(
        "model",
        "largest difference from numpy",
        "bare round trip, ms",
        "one address: kernel, ms",
        "with the round trip, ms",
        "512 tokens, ms",
        f"{_BATCH} at once, a second",
    )
    for path in models:
        asset = read_asset(path.read_bytes())
        mixed = encode([ADDRESS, "", "x", "Straße 9b, Köln 😀", ADDRESS * 3, _LONGEST], asset)
        expected = CpuBackend(asset).score(mixed.records, mixed.offsets)
        backend = await WebGpuBackend.create(asset)
        error = abs(await backend.score(mixed.records, mixed.offsets) - expected).max()
        row(f"`{path.stem}`", f"{error:.0e}", *await _times(backend, asset))
        backend.destroy()


async def _times(backend: WebGpuBackend, asset: Asset) -> list[str]:
    one, longest, many = (encode(x, asset) for x in ([ADDRESS], [_LONGEST], [ADDRESS] * _BATCH))
    seconds = [
        await _round_trip_seconds(backend),
        await _kernel_seconds(backend, one),
        await _score_seconds(backend, one),
        await _score_seconds(backend, longest),
    ]
    rate = _BATCH / await _score_seconds(backend, many)
    return [*(f"{1e3 * time:.3f}" for time in seconds), f"{rate:,.0f}"]


async def _median_seconds(work: Callable[[], Awaitable[object]]) -> float:
    times: list[float] = []
    while len(times) < 3 or sum(times) < _SECONDS_A_FIGURE:
        start = perf_counter()
        await work()
        times.append(perf_counter() - start)
    return median(times)


async def _round_trip_seconds(backend: WebGpuBackend) -> float:
    """The floor: a submission that only copies four bytes, and reading them back."""
    readback = backend._buffer(4, _MAP_READ | _COPY_DST)

    async def trip() -> None:
        encoder = backend.device.createCommandEncoder()
        encoder.copyBufferToBuffer(backend._activations, 0, readback, 0, 4)
        backend.device.queue.submit(js.Array.of(encoder.finish()))
        await readback.mapAsync(_READ)
        readback.unmap()

    return await _median_seconds(trip)


async def _score_seconds(backend: WebGpuBackend, batch: Batch) -> float:
    """From records to scores, with the round trip."""
    return await _median_seconds(lambda: backend.score(batch.records, batch.offsets))


async def _kernel_seconds(backend: WebGpuBackend, batch: Batch) -> float:
    """What one more pass adds to a submission, recorded beforehand."""
    pieces = backend._upload(batch.records, batch.offsets.tolist())

    async def submit(passes: int) -> float:
        encoder = backend.device.createCommandEncoder()
        for _ in range(passes):
            backend._record(encoder, pieces)
        commands = js.Array.of(encoder.finish())
        start = perf_counter()
        backend.device.queue.submit(commands)
        await backend.device.queue.onSubmittedWorkDone()
        return perf_counter() - start

    extras: list[float] = []
    deadline = perf_counter() + _SECONDS_A_FIGURE
    while not extras or perf_counter() < deadline:
        extras.append(await submit(1 + _REPEATS) - await submit(1))
    return median(extras) / _REPEATS
