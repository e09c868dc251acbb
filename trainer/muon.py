"""Muon, which makes a matrix's update orthogonal, so that rare directions learn as fast as others.

torch's own reads its rate on the host, so a CUDA graph can't replay it.
"""

from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

_MOMENTUM = 0.95
_ITERATIONS = 5
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
# The root mean square of AdamW's usual update, so that one rate and one decay suit both.
_UPDATE_SIZE = 0.2


class Muon:
    def __init__(self, matrices: Sequence[Tensor], rate: Tensor, weight_decay: float) -> None:
        self._rate, self._weight_decay = rate, weight_decay
        by_shape = defaultdict(list)
        for matrix in matrices:
            by_shape[matrix.shape].append(matrix)
        self._stacks = list(by_shape.values())
        self.momenta = [stack[0].new_zeros(len(stack), *stack[0].shape) for stack in self._stacks]

    @torch.no_grad()
    def step(self) -> None:
        for stack, momentum in zip(self._stacks, self.momenta, strict=True):
            gradients = torch.stack([m.grad for m in stack if m.grad is not None])
            momentum.lerp_(gradients, 1 - _MOMENTUM)
            size = _UPDATE_SIZE * max(stack[0].shape) ** 0.5
            updates = size * orthogonal(gradients.lerp(momentum, _MOMENTUM))
            updates = self._rate * (updates + self._weight_decay * torch.stack(stack))
            for matrix, update in zip(stack, updates, strict=True):
                matrix -= update


def orthogonal(matrices: Tensor) -> Tensor:
    """Each with its singular values brought near to one."""
    if matrices.shape[1] > matrices.shape[2]:
        return orthogonal(matrices.mT).mT
    x = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp_min(1e-12)
    x = x.bfloat16() if x.is_cuda else x
    a, b, c = _NEWTON_SCHULZ
    for _ in range(_ITERATIONS):
        square = x @ x.mT
        x = x.baddbmm(square.baddbmm(square, square, beta=b, alpha=c), x, beta=a)
    return x.float()
