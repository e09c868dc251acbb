r"""A small generative grammar, read from text files and compiled to closures.

    # A comment.
    == greeting                 Opens a rule: each line below is one alternative.
    3* {Hi|Hello}{ there|}      A weight, and inline alternatives, which nest and may be empty.
    <day:title> at <1-12>:<00-59>       Another rule, with a change of case; number ranges.
    Order <=AA-####>            A code: see CODE_ALPHABETS. Other characters stand for themselves.
    =, day                      Opens a rule whose alternatives are separated by commas too.
    monday, tuesday

A rule that is opened again gains alternatives. `\n` is a line break, `\t` a tab and `\s` a space;
before any other character a backslash takes away its meaning.
"""

import re
import string
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random

Uniform = Callable[[], float]
Node = str | Callable[[Uniform], str]

CODE_ALPHABETS = {
    "#": string.digits,
    "A": string.ascii_uppercase,
    "a": string.ascii_lowercase,
    "X": string.ascii_uppercase + string.digits * 2,
    "x": "0123456789abcdef",
    "*": string.ascii_letters + string.digits,
}


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]


CASES: dict[str, Callable[[str], str]] = {
    "cap": capitalize,
    "title": lambda text: " ".join([capitalize(word) for word in text.split(" ")]),
    "upper": str.upper,
    "lower": str.lower,
    "slug": lambda text: text.lower().replace(" ", "-"),
    "snake": lambda text: text.lower().replace(" ", "_"),
}

_ESCAPES = {"n": "\n", "t": "\t", "s": " "}
_LEXEME = re.compile(r"\\.|<[^<>]+>|[^\\<{|}]+|.")
_WEIGHT = re.compile(r"(\d+)\* (.*)")
_RANGE = re.compile(r"(\d+)-(\d+)")


class GrammarError(ValueError):
    pass


def read_rules(paths: Iterable[Path]) -> dict[str, list[str]]:
    """Each rule's alternatives, still unparsed."""
    rules: dict[str, list[str]] = {}
    for path in paths:
        alternatives = None
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if not line or line.startswith("# "):
                continue
            if line.startswith(("== ", "=, ")):
                alternatives, is_list = rules.setdefault(line[3:], []), line[1] == ","
            elif alternatives is None:
                raise GrammarError(f"{path}:{number}: text before the first rule")
            else:
                alternatives.extend(line.split(", ") if is_list else [line])
    return rules


class Grammar:
    """`rules` hold patterns. `words` are further rules, whose alternatives are taken literally."""

    def __init__(
        self, rules: Mapping[str, Sequence[str]], words: Mapping[str, Sequence[str]]
    ) -> None:
        self._names = {*rules, *words}
        self._nodes: dict[str, Callable[[Uniform], str]] = {}
        for name in {**rules, **words}:
            options: list[Node] = list(words.get(name, ()))
            for pattern in rules.get(name, ()):
                try:
                    options += self._weighted(pattern)
                except GrammarError as error:
                    raise GrammarError(f"{error} in rule {name}: {pattern}") from None
            if not options:
                raise GrammarError(f"rule {name} is empty")
            self._nodes[name] = _choice(options)

    def expand(self, rule: str, rng: Random) -> str:
        return self._nodes[rule](rng.random)

    def _weighted(self, pattern: str) -> list[Node]:
        weight = 1
        if match := _WEIGHT.fullmatch(pattern):
            weight, pattern = int(match[1]), match[2]
        lexemes = _LEXEME.findall(pattern)[::-1]
        node = self._sequence(lexemes)
        if lexemes:
            raise GrammarError(f"stray {lexemes[-1]}")
        return [node] * weight

    def _sequence(self, lexemes: list[str]) -> Node:
        """Consumes a stack of lexemes as far as the end of the current alternative."""
        nodes: list[Node] = []
        while lexemes and lexemes[-1] not in ("|", "}"):
            lexeme = lexemes.pop()
            if lexeme == "{":
                nodes.append(self._alternatives(lexemes))
            elif lexeme in ("<", "\\"):
                raise GrammarError(f"stray {lexeme}")
            elif lexeme[0] == "<":
                nodes.append(self._reference(lexeme[1:-1]))
            elif lexeme[0] == "\\":
                nodes.append(_ESCAPES.get(lexeme[1], lexeme[1]))
            else:
                nodes.append(lexeme)
        return _concatenation(nodes)

    def _alternatives(self, lexemes: list[str]) -> Node:
        options = []
        while True:
            options.append(self._sequence(lexemes))
            if not lexemes:
                raise GrammarError("unclosed {")
            if lexemes.pop() == "}":
                return _choice(options)

    def _reference(self, body: str) -> Node:
        if body[0] == "=":
            return _code(body[1:])
        if match := _RANGE.fullmatch(body):
            return _number(match[1], match[2])
        name, _, case = body.partition(":")
        if name not in self._names or (case and case not in CASES):
            raise GrammarError(f"unknown <{body}>")
        nodes = self._nodes
        if not case:
            return lambda uniform: nodes[name](uniform)
        change = CASES[case]
        return lambda uniform: change(nodes[name](uniform))


def _choice(options: list[Node]) -> Callable[[Uniform], str]:
    count = len(options)

    def choose(uniform: Uniform) -> str:
        node = options[int(uniform() * count)]
        return node if isinstance(node, str) else node(uniform)

    return choose


def _concatenation(nodes: list[Node]) -> Node:
    if len(nodes) < 2:
        return nodes[0] if nodes else ""
    return lambda uniform: "".join([n if isinstance(n, str) else n(uniform) for n in nodes])


def _number(first: str, last: str) -> Node:
    """A number in the range, padded with zeros to the width of its first."""
    low, count, width = int(first), int(last) - int(first) + 1, len(first)
    return lambda uniform: str(low + int(uniform() * count)).zfill(width)


def _code(pattern: str) -> Node:
    alphabets = [CODE_ALPHABETS.get(mark, mark) for mark in pattern]
    return lambda uniform: "".join([a[int(uniform() * len(a))] for a in alphabets])
