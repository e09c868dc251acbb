"""Composes labelled pieces from the rules under `phrases/`.

The notation is that of `text/grammar.py`, and then:

    {30% text}      the text, three times in ten        <@name>     pieces that the caller supplies
    {~a|b|c}        all of these, in any order          ¶           ends the line unless it is empty
    <+recipient>c/o <@person><->                        one part, with that label
"""

import re
from collections.abc import Iterable
from pathlib import Path
from random import Random

from letterslot.labels import LABELS
from trainer.example import NO_PART, Piece
from trainer.render.blocks import NEWLINE, plain_text
from trainer.render.text import Slot
from trainer.render.text.grammar import Grammar, Node, Uniform, read_rules

PHRASES = Path(__file__).parent / "phrases"

_CHANCE = re.compile(r"(\d+)% (.*)")
# Slots and labels expand to private-use characters, which stand for them until the text is cut.
_FIRST_MARK = 0xE000
_CUTS = re.compile("([\n¶\ue000-\ue0ff])")


def _spelt(node: Node, uniform: Uniform) -> str:
    return node if isinstance(node, str) else node(uniform)


class _LayoutGrammar(Grammar):
    def _alternatives(self, lexemes: list[str]) -> Node:
        if optional := _CHANCE.fullmatch(lexemes[-1]):
            lexemes[-1:] = [optional[2]] if optional[2] else []
            chance, node = int(optional[1]) / 100, super()._alternatives(lexemes)
            return lambda uniform: _spelt(node, uniform) if uniform() < chance else ""
        if lexemes[-1][0] != "~":
            return super()._alternatives(lexemes)
        lexemes[-1:] = filter(None, [lexemes[-1][1:], "|"])
        nodes = []
        while lexemes.pop() != "}":
            nodes.append(self._sequence(lexemes))
        return lambda uniform: "".join(
            [_spelt(node, uniform) for node in sorted(nodes, key=lambda _: uniform())]
        )


class Phrasebook:
    """The layouts, in one language's words."""

    def __init__(self, language: str, slots: Iterable[str]) -> None:
        signs = ["-", *(f"+{label}" for label in LABELS), *(f"@{slot}" for slot in slots)]
        self._signs = {chr(_FIRST_MARK + index): sign for index, sign in enumerate(signs)}
        names = ("layouts", "common", language, f"{language}_specimens")
        rules = read_rules(PHRASES / f"{name}.txt" for name in names)
        self._grammar = _LayoutGrammar(rules, {sign: [mark] for mark, sign in self._signs.items()})

    def pieces(self, rule: str, rng: Random, slot: Slot) -> list[Piece]:
        out: list[Piece] = []
        label, part_start = NO_PART, 0
        for stretch in _CUTS.split(self._grammar.expand(rule, rng)):
            sign = self._signs.get(stretch)
            if stretch == "¶":
                if out and out[-1] != NEWLINE:
                    out.append(NEWLINE)
            elif sign is None:
                if stretch:
                    out.append((stretch, NO_PART))
            elif sign[0] == "@":
                out += slot(sign[1:])
            elif sign[0] == "+":
                label, part_start = sign[1:], len(out)
            else:
                out[part_start:] = [(plain_text(out[part_start:]), label)]
        return out
