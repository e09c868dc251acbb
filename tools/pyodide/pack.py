"""Runs inside Pyodide, whose bytecode only it can write. Packs what the browser imports.

/sources has the unpacked numpy and micropip, and /project the checkout. It writes the site's wheel,
numpy's one needed extension, and a library of the modules that a whole run imports.
"""

import ast
import asyncio
import encodings
import importlib
import importlib.util
import marshal
import re
import sys
import zipfile
from pathlib import Path

SOURCES = Path("/sources")
PACKAGE = Path("/project/app/py/letterslot")
SHADERS = Path("/project/app/shaders")
OUT = Path("/out")
STANDARD_LIBRARY = Path(encodings.__file__).parents[1]
NUMPY_EXTENSION = "numpy._core._multiarray_umath"

# Imported only on first use, which may be an error.
IMPORTED_LATE = (
    "encodings.ascii",
    "encodings.latin_1",
    "encodings.utf_16_le",
    "encodings.utf_32_le",
    "numpy._core._exceptions",
    "numpy._core.arrayprint",
    "numpy.dtypes",
)

# numpy's front door imports all of numpy, with LAPACK. This one imports a name when it is asked for.
LAZY_NUMPY = """
from importlib import import_module
from numpy._globals import _CopyMode, _NoValue
from numpy.version import __version__
from numpy import _core

def __getattr__(name):
    if name in {homes}:
        globals()[name] = getattr(import_module({homes}[name], "numpy"), name)
        return globals()[name]
    raise AttributeError(f"this build of numpy has no {{name!r}}")
"""


def slim_numpy() -> None:
    numpy = SOURCES / "numpy"
    homes = {
        alias.name: f".{node.module}"
        for node in ast.walk(ast.parse((numpy / "__init__.py").read_text()))
        if isinstance(node, ast.ImportFrom) and node.level and node.module
        for alias in node.names
    }
    core = (numpy / "_core/__init__.py").read_text()
    replacements = {
        "__init__.py": LAZY_NUMPY.format(homes="_HOMES") + f"_HOMES = {homes}",
        # An extension can't be imported from a zip: app/runtime/python.js writes it to /lib.
        "_core/__init__.py": f"__path__.append('/lib')\n{core}",
        "_core/_add_newdocs.py": "",
        "_core/_add_newdocs_scalars.py": "",
        "lib/__init__.py": "",
        "linalg/__init__.py": "matrix_power = None",
    }
    for name, source in replacements.items():
        (numpy / name).write_text(source)


def bytecode(source: bytes, name: str) -> bytes:
    # Pyodide's C code reads the docstrings of its own package.
    optimize = 1 if name.startswith("_pyodide/") else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    unchecked_hash = b"\1\0\0\0" + bytes(8)
    return importlib.util.MAGIC_NUMBER + unchecked_hash + marshal.dumps(code)


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """Stored, since Brotli does better on the whole, and undated, so that builds are the same."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])


def write_wheel(version: str, modules: list[Path]) -> Path:
    tag = f"cp{sys.version_info.major}{sys.version_info.minor}-none-any"
    files = {f"letterslot/shaders/{path.name}": path.read_bytes() for path in SHADERS.iterdir()}
    for path in modules:
        name = str(path.relative_to(PACKAGE.parent))
        files[f"{name}c"] = bytecode(path.read_bytes(), name)
    info = f"letterslot-{version}.dist-info"
    metadata = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: letterslot\nVersion: {version}\n",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    listed = [*files, *metadata, f"{info}/RECORD"]
    metadata[f"{info}/RECORD"] = "".join(f"{name},,\n" for name in sorted(listed))
    wheel = OUT / f"letterslot-{version}-{tag}.whl"
    write_zip(wheel, files | {name: text.encode() for name, text in metadata.items()})
    return wheel


def imported(root: Path) -> list[Path]:
    """The sources under `root` of the modules imported so far."""
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    paths = {Path(spec.origin) for spec in specs if spec and spec.origin}
    return sorted(path for path in paths if path.suffix == ".py" and path.is_relative_to(root))


async def rehearse(model: object) -> None:
    """Parses as the worker does, so that numpy imports what it imports on first use."""
    from letterslot.browser import Session

    outcomes: asyncio.Queue[str] = asyncio.Queue()
    session = Session(lambda *_: outcomes.put_nowait(""), lambda *why: outcomes.put_nowait(why[2]))
    session.open(0, model, "cpu")
    for texts in ('["1 Main St"]', '["\\u00e9 \\ud83d\\ude00\\n", "", null, "\\ud83d"]'):
        session.parse(1, texts, "US", False)
    for _ in range(3):
        if failure := await outcomes.get():
            raise RuntimeError(failure)


async def pack(version: str, model: object) -> None:
    slim_numpy()
    sys.path += [str(SOURCES), str(PACKAGE.parent)]
    await rehearse(model)
    modules = imported(PACKAGE)
    numpy = importlib.import_module("numpy")
    for path in modules:
        for name in re.findall(r"\bnp\.(\w+)", path.read_text()):
            getattr(numpy, name)
    for name in IMPORTED_LATE:
        importlib.import_module(name)
    await importlib.import_module("micropip").install(
        f"emfs:{write_wheel(version, modules)}", deps=False
    )

    sources = {str(path.relative_to(SOURCES)): path.read_bytes() for path in imported(SOURCES)}
    with zipfile.ZipFile(STANDARD_LIBRARY) as stock:
        for path in imported(STANDARD_LIBRARY):
            name = str(path.relative_to(STANDARD_LIBRARY))
            sources[name] = stock.read(name)
    files = {f"{name}c": bytecode(source, name) for name, source in sources.items()}
    # Namespace packages, which micropip has, are found by their folders' entries.
    files |= {f"{folder}/": b"" for name in sources for folder in Path(name).parents[:-1]}
    write_zip(OUT / "python.zip", files)
    extension = Path(str(sys.modules[NUMPY_EXTENSION].__file__))
    (OUT / "numpy.wasm").write_bytes(extension.read_bytes())
