"""The one notation in which the trainer's text is written. docs/templates.md describes it.

A template compiles to a closure, which expands to a string with private-use marks in it for the
parts. Cutting at the marks gives labelled pieces.
"""

import re
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from .data.settings import read_text
from .example import NO_PART, Piece, plain_text
from .filters import FILTERS, masked

NEWLINE: Piece = ("\n", NO_PART)

Slots = Callable[[str], str | list[Piece]]
"""Gives what `<@name>` stands for: some text, or pieces that have their labels."""

_CODE_ALPHABETS = {
    "#": string.digits,
    "%": "111122233445566789",
    "A": string.ascii_uppercase,
    "@": "AAAAABBBBBCCCDDEEFGHJKLMNPRST",
    "a": string.ascii_lowercase,
    "X": string.ascii_uppercase + string.digits * 2,
    "x": "0123456789abcdef",
    "*": string.ascii_letters + string.digits,
}
_ESCAPES = {"n": "\n", "t": "\t", "s": " "}
_LEXEME = re.compile(r"\\.|<[^<>]+>|\[\w+ |\{(?:~|\d+% )?|[^\\<{|}\[\]]+|.", re.DOTALL)
_WEIGHT = re.compile(r"(\d+)\* (.*)")
_RANGE = re.compile(r"(\d+)-(\d+)")
# Near misses, which would otherwise pass for text.
_SLIPS = {
    re.compile(r"^\s*=[=,] *[a-z_]+!?\s*$"): "a rule opens with `== name`, not indented",
    re.compile(r"^\d+\*[\[<{]|^\d*\.\d+\* "): "a weight is a whole number, a star and a space",
    re.compile(r"(?<!\\)\{\d+%[\[<{]"): "a space follows a chance, as in `{30% text}`",
}

# Private-use characters, which no filter changes. A part opens with its label's mark and ends with
# _CLOSE. _EMPTY stands for a slot that gave nothing, and _INSERT for one that gave labelled pieces.
_CLOSE, _EMPTY, _INSERT = "\U000f0000", "\U000f0001", "\U000f0002"
_FIRST_LABEL = 0xF0003
_CUTS = re.compile("([\n¶\U000f0000-\U000f00ff])")
_labels: list[str] = []


class TemplateError(ValueError):
    pass


class _Expansion:
    __slots__ = ("inserts", "random", "rules", "slots", "tags")

    def __init__(
        self, rules: "Mapping[str, list[Node]]", rng: Random, slots: Slots, tags: list[str]
    ) -> None:
        self.rules, self.random, self.slots, self.tags = rules, rng.random, slots, tags
        self.inserts: list[list[Piece]] = []


Node = str | Callable[[_Expansion], str]


class Template(NamedTuple):
    node: Node
    references: frozenset[str]
    """The rules that it uses."""
    labels: frozenset[str]


class Rule(NamedTuple):
    options: list[Node]
    references: dict[str, str]
    """The rules that it uses, each with the file and line that does."""
    labels: dict[str, str]
    """Likewise, the labels of its parts."""
    replaces: bool = False
    """Whether it discards the alternatives that earlier files gave it."""


Rules = Mapping[str, Rule]


@cache
def read_rules(path: Path) -> Rules:
    return parse_rules(read_text(path), str(path))


def parse_rules(text: str, origin: str) -> Rules:
    rules: dict[str, Rule] = {}
    rule, is_list = None, False
    for number, line in enumerate(text.split("\n"), 1):
        if not line or line.startswith("# "):
            continue
        if line.startswith(("== ", "=, ")):
            name, is_list = line[3:].strip(), line[1] == ","
            rule = rules.setdefault(name.removesuffix("!"), Rule([], {}, {}, name.endswith("!")))
            continue
        where = f"{origin}, line {number}"
        try:
            for slip, advice in _SLIPS.items():
                if slip.search(line):
                    raise TemplateError(advice)
            if rule is None:
                raise TemplateError("text before the first rule")
            for template in line.split(", ") if is_list else [line]:
                weight = _WEIGHT.fullmatch(template)
                node, references, labels = compile_template(weight[2] if weight else template)
                rule.options.extend([node] * (int(weight[1]) if weight else 1))
                rule.references.update(dict.fromkeys(references, where))
                rule.labels.update(dict.fromkeys(labels, where))
        except TemplateError as error:
            raise TemplateError(f"{where}: {error}") from None
    return rules


