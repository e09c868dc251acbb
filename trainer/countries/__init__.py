"""One module a country, named for its ISO code. A new country is a new module and its data."""

import importlib
import pkgutil
from pathlib import Path

from trainer.countries.base import Country


def known_codes() -> list[str]:
    return [
        module.name.upper() for module in pkgutil.iter_modules(__path__) if len(module.name) == 2
    ]


def load_country(code: str, data: Path) -> Country:
    if code not in known_codes():
        raise ValueError(f"no country {code!r}: choose from {', '.join(known_codes())}")
    country: Country = importlib.import_module(f"{__name__}.{code.lower()}").load(data)
    return country
