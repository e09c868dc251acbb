import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from letterslot import characters, records
from letterslot import tokens as t
from letterslot.escapes import unescape
from letterslot.gazetteer import match
from letterslot.records import hash_words, make_records
from letterslot.tokens import tokenize
from trainer.names import GazetteerPlan, build_filters

DENSE_FILTERS = np.random.default_rng(0).integers(256, size=64, dtype=np.uint8) | 0x55


def cut(text, version=2):
    tokens = tokenize([text], version)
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
@pytest.mark.parametrize("version", [1, 2])
def test_tokens_are_runs_of_letters_or_digits_or_one_mark(text, expected, version):
    assert cut(text, version) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "Harbor| Road|Camden",
        "4|B|Brooklyn| NW|Washington| Gmb|H|Hauptstraße| STRAßE",
        "東|京|都|丸|の|内|１|ー|７| ﾋﾞ|ﾙ|A| 二|〇",
        "서|울|시| \u1100\u1161\u11bc|\u1102\u1161\u11b7",
        "เข|ต|บา|ง|รั|ก| ង្កោ",
        "Москва|Moscow",
        "Ring| 12|79098| Au| 644000|,| 03820|603|-|555|-|0142| 6035550142",
        "Suite| 4| 02110|-|1234|88| Elm| 617|-|555|-|0142|12| Oak| 77002|713|/|555|-|0142",
        "YORK|YO|1| 7|HH|UK| HUL|L|E|1| 6|AN| ON|K|1|A| 0|B|1|613",
        "ELM| ST|CAMDEN| OAK| RD|AUSTIN| MILL| ROAD|OXFORD| ASH| AVE|BOISE",
        "OLD| STREET| THE| STRAND| LAKE| DRIVE| IN| STREETSBORO| OF| AVELLINO",
        "Lee|c|/|o| Acme|.|org|www|.|acme|.|org|https|:|/|/| Rye|tel|:| NY|ZIP|:",
        "RENNES|FRANCE| LEE|FLAT| 2| CAPT| 2| ENSUITE| 3| COMMUNITY| U|K|tel| Patel",
        "Hotel|:| Telephone|:| Estate|:| capacity| 12",
        "Caf&eacute;| Bos\u200bton| C|:|\\|new| 12|\\|rue",
    ],
)
def test_where_version_2_cuts(marked):
    assert cut(marked.replace("|", "")) == [piece.strip() for piece in marked.split("|")]


def test_version_1_cuts_as_it_did():
    assert cut("RoadCamden 東京都\\nRye a\u200bb", 1) == [
        "RoadCamden",
        "東京都",
        "\\",
        "nRye",
        "a",
        "b",
    ]


def read(text):
    return make_records(tokenize([text]), DENSE_FILTERS, 0)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Box 1142\\nTalkeetna\\r\\nAK\\t99676", "Box 1142\nTalkeetna\nAK\t99676"),
        ("9%20K%C3%B6lner%20Str.%2C%20%E6%9D%B1%0ARye", "9 Kölner Str., 東\nRye"),
        ("Rye_x000D_\nNY<br />USA", "Rye\nNY\nUSA"),
        ("Caf&eacute;&nbsp;&amp;amp;&amp;nbsp;Bar&#10;K&#xF6;ln", "Café & Bar\nKöln"),
        ("\ufeffBos\u200bto\u00adn\u200e M&shy;A", "Boston MA"),
        ("Łódź Tromsø Đakovo Işık İzmir Straße Œuf", "Lodz Tromso Dakovo Isik Izmir Strasse Oeuf"),
        ("Ｔｏｗｅｒ　１ー７−１ ๑๒ ٣ 4–5", "Tower 1-7-1 12 3 4-5"),
        ("ｸﾞﾗﾝﾄﾞﾊﾟｰｸ", "グランドパーク"),
        (unicodedata.normalize("NFD", "강남구 ビル Йошкар"), "강남구 ビル Йошкар"),
        ("οδός", "οδοσ"),
    ],
)
def test_these_read_the_same(typed, meant):
    assert np.array_equal(read(typed), read(meant))


def test_a_token_neither_starts_nor_ends_on_an_invisible_character():
    assert cut("\u200eRye\u200b, NY&#8203;\u2060") == ["Rye", ",", "NY"]


@pytest.mark.parametrize(
    "text",
    ["AT&T; R&D", "C:\\new\\table", "12\\rue", "&notes;", "_xD800_", "%ACME", "%ED%A0%80"],
)
def test_what_only_looks_like_an_escape_stays(text):
    assert unescape(text) == text


def test_unescape_drops_the_padding():
    assert unescape("A &amp; B\\nK\\u00f6ln &amp;c;") == "A & B\nKöln &c;"


def test_words_of_any_script_have_hashes_of_their_own():
    text = "".join(map(chr, [*range(0x4E00, 0x5600), *range(0xAC00, 0xB400)])) + " กา กี กู か が"
    assert len(set(hash_words(tokenize([text])).tolist())) == len(cut(text))


def test_each_script_has_its_own_shapes_and_the_big_alphabets_their_own_bytes():
    shapes = read("a A я Я α Α א ع ก 가 か カ 東 क")[:, records.FEATURES][:, 1]
    assert len(set(shapes)) == len(shapes) and shapes.max() < records.NO_HINT_ROWS[2]
    letters = "abcxyz абвгдежзиклмнопрстуфхцчшщъыьэюяіє αβγδεζηθικλμνξοπρστυφχψω אבגדהוזחטיכת กขคงฮ"
    apart = letters.replace(" ", "")
    assert len(set(tokenize(list(apart)).spellings[:, 0])) == len(apart)


