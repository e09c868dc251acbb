"""Reads examples written as `[12|house_number] [Elm St|street]⏎[Rye|city]`."""

import re

from trainer.example import assemble


def read_marked(marked, country=None):
    chunks = re.split(r"\[([^][]+)\|([a-z_]+)\]", marked.replace("⏎", "\n").replace("→", "\t"))
    pieces = []
    for index in range(0, len(chunks), 3):
        pieces += [(chunks[index], ""), tuple(chunks[index + 1 : index + 3]) or ("", "")]
    example = assemble(pieces, country)
    return example._replace(is_address=bool(example.spans))
