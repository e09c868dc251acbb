"""The route for a single text gives what the route for a batch gives."""

from pathlib import Path

import pytest

from e2e.varied_texts import EDGES, varied_texts
from letterslot.asset import read_asset
from letterslot.backends.cpu import CpuBackend
from letterslot.encode import encode
from letterslot.one_text import OneText
from letterslot.spans import find_spans
from letterslot.weights import read_model

FORMAT_1 = Path(__file__).parent / "released" / "v1-tiny-us.bin.br"
NAMING_COUNTRIES = ["1 Main St, Atlanta, Georgia", "5 Rue Haute, Lyon, France; Bonn, Germany"]


def columns(spans):
    return [value for row in zip(*(x.tolist() for x in spans[1:]), strict=True) for value in row]


@pytest.mark.parametrize(("model", "assume_address"), [("standard", False), (FORMAT_1, True)])
def test_both_routes_agree(model, assume_address):
    asset = read_asset(read_model(model))
    backend, route, taken = CpuBackend(asset), OneText(asset), 0
    for text in [*varied_texts(300), *EDGES, *NAMING_COUNTRIES]:
        batch = encode([text], asset)
        scores = backend.score(batch.records, batch.offsets)
        if not (parse := route.find_spans(batch, scores, assume_address)):
            continue
        taken += 1
        expected = find_spans(batch, scores, asset, assume_address, utf16=True)
        assert expected.ok.tolist() == [True]
        found = [*parse[:3], *(value for row in parse.components + parse.parts for value in row)]
        by_text = [*expected.countries, *expected.country_confidences, *expected.confidences]
        spans = columns(expected.components) + columns(expected.parts)
        assert found == pytest.approx(by_text + spans, abs=1.5e-4), ascii(text)
    assert taken > 50
