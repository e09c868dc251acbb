"""One text by its own route, against the same text in a batch."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from toy_models import toy_model

from letterslot import Parser
from letterslot.asset import read_asset
from letterslot.decode import decode, to_tags
from letterslot.encode import encode
from letterslot.labels import STATES, TAGS
from letterslot.single.decode import Decoder
from letterslot.single.encode import MOST_CHARACTERS, MOST_TOKENS, encode_single
from letterslot.single.spans import SpanFinder

ADDRESSES = (
    "Ada Quill | 12 B | N Oak Ave. | Apt 4 | Salt Lake City | UT | 84101-1234 | USA",
    "Zoë Müller | Donaudampfschifffahrtsstraße | 9b | 50674 | Köln | +49 221 5550123",
    "Œuvres & Cœur SARL | 4 bis | rue de l’Église | BP 17 | 69002 | Lyon | CEDEX 02",
    "Flat 2 | McAdam House | 7½ St John's Road | Leeds | LS18 5NT | ada@example.com",
    "Thanks | see you | on Friday! | (not before) | 12345678901234567890 | 田中",
)
SEPARATORS = (", ", ", ", " ", " ", "  ", "\n", " \r\n", "\t", " – ", "\u00a0", "")
PLAIN_CHARACTERS = st.characters(
    max_codepoint=0xD7FF, exclude_categories=["M"], exclude_characters="\u00ad\u200c\u200d"
)
# Filters this dense match runs of every length, as several kinds.
ASSET = read_asset(toy_model())._replace(
    filters=np.bitwise_or(*np.random.default_rng(0).integers(256, size=(2, 512), dtype=np.uint8))
)


def pastes(count):
    rng = random.Random(0)
    for _ in range(count):
        pieces = [piece for piece in rng.choice(ADDRESSES).split(" | ") if rng.random() < 0.7]
        if rng.random() < 0.2:
            rng.shuffle(pieces)
        text = "".join(rng.choice(SEPARATORS) + piece for piece in pieces or ["x"])
        yield rng.choice([str, str, str.upper, str.lower])(text)


def assert_same_records(text, country):
    single, batch = encode_single(text, ASSET, country), encode([text], ASSET, country)
    if not len(batch.records):
        assert single is None
        return
    assert np.array_equal(single.records, batch.records)
    assert single.starts == (batch.tokens.starts - 1).tolist()
    assert single.ends == (batch.tokens.ends - 1).tolist()


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text(PLAIN_CHARACTERS, max_size=MOST_TOKENS) | st.text("aB1 ,\t\n", max_size=MOST_TOKENS))
def test_any_plain_text_gets_the_same_records(text):
    assert_same_records(text, None)


def test_pastes_get_the_same_records():
    for text in pastes(500):
        assert_same_records(text, "fr")


@pytest.mark.parametrize(
    "text",
    [None, "", "Le\u0301on", "1 😀", "\ud83d", "a" * (MOST_CHARACTERS + 1), "a," * MOST_TOKENS],
    ids=["no text", "blank", "mark", "astral", "surrogate", "characters", "tokens"],
)
def test_other_texts_are_left_to_the_batch_route(text):
    assert encode_single(text, ASSET) is None


def test_a_path_is_the_batch_routes_or_left_to_it():
    rng = np.random.default_rng(0)
    probabilities = []
    for _ in range(600):
        count = rng.choice([1, 2, 5, 12, MOST_TOKENS])
        emissions = rng.normal(0, rng.choice([1, 4, 10, 300]), (count, TAGS)).astype(np.float32)
        moves = rng.normal(0, 2, (STATES, STATES)).astype(np.float32)
        if path := Decoder(moves).decode(emissions):
            expected = decode(emissions, np.array([0, count]), moves)
            assert path.tags == to_tags(expected).tolist()
            assert path.probability == pytest.approx(np.exp(expected.log_probabilities[0]))
            posteriors = np.hstack([expected.opening, expected.continuing[:, 1:]])
            np.testing.assert_allclose(path.posteriors, posteriors, atol=1e-9)
            probabilities.append(path.probability)
    assert 200 < len(probabilities) < 600
    assert sum(probability < 0.5 for probability in probabilities) > 50


def apart(result):
    """A result without its confidences, and those."""
    spans = result.components + result.parts
    rest = result._replace(components=len(result.components), parts=(), confidence=None)
    return [rest, *(x[:4] for x in spans)], [result.confidence or 0, *(x[4] for x in spans)]


@pytest.mark.parametrize("assume_address", [False, True])
@pytest.mark.parametrize("model", ["standard", "tiny-us"])
def test_one_text_and_a_batch_give_the_same_results(model, assume_address, monkeypatch):
    found, find = [], SpanFinder.find
    monkeypatch.setattr(SpanFinder, "find", lambda *given: found.append(find(*given)) or found[-1])
    parser, texts = Parser(model), list(pastes(400))
    together = parser.parse_many(texts, assume_address=assume_address)
    for text, expected in zip(texts, together, strict=True):
        rest, confidences = apart(parser.parse(text, assume_address=assume_address))
        assert rest == apart(expected)[0]
        # A product's last bit depends on how many rows it has.
        assert confidences == pytest.approx(apart(expected)[1], abs=1.5e-4)
    assert sum(parse is not None for parse in found) > 0.8 * len(texts)
