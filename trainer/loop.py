"""Trains models side by side on one stream of batches, and keeps each one's best on dev."""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from tqdm import tqdm

from letterslot.asset import read_asset

from .batches import Batches
from .checkpoints import read_checkpoint, write_checkpoint
from .evaluation.figures import summary
from .evaluation.scores import Outcomes, run_sets, selection_score
from .evaluation.sets import LabelledSet
from .learner import Learner
from .models.backend import TorchBackend

_PATIENCE = 4
"""Evaluations in a row that improve no model, after which training stops."""
_DEV_NOISE = 0.5
"""A later model has settled further, so it counts as better unless it scores this much less."""


@dataclass
class Best:
    score: float = -1.0
    step: int = 0
    asset: bytes = b""
    unquantized: dict[str, torch.Tensor] = field(default_factory=dict)


@dataclass
class Progress:
    step: int = 0
    examples: int = 0
    seconds: float = 0.0
    evaluations: int = 0
    since_better: int = 0
    waited: float = 0.0
    """Of the seconds, those spent waiting for a batch."""


@dataclass
class Loop:
    learners: Sequence[Learner]
    """Teachers before their pupils."""
    batches: Batches
    dev: Sequence[LabelledSet]
    device: torch.device
    steps: int
    minutes: float | None = None
    """If it comes before the last step, the schedule is squeezed to end then."""
    evaluations: int = 8
    workers: int = 0
    checkpoint: Path | None = None
    progress: Progress = field(default_factory=Progress)
    best: dict[str, Best] = field(default_factory=dict)

    def resume(self, checkpoint: Path) -> None:
        state = read_checkpoint(checkpoint)
        if state["recipes"] != [learner.recipe for learner in self.learners]:
            raise ValueError(f"{checkpoint} was made with other settings: {state['recipes']}")
        for learner, saved in zip(self.learners, state["learners"], strict=True):
            learner.restore(saved)
        self.progress = Progress(**state["progress"])
        self.best = {name: Best(**best) for name, best in state["best"].items()}
        # The dev sets, and how they are weighed, may have changed since.
        for best in self.best.values():
            best.score = selection_score(self._outcomes(best.asset))

    def run(self) -> None:
        progress = self.progress
        if self._finished():
            return
        loader = torch.utils.data.DataLoader(
            self.batches,
            batch_size=None,
            sampler=range(progress.step, self.steps),
            num_workers=self.workers,
            prefetch_factor=8 if self.workers else None,
            pin_memory=self.device.type == "cuda",
        )
        # The CRF multiplies tiny probabilities, and a CPU is many times slower on denormals.
        torch.set_flush_denormal(True)
        began = None
        with tqdm(total=self.steps, initial=progress.step, unit="step", mininterval=2) as bar:
            asked = time.monotonic()
            for batch in loader:
                progress.waited += time.monotonic() - asked if began else 0
                # For dropout, so that a resumed run on a CPU repeats the whole one.
                torch.default_generator.manual_seed((self.batches.seed << 32) + progress.step)
                for learner in self.learners:
                    learner.step(batch, self._share_done())
                progress.examples += round(batch.shares.numpy().sum())
                progress.step += 1
                # The clock starts after the first step, which may have compiled the network.
                began = began or time.monotonic() - progress.seconds
                progress.seconds = time.monotonic() - began
                bar.update()
                if self._share_done() * self.evaluations >= progress.evaluations + 1:
                    self._evaluate()
                    self._save()
                    if self._finished():
                        break
                asked = time.monotonic()

    def _share_done(self) -> float:
        by_time = self.progress.seconds / (60 * self.minutes) if self.minutes else 0.0
        return min(1.0, max(self.progress.step / self.steps, by_time))

    def _finished(self) -> bool:
        return self._share_done() >= 1 or self.progress.since_better >= _PATIENCE

    def _evaluate(self) -> None:
        if self.device.type == "cuda":
            torch.cuda.synchronize()
        progress = self.progress
        progress.evaluations = int(self._share_done() * self.evaluations)
        progress.since_better += 1
        tqdm.write(
            f"step {progress.step}: {progress.examples:,} examples in {progress.seconds:.0f} s, "
            f"{progress.waited / progress.seconds:.0%} of it waiting for batches"
        )
        for learner in self.learners:
            name = learner.recipe.name
            if not learner.loss.isfinite():
                raise FloatingPointError(f"{name} diverged: try a lower learning rate")
            data = learner.pack()
            outcomes = self._outcomes(data)
            score = selection_score(outcomes)
            details = ", ".join(f"{key} {value:.1f}" for key, value in summary(outcomes).items())
            tqdm.write(
                f"step {progress.step} {name}: loss {learner.loss:.3f} dev {score:.2f} ({details})"
            )
            highest = max(score, self.best.get(name, Best()).score)
            if score >= highest - _DEV_NOISE:
                weights = {key: torch.from_numpy(w) for key, w in learner.arrays().items()}
                self.best[name] = Best(highest, progress.step, data, weights)
                progress.since_better = 0

    def _outcomes(self, data: bytes) -> Outcomes:
        asset = read_asset(data)
        return run_sets(asset, self.dev, TorchBackend(asset, self.device))

    def _save(self) -> None:
        if self.checkpoint:
            state = {
                "recipes": [learner.recipe for learner in self.learners],
                "learners": [learner.state() for learner in self.learners],
                "progress": asdict(self.progress),
                "best": {name: vars(best) for name, best in self.best.items()},
            }
            write_checkpoint(self.checkpoint, state)
