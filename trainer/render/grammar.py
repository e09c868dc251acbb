"""Composes labelled text from rules kept in plain files.

A file has sections headed `== name`. A section's lines are the rule's alternatives, several to a
line if parted by `|`; a line that starts `3× ` counts three times, and `;;` starts a comment line.
A heading that comes again, in any of the files, adds to its rule. In an alternative:

    {name}          another rule              {@name}        pieces that the caller supplies
    {a|b|}          one of these              {30% text}     the text, three times in ten
    {~a|b|c}        all, in any order         {^text}        in capitals
    {1..99}         a number; {01..12} pads   {=A#-**}       a letter, a digit, two of either
    {city: text}    one part, so labelled     {none: text}   no part, whatever it holds
    ¶ ends the line unless it is empty        ⏎ ⇥ ␣ ¦        line break, tab, space and `|`
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from string import ascii_uppercase, digits

from letterslot.labels import LABELS
from trainer.example import NO_PART, Piece

NEWLINE: Piece = ("\n", NO_PART)

Slot = Callable[[str], list[Piece]]
_Node = Callable[[Random, Slot, list[Piece]], None]

_SIGNS = str.maketrans({"⇥": "\t", "␣": " ", "¦": "|"})
_ALPHABETS = {"#": digits, "A": ascii_uppercase, "*": digits + ascii_uppercase}


def read_sections(paths: Iterable[Path]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("== "):
                lines = sections.setdefault(line[3:], [])
            elif line and not line.startswith(";;"):
                lines.append(line)
    return sections


def plain_text(pieces: list[Piece]) -> str:
    return "".join([text for text, _ in pieces])


def _no_slot(name: str) -> list[Piece]:
    raise ValueError(f"nothing fills {{@{name}}} here")


class Grammar:
    def __init__(self, paths: Iterable[Path]) -> None:
        sections = read_sections(paths)
        # Made empty first, so that a rule can name one that comes later.
        self._rules: dict[str, list[_Node]] = {name: [] for name in sections}
        for name, lines in sections.items():
            for line in lines:
                weighted = re.fullmatch(r"(\d+)× (.*)", line)
                times, source = weighted.groups() if weighted else (1, line)
                self._rules[name] += self._alternatives(source) * int(times)

    def expand(self, rule: str, rng: Random, slot: Slot = _no_slot) -> list[Piece]:
        out: list[Piece] = []
        options = self._rules[rule]
        options[int(rng.random() * len(options))](rng, slot, out)
        return out

    def text(self, rule: str, rng: Random, slot: Slot = _no_slot) -> str:
        return plain_text(self.expand(rule, rng, slot))

    def _alternatives(self, source: str) -> list[_Node]:
        options: list[list[_Node]] = [[]]
        depth = 0
        inner = ""
        for chunk in filter(None, re.split("([{}|¶⏎])", source)):
            depth += (chunk == "{") - (chunk == "}")
            if depth:
                inner += chunk
            elif chunk == "}":
                options[-1].append(self._braces(inner[1:]))
                inner = ""
            elif chunk == "|":
                options.append([])
            else:
                options[-1].append(_end_line if chunk == "¶" else _literal(chunk))
        if depth:
            raise ValueError(f"unbalanced braces in {source!r}")
        return [_sequence(nodes) for nodes in options]

    def _braces(self, inner: str) -> _Node:
        if re.fullmatch(r"\w+", inner):
            if inner not in self._rules:
                raise ValueError(f"no rule named {inner!r}")
            return _choice(self._rules[inner])
        if re.fullmatch(r"@\w+", inner):
            return lambda rng, slot, out: out.extend(slot(inner[1:]))
        if bounds := re.fullmatch(r"(\d+)\.\.(\d+)", inner):
            return _number(*bounds.groups())
        if chance := re.fullmatch(r"(\d+)% (.*)", inner):
            return _maybe(int(chance[1]) / 100, _choice(self._alternatives(chance[2])))
        if (part := re.fullmatch(r"(\w+): (.*)", inner)) and part[1] in (*LABELS, "none"):
            label = NO_PART if part[1] == "none" else part[1]
            return _merged(_choice(self._alternatives(part[2])), label, str)
        if inner[0] == "^":
            return _merged(_choice(self._alternatives(inner[1:])), NO_PART, str.upper)
        if inner[0] == "~":
            return _shuffled(self._alternatives(inner[1:]))
        if inner[0] == "=":
            return _code(inner[1:])
        return _choice(self._alternatives(inner))


def _literal(source: str) -> _Node:
    piece = NEWLINE if source == "⏎" else (source.translate(_SIGNS), NO_PART)
    return lambda rng, slot, out: out.append(piece)


def _end_line(rng: Random, slot: Slot, out: list[Piece]) -> None:
    if out and out[-1] != NEWLINE:
        out.append(NEWLINE)


def _sequence(nodes: list[_Node]) -> _Node:
    def emit(rng: Random, slot: Slot, out: list[Piece]) -> None:
        for node in nodes:
            node(rng, slot, out)

    return nodes[0] if len(nodes) == 1 else emit


def _choice(options: list[_Node]) -> _Node:
    return lambda rng, slot, out: options[int(rng.random() * len(options))](rng, slot, out)


def _maybe(chance: float, node: _Node) -> _Node:
    return lambda rng, slot, out: node(rng, slot, out) if rng.random() < chance else None


def _shuffled(nodes: list[_Node]) -> _Node:
    def emit(rng: Random, slot: Slot, out: list[Piece]) -> None:
        for node in sorted(nodes, key=lambda _: rng.random()):
            node(rng, slot, out)

    return emit


def _merged(node: _Node, label: str, change: Callable[[str], str]) -> _Node:
    def emit(rng: Random, slot: Slot, out: list[Piece]) -> None:
        inside: list[Piece] = []
        node(rng, slot, inside)
        out.append((change(plain_text(inside)), label))

    return emit


def _number(low: str, high: str) -> _Node:
    first, count = int(low), int(high) - int(low) + 1
    return lambda rng, slot, out: out.append(
        (str(first + int(rng.random() * count)).zfill(len(low)), NO_PART)
    )


def _code(pattern: str) -> _Node:
    alphabets = [_ALPHABETS.get(sign, sign) for sign in pattern]
    return lambda rng, slot, out: out.append(
        ("".join([signs[int(rng.random() * len(signs))] for signs in alphabets]), NO_PART)
    )
