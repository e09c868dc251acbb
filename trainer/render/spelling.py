"""How people misspell and shorten words."""

import re
import unicodedata
from pathlib import Path
from random import Random

from trainer.data.words import read_sections

_SECTIONS = read_sections(Path(__file__).parent / "phrases" / "spelling.txt")


def _table(section: str) -> dict[str, list[str]]:
    rows = [entry.split("=") for entry in _SECTIONS[section]]
    return {word: others.split(",") for word, others in rows}


def _neighbours(rows: list[str]) -> dict[str, str]:
    return {
        key: "".join(row[max(x - 1, 0) : x + 2] for row in rows[max(y - 1, 0) : y + 2])
        for y, keys in enumerate(rows)
        for x, key in enumerate(keys)
    }


LANGUAGES = ("en", "fr", "de")
_KEYBOARDS = {language: _neighbours(_SECTIONS[f"keys {language}"]) for language in LANGUAGES}
_SOUNDS = {language: _table(f"sounds {language}") for language in LANGUAGES}
_SHORT_FORMS = {language: _table(f"short {language}") for language in LANGUAGES}
_NICKNAMES = _table("nicknames")
_STREET_TYPES = frozenset(" ".join(_SECTIONS["street types"]).split())
_DOTTED = frozenset(" ".join(_SECTIONS["dotted"]).split())

_ACCENT = re.compile("[\u0300-\u036f]")
_LIGATURES = str.maketrans({"ß": "ss", "œ": "oe", "Œ": "OE", "æ": "ae"})
_WORD = re.compile(r"[^\W\d_]+")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_UNDOTTED_WORD = re.compile(r"(?<![^ ])[^\W\d_]+(?![^ ,])")
_STRASSE = re.compile(r"(?<=[sS]tr)a(?:ß|ss)e\b")


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENT.sub("", unicodedata.normalize("NFD", text.translate(_LIGATURES)))


def misspell(text: str, rng: Random, language: str) -> str:
    """One slip of the finger or the ear, in one word of four letters or more."""
    words = list(_LONG_WORD.finditer(text))
    if not words:
        return text
    match = rng.choice(words)
    word = _cased_like(match[0], _slip(match[0].lower(), rng, language))
    return text[: match.start()] + word + text[match.end() :]


def _slip(word: str, rng: Random, language: str) -> str:
    draw = rng.random()
    if draw < 0.35:
        sounds = _SOUNDS.get(language, {})
        if heard := [sound for sound in sounds if sound in word]:
            sound = rng.choice(heard)
            before, _, after = word.rpartition(sound)
            return before + rng.choice(sounds[sound]) + after
        draw = rng.uniform(0.35, 1)
    at = rng.randrange(0 if rng.random() < 0.1 else 1, len(word))
    if draw < 0.58:
        return word[:at] + word[at + 1 :]
    if draw < 0.74:
        at = min(at, len(word) - 2)
        return word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    if draw < 0.82:
        return word[:at] + word[at] + word[at:]
    near = rng.choice(_KEYBOARDS.get(language, {}).get(word[at], "e"))
    return word[:at] + near + word[at + (draw < 0.94) :]


def _cased_like(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model[0].isupper() else word


def shorten(text: str, rng: Random, language: str) -> str:
    """Most of the words that have a short form, in it."""
    forms = _SHORT_FORMS.get(language, {})

    def short(match: re.Match[str]) -> str:
        options = forms.get(match[0].lower())
        if options and rng.random() < 0.8:
            return _cased_like(match[0], rng.choice(options))
        return match[0]

    return _WORD.sub(short, _STRASSE.sub("", text))


def nickname(city: str, rng: Random) -> str:
    return rng.choice(_NICKNAMES.get(city.lower(), [city]))


def without_type(street: str) -> str:
    """`Elm` for `Elm Street`, and `Victor Hugo` for `rue Victor Hugo`."""
    words = street.split()
    for at in (-1, 0):
        if len(words) > 1 and words[at].lower().rstrip(".") in _STREET_TYPES:
            rest = words[:-1] if at else words[1:]
            return street if len(rest[0]) < 3 and len(rest) == 1 else " ".join(rest)
    return street


def with_dots(text: str) -> str:
    return _UNDOTTED_WORD.sub(lambda word: word[0] + "." * (word[0].lower() in _DOTTED), text)


def ends_in_abbreviation(text: str) -> bool:
    return text.rpartition(" ")[2].lower() in _DOTTED
