"""Times the WebGPU kernels alone. Runs in Pyodide."""

from statistics import median
from time import perf_counter
from typing import Any

import js

from letterslot.asset import Asset, read_asset
from letterslot.backends import program
from letterslot.backends.cpu import CpuBackend
from letterslot.backends.webgpu import WebGpuBackend
from letterslot.encode import Batch, encode

ADDRESS = "Jo Doe, 123 Main Street, Apt 4, Boston MA 02110 US"
"""Fourteen tokens."""
_REPEATS = 20
_BATCH = 256
_SECONDS_A_FIGURE = 0.15

VARIANTS: dict[str, list[dict[str, int]]] = {
    "scan": [
        {},
        {"parallel_scan": 1},
        {"threads": 128},
        {"threads": 64},
        {"tokens_first": 1},
        {"unroll": 2},
        {"unroll": 4},
        {"unroll": 4, "tokens_first": 1},
        {"unroll": 4, "threads": 128},
        {"staged_quads": 768},
        {"staged_quads": 768, "unroll": 4},
    ],
    "attention": [
        {},
        {"threads": 32},
        {"threads": 256},
        {"tokens_first": 1},
        {"unroll": 4},
        {"unroll": 4, "tokens_first": 1},
    ],
}


async def compare(assets: dict[str, bytes]) -> list[dict[str, Any]]:
    """One row of figures for each model and variant."""
    rows = []
    for name, data in assets.items():
        if name.startswith("tiny"):
            continue
        asset = read_asset(data)
        mixer = asset.architecture.mixer
        usual = program.TUNINGS[mixer]
        for variant in VARIANTS[mixer]:
            program.TUNINGS[mixer] = usual._replace(**variant)
            try:
                rows.append({"model": name, "variant": variant, **await _measure(asset)})
            finally:
                program.TUNINGS[mixer] = usual
    return rows


async def _measure(asset: Asset) -> dict[str, float]:
    start = perf_counter()
    backend = await WebGpuBackend.create(asset)
    created = perf_counter() - start
    try:
        one, many = encode([ADDRESS], asset), encode([ADDRESS] * _BATCH, asset)
        longest = encode(["a," * 256], asset)
        mixed = encode([ADDRESS, "", "x", ADDRESS * 3], asset)
        expected = CpuBackend(asset).score(mixed.records, mixed.offsets)
        error = abs(await backend.score(mixed.records, mixed.offsets) - expected).max()
        return {
            "error": float(f"{error:.1e}"),
            "create_ms": round(1e3 * created),
            "kernel_ms": round(1e3 * await _kernel_seconds(backend, one), 3),
            "score_ms": round(1e3 * await _score_seconds(backend, one), 3),
            "longest_ms": round(1e3 * await _score_seconds(backend, longest), 2),
            "batch_per_s": round(_BATCH / await _score_seconds(backend, many)),
        }
    finally:
        backend.destroy()


async def _score_seconds(backend: WebGpuBackend, batch: Batch) -> float:
    """The median time from records to scores, with the round trip."""
    times: list[float] = []
    while sum(times) < _SECONDS_A_FIGURE:
        start = perf_counter()
        await backend.score(batch.records, batch.offsets)
        times.append(perf_counter() - start)
    return median(times)


async def _kernel_seconds(backend: WebGpuBackend, batch: Batch) -> float:
    """What one more pass adds to a submission, recorded beforehand."""
    pieces = backend._upload(batch.records, batch.offsets.tolist())

    async def submit(passes: int) -> float:
        encoder = backend.device.createCommandEncoder()
        for _ in range(passes):
            backend._record(encoder.beginComputePass(), pieces)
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
