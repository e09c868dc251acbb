import re
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from trainer.render.text import Writer
from trainer.render.text.habits import join_french

LANGUAGES = ("en", "fr", "de")
PIECES = {
    "address": [("7", "house_number"), (" ", ""), ("Qux St.", "street")],
    "street": [("9", "house_number"), (" ", ""), ("Qux Rd", "street")],
    "city": [("Zedville", "city")],
    "recipient": [("Ann Qux", "recipient")],
    "organization": [("Qux Ltd", "organization")],
    "phone": [("555 0100", "phone")],
    "email": [("qux@example.com", "email")],
}


def slot(name):
    return list(PIECES[name])


@pytest.fixture(scope="module")
def writer():
    return Writer()


@pytest.fixture(scope="module", params=LANGUAGES)
def prose(request, writer):
    rng = Random(1)
    return [writer.prose(rng, request.param, slot) for _ in range(8000)]


def test_prose_holds_exactly_one_address(prose):
    for pieces in prose:
        labels = Counter(label for _, label in pieces)
        assert labels["street"] == 1 and labels["city"] <= 1, pieces


def test_no_word_runs_into_a_part(prose):
    for pieces in prose:
        for (before, _), (after, _) in pairwise(pieces):
            assert not (before[-1].isalnum() and after[0].isalnum()), pieces


def test_prose_has_thousands_of_words_and_some_is_in_lower_case(prose):
    texts = ["".join(text for text, _ in pieces) for pieces in prose]
    assert len({word for text in texts for word in re.findall(r"[a-zà-ü]+", text.lower())}) > 3000
    assert 0.1 < sum(text.islower() for text in texts) / len(texts) < 0.2


@pytest.mark.parametrize("language", LANGUAGES)
def test_filler_asks_for_no_part(writer, language):
    rng = Random(2)
    for _ in range(5000):
        text = writer.filler(rng, language)
        assert text and not re.search("[\ue000-\uf8ff]", text)


def test_a_non_address_is_never_a_bare_place_or_postcode(writer):
    rng = Random(3)
    kinds = set()
    for _ in range(30000):
        text, kind = writer.non_address(rng, slot)
        kinds.add(kind)
        assert text and not re.search(r"qux (st|rd)", text, re.IGNORECASE)
        assert not re.fullmatch(r"zedville\W*|\d{4,5}(-\d{4})?", text, re.IGNORECASE)
    assert len(kinds) >= 35


def test_a_seed_fixes_the_text(writer):
    def sample(source):
        rng = Random(4)
        return [(source.prose(rng, "en", slot), source.non_address(rng, slot)) for _ in range(200)]

    assert sample(writer) == sample(Writer())


def test_french_words_are_elided_and_contracted():
    assert join_french("le écran de le client à les amis") == "l'écran du client aux amis"
    assert join_french("près de le atelier") == "près de l'atelier"
