"""Word lists that Faker and Babel supply to the grammars."""

from collections.abc import Collection
from importlib import import_module
from typing import Any

from babel import Locale

LOCALES = {"en": "en_US", "fr": "fr_FR", "de": "de_DE"}
_OTHER_LOCALES = (
    *("ru_RU", "el_GR", "he_IL", "ar_AA", "th_TH", "ja_JP", "zh_CN"),
    *("pl_PL", "it_IT", "es_ES", "nl_NL", "da_DK", "vi_VN", "la"),
)


def _provider(kind: str, locale: str) -> Any:
    return import_module(f"faker.providers.{kind}.{locale}").Provider


def borrowed_words(language: str, address_words: Collection[str]) -> dict[str, list[str]]:
    """Lists by rule name. They leave out `address_words`, which at random could spell a street."""
    locale = LOCALES[language]
    lorem = _provider("lorem", locale)
    lists = {
        "any_word": lorem.word_list,
        "first_name": _provider("person", locale).first_names,
        "job": _provider("job", locale).jobs,
        "colour": _provider("color", locale).all_colors,
        "language_name": [n for code, n in Locale(language).languages.items() if len(code) == 2],
        "currency_name": Locale(language).currencies.values(),
    }
    for part, words in getattr(lorem, "parts_of_speech", {}).items():
        lists[f"any_{part}"] = words
    for other in _OTHER_LOCALES:
        lists[f"word_{other[:2]}"] = _provider("lorem", other).word_list
    return {
        name: sorted({word for word in words if word.lower() not in address_words})
        for name, words in lists.items()
    }
