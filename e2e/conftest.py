"""A built site, its server, and Chromium with and without WebGPU."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from runtime_harness import hosting

from tools.build_site import build_site
from tools.chromium import launch
from tools.serve import serve

TIMEOUT_MS = 90_000


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A fresh build, or the one that $LETTERSLOT_SITE names, with an empty blank.html added."""
    if built := os.environ.get("LETTERSLOT_SITE"):
        folder = Path(built).resolve()
    else:
        folder = tmp_path_factory.mktemp("build") / "site"
        build_site(folder, compress=False)
    (folder / "blank.html").write_text('<!doctype html><meta charset="utf-8"><title>Blank</title>')
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    with serve(site) as url:
        yield url


@pytest.fixture
def host(site):
    with hosting(site) as host:
        yield host


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def gpu_browser(playwright):
    with launch(playwright, webgpu=True) as browser:
        yield browser


@pytest.fixture(scope="session")
def cpu_browser(playwright):
    with launch(playwright, webgpu=False) as browser:
        yield browser


def fresh_page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(TIMEOUT_MS)
        yield context.new_page()


@pytest.fixture
def gpu_page(gpu_browser):
    yield from fresh_page(gpu_browser)


@pytest.fixture
def cpu_page(cpu_browser):
    yield from fresh_page(cpu_browser)
