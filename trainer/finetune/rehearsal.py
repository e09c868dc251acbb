"""Invented addresses of the countries that a model already knows, as that model labels them."""

from pathlib import Path
from random import Random

from letterslot.asset import Asset
from letterslot.backends.cpu import CpuBackend
from letterslot.parser import parse_with
from trainer.example import Example, Span
from trainer.finetune.rows import UserRow
from trainer.finetune.territories import faker_locales, seeded_faker
from trainer.render.text.grammar import Grammar, read_rules

_RULES = read_rules([Path(__file__).with_suffix(".txt")])
# Each word of the rules, and the Faker methods that may give it.
_WORDS = {
    "family": ("last_name",),
    "given": ("first_name",),
    "town": ("city_name", "city"),
    "county": ("county", "department_name", "city"),
    "state": ("state", "province", "region", "city"),
    "state_code": ("state_abbr", "province_abbr", "city"),
    "postcode": ("postcode",),
}
_FROM_RULES = 0.8
_LEAST_CONFIDENCE = 0.5


def rehearsal_rows(asset: Asset, count: int, seed: int) -> list[UserRow]:
    """Of `count` addresses, those that the model is sure of."""
    backend = CpuBackend(asset)
    rows = []
    for code in asset.countries:
        texts = _invent(code, count // len(asset.countries), seed)
        for result in parse_with(asset, backend, texts, code):
            if (result.confidence or 0) >= _LEAST_CONFIDENCE:
                spans = [Span(part.start, part.end, part.label) for part in result.parts]
                parts = [(part.raw, part.label) for part in result.parts]
                rows.append(UserRow(code, parts, Example(result.text, spans, code)))
    return rows


def _invent(code: str, count: int, seed: int) -> list[str]:
    """None for a country that Faker doesn't know."""
    locales = faker_locales(code, "address")
    if not locales:
        return []
    faker, rng = seeded_faker(locales[0], seed), Random(seed)
    ruled = round(_FROM_RULES * count) if code in _RULES else 0
    texts = [faker.address() for _ in range(count - ruled)]
    if ruled:
        words = {}
        for word, methods in _WORDS.items():
            make = next(getattr(faker, method) for method in methods if hasattr(faker, method))
            words[word] = [make() for _ in range(ruled)]
        grammar = Grammar(_RULES, words)
        texts += [grammar.expand(code, rng) for _ in range(ruled)]
    return texts
