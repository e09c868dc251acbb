"""One model in training: its weights, its optimizer and its step."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from letterslot.asset import Asset, Calibration

from .batches import Rows
from .models.loss import loss
from .models.network import Weights, score
from .models.quantize import quantize, scale_of
from .muon import Muon
from .packing import pack_asset
from .recipes import Recipe

_WARM_UP = 0.02
_DECAY = 0.8
_TABLE_SPEED = 3.0
_STEPS_BEFORE_CAPTURE = 3


class Learner:
    def __init__(
        self,
        recipe: Recipe,
        weights: Weights,
        filters: np.ndarray,
        device: torch.device,
        teacher: "Learner | None" = None,
        fuse: bool = False,
    ) -> None:
        self._fuse = fuse
        self.recipe, self.teacher, self._filters, self._device = recipe, teacher, filters, device
        self.weights = {
            name: w.to(device, copy=True).requires_grad_() for name, w in weights.items()
        }
        self.loss = torch.zeros((), device=device)
        """A running mean."""
        self.lesson: tuple[Tensor, Tensor] | None = None
        """The last step's scores and moves, for a pupil."""

        self._on_cuda = device.type == "cuda"
        self.stream = torch.cuda.Stream(device) if self._on_cuda else None
        self._graph: torch.cuda.CUDAGraph | None = None
        self._eager_steps = 0
        self._inputs: list[Tensor] = []
        """What the graph reads: the rows, and then the teacher's lesson."""
        decay = recipe.weight_decay
        inner = {name: w for name, w in self.weights.items() if recipe.muon and _is_inner(name)}
        rest = {name: w for name, w in self.weights.items() if name not in inner}
        groups = [
            ([w for name, w in rest.items() if _group(name) == group], options)
            for group, options in (
                ("matrix", {"weight_decay": decay, "speed": 1.0}),
                ("table", {"weight_decay": decay / _TABLE_SPEED, "speed": _TABLE_SPEED}),
                ("other", {"weight_decay": 0.0, "speed": 1.0}),
            )
        ]
        self._rates = [torch.zeros((), device=device if self._on_cuda else "cpu") for _ in groups]
        self._optimizer = torch.optim.AdamW(
            [
                {"params": params, "lr": rate, **options}
                for (params, options), rate in zip(groups, self._rates, strict=True)
            ],
            betas=(0.9, 0.98),
            fused=self._on_cuda or None,
            capturable=self._on_cuda,
        )
        self._muon = Muon(list(inner.values()), self._rates[0], decay)

    def step(self, rows: Rows, progress: float) -> None:
        """Learn from `rows`, which have one shape at every step. On CUDA it returns early."""
        schedule = max(0.0, min(progress / _WARM_UP, 1.0, (1 - progress) / _DECAY))
        lesson = self.teacher.lesson if self.teacher else None
        inputs = [*rows, *(lesson or ())]
        if self.stream is None:
            self._inputs = [x.to(self._device) for x in inputs]
            self._set_rate(schedule)
            self._learn()
            return
        # A step is thousands of small kernels. Replayed as a graph, on a stream of its own, it
        # costs no Python and overlaps with the other models' steps.
        self.stream.synchronize()
        self.stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self.stream):
            self._take(inputs, self.stream)
            self._set_rate(schedule)
            if self._eager_steps < _STEPS_BEFORE_CAPTURE:
                self._eager_steps += 1
                self._learn()
                return
            if self._graph is None:
                self._graph = torch.cuda.CUDAGraph()
                self._forget_gradients()
                with torch.cuda.graph(
                    self._graph, stream=self.stream, capture_error_mode="thread_local"
                ):
                    self._learn()
            self._graph.replay()

    def _take(self, inputs: list[Tensor], stream: torch.cuda.Stream) -> None:
        """Copies them, so that the teacher can go on to its next step during this one."""
        teaching = self.teacher and self.teacher.stream
        if teaching:
            stream.wait_stream(teaching)
        self._inputs = self._inputs or [torch.empty_like(x, device=self._device) for x in inputs]
        for target, source in zip(self._inputs, inputs, strict=True):
            target.copy_(source, non_blocking=True)
        if teaching:
            teaching.wait_stream(stream)

    def _forget_gradients(self) -> None:
        for weight in self.weights.values():
            weight.grad = None

    def _set_rate(self, schedule: float) -> None:
        for rate, group in zip(self._rates, self._optimizer.param_groups, strict=True):
            rate.fill_(schedule * self.recipe.learning_rate * group["speed"])

    def _learn(self) -> None:
        self._forget_gradients()
        recipe, rows = self.recipe, Rows(*self._inputs[: len(Rows._fields)])
        lesson = (self._inputs[-2], self._inputs[-1]) if self.teacher else None
        weights = {name: quantize(name, weight) for name, weight in self.weights.items()}
        with torch.autocast("cuda", torch.bfloat16, enabled=self._on_cuda, cache_enabled=False):
            scores = score(
                recipe.architecture, weights, rows.records, rows.first, self._fuse, recipe.dropout
            )
        value = loss(scores, weights["moves"], rows, lesson)
        value.backward()
        torch.nn.utils.clip_grad_norm_(list(self.weights.values()), 1.0)
        self._optimizer.step()
        self._muon.step()
        self.lesson = (scores.detach(), weights["moves"].detach())
        self.loss.lerp_(value.detach(), 0.02)

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights before quantization."""
        return {name: w.detach().cpu().numpy().copy() for name, w in self.weights.items()}

    def pack(self) -> bytes:
        """The quantized model, as a plain asset that is not yet calibrated."""
        recipe = self.recipe
        asset = Asset(
            recipe.architecture,
            recipe.countries,
            Calibration(),
            self.arrays(),
            recipe.gazetteer.kinds,
            self._filters,
            recipe.tokenizer_version,
        )
        return pack_asset(asset, {n: scale_of(n, w).item() for n, w in self.weights.items()})

    def state(self) -> dict[str, Any]:
        moments = self._optimizer.state_dict()["state"]
        return {"weights": self.weights, "optimizer": moments, "muon": self._muon.momenta}

    def restore(self, state: dict[str, Any]) -> None:
        with torch.no_grad():
            for name, weight in self.weights.items():
                weight.copy_(state["weights"][name])
        for momentum, saved in zip(self._muon.momenta, state.get("muon", ()), strict=True):
            momentum.copy_(saved)
        groups = self._optimizer.state_dict()["param_groups"]
        self._optimizer.load_state_dict({"state": state["optimizer"], "param_groups": groups})
        for rate, group in zip(self._rates, self._optimizer.param_groups, strict=True):
            group["lr"] = rate


def _is_inner(name: str) -> bool:
    return _group(name) == "matrix" and name != "head.weight"


def _group(name: str) -> str:
    if name in ("words", "bytes", "features"):
        return "table"
    return "matrix" if name.endswith(".weight") else "other"
