"""The ways to spell one street or town."""

import re
from functools import lru_cache
from random import Random

from trainer.countries.english.lexicon import DIRECTIONS, NAME_WORDS, TYPES, WORDS, key

_CAPITALS = frozenset(WORDS["capitals"])
_SMALL_WORDS = frozenset(WORDS["small_words"])
_WORD = re.compile(r"[^\W_]+(?:['’]S\b)?")
_ORDINAL = re.compile(r"(\d+)(?:ST|ND|RD|TH)")
_SPELT_ORDINALS = {key(word): number for number, word in enumerate(WORDS["ordinals"], 1)}


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def _natural_word(match: re.Match[str]) -> str:
    word = match[0]
    if word in _CAPITALS:
        return word
    if word[0].isdigit():
        return word.lower() if _ORDINAL.fullmatch(word) else word
    if word in _SMALL_WORDS and match.start():
        return word.lower()
    return "Mc" + word[2:].capitalize() if word.startswith("MC") else word.capitalize()


@lru_cache(maxsize=50_000)
def natural_case(text: str) -> str:
    """Title case for text that is all in one case. Mixed case is left as it was typed."""
    if text.isupper() or text.islower():
        return _WORD.sub(_natural_word, text.upper())
    return text


def _spell(rng: Random, spellings: list[str], short: bool, stop: str) -> str:
    if not short or len(spellings) == 1:
        return spellings[0]
    word = spellings[rng.randrange(1, len(spellings))]
    return word if word == spellings[0] else word + stop


def _spell_direction(rng: Random, word: str, short: bool, stop: str) -> str:
    spellings = DIRECTIONS[key(word)]
    if len(spellings[1]) == 1:
        return _spell(rng, spellings, short, stop)
    first, second = list(spellings[1])
    gap = " " if rng.random() < 0.08 else ""
    if short:
        return first + stop + gap + second + stop
    return spellings[0][:5] + " " + spellings[0][5:].title() if gap else spellings[0]


def _spell_ordinal(rng: Random, word: str) -> str:
    match = _ORDINAL.fullmatch(key(word))
    number = int(match[1]) if match else _SPELT_ORDINALS.get(key(word), 0)
    if not number:
        return word
    chance = rng.random()
    if chance < 0.25 and number <= len(_SPELT_ORDINALS):
        return WORDS["ordinals"][number - 1]
    return str(number) if chance > 0.88 else ordinal(number)


def respell_street(rng: Random, street: str) -> str:
    """Abbreviates or spells out the type and the directions, with or without full stops."""
    words = street.split(" ")
    short = rng.random() < 0.55
    short_direction = rng.random() < (0.85 if short else 0.35)
    stop = "." if rng.random() < 0.27 else ""
    first, last = 0, len(words) - 1
    if last > 1 and key(words[last]) in DIRECTIONS:
        words[last] = _spell_direction(rng, words[last], short_direction, stop)
        last -= 1
    if last > 0 and key(words[last]) in TYPES:
        words[last] = _spell(rng, TYPES[key(words[last])], short, stop)
        last -= 1
        if last >= 0:
            words[last] = _spell_ordinal(rng, words[last])
    if last > 0 and key(words[0]) in DIRECTIONS:
        words[0] = _spell_direction(rng, words[0], short_direction, stop)
        first = 1
    for index in range(first, last):
        if (spellings := NAME_WORDS.get(key(words[index]))) and key(words[index]) != "ST":
            words[index] = _spell(rng, spellings, short and rng.random() < 0.6, stop)
    text = " ".join(words)
    return text.upper() if street.isupper() else text


def respell_town(rng: Random, town: str) -> str:
    """`Fort Walton Beach` as `Ft. Walton Beach` or `Ft Walton Bch`, and the other way."""
    words = town.split(" ")
    if len(words) == 1:
        return town.replace("-", " ") if rng.random() < 0.3 else town
    stop = "." if rng.random() < 0.5 else ""
    for index, word in enumerate(words):
        if spellings := NAME_WORDS.get(key(word)):
            usually_short = spellings[0] in ("Saint", "Sainte", "Fort", "Mount")
            short = rng.random() < (0.7 if usually_short else 0.25)
            words[index] = _spell(rng, spellings, short, stop)
    text = " ".join(words)
    return text.upper() if town.isupper() else text


def town_variants(town: str) -> list[str]:
    """The name, and its other spellings that are as usual."""
    variants = [town]
    for full, short in (("Saint", "St"), ("Fort", "Ft"), ("Mount", "Mt")):
        pattern = rf"\b(?:{full}|{short}\.?) "
        if re.search(pattern, town):
            variants += [re.sub(pattern, word + " ", town) for word in (full, short)]
    return variants
