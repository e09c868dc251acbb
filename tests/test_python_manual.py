"""The examples in docs/python.md, run from the page's own text."""

import csv
import os
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import letterslot
from letterslot.weights import SHIPPED

MANUAL = (Path(__file__).parents[1] / "docs/python.md").read_text(encoding="utf-8")


def example(heading):
    section = MANUAL.split(f"# {heading}\n")[1]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def test_the_first_example_prints_what_it_says(capsys):
    code = example("Parsing")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE)


def test_a_pickled_parser_needs_no_model_file(tmp_path):
    path = Path(shutil.copy(SHIPPED / "tiny-us.bin.br", tmp_path))
    parser = letterslot.Parser(path)
    pickled = pickle.dumps(parser)
    path.unlink()
    text = "123 Main Street, Boston MA 02110"
    assert pickle.loads(pickled).parse(text) == parser.parse(text)


def test_the_dask_example_parses_in_other_processes(tmp_path):
    (tmp_path / "example.py").write_text(example("Large tables with Dask"))
    (tmp_path / "orders").mkdir()
    (tmp_path / "orders/1.csv").write_text('id,address\n007,"123 Main St, Boston MA 02110"\n008,\n')
    (tmp_path / "orders/2.csv").write_text('id,address\n009,"14 rue Pasteur, 69007 Lyon"\n')
    environment = {**os.environ, "PYTHONPATH": str(Path(letterslot.__file__).parents[1])}
    environment["DASK_NUM_WORKERS"] = "2"
    subprocess.run(
        [sys.executable, "example.py"], cwd=tmp_path, env=environment, check=True, timeout=120
    )

    files = sorted(tmp_path.glob("parsed/*.csv"))
    rows = [row for file in files for row in csv.DictReader(file.read_text().splitlines())]
    assert [(row["id"], row["city"], row["postcode"]) for row in rows] == [
        ("007", "Boston", "02110"),
        ("008", "", ""),
        ("009", "Lyon", "69007"),
    ]
