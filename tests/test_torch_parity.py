import numpy as np
import pytest
import torch
from toy_models import ATTENTION, SCAN, toy_model

from letterslot.asset import read_asset
from letterslot.backends.cpu import CpuBackend
from letterslot.encode import MAX_TOKENS, encode
from letterslot.weights import read_model, shipped_names
from trainer.models.backend import TorchBackend
from trainer.models.mixers import _AffineScan

TEXTS = ["7", "Ada, 12 Königsberger Straße\nSalt Lake City 😀", "", "1 Elm St, " * 128, "New York"]
TOYS = {"scan": SCAN, "attention": ATTENTION}


@pytest.mark.parametrize("model", [*TOYS, *shipped_names()])
def test_torch_and_numpy_agree_up_to_the_token_limit(model):
    asset = read_asset(toy_model(TOYS[model]) if model in TOYS else read_model(model))
    batch = encode(TEXTS, asset, "FR")
    assert np.diff(batch.offsets).max() == MAX_TOKENS
    np.testing.assert_allclose(
        TorchBackend(asset, torch.device("cpu")).score(batch.records, batch.offsets),
        CpuBackend(asset).score(batch.records, batch.offsets),
        atol=1e-3,
        rtol=0,
    )


def test_the_scans_hand_written_gradient():
    generator = torch.Generator().manual_seed(0)
    a, b = torch.rand((2, 2, 5, 4), generator=generator, dtype=torch.float64, requires_grad=True)
    assert torch.autograd.gradcheck(_AffineScan.apply, (a, b))
