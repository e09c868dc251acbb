"""What typing, copying and old systems do to any text. Every piece keeps its label."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from trainer.example import NO_PART, Piece
from trainer.render import spelling
from trainer.render.blocks import COMMA, NEWLINE, SPACE
from trainer.render.scene import Scene

_Change = Callable[[Scene, list[Piece]], list[Piece]]

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_WORD_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_INNER_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")
_SQUEEZABLE = re.compile(r"(?<=[^\W\d]) (?=\d)|(?<=\d) (?=[^\W\d])|(?<=[.#]) (?=\w)")
_NAMED_PLACES = ("street", "city", "locality", "building", "district", "line", "street_address")
_ASIDES = ("unit", "building", "locality", "district", "state", "country", "po_box")
_NUMBER_AND_STREET = {"house_number", "street"}
_EXACT = ("email", "phone", "postcode", "house_number")
# The letters of Cyrillic, Greek, Arabic, Hebrew, Han, kana and Hangul, and a word's longest.
_SCRIPTS = (
    *((0x430, 0x44F, 9), (0x3B1, 0x3C9, 9), (0x627, 0x63A, 6), (0x5D0, 0x5EA, 6)),
    *((0x4E00, 0x9FA5, 4), (0x4E00, 0x9FA5, 4), (0x3041, 0x3093, 7), (0xAC00, 0xD7A3, 4)),
)


def _everywhere(change: Callable[[str], str]) -> _Change:
    return lambda scene, pieces: [(change(text), label) for text, label in pieces]


def _in_parts(pieces: list[Piece], change: Callable[[str], str]) -> list[Piece]:
    return [(change(t) if label and label not in _EXACT else t, label) for t, label in pieces]


def _in_one(
    scene: Scene, pieces: list[Piece], places: list[int], change: Callable[[str], str]
) -> list[Piece]:
    if not places:
        return pieces
    at = scene.rng.choice(places)
    return [*pieces[:at], (change(pieces[at][0]), pieces[at][1]), *pieces[at + 1 :]]


def _case_by_part(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    cases: tuple[Callable[[str], str], ...] = (str, str, str.upper, str.lower, str.title)
    return [(scene.rng.choice(cases)(t) if label else t, label) for t, label in pieces]


def _sentence_case(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """A phone's keyboard capitalizes the first letter and no other."""
    return [(t.lower() if at else t.capitalize(), label) for at, (t, label) in enumerate(pieces)]


