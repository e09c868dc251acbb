"""Germany's towns, Ortsteile and Kreise, and the firms that have a postcode of their own."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from trainer.data.geonames import postal_places
from trainer.data.sampling import Weighted
from trainer.data.tables import Row

_FIRM = re.compile(
    r"[\d&+]|[A-Z]{2}|mbH|\be\. ?[VKG]\b|\beG\b|\b(?:Stadt|Deutsche[rs]?|für|und|des)\b"
    r"|(?i:amt|gericht|kasse|bank|versicherung|verlag|werke?|verwaltung|zeitung|service|versand"
    r"|klinikum|center|ministerium|universität|kammer|schaft|direktion|zentrale|zentrum|bezirk)\b"
)
_TOWN = re.compile(
    r"(?:(?:Bad|Groß|Klein|Alt|Neu|Sankt|St\.|Markt|Ober|Unter|Hohen|Ostseebad) )?[^ ,]+"
    r"(?: \(.+\)| (?:am|an der|im|in der|in|bei|ob der|vor der|auf|unter) [^,]+)?"
)
_STATES = {
    "Bavaria": "Bayern",
    "Land Berlin": "Berlin",
    "Lower Saxony": "Niedersachsen",
    "Mecklenburg-Western Pomerania": "Mecklenburg-Vorpommern",
    "Saxony": "Sachsen",
    "Saxony-Anhalt": "Sachsen-Anhalt",
    "Thuringia": "Thüringen",
}


class Town(NamedTuple):
    postcode: str
    name: str
    ortsteil: str
    state: str


class Places:
    def __init__(self, data: Path, rows: Iterable[Row]) -> None:
        self._mentions: Counter[str] = Counter()
        kreise = set()
        for row in rows:
            self._mentions[row.city] += 1
            if row.county.startswith(("Landkreis ", "Kreis ")):
                name = row.county.partition(" ")[2]
                kreise.add(name if "kreis" in name.lower() or "egion" in name else row.county)
        self.kreise = sorted(kreise)
        self.firms: list[str] = []
        towns = self._sort_out(postal_places(data, "DE"))
        self.with_ortsteil = [town for town in towns if town.ortsteil]
        self._postcodes = Counter(town.name for town in towns)
        # The rows that name a town stand in for its population.
        self.town = Weighted(
            (town, (2 + self._mentions[town.name]) / self._postcodes[town.name]) for town in towns
        )

    def gazetteer(self) -> list[str]:
        names = Counter({name: self._mentions[name] + n for name, n in self._postcodes.items()})
        for name, count in list(names.items()):
            short = re.split(r" (?:am|an der|im|in der|bei) | ?[(/]", name)[0]
            names[short] = max(names[short], count)
        ortsteile = [town.ortsteil for town in self.with_ortsteil]
        return list(dict.fromkeys([name for name, _ in names.most_common()] + ortsteile))[:16_000]

    def _sort_out(self, places: list[list[str]]) -> list[Town]:
        """GeoNames lists towns, towns with an Ortsteil after them, and firms, all alike."""
        towns = []
        longer = []
        for postcode, place, state in places:
            state = _STATES.get(state, state)
            if _FIRM.search(place) and self._mentions[place] < 2:
                if "Ã" not in place:  # Some were decoded wrongly.
                    self.firms.append(place.strip())
            elif _TOWN.fullmatch(place) or self._mentions[place] > 1:
                towns.append(Town(postcode, place, "", state))
            elif name := _TOWN.match(place):
                longer.append(Town(postcode, name[0], place[name.end() :].strip(), state))
        known = {town.name for town in towns}
        return towns + [
            town
            for town in longer
            if (town.name in known or town.name in self._mentions)
            and len(town.ortsteil) > 2
            and _TOWN.fullmatch(town.ortsteil)
        ]
