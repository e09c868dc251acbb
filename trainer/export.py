"""Turns what training wrote into a shipped asset: calibrated, compressed and scored."""

import hashlib
import json
from pathlib import Path

import numpy as np

from letterslot.asset import Asset, read_asset

from .calibration import fit_calibration
from .evaluation.figures import REAL_SETS, is_typed, other_figures
from .evaluation.scores import accuracies, run_sets
from .evaluation.sets import read_sets, thinned
from .packing import with_calibration, write_asset

_ROWS_A_SET = 200


def export(trained: Path, data: Path, folder: Path) -> Path:
    """`trained` is a run's NAME.bin. Writes NAME.bin, NAME.bin.br and the run record NAME.json."""
    plain = trained.read_bytes()
    asset = read_asset(plain)
    record = json.loads(trained.with_suffix(".json").read_text())
    dev = read_sets(data / "dev", asset.countries)
    typed = [example for name, _, examples in dev if is_typed(name) for example in examples]
    # Dev's real texts shaped the renderer, so they flatter it: see docs/training.md.
    real = [labelled._replace(level="exact") for labelled in dev if labelled.name in REAL_SETS]
    typed += [row.gold for rows in run_sets(asset, real).values() for row in rows if not row.right]
    samples = (thinned(labelled, _ROWS_A_SET).examples for labelled in dev)
    addresses = [example for examples in samples for example in examples if example.is_address]
    plain = with_calibration(plain, fit_calibration(asset, typed, addresses))
    path = write_asset(plain, folder, trained.stem)

    asset = read_asset(plain)
    outcomes = run_sets(asset, dev)
    record = {
        "sha256": hashlib.sha256(plain).hexdigest(),
        "bytes": path.stat().st_size,
        "dev": accuracies(outcomes) | other_figures(outcomes),
        "dev_before_quantization": accuracies(run_sets(unquantized(asset, trained), dev)),
        **record,
    }
    (folder / f"{trained.stem}.json").write_text(json.dumps(record, indent=1) + "\n")
    return path


def unquantized(asset: Asset, trained: Path) -> Asset:
    """The asset with the float weights that training rounded to make it."""
    with np.load(trained.with_suffix(".npz")) as arrays:
        return asset._replace(tensors={name: arrays[name].astype(np.float32) for name in arrays})
