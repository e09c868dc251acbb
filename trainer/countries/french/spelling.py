"""The many ways to spell one French name."""

import re
import unicodedata
from pathlib import Path
from random import Random

from trainer.data.words import read_sections

_SHORT = {
    kind: {word: shorts for word, *shorts in map(str.split, entries)}
    for kind, entries in read_sections(Path(__file__).with_name("abbreviations.txt")).items()
}
_FULL_TYPE = {short: word for word, shorts in _SHORT["types"].items() for short in shorts}
_LONG_WORD = re.compile(rf"\b(?:{'|'.join(_SHORT['words'])})\b(?=[ -])")
_SAINT = re.compile(r"\b(?:Saint|SAINT)([eE]?)\b(?=[ -])")
_ST = re.compile(r"\bSt(e?)\b")
_WORD = re.compile(r"[^\W\d_]+")
_PARTICLES = frozenset(
    ("de", "du", "des", "d", "la", "le", "les", "l", "sur", "sous", "en", "et", "au", "aux", "lès")
)
_ELISION = re.compile(r"\b([dlDL]) (?=[AEIOUYHÉ])")

_BARE = {code: unicodedata.normalize("NFD", chr(code))[0] for code in range(0x180)}
_FOLDED = {code: letter.lower() for code, letter in _BARE.items()}
_FOLDED |= {ord("œ"): "o", ord("Œ"): "o", ord("’"): "'", ord("–"): "-"}
_BARE |= {ord("œ"): "oe", ord("Œ"): "Oe"}


def fold(text: str) -> str:
    """Lower case without accents, one character for one, so that offsets carry over."""
    return text.lower() if text.isascii() else text.translate(_FOLDED)


def unaccented(text: str) -> str:
    return text if text.isascii() else text.translate(_BARE)


def postal_norm(text: str) -> str:
    """As La Poste wants it: capitals, and no accents or punctuation."""
    text = _SAINT.sub(r"St\1", unaccented(text)).upper()
    return " ".join(text.replace("-", " ").replace("'", " ").replace("’", " ").split())


def proper_case(text: str) -> str:
    """A registry's capitals as a person would type them: `R DE L EGLISE`, `R de l'Eglise`."""

    def cased(word: re.Match[str]) -> str:
        lower = word[0].lower()
        return lower if word.start() and lower in _PARTICLES else lower.capitalize()

    return _ELISION.sub(r"\1'", _WORD.sub(cased, text)) if text.isupper() else text


def respell(rng: Random, name: str) -> str:
    """A name with its saints, hyphens and apostrophes as somebody might type them.

    Accents stay, since the tokenizer folds them.
    """
    if rng.random() < 0.3:
        name = _SAINT.sub(r"St\1." if rng.random() < 0.1 else r"St\1", name)
    elif "St" in name and rng.random() < 0.5:
        name = _ST.sub(r"Saint\1", name)
    if "-" in name and rng.random() < 0.3:
        name = name.replace("-", " ", -1 if rng.random() < 0.9 else 1)
    if "'" in name and (draw := rng.random()) < 0.36:
        name = name.replace("'", "’" if draw < 0.2 else " " if draw < 0.33 else "' ")
    return name


def abbreviate_words(rng: Random, name: str) -> str:
    return _LONG_WORD.sub(lambda word: rng.choice(_SHORT["words"][word[0]]), name)


def respell_street(rng: Random, street: str) -> str:
    """A street with its type in full or shortened, and its name respelt."""
    first, _, name = street.partition(" ")
    kind = _FULL_TYPE.get(first.lower(), first.lower())
    if name and kind in _SHORT["types"]:
        if rng.random() < (0.06 if kind == "rue" else 0.28):
            kind = rng.choice(_SHORT["types"][kind])
        first = kind if rng.random() < 0.55 else kind.capitalize()
        if rng.random() < 0.15:
            name = abbreviate_words(rng, name)
        street = f"{first} {name}"
    return respell(rng, street)
