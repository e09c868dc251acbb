"""Writes the licences of the software that the site redistributes."""

import re
import zipfile
from pathlib import Path

from tools.cache import ROOT
from tools.runtime import wheel_path

PREFACE = """\
The files under assets/ hold this software beside Letterslot's own. Letterslot's tools/slim.py and
tools/pyodide/pack.py trim and compile its Python modules, and are the source of all changes to it.

Python    PSF License 2.0   https://docs.python.org/3/license.html
          Copyright (c) 2001 Python Software Foundation; All Rights Reserved
Pyodide   MPL 2.0           https://github.com/pyodide/pyodide
micropip  MPL 2.0           https://github.com/pyodide/micropip
NumPy     BSD 3-Clause      https://github.com/numpy/numpy
"""
# Of numpy, only the core is shipped.
_LICENCE = re.compile(r".*(dist-info/licenses/(LICENSE.*|numpy/_core/.*)|packaging/LICENSE.BSD)")


def write_notice(target: Path) -> None:
    licences = {"Letterslot": (ROOT / "LICENSE").read_text(encoding="utf-8")}
    for package in ("micropip", "numpy"):
        with zipfile.ZipFile(wheel_path(package)) as wheel:
            names = filter(_LICENCE.fullmatch, wheel.namelist())
            licences |= {name: wheel.read(name).decode() for name in names}
    sections = [f"\n\n==> {name} <==\n\n{text}" for name, text in licences.items()]
    target.write_text(PREFACE + "".join(sections), encoding="utf-8")
