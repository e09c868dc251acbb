"""Noise in words: their spelling, their case and their script."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from random import Random

from ...example import NO_PART, Piece
from ...filters import FILTERS, capitalize
from ...languages import Language, language
from ...languages.spelling import cased_like
from ...scripts import is_latin
from ..scene import Scene
from ..settings import CHANCES
from .kinds import EXACT, KINDS, Noise, everywhere, in_one, in_parts, kind

_ACCENT = re.compile("[\u0300-\u036f]")
_LETTERS = dict(zip("øØłŁđĐıðÐ", "oOlLdDidD", strict=True))
_PLAIN = str.maketrans({"ß": "ss", "œ": "oe", "Œ": "OE", "æ": "ae", "þ": "th", **_LETTERS})
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_DIGITS = re.compile(r"[0-9]+(?:-[0-9]+)*")
_WIDE_SCRIPT = re.compile("[\u3041-\u9fff]")
# Swap a word of a short text and it may turn into an address: `12 Wooden Spoons`, `12 Tarn Spoons`.
_FEWEST_SPACES_FOR_STRANGE_WORDS = 6
_STRANGE_SHARE = 0.3
# The letters of Cyrillic, Greek, Arabic, Hebrew, Han, kana and Hangul, and a word's longest.
_SCRIPTS = (
    *((0x430, 0x44F, 9), (0x3B1, 0x3C9, 9), (0x627, 0x63A, 6), (0x5D0, 0x5EA, 6)),
    *((0x4E00, 0x9FA5, 4), (0x4E00, 0x9FA5, 4), (0x3041, 0x3093, 7), (0xAC00, 0xD7A3, 4)),
)


def _respelling(when: str) -> Noise:
    """Applies the `[[respell]]` tables of that occasion: the address's language's to its parts,
    and the text's language's to the rest."""

    def respell(scene: Scene, pieces: list[Piece]) -> list[Piece]:
        tables = (scene.language.respellings, scene.address_language.respellings)
        out = []
        for text, label in pieces:
            for respelling in tables[bool(label)].get((when, label), ()):
                text = respelling.apply(text, scene.rng)
            out.append((text, label))
        return out

    return respell


KINDS |= {when: _respelling(when) for when in ("respelt", "searched", "shortened", "dots")}


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", text.translate(_PLAIN)))
    return unicodedata.normalize("NFC", bare)


@kind
def no_accents(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    return everywhere(_respelling("no_accents")(scene, pieces), without_accents)


def _may_garble(scene: Scene, text: str, label: str) -> bool:
    is_small_town = label == "city" and text.lower() not in scene.country.big_towns
    return not is_small_town or scene.happens("small_town_garbled")


@kind
def typo(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    places = [
        at
        for at, (text, label) in enumerate(pieces)
        if len(text) > 3 and label not in EXACT and _may_garble(scene, text, label)
    ]
    for _ in range(scene.rng.choice((1, 1, 1, 2))):
        pieces = in_one(
            scene, pieces, places, lambda text: misspell(text, scene.rng, scene.address_language)
        )
    return pieces


def misspell(text: str, rng: Random, tongue: Language) -> str:
    """One slip of the finger or the ear, in one word of four letters or more."""
    words = list(_LONG_WORD.finditer(text))
    if not words:
        return text
    match = rng.choice(words)
    word = cased_like(match[0], _slip(match[0].lower(), rng, tongue))
    return text[: match.start()] + word + text[match.end() :]


def _slip(word: str, rng: Random, tongue: Language) -> str:
    sounds, keyboard = _sounds_and_keyboard(tongue.code)
    heard = [sound for sound in sounds if sound in word]
    at = rng.randrange(0 if rng.random() < CHANCES["typo_in_first_letter"] else 1, len(word))
    # Off the keyboard that we know, another of the word's letters keeps to its alphabet.
    near = rng.choice(keyboard.get(word[at], word))
    swapped = min(at, len(word) - 2)
    slips = {
        word[:at] + word[at + 1 :]: 23,
        word[:swapped] + word[swapped + 1] + word[swapped] + word[swapped + 2 :]: 16,
        word[:at] + word[at] + word[at:]: 8,
        word[:at] + near + word[at + 1 :]: 12,
        word[:at] + near + word[at:]: 6,
    }
    if heard:
        before, sound, after = word.rpartition(rng.choice(heard))
        slips[before + rng.choice(sounds[sound]) + after] = 35
    return rng.choices(list(slips), list(slips.values()))[0]


@cache
def _sounds_and_keyboard(code: str) -> tuple[dict[str, list[str]], dict[str, str]]:
    """What each sound may be spelt as instead, and each key's neighbours."""
    rows = language(code).keyboard
    neighbours = {
        key: "".join(row[max(x - 1, 0) : x + 2] for row in rows[max(y - 1, 0) : y + 2])
        for y, keys in enumerate(rows)
        for x, key in enumerate(keys)
    }
    groups = [group.split("|") for group in language(code).sounds]
    return {sound: others for sound, *others in groups}, neighbours


