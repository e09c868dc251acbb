"""A tiny data folder of invented rows, in the shape that the trainer's `--data` expects."""

import lzma
from pathlib import Path

SAMPLE = Path(__file__).parent / "sample"


def write_sample_data(folder: Path) -> Path:
    """Copy `tests/sample` into the folder, with its tables compressed. Returns the folder."""
    for source in SAMPLE.glob("*/*"):
        target = folder / source.relative_to(SAMPLE)
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".tsv":
            target.with_suffix(".tsv.xz").write_bytes(lzma.compress(source.read_bytes(), preset=0))
        else:
            target.write_bytes(source.read_bytes())
    return folder