def _typo(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    places = [at for at, (t, label) in enumerate(pieces) if len(t) > 3 and label not in _EXACT]
    for _ in range(1 if scene.chance(0.7) else 2):
        pieces = _in_one(
            scene, pieces, places, lambda t: spelling.misspell(t, scene.rng, scene.address.language)
        )
    return pieces


def _shortened(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    language = scene.address.language
    return [
        (spelling.shorten(text, scene.rng, language) if label in _NAMED_PLACES else text, label)
        for text, label in pieces
    ]


def _no_accents(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    if scene.address.language == "de" and scene.chance(0.65):
        pieces = [(text.translate(_UMLAUTS), label) for text, label in pieces]
    return [(spelling.without_accents(text), label) for text, label in pieces]


def _apostrophes(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    mark = scene.rng.choice(("’", "’", "’", "'", " ", "", "´", "`"))
    return _in_parts(pieces, lambda text: _INNER_APOSTROPHE.sub(mark, text))


def _odd_commas(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    comma = scene.rng.choice((",", ",", ",", " , ", " ,", ",  ", ",, ", ", , ", ". "))
    often = scene.rng.choice((0.5, 1))
    return [
        (comma, NO_PART) if piece == COMMA and scene.chance(often) else piece for piece in pieces
    ]


def _doubled_spaces(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    wide = " " * scene.rng.choice((2, 2, 3, 5))
    return [(t.replace(" ", wide, 1) if scene.chance(0.35) else t, label) for t, label in pieces]


def _missing_space(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """`12Elm St`, `TX75001`, `Apt4`. Where two words would merge, `keep_apart` puts it back."""
    if scene.chance(0.6):
        places = [at for at, piece in enumerate(pieces) if piece == SPACE]
        return _in_one(scene, pieces, places, lambda _: "")
    places = [at for at, (text, _) in enumerate(pieces) if _SQUEEZABLE.search(text)]
    return _in_one(scene, pieces, places, lambda text: _SQUEEZABLE.sub("", text, 1))


def _merged_words(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    places = [at for at, (t, label) in enumerate(pieces) if label in _NAMED_PLACES and " " in t]
    return _in_one(scene, pieces, places, lambda text: text.replace(" ", "", 1))


def _wrapped(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """A narrow column breaks the line wherever it is full, inside a part too."""
    places = [at for at, (text, _) in enumerate(pieces) if " " in text and at > 1]
    return _in_one(scene, pieces, places, lambda text: "\n".join(text.rsplit(" ", 1)))


def _number_apart(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """`12, Elm Street`, from a form that had a field for the number."""
    places = [
        at
        for at in range(1, len(pieces) - 1)
        if pieces[at] == SPACE and {pieces[at - 1][1], pieces[at + 1][1]} == _NUMBER_AND_STREET
    ]
    gap = "\n" if NEWLINE in pieces and scene.chance(0.4) else ", "
    return _in_one(scene, pieces, places, lambda _: gap)


def _bracketed(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """`12 Elm Street (Apt 4)`, `Leeds (UK)`."""
    for at in range(2, len(pieces)):
        if pieces[at][1] in _ASIDES and pieces[at - 1] in (SPACE, COMMA) and scene.chance(0.5):
            return [
                *pieces[: at - 1],
                (" (", NO_PART),
                pieces[at],
                (")", NO_PART),
                *pieces[at + 1 :],
            ]
    return pieces


def _hard_spaces(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    space = scene.rng.choice("\u00a0\u00a0\u00a0\u202f\u2009")
    return [(t.replace(" ", space) if scene.chance(0.6) else t, label) for t, label in pieces]


def _ragged_ends(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    before, after = scene.phrase("ragged_ends").split("§")
    return [(before, NO_PART), *pieces, (after, NO_PART)]


def _full_stop(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    text, label = pieces[-1]
    if label and spelling.ends_in_abbreviation(text):
        return [*pieces[:-1], (text + ".", label)]
    return [*pieces, (".", NO_PART)] if text[-1:].isalnum() else pieces


def _line_ends(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    end = (scene.phrase("line_end"), NO_PART)
    often = scene.rng.choice((0.5, 1, 1))
    return [end if piece == NEWLINE and scene.chance(often) else piece for piece in pieces]


def _foreign_words(scene: Scene, count: int) -> str:
    first, last, longest = scene.rng.choice(_SCRIPTS)
    letters = range(first, last + 1)
    lengths = [scene.rng.randint(2, longest) for _ in range(count)]
    return " ".join("".join(map(chr, scene.rng.choices(letters, k=k))) for k in lengths)


def _foreign_name(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    places = [at for at, (_, label) in enumerate(pieces) if label == "recipient"]
    name = _foreign_words(scene, scene.rng.randint(1, 2)).title()
    return _in_one(scene, pieces, places, lambda _: name)


def _foreign_remark(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """A caption or a sign-off in another script."""
    words = _foreign_words(scene, scene.rng.randint(1, 3))
    if scene.chance(0.3):
        return [(words + scene.rng.choice((": ", "：", ":\n")), NO_PART), *pieces]
    return [*pieces, (scene.rng.choice((" ", " ", ", ", "\n")) + words, NO_PART)]


# In the order in which they apply, each with its chance.
NOISE: tuple[tuple[str, float, _Change], ...] = (
    ("shortened", 0.02, _shortened),
    ("typo", 0.055, _typo),
    ("dots", 0.035, lambda _, pieces: _in_parts(pieces, spelling.with_dots)),
    ("no_dots", 0.02, lambda _, pieces: _in_parts(pieces, lambda t: t.replace(".", "").strip())),
    ("no_hyphens", 0.04, lambda _, pieces: _in_parts(pieces, lambda t: _WORD_HYPHEN.sub(" ", t))),
    ("apostrophes", 0.08, _apostrophes),
    ("no_accents", 0.07, _no_accents),
    ("full_stop", 0.025, _full_stop),
    ("number_apart", 0.015, _number_apart),
    ("bracketed", 0.015, _bracketed),
    ("wrapped", 0.006, _wrapped),
    ("odd_commas", 0.045, _odd_commas),
    ("missing_space", 0.03, _missing_space),
    ("merged_words", 0.004, _merged_words),
    ("doubled_spaces", 0.025, _doubled_spaces),
    ("line_ends", 0.1, _line_ends),
    ("case_by_part", 0.07, _case_by_part),
    ("title_case", 0.025, _everywhere(str.title)),
    ("sentence_case", 0.01, _sentence_case),
    ("upper_case", 0.06, _everywhere(str.upper)),
    ("lower_case", 0.075, _everywhere(str.lower)),
    ("foreign_name", 0.01, _foreign_name),
    ("foreign_remark", 0.003, _foreign_remark),
    ("ragged_ends", 0.03, _ragged_ends),
    ("hard_spaces", 0.008, _hard_spaces),
    ("decomposed", 0.012, _everywhere(lambda text: unicodedata.normalize("NFD", text))),
    ("crlf", 0.04, _everywhere(lambda text: text.replace("\n", "\r\n"))),
)


def add_noise(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    random = scene.rng.random
    for name, chance, change in NOISE:
        if random() < chance and (changed := change(scene, pieces)) != pieces:
            scene.tags.append(name)
            pieces = changed
    return pieces


def _in_word(character: str) -> bool:
    return character.isalpha() or "\u0300" <= character <= "\u036f"


def keep_apart(pieces: list[Piece]) -> list[Piece]:
    """With a space wherever a part's edge would fall inside a run of letters or of digits."""
    pieces = [piece for piece in pieces if piece[0]]
    out = pieces[:1]
    for (before, label), piece in pairwise(pieces):
        last, first = before[-1], piece[0][0]
        if (
            first.isalnum()
            and last != " "
            and (label or piece[1])
            and (last.isnumeric() if first.isnumeric() else _in_word(last))
        ):
            out.append(SPACE)
        out.append(piece)
    return out
