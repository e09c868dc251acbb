"""The network in torch. `letterslot.backends.cpu` is its twin, with the same tensor names."""

from collections.abc import Callable
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from letterslot import records as layout
from letterslot.architecture import CONV_WIDTH, NORM_EPSILON, Architecture
from letterslot.tokens import TOKEN_BYTES, TOKENIZER_VERSION

from .mixers import Attention, Scan

Weights = dict[str, Tensor]


def initial_weights(
    architecture: Architecture, countries: int, seed: int, tokenizer: int = TOKENIZER_VERSION
) -> Weights:
    generator = torch.Generator().manual_seed(seed)
    weights = {}
    for name, shape in architecture.shapes(countries, tokenizer).items():
        spread = {"bytes": 0.5, "words": 0.2, "features": 0.2, "moves": 0.0}.get(name)
        if spread is None:
            spread = 0.0 if name.endswith(".bias") else 0.6 * shape[-1] ** -0.5
        if name.endswith(("mix_out.weight", "down.weight")):
            spread /= architecture.layers**0.5
        weights[name] = spread * torch.randn(shape, generator=generator)
        if name.endswith("mix_in.bias") and architecture.mixer == "scan":
            # Each direction starts with memories from one token long to about twenty.
            half = architecture.width // 2
            weights[name][: 2 * half] = torch.linspace(-1, 3, half).repeat(2)
    return weights


def score(
    architecture: Architecture,
    weights: Weights,
    records: Tensor,
    first: Tensor,
    fuse: bool = False,
    dropout: float = 0.0,
) -> Tensor:
    """Scores for (rows, tokens) of records. A row holds several texts, which start at `first`.

    `fuse` compiles the embedding and one layer, which pays off in a long run on a GPU.
    """
    embed, layer = (_compiled(_embed), _compiled(_layer)) if fuse else (_embed, _layer)
    mix = (
        Scan(first, architecture.width)
        if architecture.mixer == "scan"
        else Attention(first, architecture.width, architecture.heads)
    )
    joined = ~first[:, 1:, None]
    x = embed(architecture, weights, records.long(), dropout)
    for index in range(architecture.layers):
        prefix = f"layers.{index}."
        own = {name.removeprefix(prefix): w for name, w in weights.items() if prefix in name}
        x = layer(x, own, mix, joined, dropout)
    return _linear(weights, "head", _norm(x)).float()


@cache
def _compiled(stage: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return torch.compile(stage, dynamic=False)


def _layer(
    x: Tensor, weights: Weights, mix: Scan | Attention, joined: Tensor, dropout: float
) -> Tensor:
    near = _local(_norm(x), weights["local"], joined)
    mixed = mix(*_linear(weights, "mix_in", near).chunk(3, dim=2))
    x = x + functional.dropout(_linear(weights, "mix_out", mixed), dropout)
    hidden = _linear(weights, "up", _norm(x)).relu()
    return x + functional.dropout(_linear(weights, "down", hidden), dropout)


def _linear(weights: Weights, name: str, x: Tensor) -> Tensor:
    return functional.linear(x, weights[f"{name}.weight"], weights[f"{name}.bias"])


def _embed(architecture: Architecture, weights: Weights, records: Tensor, dropout: float) -> Tensor:
    characters = functional.pad(records[..., layout.SPELLING], (1, CONV_WIDTH - 2))
    embedded = _narrow(functional.embedding(characters, weights["bytes"]))
    windows = torch.cat([embedded[:, :, k : k + TOKEN_BYTES] for k in range(CONV_WIDTH)], dim=3)
    convolved = _linear(weights, "conv", windows)
    places = torch.arange(TOKEN_BYTES, device=records.device)
    inside = places < records[..., layout.LENGTH, None]
    spelling = (convolved * inside[..., None]).max(dim=2).values.relu()

    hashes = records[..., layout.HASH]
    rows = (hashes[..., 0::2] + 256 * hashes[..., 1::2]) % architecture.word_rows
    words = functional.embedding(rows, weights["words"]).flatten(2)
    bits = torch.full_like(places[:8], 2).pow(places[:8])
    matches = (records[..., layout.MATCHES, None] // bits % 2).flatten(2)
    inputs = torch.cat([spelling, words.to(spelling.dtype), matches.to(spelling.dtype)], dim=2)
    features = functional.embedding(records[..., layout.FEATURES], weights["features"]).sum(dim=2)
    return _linear(weights, "input", functional.dropout(inputs, dropout)) + features


def _narrow(x: Tensor) -> Tensor:
    """Under autocast, drop to its precision early, which halves the memory traffic."""
    return x.bfloat16() if torch.is_autocast_enabled(x.device.type) else x


def _norm(x: Tensor) -> Tensor:
    return _narrow(functional.rms_norm(x, x.shape[-1:], eps=NORM_EPSILON))


def _local(x: Tensor, taps: Tensor, joined: Tensor) -> Tensor:
    taps = taps.to(x.dtype)
    before = functional.pad(x[:, :-1] * joined, (0, 0, 1, 0))
    after = functional.pad(x[:, 1:] * joined, (0, 0, 0, 1))
    return x + x * taps[1] + before * taps[0] + after * taps[2]
