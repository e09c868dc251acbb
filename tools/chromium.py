"""Starts Chromium for the tests and the benchmark."""

import os
import shutil
from collections.abc import Sequence

from playwright.sync_api import Browser, Playwright


def launch(playwright: Playwright, webgpu: bool = True, flags: Sequence[str] = ()) -> Browser:
    """The browser that $CHROMIUM names, or the one on PATH, or Playwright's own.

    With `webgpu`, a machine with no GPU gets a software adapter. Without, there is no adapter.
    """
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return playwright.chromium.launch(
        executable_path=os.environ.get("CHROMIUM") or next(filter(None, found), None),
        args=["--disable-quic", "--enable-unsafe-webgpu" if webgpu else "--disable-gpu", *flags],
    )