def word_rules(lists: Mapping[str, Sequence[str]]) -> Rules:
    """Rules whose alternatives are taken literally."""
    return {name: Rule(list(words), {}, {}) for name, words in lists.items() if words}


def merge(layers: Iterable[Rules]) -> Rules:
    """A rule that is opened again gains alternatives, unless it replaces them."""
    merged: dict[str, Rule] = {}
    for rules in layers:
        for name, rule in rules.items():
            before = merged.get(name)
            if before and not rule.replaces:
                rule = before._replace(
                    options=before.options + rule.options,
                    references=before.references | rule.references,
                    labels=before.labels | rule.labels,
                )
            merged[name] = rule
    return merged


def no_slots(name: str) -> str:
    raise TemplateError(f"unknown <@{name}>")


class Grammar:
    """Expands templates, such as `"<greeting>, <@name>"`, under one set of rules."""

    def __init__(self, rules: Rules) -> None:
        for name, rule in rules.items():
            if not rule.options:
                raise TemplateError(f"rule {name} is empty")
            if unknown := min(rule.references.keys() - rules.keys(), default=""):
                raise TemplateError(f"{rule.references[unknown]}: unknown <{unknown}>")
        self._rules = {name: rule.options for name, rule in rules.items()}

    def __contains__(self, rule: str) -> bool:
        return rule in self._rules

    def pieces(
        self, template: str, rng: Random, slots: Slots = no_slots, tags: list[str] | None = None
    ) -> list[Piece]:
        """A part that has an empty slot in it comes out empty. `<#tag>` adds to `tags`."""
        expansion = _Expansion(self._rules, rng, slots, [] if tags is None else tags)
        node, references, _ = compile_template(template)
        if not self._rules.keys() >= references:
            raise TemplateError(f"unknown <{min(references - self._rules.keys())}> in {template}")
        return _cut(_spell(node, expansion), expansion.inserts)

    def text(self, template: str, rng: Random, slots: Slots = no_slots) -> str:
        return plain_text(self.pieces(template, rng, slots))

    def parts(self, template: str, rng: Random, slots: Slots = no_slots) -> dict[str, str]:
        """The text of each label."""
        return {label: text for text, label in self.pieces(template, rng, slots) if label}


def _cut(marked: str, inserts: list[list[Piece]]) -> list[Piece]:
    """Turns an expansion's marks into labels."""
    out: list[Piece] = []
    waiting = iter(inserts)
    # Where parts nest, the outermost gives the label.
    depth, label, start, is_empty = 0, NO_PART, 0, False
    for stretch in _CUTS.split(marked):
        if stretch == "¶":
            if out and out[-1] != NEWLINE:
                out.append(NEWLINE)
        elif stretch < _CLOSE:
            if stretch:
                out.append((stretch, NO_PART))
        elif stretch == _INSERT:
            out += next(waiting)
        elif stretch == _EMPTY:
            is_empty = True
        elif stretch != _CLOSE:
            if not depth:
                label, start, is_empty = _labels[ord(stretch) - _FIRST_LABEL], len(out), False
            depth += 1
        elif not (depth := depth - 1):
            out[start:] = [("" if is_empty else plain_text(out[start:]), label)]
    return out


@cache
def compile_template(template: str) -> Template:
    compiler = _Compiler(template)
    try:
        node = compiler.sequence()
        if compiler.lexemes:
            raise TemplateError(f"stray {compiler.lexemes[-1]}")
    except TemplateError as error:
        raise TemplateError(f"{error} in {template}") from None
    return Template(node, frozenset(compiler.references), frozenset(compiler.labels))


