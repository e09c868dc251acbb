"""The many ways to spell one German name."""

import re
from random import Random

_STRASSE = re.compile(r"([Ss])tr(?:a(?:ß|ss)e\b|\.|\b)")
_ENDINGS = ("traße",) * 9 + ("tr.",) * 6 + ("trasse",) * 3 + ("tr",) * 2
_COMPOUND = re.compile(r"(?<=[a-zäöüß]{3})(str|weg$|platz$|allee$|gasse$)")
_TWO_LETTERS = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
)
_SHORT = {
    "platz": "pl.",
    "Platz": "Pl.",
    "Sankt ": "St. ",
    "Bürgermeister-": "Bgm.-",
    "Professor-": "Prof.-",
    "Friedrich-": "Friedr.-",
    "Große ": "Gr. ",
    "Kleine ": "Kl. ",
    "An der ": "A. d. ",
}
_LONG = re.compile("|".join(_SHORT))
_EPITHET = re.compile(r"(.+?) (am|an der|im|in der|bei|ob der|vor der) (.+)")


def respell(rng: Random, name: str) -> str:
    """A name as a keyboard without umlauts might give it."""
    return name.translate(_TWO_LETTERS) if rng.random() < 0.13 else name


def respell_street(rng: Random, street: str) -> str:
    street = _STRASSE.sub(lambda match: match[1] + rng.choice(_ENDINGS), street, count=1)
    draw = rng.random()
    if draw < 0.16:
        street = street.replace("-", " ").strip()
    elif draw < 0.2:
        street = _COMPOUND.sub(lambda match: " " + match[1].capitalize(), street)
    elif draw < 0.23:
        street = street.replace("er Str", "erstr")
    elif draw < 0.35:
        street = _LONG.sub(lambda match: _SHORT[match[0]], street)
    return respell(rng, street)


def respell_town(rng: Random, town: str) -> str:
    """A town with its epithet in full, shortened, after a slash, in brackets or left out."""
    if " " in town and (match := _EPITHET.fullmatch(town)) and rng.random() < 0.55:
        name, link, epithet = match.groups()
        initials = rng.choice(("", " ")).join([f"{word[0]}." for word in link.split()])
        spellings = (
            *(name, name, f"{name}/{epithet}", f"{name} ({epithet})", f"{name} / {epithet}"),
            *(f"{name} {initials} {epithet}", f"{name} {initials}{epithet[0]}."),
        )
        town = rng.choice(spellings)
    elif town.endswith(")") and rng.random() < 0.5:
        name, _, epithet = town[:-1].partition(" (")
        town = rng.choice((name, f"{name}/{epithet}")) if epithet else town
    elif "-" in town and rng.random() < 0.15:
        town = " ".join(town.replace("-", " ").split())
    return respell(rng, town)
