"""Builds an invented address from a plan: a line of a word file that lists its blocks."""

from collections.abc import Callable, Mapping
from random import Random

from trainer.countries.base import Block
from trainer.data.grammar import Grammar
from trainer.example import Piece

Builder = Callable[[Random], list[Piece]]

_GLUES = (" ", " ", " ", ", ", ", ", ", ", " - ")

_RANGE_MARKS = ("-",) * 12 + ("/",) * 4 + (" - ", " - ", "–", " / ", " ", "+", " & ")


def number_range(rng: Random, highest: int = 180) -> str:
    """Neighbouring house numbers: `14-16`."""
    low = 1 + int(rng.random() ** 2 * highest)
    return f"{low}{rng.choice(_RANGE_MARKS)}{low + rng.choice((1, 2, 2, 2, 2, 4, 4, 6, 10))}"


def follow_plan(
    rng: Random, plan: str, grammar: Grammar, builders: Mapping[str, Builder]
) -> tuple[list[Block], str]:
    """The blocks of a plan such as `unit:flat +unit:floor street:numbered`, and its census tags.

    A step is a role, then the name of a builder or of one of the grammar's lists. With a `+` it
    stays on the line of the step before.
    """
    blocks = []
    names = []
    for step in plan.split():
        role, _, name = step.lstrip("+").partition(":")
        pieces = builders[name](rng) if name in builders else [(grammar(rng, name), role)]
        blocks.append(Block(role, pieces, rng.choice(_GLUES) if step[0] == "+" else None))
        names.append(name)
    return blocks, " ".join(dict.fromkeys(names))
