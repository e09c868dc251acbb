"""What the subcommands share."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from functools import partial
from io import BufferedReader

from letterslot.parser import Parser
from letterslot.result import Result

ParseMany = Callable[[Iterable[str]], list[Result]]


class CommandError(Exception):
    """A failure whose message is all that the user needs."""


def load_parser(options: Namespace) -> ParseMany:
    return partial(
        Parser(options.model).parse_many,
        country=options.country,
        assume_address=options.assume_address,
    )


def open_input(path: str) -> BufferedReader:
    return open(sys.stdin.fileno(), "rb", closefd=False) if path == "-" else open(path, "rb")


def tell(message: str) -> None:
    print(f"letterslot: {message}", file=sys.stderr)
