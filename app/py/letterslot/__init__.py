"""Letterslot finds the parts of a postal address in a text."""

from functools import cache

from letterslot.asset import AssetError
from letterslot.parser import Parser
from letterslot.result import Result, Span

__all__ = ["AssetError", "Parser", "Result", "Span", "parse"]

_standard_parser = cache(Parser)


def parse(text: str, *, country: str | None = None, assume_address: bool = False) -> Result:
    """Parse one text with the standard model, which is loaded on first use."""
    return _standard_parser().parse(text, country=country, assume_address=assume_address)
