"""The CRF of `letterslot.decode`, for training on rows of texts."""

import torch
from torch import Tensor
from torch.nn import functional

from letterslot.labels import STATES

# Sums run on probabilities, and this keeps a product of two blocks within float32.
_EMISSION_RANGE = 30.0
FORBIDDEN = -1e4


def log_partition(emissions: Tensor, moves: Tensor, first: Tensor, allowed: Tensor) -> Tensor:
    """By row: the sum of its texts' log partition functions, over paths of `allowed` tags.

    Each token is a matrix from the state before it to its own. Multiplying neighbours in a tree
    takes a few large kernels where a serial pass would take hundreds. The row length must be a
    power of two.
    """
    shift = emissions.detach().masked_fill(~allowed, FORBIDDEN).amax(dim=2, keepdim=True)
    weights = (emissions - shift).clamp(-_EMISSION_RANGE, 0).exp() * allowed
    stays = functional.pad(weights[..., STATES:] * ~first[..., None], (1, 0))
    move_weights = moves.exp()
    # A text's first token closes whatever came before, and moves as if from O.
    entering = torch.where(first[..., None, None], move_weights[0], move_weights)
    blocks = entering * weights[..., None, :STATES] + torch.diag_embed(stays)

    total = shift.sum(dim=(1, 2))
    while blocks.shape[1] > 1:
        left, right = blocks.unflatten(1, (-1, 2)).unbind(dim=2)
        blocks = left @ right
        scale = blocks.detach().amax(dim=(2, 3), keepdim=True)
        blocks = blocks / scale
        total = total + scale.log().sum(dim=(1, 2, 3))
    return total + blocks[:, 0, 0].sum(dim=1).log()


def expected_counts(
    emissions: Tensor, moves: Tensor, first: Tensor, allowed: Tensor
) -> tuple[Tensor, Tensor]:
    """Each tag's posterior, and how often each move is expected: the partition's gradient."""
    inputs = (emissions.detach().requires_grad_(), moves.detach().requires_grad_())
    tags, taken = torch.autograd.grad(log_partition(*inputs, first, allowed).sum(), inputs)
    return tags, taken
