"""Compares the names of streets, towns and regions, however they are spelled."""

import re
from functools import cache, lru_cache

from letterslot.postal.conventions import conventions
from letterslot.postal.countries import Region, countries, find_country, find_region, is_territory
from letterslot.postal.folding import LETTER_MARKS, fold, plain
from letterslot.postal.words import REMEMBERED, UNSPACED, Languages, language_file, terms

_WORD = re.compile(f"[\\w{LETTER_MARKS}]+")
_POSSESSIVE = re.compile(r"['’]s\b")
_ORDINAL = re.compile(r"0*(\d+)(\D*)")
_SPELLED = ("numerals", "directions", "types_after", "weak_types", "types_before", "types_either")


def name_words(name: str, languages: Languages) -> list[str]:
    """The words that matter, folded, with abbreviations in full and numbers as digits."""
    keys = _WORD.findall(_POSSESSIVE.sub("s", plain(name)))
    leading, spelled = terms(languages, "name_words"), terms(languages, *_SPELLED)
    words: list[str] = []
    index = 0
    while index < len(keys):
        # `St` and `Dr` are a saint and a doctor, but a street and a drive at a name's end.
        count, term = leading.leading(keys[index:])
        if not term or (0 < index == len(keys) - 1 and keys[index] in spelled):
            count, term = 1, spelled.get(keys[index])
        number = _ORDINAL.fullmatch(keys[index])
        if term:
            words += plain(term.full).replace("-", " ").split()
        elif number and (not number[2] or number[2] in terms(languages, "ordinal_endings")):
            words.append(number[1])
        elif not (
            words and words[-1].isdigit() and keys[index] in terms(languages, "ordinal_endings")
        ):
            words.append(keys[index])
        index += count
    passed_over = terms(languages, "small_words", "honours")
    return [
        _respell(word, languages) for word in [x for x in words if x not in passed_over] or words
    ]


def _respell(word: str, languages: Languages) -> str:
    for spelling, usual in language_file(languages[0]).get("same_letters", {}).items():
        word = word.replace(spelling, usual)
    return word


def _without_place_words(name: str, languages: Languages) -> str:
    """`г. Омск`, `Kota Bandung` and `大阪市` without their word for a town."""
    kinds = terms(languages, "place_words")
    words = re.findall(r"[^\s.,()]+", re.sub(r"-(?=[a-z]{2,3}$)", " ", name))
    keys = [fold(word) for word in words]
    while count := kinds.leading(keys[:-1])[0]:
        del words[:count], keys[:count]
    while count := kinds.trailing(keys[1:])[0]:
        del words[-count:], keys[-count:]
    name = " ".join(words)
    if UNSPACED.match(name):
        start, end = kinds.prefix(name)[0], kinds.suffix(name)[0]
        return name[start if start > 2 else 0 : end if end > 1 else None]
    return name


@lru_cache(REMEMBERED)
def town_key(town: str, languages: Languages) -> str:
    """The same for `St. Louis` and `Saint Louis`, and for `Paris 8e` and `Paris Cedex 08`."""
    numbered = re.fullmatch(r"(\D{2,}?)[ -]+\d.*", town)
    bare = _without_place_words(numbered[1] if numbered else town, languages[:1])
    return "".join(name_words(bare, languages[:1]))


@cache
def _regions_by_key(country: str) -> dict[str, Region]:
    regions = countries()[country].regions if country in countries() else ()
    return {_region_key(name, country): one for one in reversed(regions) for name in one.names}


def _region_key(name: str, country: str) -> str:
    languages = conventions(country).languages
    return _respell(fold(_without_place_words(name, languages)), languages)


@lru_cache(REMEMBERED)
def region_of(name: str, country: str) -> Region | None:
    """As `find_region`, with or without a word such as `Province`, or a long name's end."""
    if region := find_region(name, country):
        return region
    code = find_country(name)
    aliases = countries()[code].names if code and is_territory(code, country) else ()
    for form in (*aliases, *re.split("[/()]", name)):
        if region := find_region(form, country):
            return region
    by_key, key = _regions_by_key(country), _region_key(name, country)
    if key in by_key or len(key) < 4:
        return by_key.get(key)
    longer = {region for known, region in by_key.items() if known.startswith(key)}
    return longer.pop() if len(longer) == 1 else None
