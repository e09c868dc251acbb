"""One file a country, named for its ISO code. docs/countries.md tells how to write one."""

import importlib
import pkgutil
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from letterslot.postal.countries import OVERSEAS_REGIONS, countries

from ..data.labelled import DataError
from ..data.tables import country_lines
from ..languages import FALLBACK, known_languages, language
from .base import Country
from .generic import FileCountry
from .settings import CountrySettings, Habit, read_country, read_habits

_FOLDER = Path(__file__).parent
_HABITS = _FOLDER / "habits"
_ENOUGH_ROWS = 1000
_PLACES_WORTH_A_ROW = 4
_FEWEST_VARIED_ROWS = 40


def known_codes() -> list[str]:
    names = {*_modules(), *(path.stem for path in _FOLDER.glob("[a-z][a-z].toml"))}
    return sorted(name.upper() for name in names)


def load_country(code: str, data: Path | None) -> Country:
    """A module wins over a TOML file. Without a data folder, every address is invented."""
    if data is None:
        return FileCountry(code, country_settings(code), None)
    if code not in known_codes():
        raise ValueError(
            f"no country {code!r}: write {_FOLDER / code.lower()}.toml, "
            f"or choose from {', '.join(known_codes())}"
        )
    if code.lower() in _modules():
        return _from_module(code.lower(), data)
    country_lines(data, code)
    return FileCountry(code, country_settings(code), data)


def other_countries(known: Collection[str], data: Path | None) -> list[FileCountry]:
    """The rest of the world, with shares that follow how much there is to learn from."""
    others = []
    covered = {*known, *(x for code in known for x in OVERSEAS_REGIONS.get(code, ()))}
    for code in countries():
        if code not in covered:
            country = FileCountry(code, country_settings(code), data)
            material = country.row_count + country.main.places.count // _PLACES_WORTH_A_ROW
            if not (_FOLDER / f"{code.lower()}.toml").exists():
                country.share *= min(1, (material + 10) / _ENOUGH_ROWS) ** 0.5
                for writing in country.writings:
                    writing.settings.real *= min(1, writing.rows.count / _FEWEST_VARIED_ROWS)
            if material or not data:
                others.append(country)
    return others


def country_settings(code: str) -> CountrySettings:
    """A country with no file gets elsewhere.toml, in its own or a kindred language if we can."""
    if (path := _FOLDER / f"{code.lower()}.toml").exists():
        return read_country(path)
    settings = read_country(_FOLDER / "elsewhere.toml")
    spoken = countries()[code].languages
    # The habits say where these languages are written, and how often.
    further = {habit.writing.language for habit in _habits() if habit.is_further}
    languages = [x for x in known_languages() if x not in further]
    ours = {tongue: x for x in languages for tongue in (x, *language(x).kin)}
    own = next((ours[tongue] for tongue in spoken if tongue in ours), FALLBACK)
    if own != FALLBACK:
        english, *others = settings.writings
        native = replace(english, language=own, rules="", lines=[])
        settings.writings = [native, replace(english, weight=english.weight / 3), *others]
    for habit in _habits():
        if code in habit.countries:
            _adopt(settings, habit)
    return settings


@cache
def _habits() -> list[Habit]:
    return [habit for path in sorted(_HABITS.glob("*.toml")) for habit in read_habits(path)]


def _adopt(settings: CountrySettings, habit: Habit) -> None:
    if habit.is_further:
        settings.writings.append(replace(habit.writing))
        return
    for writing in settings.writings:
        if writing.language == habit.writing.language:
            writing.rules += habit.writing.rules


def _from_module(name: str, data: Path) -> Country:
    try:
        module = importlib.import_module(f"{__name__}.{name}")
    except ImportError as error:
        raise DataError(f"{_FOLDER / name}.py: {error}; see docs/countries.md") from error
    if not hasattr(module, "load"):
        raise DataError(f"{module.__file__} has no function load(data)")
    country: Country = module.load(data)
    return country


def _modules() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if len(module.name) == 2]
