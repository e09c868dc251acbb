"""Invented US addresses, all different, which usaddress can parse too."""

import json
from pathlib import Path

from tools.cache import cached

COUNT = 100_000


def addresses_file() -> Path:
    return cached("addresses", [Path(__file__)], _write) / "addresses.json"


def _write(folder: Path) -> None:
    from faker import Faker

    faker = Faker("en_US", use_weighting=False)
    faker.seed_instance(0)
    addresses: dict[str, None] = {}
    while len(addresses) < COUNT:
        addresses[faker.address().replace("\n", ", ")] = None
    (folder / "addresses.json").write_text(json.dumps(list(addresses)), encoding="utf-8")
