"""Keeps the slow steps of a build in .cache/, under the hash of what they are made from."""

import hashlib
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("LETTERSLOT_CACHE", ROOT / ".cache"))


def cached(step: str, inputs: Iterable[Path], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. Builds that run side by side never see half of one."""
    digest = hashlib.sha256()
    for path in inputs:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    folder = CACHE / step / digest.hexdigest()[:24]
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():
                    raise
    return folder


def node(script: str, *arguments: object) -> None:
    """Runs one of the scripts in tools/."""
    subprocess.run(["node", ROOT / "tools" / script, *map(str, arguments)], check=True)
