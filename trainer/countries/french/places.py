"""France's communes, with their postcodes, départements, régions and CEDEX offices."""

from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

from trainer.countries.french.spelling import postal_norm
from trainer.data.geonames import postal_places
from trainer.data.sampling import Weighted
from trainer.data.tables import read_vocab

_GAZETTEER_COMMUNES = 23_500


class Commune(NamedTuple):
    postcode: str
    name: str
    type: str
    departement_code: str
    departement: str
    region: str
    population: str


class Places:
    def __init__(self, data: Path) -> None:
        communes = [Commune(*row) for row in read_vocab(data, "fr-communes") if row[0]]
        communes.sort(key=lambda commune: -int(commune.population or 0))
        postcodes = Counter(commune[1:4] for commune in communes)
        people = [int(commune.population or 300) + 30 for commune in communes]
        # Half of the draws go where people live, and half reach every village.
        scale = sum(people) / sum(count**0.3 for count in people)
        self.commune = Weighted(
            (commune, count / postcodes[commune[1:4]] + 0.7 * scale * count**0.3)
            for commune, count in zip(communes, people, strict=True)
        )
        self.by_postcode = {commune.postcode: commune for commune in reversed(communes)}
        self.postal_names = {postal_norm(commune.name) for commune in communes}
        self._offices = [
            (postcode[:5], place.rstrip("0123456789 "), postcode[6:])
            for postcode, place, _ in postal_places(data, "FR")
            if postcode[6:11] == "CEDEX"
        ]
        self._villages = [row for row in read_vocab(data, "fr-hexasmal") if row[2]]

    def cedex_office(self, rng: Random) -> tuple[str, str, str]:
        """A postcode, its town and its CEDEX."""
        return rng.choice(self._offices)

    def village(self, rng: Random) -> tuple[str, str, str]:
        """A postcode, its town, and a village that La Poste puts on the line above them."""
        postcode, _, village, town = rng.choice(self._villages)
        return postcode, town, village

    def gazetteer(self) -> list[str]:
        communes = self.commune.items
        names = [commune.name for commune in communes if "Arrondissement" not in commune.name]
        spellings = []
        for name in list(dict.fromkeys(names))[:_GAZETTEER_COMMUNES]:
            spellings += [name, name.replace("Sainte-", "Ste-").replace("Saint-", "St-")]
        return list(dict.fromkeys(spellings))