@kind
def cut_off(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """As far as the typing has got, a few letters into the last part."""
    text, label = pieces[-1]
    fewest = 1 if label == "state" and text[:1].isalnum() else 3
    if len(text) <= fewest or len(pieces) < 3 or not label or not _may_garble(scene, text, label):
        return pieces
    typed = text[: scene.rng.randrange(fewest, len(text))]
    return [*pieces[:-1], (typed.rstrip(" -,'’(/&"), label)]


@kind
def strange_words(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """Swaps some longer words for others, so that a sentence is known by its shape alone."""

    def other(word: str) -> str:
        if not (len(word) > 3 and word.isalpha() and is_latin(word)):
            return word
        if not scene.chance(_STRANGE_SHARE):
            return word
        strange = scene.language.prose.text("<strange_word>", scene.rng)
        return capitalize(strange) if word[0].isupper() else strange

    if sum(text.count(" ") for text, x in pieces if not x) < _FEWEST_SPACES_FOR_STRANGE_WORDS:
        return pieces
    return [(text if x else " ".join(map(other, text.split(" "))), x) for text, x in pieces]


@kind
def lost_zero(_: Scene, pieces: list[Piece]) -> list[Piece]:
    """As a spreadsheet leaves a postcode."""
    return [
        (text.removeprefix("0") if label == "postcode" and text[:5].isdecimal() else text, label)
        for text, label in pieces
    ]


@kind
def float_postcode(_: Scene, pieces: list[Piece]) -> list[Piece]:
    """`97301.0`, as a data frame prints it."""
    out = []
    for text, label in pieces:
        out += [(text, label), *[(".0", NO_PART)] * (label == "postcode" and text.isdecimal())]
    return out


@kind
def wide_digits(_: Scene, pieces: list[Piece]) -> list[Piece]:
    """As a Japanese or Chinese keyboard gives them."""
    if not any(_WIDE_SCRIPT.search(text) for text, label in pieces if label == "city"):
        return pieces
    return [
        (text if label == "email" else _DIGITS.sub(lambda x: FILTERS["wide"](x[0]), text), label)
        for text, label in pieces
    ]


@kind
def case_by_part(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    cases: tuple[Callable[[str], str], ...] = (str, str, str.upper, str.lower, str.title)
    return [(scene.rng.choice(cases)(t) if label else t, label) for t, label in pieces]


@kind
def sentence_case(_: Scene, pieces: list[Piece]) -> list[Piece]:
    """A phone's keyboard capitalizes the first letter and no other."""
    return [(t.lower() if at else t.capitalize(), label) for at, (t, label) in enumerate(pieces)]


KINDS |= {
    "title_case": lambda _, pieces: everywhere(pieces, str.title),
    "upper_case": lambda _, pieces: everywhere(pieces, str.upper),
    "lower_case": lambda _, pieces: everywhere(pieces, str.lower),
    "decomposed": lambda _, pieces: everywhere(pieces, lambda t: unicodedata.normalize("NFD", t)),
    "no_dots": lambda _, pieces: in_parts(pieces, lambda text: text.replace(".", "").strip()),
}


def _foreign_words(scene: Scene, count: int) -> str:
    first, last, longest = scene.rng.choice(_SCRIPTS)
    letters = range(first, last + 1)
    lengths = [scene.rng.randint(2, longest) for _ in range(count)]
    return " ".join("".join(map(chr, scene.rng.choices(letters, k=k))) for k in lengths)


@kind
def foreign_name(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    places = [at for at, (_, label) in enumerate(pieces) if label == "recipient"]
    name = _foreign_words(scene, scene.rng.randint(1, 2)).title()
    return in_one(scene, pieces, places, lambda _: name)


@kind
def foreign_remark(scene: Scene, pieces: list[Piece]) -> list[Piece]:
    """A caption or a sign-off in another script."""
    words = _foreign_words(scene, scene.rng.randint(1, 3))
    if scene.happens("foreign_remark_first"):
        return [(words + scene.rng.choice((": ", "：", ":\n")), NO_PART), *pieces]
    return [*pieces, (scene.rng.choice((" ", " ", ", ", "\n")) + words, NO_PART)]
