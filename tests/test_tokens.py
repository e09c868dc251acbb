import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from letterslot import tokens as t
from letterslot.gazetteer import match
from letterslot.records import hash_words, make_records
from letterslot.tokens import tokenize
from trainer.names import GazetteerPlan, build_filters


def cut(text):
    tokens = tokenize([text])
    return [
        text[start - 1 : end - 1] for start, end in zip(tokens.starts, tokens.ends, strict=True)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4-2150", ["4", "-", "2150"]),
        ("9ter KOBLENZ56068", ["9", "ter", "KOBLENZ", "56068"]),
        ("P.O.  Box", ["P", ".", "O", ".", "Box"]),
        ("Cafe\u0301 \u200bde\u00a0Flore", ["Cafe\u0301", "de", "Flore"]),
        ("📍🏠12", ["📍", "🏠", "12"]),
        ("☎\ufe0f--", ["☎\ufe0f", "-", "-"]),
        (" \r\n\t", []),
    ],
)
def test_tokens_are_runs_of_letters_or_digits_or_one_mark(text, expected):
    assert cut(text) == expected


def test_gaps_and_shapes():
    tokens = tokenize([" McKay st,\t12 \r\n NW   Elm", "x"])
    gaps = [t.TEXT_START, t.SPACE, t.NO_GAP, t.TAB, t.LINE_BREAK, t.WIDE_SPACE, t.TEXT_START]
    assert tokens.gaps.tolist() == gaps
    assert tokens.shapes.tolist() == [t.MIXED, t.LOWER, t.MARK, t.DIGITS, t.UPPER, t.TITLE, t.LOWER]


def test_a_long_word_is_spelt_by_its_two_ends():
    assert tokenize(["Geschwisterschollstraße"]).spellings[0, :14].tobytes() == b"geschwisllstra"


def test_case_and_accents_do_not_change_a_words_hash():
    hashes = hash_words(tokenize(["Évry EVRY e\u0301vry Ivry"])).tolist()
    assert hashes[0] == hashes[1] == hashes[2] != hashes[3]


def test_the_gazetteer_marks_each_words_role_in_a_name():
    plan = GazetteerPlan(("towns", "people"), 80_000)
    filters = build_filters(plan, {"towns": ["Salt Lake City", "Provo"], "people": ["Lake"]})
    tokens = tokenize(["to SALT-lake city provo", "salt lake", "city", "salt 1 lake city"])
    found = match(filters, tokens, hash_words(tokens)).tolist()
    nothing, person = [0, 0, 0, 0], [2, 0, 0, 0]
    assert found[:6] == [nothing, [0, 1, 0, 0], nothing, [2, 0, 1, 0], [0, 0, 0, 1], [1, 0, 0, 0]]
    assert found[6:] == [nothing, person, nothing, nothing, nothing, person, nothing]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text())
def test_every_letter_and_digit_is_in_one_token_with_its_marks(text):
    tokens = tokenize([text])
    covered = np.zeros(len(text), int)
    for start, end in zip(tokens.starts - 1, tokens.ends - 1, strict=True):
        covered[start:end] += 1
        assert not any(character.isspace() for character in text[start:end])
        assert not text[end:] or unicodedata.category(text[end])[0] != "M"
    assert all(covered[i] == 1 for i, character in enumerate(text) if character.isalnum())


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text() | st.text("ab1 ,\n\u0301"), max_size=5))
def test_a_text_reads_the_same_alone_and_in_a_batch(texts):
    filters = np.random.default_rng(0).integers(256, size=64, dtype=np.uint8) | 0x11
    tokens = tokenize(texts)
    together = make_records(tokens, filters, 0)
    for text, start, end in zip(texts, tokens.offsets, tokens.offsets[1:], strict=False):
        assert np.array_equal(together[start:end], make_records(tokenize([text]), filters, 0))
