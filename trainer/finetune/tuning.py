"""Trains a finished model further, while its frozen self holds it to what it knew."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import numpy as np
import torch
from tqdm import tqdm

from letterslot.architecture import ADDRESS_VOTE, EMISSIONS
from letterslot.asset import Asset
from letterslot.labels import TAGS
from letterslot.records import NO_HINT_ROW
from trainer.batches import Batches, Rows
from trainer.example import Example
from trainer.learner import Learner
from trainer.models.crf import FORBIDDEN
from trainer.models.network import score
from trainer.names import GazetteerPlan
from trainer.recipes import Recipe

Draw = Callable[[Random], Example]

# The learning rate times the root of the steps. A weight starts in the middle of its 5-bit code
# and changes nothing until it leaves it, so a short run must be bolder. A bolder long one forgets.
_REACH = {"scan": 8e-3, "attention": 3.5e-3}
_FEWEST_STEPS = 30
# Rows of 128 tokens in a step.
_NEW_ROWS = 3
_REHEARSED_ROWS = 13
_ANY_TAG = (1 << TAGS) - 1
_CPU = torch.device("cpu")


def with_countries(asset: Asset, codes: Sequence[str]) -> Asset:
    """A new country starts as no hint at all, and with the others' mean vote."""
    new = [code for code in codes if code not in asset.countries]
    tensors = dict(asset.tensors)
    starts = {
        "features": tensors["features"][NO_HINT_ROW],
        **{n: tensors[n][ADDRESS_VOTE + 1 :].mean(axis=0) for n in ("head.weight", "head.bias")},
    }
    for name, start in starts.items():
        tensors[name] = np.concatenate([tensors[name], np.repeat([start], len(new), axis=0)])
    return asset._replace(countries=(*asset.countries, *new), tensors=tensors)


def tune(
    asset: Asset, new: Draw, rehearsed: Draw | None, steps: int, minutes: float, seed: int
) -> tuple[bytes, int]:
    """The tuned asset, not yet calibrated, and its steps: fewer if the minutes ran out."""
    names = GazetteerPlan(asset.name_kinds)
    recipe = Recipe("tuned", asset.architecture, asset.countries, names, weight_decay=0.0)
    weights = {name: torch.tensor(tensor) for name, tensor in asset.tensors.items()}
    # It never steps: it only hands over the lessons that are set below.
    teacher = Learner(recipe, weights, asset.filters, _CPU)
    learner = Learner(recipe, weights, asset.filters, _CPU, teacher)
    streams = [Batches(new, asset.countries, asset.filters, _NEW_ROWS, 2 * seed)]
    if rehearsed:
        streams += [
            Batches(rehearsed, asset.countries, asset.filters, _REHEARSED_ROWS, 2 * seed + 1)
        ]

    # The CRF multiplies tiny probabilities, and a CPU is many times slower on denormals.
    torch.set_flush_denormal(True)
    began = time.monotonic()
    step = 0
    with tqdm(total=steps, unit="step", mininterval=2) as bar:
        while (done := max((step + 0.5) / steps, (time.monotonic() - began) / 60 / minutes)) < 1:
            rows = Rows(*map(torch.cat, zip(*(stream[step] for stream in streams), strict=True)))
            # Rehearsal has no labels but the teacher's, whose doubts are kept with its beliefs.
            rows.allowed[_NEW_ROWS:] = _ANY_TAG
            scores = score(asset.architecture, weights, rows.records, rows.first)
            # On the user's rows it may only choose among the parts of a coarse label.
            ruled_out = (rows.allowed[..., None] >> torch.arange(TAGS) & 1) == 0
            teacher.lesson = (scores[..., EMISSIONS] + FORBIDDEN * ruled_out, weights["moves"])
            foreseen = max((step + 0.5) / done, _FEWEST_STEPS)
            rate = _REACH[asset.architecture.mixer] / foreseen**0.5
            learner.recipe = replace(recipe, learning_rate=rate)
            learner.step(rows, done)
            step += 1
            bar.update()
    torch.set_flush_denormal(False)
    if not learner.loss.isfinite():
        raise FloatingPointError("training diverged: try another --seed")
    return learner.pack(), step
