"""Invented people: their names as recipients, their email addresses and their jobs."""

import importlib
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from random import Random

from trainer.data.tables import read_lines
from trainer.data.words import read_sections

_WORDS = read_sections(Path(__file__).with_suffix(".txt"))
_SLOT = re.compile(r"\{(\w+)\}")
_NAME = re.compile(r"[A-ZÀ-ÞĀ-ž][A-Za-zÀ-ž' -]+")

# Where the people of these countries also come from. Faker romanizes the last two.
_ORIGINS = (
    *("es_MX", "es_ES", "es_CO", "en_IN", "en_PK", "fr_DZ", "pt_PT", "pt_BR", "it_IT", "tr_TR"),
    *("pl_PL", "ro_RO", "hr_HR", "cs_CZ", "hu_HU", "nl_NL", "sv_SE", "en_IE", "en_NZ", "en_KE"),
    *("yo_NG", "ig_NG", "tw_GH", "id_ID", "fr_BE", "de_AT", "zh_CN", "zh_TW", "ja_JP"),
)
_JOB_LOCALES = {"en": "en_US", "fr": "fr_FR", "de": "de_AT"}
_MAIN_LOCALES = {"fr": "fr_FR", "de": "de_DE"}

Names = tuple[list[str], list[str]]
"""Given names and family names."""


@cache
def faker_names(locale: str) -> Names:
    """A locale's Latin-script names. Either list is empty where Faker has none."""
    try:
        provider = importlib.import_module(f"faker.providers.person.{locale}").Provider
    except ModuleNotFoundError:
        return [], []

    def gather(*attributes: str) -> list[str]:
        lists = [getattr(provider, attribute, ()) for attribute in attributes]
        names = {name for names in lists if not isinstance(names, property) for name in names}
        return sorted(name for name in names - {"Doe"} if _NAME.fullmatch(name.strip()))

    given = gather("first_names_female", "first_names_male", "first_romanized_names")
    family = gather("last_names", "unisex_last_names", "last_romanized_names")
    return [name.strip() for name in given], [name.strip() for name in family]


def _census_names(data: Path) -> Names:
    """The US census's names, the commonest first."""
    rows = [line.split("\t") for line in read_lines(data / "vocab/us-census-first-names.tsv.xz")]
    given = [row[0].title() for row in sorted(rows, key=lambda row: -float(row[2]))]
    lines = read_lines(data / "vocab/us-census-last-names.tsv.xz")
    family = [line[: line.index("\t")].title() for line in lines]
    return given, [f"Mc{name[2:].title()}" if name[:2] == "Mc" else name for name in family]


def _ascii(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.lower().replace("ß", "ss"))
    return "".join([letter for letter in letters if "a" <= letter <= "z"]) or "x"


def _fill(template: str, value: Callable[[str], str]) -> str:
    return _SLOT.sub(lambda slot: value(slot[1]), template)


def _interleave(lists: Sequence[list[str]]) -> list[str]:
    return [name for names in zip_longest(*lists) for name in names if name]


class People:
    def __init__(self, data: Path | None, locales: Sequence[str]) -> None:
        self._census = _census_names(data) if data else faker_names("en_US")
        self._origins = [names for names in map(faker_names, _ORIGINS) if all(names)]
        self._locals = [names for names in map(faker_names, locales) if all(names)]
        self._locals = self._locals or self._origins
        self._natives = {
            language: [faker_names(code) for code in locales if code[:2] == language]
            for language in _JOB_LOCALES
        }
        if locales[0][:2] not in _JOB_LOCALES:
            # Addresses in a language that we have no phrases for are set among English ones.
            self._natives["en"] += [faker_names(code) for code in locales]
        for language, natives in self._natives.items():
            natives[:] = [names for names in natives if all(names)]
            natives += [faker_names(_MAIN_LOCALES.get(language, "en_US"))]
        self._trades = {
            language: [
                job[0].upper() + job[1:].replace("*in", "")
                for job in importlib.import_module(f"faker.providers.job.{locale}").Provider.jobs
                if len(job) < 36
            ]
            for language, locale in _JOB_LOCALES.items()
        }

    def name(self, rng: Random, language: str | None = None) -> tuple[str, str]:
        """A given and a family name, often but not always of one origin."""
        pool = self._pool(rng, language)
        given = self._draw(rng, pool, 0)
        if rng.random() < (0.12 if language == "fr" else 0.02) and given.isalpha():
            given = f"{given}-{self._draw(rng, pool, 0)}"
        if rng.random() < 0.35:
            pool = self._pool(rng, language)
        family = self._draw(rng, pool, 1)
        if rng.random() < 0.06:
            family = f"{family}-{self._draw(rng, self._pool(rng, language), 1)}"
        return given, family

    def recipient(self, rng: Random, language: str) -> str:
        """A person, a couple or a family as an envelope names them, with no care-of marker."""
        given, family = self.name(rng, language)
        known = {"G": given, "F": family, "U": family.upper(), "I": given[0]}

        def value(slot: str) -> str:
            if slot in known:
                return known[slot]
            if slot == "J":
                return rng.choice("ABCDEFGHJKLMNPRSTW")
            if slot in ("G2", "M", "F2"):
                return self._draw(rng, self._pool(rng, language), int(slot == "F2"))
            return rng.choice(_WORDS[f"{language} {slot}"])

        return _fill(rng.choice(_WORDS[f"{language} forms"]), value)

    def email(self, rng: Random) -> str:
        given, family = map(_ascii, self.name(rng))
        known = {"g": given, "f": family, "i": given[0], "n": str(rng.randrange(1, 100))}

        def value(slot: str) -> str:
            if slot == "other":
                return _ascii(rng.choice(self._census[1]))
            return known.get(slot) or rng.choice(_WORDS[slot + "s"])

        return _fill(f"{rng.choice(_WORDS['mailboxes'])}@{rng.choice(_WORDS['domains'])}", value)

    def job(self, rng: Random, language: str) -> str:
        if rng.random() < 0.3:
            return rng.choice(self._trades[language])
        template = rng.choice(_WORDS[f"{language} jobs"])
        return _fill(template, lambda slot: rng.choice(_WORDS[f"{language} {slot}"]))

    def given_names(self) -> list[str]:
        return self._ranked(0, common=1500)

    def family_names(self) -> list[str]:
        return self._ranked(1, common=3000)

    def _ranked(self, kind: int, common: int) -> list[str]:
        census = self._census[kind]
        local = _interleave([names[kind] for names in self._locals])
        foreign = _interleave([names[kind] for names in self._origins])
        rest = _interleave([census[common:], foreign])
        return list(dict.fromkeys(census[:common] + local + rest))

    def _pool(self, rng: Random, language: str | None) -> Names:
        draw = rng.random()
        if draw < 0.22:
            return rng.choice(self._origins)
        if draw < (0.34 if language in _MAIN_LOCALES else 0.7):
            return self._census
        return rng.choice(self._natives[language] if language else self._locals)

    def _draw(self, rng: Random, pool: Names, kind: int) -> str:
        names = pool[kind]
        # The census is ranked: favour its head, yet reach the names that no model can memorize.
        position = rng.random() ** 3 if pool is self._census else rng.random()
        return names[int(position * len(names))]
