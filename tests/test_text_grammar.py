import re
from collections import Counter
from random import Random

import pytest

from trainer.render.text.grammar import Grammar, GrammarError, read_rules


def outputs(pattern, count=300, **rules):
    grammar = Grammar({"start": [pattern], **rules}, {})
    rng = Random(0)
    return [grammar.expand("start", rng) for _ in range(count)]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{a|b{c|d}|}!", {"a!", "bc!", "bd!", "!"}),
        ("<8-11>", {"8", "9", "10", "11"}),
        ("<08-11>", {"08", "09", "10", "11"}),
        ("<pet:cap>/<pet:title>/<pet:slug>", {"Old cat/Old Cat/old-cat"}),
        (r"\{a\|b\}\<c>\\\n\t\s", {"{a|b}<c>\\\n\t "}),
    ],
)
def test_a_pattern_gives_all_of_its_texts_and_no_other(pattern, expected):
    assert set(outputs(pattern, pet=["old cat"])) == expected


def test_a_code_follows_its_mask():
    codes = outputs("<=AA-##x>")
    assert all(re.fullmatch(r"[A-Z]{2}-\d\d[0-9a-f]", code) for code in codes)
    assert len(set(codes)) > 290


def test_a_weight_sets_an_alternatives_share():
    counts = Counter(outputs("<side>", 2000, side=["9* heads", "tails"]))
    assert counts["heads"] == pytest.approx(1800, abs=60)


def test_borrowed_words_are_not_parsed():
    assert Grammar({}, {"word": ["{a|b}"]}).expand("word", Random(0)) == "{a|b}"


@pytest.mark.parametrize(
    ("pattern", "fault"),
    [
        ("{a|b", "unclosed {"),
        ("a}", "stray }"),
        ("a|b", "stray |"),
        ("a < b", "stray <"),
        ("<missing>", "unknown <missing>"),
        ("<start:shout>", "unknown <start:shout>"),
    ],
)
def test_a_faulty_pattern_is_named_at_load(pattern, fault):
    with pytest.raises(GrammarError, match=re.escape(f"{fault} in rule start: {pattern}")):
        Grammar({"start": [pattern]}, {})


def test_a_rule_gathers_alternatives_from_every_file(tmp_path):
    (tmp_path / "a.txt").write_text("# Pets.\n== pet\ncat, tabby\n\n")
    (tmp_path / "b.txt").write_text("=, pet\ndog, hen\n")
    assert read_rules(sorted(tmp_path.iterdir())) == {"pet": ["cat, tabby", "dog", "hen"]}


def test_text_outside_a_rule_is_reported_with_its_line(tmp_path):
    (tmp_path / "a.txt").write_text("\ncat\n")
    with pytest.raises(GrammarError, match=r"a\.txt:2"):
        read_rules([tmp_path / "a.txt"])
