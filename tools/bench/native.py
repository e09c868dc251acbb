"""The figures taken in CPython: usaddress, and our command line."""

import json
import subprocess
import sys
from statistics import median
from time import perf_counter

import usaddress

COMMAND_LINE_TEXTS = 5000


def time_usaddress(texts: list[str]) -> dict[str, float]:
    usaddress.parse(texts[0])
    times = []
    for text in texts:
        started = perf_counter()
        usaddress.parse(text)
        times.append(perf_counter() - started)
    return {"medianMs": 1000 * median(times), "rate": len(times) / sum(times)}


def command_line_rates(texts: list[str]) -> tuple[float, float]:
    """Addresses a second: ours with its start-up, and usaddress's without. Each is the median of
    three turns."""
    texts = texts[:COMMAND_LINE_TEXTS]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts).encode()
    command = [sys.executable, "-m", "letterslot", "parse", "--jsonl"]
    rates, theirs = [], []
    for _ in range(3):
        started = perf_counter()
        output = subprocess.run(command, input=lines, capture_output=True, check=True).stdout
        rates.append(len(texts) / (perf_counter() - started))
        if output.count(b"\n") != len(texts):
            raise RuntimeError("the command line did not answer every line")
        theirs.append(time_usaddress(texts)["rate"])
    return median(rates), median(theirs)
