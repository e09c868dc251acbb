"""How each shipped model is made. `make weights` runs these as they stand."""

from dataclasses import asdict, dataclass, field
from typing import Any

from letterslot.architecture import Architecture
from letterslot.asset import ELSEWHERE
from letterslot.tokens import TOKENIZER_VERSION

from .coverage import COUNTRIES
from .names import GazetteerPlan

_ALL_NAMES = GazetteerPlan(
    {
        "country": 8_000,
        "region": 12_000,
        "given": 20_000,
        "family": 30_000,
        "town_region": 25_000,
        "neighbourhood": 76_000,
        "town": 400_000,
    },
    596_000,
)
_NO_NAMES = dict.fromkeys(_ALL_NAMES.most_names, 0)


@dataclass(frozen=True)
class Recipe:
    name: str
    architecture: Architecture
    countries: tuple[str, ...] = (*COUNTRIES, ELSEWHERE)
    gazetteer: GazetteerPlan = field(default_factory=lambda: _ALL_NAMES)
    steps: int = 28_286
    batch_size: int = 192
    """In units of 128 tokens, which hold about five examples each."""
    learning_rate: float = 4e-3
    weight_decay: float = 0.05
    teacher: str | None = None
    """A model to learn from as well, which is trained beside this one."""
    row_tokens: int = 128
    """A power of two. A longer example is left out."""
    reuse: int = 1
    """How many steps learn from each rendered batch, for when rendering can't keep up."""
    tokenizer_version: int = TOKENIZER_VERSION
    """An earlier one is only for going on with a model that has it."""
    muon: bool = False
    """Whether the inner matrices learn by Muon. All else learns by AdamW."""
    dropout: float = 0.0

    def to_data(self) -> dict[str, Any]:
        return asdict(self) | {"architecture": self.architecture._asdict()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Recipe":
        rebuilt: dict[str, Any] = {
            "architecture": Architecture(**data["architecture"]),
            "countries": tuple(data["countries"]),
            "gazetteer": GazetteerPlan(**data["gazetteer"]),
        }
        return cls(**data | rebuilt)


_STANDARD = Architecture(
    mixer="scan",
    width=128,
    layers=5,
    heads=1,
    feed_forward=320,
    byte_width=24,
    conv_channels=160,
    word_rows=65_536,
    word_width=20,
)
_LARGE = Architecture(
    mixer="attention",
    width=256,
    layers=6,
    heads=4,
    feed_forward=1024,
    byte_width=32,
    conv_channels=192,
    word_rows=65_536,
    word_width=64,
)
_TINY = Architecture(
    mixer="scan",
    width=48,
    layers=3,
    heads=1,
    feed_forward=64,
    byte_width=12,
    conv_channels=64,
    word_rows=3072,
    word_width=8,
)

RECIPES = {
    recipe.name: recipe
    for recipe in (
        Recipe(
            "standard",
            _STANDARD,
            teacher="large",
            row_tokens=256,
            reuse=4,
            muon=True,
            dropout=0.05,
        ),
        Recipe(
            "large",
            _LARGE,
            learning_rate=1.5e-3,
            weight_decay=0.1,
            row_tokens=256,
            reuse=4,
            muon=True,
            dropout=0.1,
        ),
        Recipe(
            "tiny-us",
            _TINY,
            ("US", ELSEWHERE),
            GazetteerPlan(_NO_NAMES | {"town": 10_000}, 10_000, min_words=2),
            steps=10_000,
            batch_size=64,
            learning_rate=8e-3,
            reuse=6,
            muon=True,
        ),
        Recipe(
            "tiny-fr",
            _TINY._replace(word_rows=5632),
            ("FR", ELSEWHERE),
            GazetteerPlan(),
            steps=6000,
            batch_size=64,
            learning_rate=6e-3,
            reuse=3,
        ),
    )
}
