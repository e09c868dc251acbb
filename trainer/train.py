"""Trains recipes from a data folder, and writes each one's asset and run record."""

import gc
import hashlib
import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch

from letterslot.labels import LABELS_VERSION
from letterslot.tokens import TOKENIZER_VERSION
from trainer.batches import Batches
from trainer.evaluation.sets import read_sets
from trainer.example import Example
from trainer.learner import Learner
from trainer.loop import Loop
from trainer.models.network import initial_weights
from trainer.names import build_filters
from trainer.recipes import Recipe
from trainer.render.renderer import Renderer

_DEV_ROWS_A_SET = 500


@dataclass(frozen=True)
class Run:
    data: Path
    out: Path
    device: torch.device
    seed: int = 0
    minutes: float | None = None
    workers: int = 0
    resume: bool = False


def train(recipes: Sequence[Recipe], run: Run) -> None:
    """The recipes share their batches, so they must agree on what is in them."""
    lead = recipes[0]
    if len({(r.countries, r.gazetteer, r.steps, r.batch_size) for r in recipes}) > 1:
        raise ValueError("these models need different batches: train them with separate commands")
    dev = [
        labelled._replace(examples=labelled.examples[:_DEV_ROWS_A_SET])
        for labelled in read_sets(run.data / "dev", lead.countries)
    ]
    filters = build_filters(lead.gazetteer, _renderer(run.data, lead.countries).gazetteer())
    draw = partial(_draw, run.data, lead.countries)
    batches = Batches(draw, lead.countries, filters, lead.batch_size, run.seed)

    learners: dict[str, Learner] = {}
    for recipe in sorted(recipes, key=lambda recipe: recipe.teacher is not None):
        weights = initial_weights(recipe.architecture, len(recipe.countries), run.seed)
        teacher = learners[recipe.teacher] if recipe.teacher else None
        learners[recipe.name] = Learner(recipe, weights, filters, run.device, teacher)

    run.out.mkdir(parents=True, exist_ok=True)
    checkpoint = run.out / f"{'+'.join(learners)}.checkpoint"
    loop = Loop(list(learners.values()), batches, dev, run.device, lead.steps, run.minutes)
    loop.workers, loop.checkpoint = run.workers, checkpoint
    if run.resume:
        loop.resume(checkpoint)
    # The collector would otherwise walk, and so copy, the rows in every forked worker.
    gc.freeze()
    loop.run()
    gc.unfreeze()

    provenance = _provenance(run)
    for recipe in recipes:
        best = loop.best[recipe.name]
        (run.out / f"{recipe.name}.bin").write_bytes(best.asset)
        halves: dict[str, Any] = {name: w.half().numpy() for name, w in best.unquantized.items()}
        np.savez(run.out / f"{recipe.name}.npz", **halves)
        record = {
            "recipe": asdict(recipe)
            | {"architecture": recipe.architecture._asdict()}
            | {"gazetteer": recipe.gazetteer._asdict()},
            "minutes_limit": run.minutes,
            "steps_taken": loop.progress.step,
            "step_selected": best.step,
            "examples_seen": loop.progress.examples,
            "seconds": round(loop.progress.seconds),
            **provenance,
        }
        (run.out / f"{recipe.name}.json").write_text(json.dumps(record, indent=1) + "\n")


# A worker that is spawned rather than forked loads its own.
_renderer = cache(Renderer)


def _draw(data: Path, countries: tuple[str, ...], rng: Random) -> Example:
    return _renderer(data, countries).example(rng)


def _provenance(run: Run) -> dict[str, Any]:
    files = sorted(p for folder in ("train", "vocab", "dev") for p in (run.data / folder).glob("*"))
    on_cuda = run.device.type == "cuda"
    return {
        "seed": run.seed,
        "commit": _commit(),
        "labels_version": LABELS_VERSION,
        "tokenizer_version": TOKENIZER_VERSION,
        "torch": torch.__version__,
        "device": torch.cuda.get_device_name(run.device) if on_cuda else run.device.type,
        "data_sha256": {
            path.relative_to(run.data).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in files
        },
    }


def _commit() -> str | None:
    """LETTERSLOT_COMMIT names it where the code was copied without its history."""
    if named := os.environ.get("LETTERSLOT_COMMIT"):
        return named
    root = Path(__file__).parents[1]
    if not (root / ".git").exists():
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()
