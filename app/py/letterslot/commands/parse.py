"""`letterslot parse`: one text, or a stream of JSON lines."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from io import BufferedReader

from letterslot.commands import ParseMany, load_parser, open_input, tell
from letterslot.encode import MAX_CODE_POINTS, MAX_TOKENS
from letterslot.result import Offsets, Result

_BYTES_A_READ = 1 << 16
_BAD_LINES_NAMED = 5
_EXPLANATIONS = {
    "not_address": "no address was found",
    "too_long": f"the text has over {MAX_CODE_POINTS} characters or {MAX_TOKENS} tokens",
    "invalid_unicode": "the text is not valid UTF-8",
}
# JSON allows these three inside a string, but some readers take them for line breaks.
_LINE_BREAKS = ("\x85", "\u2028", "\u2029")
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def run(options: Namespace) -> None:
    if options.jsonl is not None:
        if options.text:
            options.refuse("give either TEXT or --jsonl, not both")
        with open_input(options.jsonl) as source:
            _parse_lines(source, load_parser(options), options.offsets)
        return
    [result] = load_parser(options)([_read_text(options)])
    if options.json:
        _write_json([result], options.offsets)
    else:
        sys.stdout.buffer.write(describe(result, options.offsets).encode())


def _read_text(options: Namespace) -> str:
    if options.text not in ([], ["-"]):
        return " ".join(options.text)
    if not options.text and sys.stdin.isatty():
        options.refuse("give a TEXT to parse, or --jsonl")
    # Enough bytes to be past the limit, however wide the characters.
    data = sys.stdin.buffer.read(4 * (MAX_CODE_POINTS + 2))
    return data.decode("utf-8-sig", "surrogateescape")


def describe(result: Result, offsets: Offsets) -> str:
    """The parts as a table for people to read."""
    if result.status != "ok":
        return f"{result.status}: {_EXPLANATIONS[result.reason or result.status]}\n"
    parts = result.to_dict(offsets)["parts"]
    shown = ["".join(c if c.isprintable() else " " for c in part["raw"]) for part in parts]
    width = max(map(len, shown), default=0)
    lines = [
        f"{part['label']:<12}  {raw:<{width}}  {part['confidence']:4.0%}  "
        f"{part['start']}-{part['end']}\n"
        for part, raw in zip(parts, shown, strict=True)
    ]
    country = result.country or "unknown"
    return "".join(lines) + f"\nconfidence {result.confidence or 0:.0%}, country {country}\n"


def _parse_lines(source: BufferedReader, parse_many: ParseMany, offsets: Offsets) -> None:
    count = bad = 0
    for lines in _waiting_lines(source):
        texts: list[str | None] = []
        for line in lines:
            count += 1
            try:
                texts.append(_text_of(line))
            except ValueError as fault:
                texts.append(None)
                bad += 1
                if bad <= _BAD_LINES_NAMED:
                    tell(f"line {count} {fault}")
        parsed = iter(parse_many([text for text in texts if text is not None]))
        refusal = Result("unsupported", reason="invalid_input")
        _write_json([refusal if text is None else next(parsed) for text in texts], offsets)
    if bad > _BAD_LINES_NAMED:
        tell(f"{bad} of {count} lines were invalid")


def _waiting_lines(source: BufferedReader) -> Iterator[list[bytes]]:
    """The whole lines that have arrived: a batch from a file, one from a program that waits."""
    unfinished = bytearray()
    while block := source.read1(_BYTES_A_READ):
        *lines, rest = block.split(b"\n")
        if lines:
            lines[0] = bytes(unfinished) + lines[0]
            unfinished.clear()
            yield lines
        unfinished += rest
    if unfinished:
        yield [bytes(unfinished)]


def _text_of(line: bytes) -> str:
    try:
        record = json.loads(line.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError:
        raise ValueError("is not UTF-8") from None
    except (ValueError, RecursionError):
        raise ValueError("is not JSON" if line.strip() else "is blank") from None
    text = record.get("text") if isinstance(record, dict) else None
    if not isinstance(text, str):
        raise ValueError('is not an object with a "text" string')
    return text


def _write_json(results: list[Result], offsets: Offsets) -> None:
    lines = "".join([_to_json(result.to_dict(offsets)) + "\n" for result in results])
    for character in _LINE_BREAKS:
        lines = lines.replace(character, f"\\u{ord(character):04x}")
    sys.stdout.buffer.write(lines.encode())
    sys.stdout.buffer.flush()
