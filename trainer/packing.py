"""Writes assets: the counterpart of `letterslot.asset`."""

import json
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from letterslot.asset import FORMAT_VERSION, MAGIC, MAX_CODE, PREAMBLE, Asset, Calibration
from letterslot.labels import LABELS
from letterslot.tokens import TOKENIZER_VERSION


def pack_asset(asset: Asset, scales: dict[str, float]) -> bytes:
    """The plain `.bin`, with each tensor rounded to whole multiples of its scale."""
    names = list(asset.architecture.shapes(len(asset.countries)))
    header = {
        "architecture": asset.architecture._asdict(),
        "labels": LABELS,
        "tokenizer_version": TOKENIZER_VERSION,
        "countries": asset.countries,
        "calibration": asset.calibration._asdict(),
        "name_kinds": asset.name_kinds,
        "name_slots": len(asset.filters),
    }
    sections = [np.array([scales[name] for name in names], "<f4")]
    for name in names:
        codes = np.rint(asset.tensors[name] / np.float32(scales[name]))
        sections.append(codes.clip(-MAX_CODE, MAX_CODE).astype(np.int8))
    sections += [np.packbits(asset.filters >> kind & 1) for kind in range(len(asset.name_kinds))]
    return _wrap(header, b"".join(section.tobytes() for section in sections))


def with_calibration(data: bytes, calibration: Calibration) -> bytes:
    header_end = PREAMBLE.size + PREAMBLE.unpack_from(data)[2]
    header = json.loads(data[PREAMBLE.size : header_end])
    return _wrap(header | {"calibration": calibration._asdict()}, data[header_end:])


def _wrap(header: dict[str, Any], body: bytes) -> bytes:
    head = json.dumps(header, separators=(",", ":")).encode()
    checksum = zlib.crc32(head + body)
    return PREAMBLE.pack(MAGIC, FORMAT_VERSION, len(head), len(body), checksum) + head + body


def write_asset(data: bytes, folder: Path, name: str) -> Path:
    """Write NAME.bin and NAME.bin.br, and return the latter's path."""
    # Imported here because training, which packs assets too, doesn't need Brotli.
    import brotli

    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.bin").write_bytes(data)
    path = folder / f"{name}.bin.br"
    path.write_bytes(brotli.compress(data))
    return path