class _Compiler:
    def __init__(self, template: str) -> None:
        self.lexemes: list[str] = _LEXEME.findall(template)[::-1]
        self.references: set[str] = set()
        self.labels: set[str] = set()

    def sequence(self) -> Node:
        """Consumes lexemes as far as the end of the current alternative or part."""
        nodes: list[Node] = []
        while self.lexemes and self.lexemes[-1] not in ("|", "}", "]"):
            lexeme = self.lexemes.pop()
            if lexeme in ("<", "[", "\\"):
                raise TemplateError(f"stray {lexeme}")
            if lexeme[0] == "{":
                nodes.append(self._group(lexeme[1:]))
            elif lexeme[0] == "[":
                self.labels.add(lexeme[1:-1])
                nodes += [_label_mark(lexeme[1:-1]), self.sequence(), _CLOSE]
                self._take("[", "]")
            elif lexeme[0] == "<":
                nodes.append(self._reference(lexeme[1:-1]))
            else:
                nodes.append(_ESCAPES.get(lexeme[1], lexeme[1]) if lexeme[0] == "\\" else lexeme)
        if all(isinstance(node, str) for node in nodes):
            return "".join(map(str, nodes))
        if len(nodes) == 1:
            return nodes[0]
        return lambda e: "".join([node if isinstance(node, str) else node(e) for node in nodes])

    def _take(self, opened: str, *allowed: str) -> str:
        if not self.lexemes or self.lexemes[-1] not in allowed:
            raise TemplateError(f"unclosed {opened}")
        return self.lexemes.pop()

    def _group(self, kind: str) -> Node:
        options = [self.sequence()]
        while self._take("{", "|", "}") == "|":
            options.append(self.sequence())
        if kind == "~":
            return lambda e: "".join(
                [_spell(node, e) for node in sorted(options, key=lambda _: e.random())]
            )
        if kind:
            chance = int(kind[:-2]) / 100
            return lambda e: _choose(options, e) if e.random() < chance else ""
        return partial(_choose, options)

    def _reference(self, body: str) -> Node:
        if body[0] == "=":
            alphabets = [_CODE_ALPHABETS.get(mark, mark) for mark in body[1:]]
            return lambda e: "".join([a[int(e.random() * len(a))] for a in alphabets])
        if body[0] == "#":
            return lambda e: e.tags.extend(body[1:].split()) or ""  # type: ignore[func-returns-value]
        if match := _RANGE.fullmatch(body):
            low, count, width = int(match[1]), int(match[2]) - int(match[1]) + 1, len(match[1])
            if count < 1:
                raise TemplateError(f"backward range <{body}>")
            return lambda e: str(low + int(e.random() * count)).zfill(width)
        name, *names = body.split(":")
        if any(x not in FILTERS and "#" not in x for x in names):
            raise TemplateError(f"unknown filter in <{body}>")
        filters = [FILTERS.get(x) or partial(masked, x) for x in names]
        if name[0] == "@":
            return partial(_fill, name[1:], filters)
        self.references.add(name)
        if filters:
            return lambda e: _filtered(_choose(e.rules[name], e), filters)
        return lambda e: _choose(e.rules[name], e)


def _label_mark(label: str) -> str:
    if label not in _labels:
        _labels.append(label)
    return chr(_FIRST_LABEL + _labels.index(label))


def _spell(node: Node, expansion: _Expansion) -> str:
    return node if isinstance(node, str) else node(expansion)


def _choose(options: list[Node], expansion: _Expansion) -> str:
    node = options[int(expansion.random() * len(options))]
    return node if isinstance(node, str) else node(expansion)


def _filtered(text: str, filters: list[Callable[[str], str]]) -> str:
    if _EMPTY not in text:
        for change in filters:
            text = change(text)
    return text


def _fill(name: str, filters: list[Callable[[str], str]], expansion: _Expansion) -> str:
    value = expansion.slots(name)
    if isinstance(value, str):
        return _filtered(value, filters) or _EMPTY
    expansion.inserts.append([(_filtered(t, filters), x) for t, x in value] if filters else value)
    return _INSERT
