"""How each shipped model is made."""

from dataclasses import dataclass

from letterslot.architecture import Architecture
from trainer.names import GazetteerPlan

_ALL_NAMES = GazetteerPlan(
    ("us", "us_state", "fr", "gb", "ca_au", "de", "given", "family"), 200_000
)


@dataclass(frozen=True)
class Recipe:
    name: str
    architecture: Architecture
    countries: tuple[str, ...] = ("US", "FR", "GB", "CA", "AU", "DE")
    gazetteer: GazetteerPlan = _ALL_NAMES
    steps: int = 20_000
    batch_size: int = 192
    """In rows of 128 tokens, which hold about six examples each."""
    learning_rate: float = 4e-3
    weight_decay: float = 0.05
    teacher: str | None = None
    """A model to learn from as well, which is trained beside this one."""


_STANDARD = Architecture(
    mixer="scan",
    width=96,
    layers=4,
    heads=1,
    feed_forward=128,
    byte_width=16,
    conv_channels=96,
    word_rows=24_576,
    word_width=16,
)
_LARGE = Architecture(
    mixer="attention",
    width=256,
    layers=6,
    heads=4,
    feed_forward=1024,
    byte_width=32,
    conv_channels=192,
    word_rows=49_152,
    word_width=32,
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
        Recipe("standard", _STANDARD, teacher="large"),
        Recipe("large", _LARGE, learning_rate=1.5e-3),
        Recipe(
            "tiny-us",
            _TINY,
            ("US",),
            GazetteerPlan(("us",), 80_000, min_words=2),
            batch_size=64,
            learning_rate=6e-3,
        ),
        Recipe(
            "tiny-fr",
            _TINY._replace(word_rows=5632),
            ("FR",),
            GazetteerPlan(),
            batch_size=64,
            learning_rate=6e-3,
        ),
    )
}