def test_gaps_and_shapes():
    tokens = tokenize([" McKay st,\t12 \r\n NW   Elm", "x"], 1)
    blanks = [characters.SPACE, t.NO_GAP, characters.TAB, characters.LINE_BREAK, t.WIDE_SPACE]
    gaps = [t.TEXT_START, *blanks, t.TEXT_START]
    assert tokens.gaps.tolist() == gaps
    assert tokens.shapes.tolist() == [t.MIXED, t.LOWER, t.MARK, t.DIGITS, t.UPPER, t.TITLE, t.LOWER]


def test_a_long_word_is_spelt_by_its_two_ends():
    assert tokenize(["Geschwisterschollstraße"]).spellings[0].tobytes() == b"geschwislstrasse"


def test_case_and_accents_do_not_change_a_words_hash():
    hashes = hash_words(tokenize(["Évry EVRY e\u0301vry Ivry"])).tolist()
    assert hashes[0] == hashes[1] == hashes[2] != hashes[3]


def matches(names, texts):
    """Each token's four roles, as bits by kind."""
    filters, _ = build_filters(GazetteerPlan(dict.fromkeys(names, 10), 80_000), names)
    tokens = tokenize(texts)
    return match(filters, tokens, hash_words(tokens)).tolist()


def test_the_gazetteer_marks_each_words_role_in_a_name():
    names = {"towns": ["Salt Lake City", "Provo"], "people": ["Lake"]}
    found = matches(names, ["to SALT-lake city provo", "salt lake", "city", "salt 1 lake city"])
    nothing, person = [0, 0, 0, 0], [2, 0, 0, 0]
    assert found[:6] == [nothing, [0, 1, 0, 0], nothing, [2, 0, 1, 0], [0, 0, 0, 1], [1, 0, 0, 0]]
    assert found[6:] == [nothing, person, nothing, nothing, nothing, person, nothing]


@pytest.mark.parametrize("listed", ["McAllen", "Mcallen", "MC ALLEN"])
def test_a_name_matches_however_it_is_cut(listed):
    whole, first, last = [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]
    found = matches({"towns": [listed]}, ["MCALLEN", "Mcallen", "McAllen"])
    assert found == [whole, whole, first, last]


@pytest.mark.parametrize("name", ["千代田区", "ป้อมปราบศัตรูพ่าย", "강남구"])
def test_a_name_matches_inside_an_unspaced_text(name):
    inner = [[0, 0, 1, 0]] * (len(cut(name)) - 2)
    found = matches({"towns": [name]}, [f"都{name}丸"])
    assert found == [[0] * 4, [0, 1, 0, 0], *inner, [0, 0, 0, 1], [0] * 4]


def test_kinds_of_any_size_share_the_bytes_and_few_strangers_match():
    rng = np.random.default_rng(0)
    words = ["".join(word) for word in rng.choice(list("abcdefghijklmnop"), (12_000, 9))]
    names = {"countries": words[:50], "towns": words[50:6000]}
    filters, held = build_filters(GazetteerPlan({"countries": 40, "towns": 9999}, 4000), names)
    assert held == {"countries": 40, "towns": 3960}
    tokens = tokenize(words)
    kinds = match(filters, tokens, hash_words(tokens))[:, 0]
    assert (kinds[:40] & 1).all() and (kinds[50:4010] & 2).all()
    assert (kinds[6000:] & 2 > 0).mean() < 0.035


def test_no_kind_of_name_is_dropped_in_silence():
    with pytest.raises(ValueError, match="at most 8 kinds"):
        GazetteerPlan(dict.fromkeys("abcdefghi", 1), 8)
    names = {"towns": ["Rye"], "rivers": ["Ouse"]}
    with pytest.raises(ValueError, match=r"doesn't list.*rivers"):
        build_filters(GazetteerPlan({"towns": 1}, 8), names)
    assert build_filters(GazetteerPlan({"towns": 1, "rivers": 0}, 8), names)[1] == {"towns": 1}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\\&<_\u3164\uffa0")))
@pytest.mark.parametrize("version", [1, 2])
def test_every_letter_and_digit_is_in_one_token_with_its_marks(version, text):
    tokens = tokenize([text], version)
    covered = np.zeros(len(text), int)
    for start, end in zip(tokens.starts - 1, tokens.ends - 1, strict=True):
        covered[start:end] += 1
        assert not any(character.isspace() for character in text[start:end])
        assert not text[end:] or unicodedata.category(text[end])[0] != "M"
    assert all(covered[i] == 1 for i, character in enumerate(text) if character.isalnum())
    assert tokens.lengths.all()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text() | st.text("aB1 ,\n\u0301\u200b\\nßเกー"), max_size=5))
@pytest.mark.parametrize("version", [1, 2])
def test_a_text_reads_the_same_alone_and_in_a_batch(version, texts):
    tokens = tokenize(texts, version)
    together = make_records(tokens, DENSE_FILTERS, 0)
    for text, start, end in zip(texts, tokens.offsets, tokens.offsets[1:], strict=False):
        alone = make_records(tokenize([text], version), DENSE_FILTERS, 0)
        assert np.array_equal(together[start:end], alone)
