"""Rounds weights to signed 5-bit codes, with one scale a tensor, inside the training loop."""

from torch import Tensor

from letterslot.asset import MAX_CODE

# Steps, as a share of a tensor's root mean square. A coarser step costs fewer bits under Brotli:
# about 3.8 a weight in the layers, and 3.1 in the table of words.
_MATRIX_STEP = 0.3
_WORDS_STEP = 0.5
_SMALLEST_SCALE = 1e-6


def scale_of(name: str, weight: Tensor) -> Tensor:
    weight = weight.detach()
    if name == "words":
        scale = _WORDS_STEP * weight.square().mean().sqrt()
    else:
        scale = weight.abs().max() / MAX_CODE
        if name.endswith(".weight") and name != "head.weight":
            scale = scale.minimum(_MATRIX_STEP * weight.square().mean().sqrt())
    return scale.clamp_min(_SMALLEST_SCALE)


def quantize(name: str, weight: Tensor) -> Tensor:
    """The weight as the asset will hold it. Gradients pass straight through the rounding."""
    scale = scale_of(name, weight)
    # The margin keeps the largest weight, which may set the scale, inside the gradient's reach.
    codes = (weight / scale).clamp(-MAX_CODE - 0.49, MAX_CODE + 0.49)
    return (codes + (codes.round() - codes).detach()) * scale
