"""The npm package in a new Vite project: from its tarball and from the git URL."""

import contextlib
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from runtime_harness import ADDRESS, FIELDS

from tests.test_python_install import committed_copy
from tools.cache import CACHE, ROOT
from tools.serve import serve

PROJECT = Path(__file__).parent / "vite_project"
TOOLS = ROOT / "node_modules/.bin"
ENVIRONMENT = os.environ | {"LETTERSLOT_CACHE": str(CACHE), "NO_COLOR": "1"}
NPM = ("npm", "--prefer-offline", "--no-audit", "--no-fund")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="module", params=["tarball", "git"])
def project(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    package = committed_copy(folder / "repository")
    if request.param == "tarball":
        (folder / "repository/node_modules").symlink_to(ROOT / "node_modules")
        run(*NPM, "pack", "--pack-destination", folder, cwd=folder / "repository")
        [package] = folder.glob("*.tgz")
    project = shutil.copytree(PROJECT, folder / "shop")
    run(*NPM, "install", package, cwd=project)
    return project


@contextlib.contextmanager
def dev_server(project):
    command = [TOOLS / "vite", "--host=127.0.0.1", "--port=0"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=project, env=ENVIRONMENT, **pipes) as vite:
        try:
            yield next(found[0] for line in vite.stdout if (found := re.search(r"http\S+", line)))
        finally:
            vite.terminate()


@contextlib.contextmanager
def production_build(project):
    run(TOOLS / "vite", "build", "--base=/shop/", "--outDir=www/shop", cwd=project)
    with serve(project / "www") as url:
        yield f"{url}shop/"


@pytest.mark.parametrize("server", [dev_server, production_build])
def test_the_api_and_the_widget_parse(gpu_page, project, server):
    with server(project) as url:
        gpu_page.goto(url)
        gpu_page.locator("letterslot-paste textarea").fill(ADDRESS)
        output = gpu_page.locator("output")
        expect(output).not_to_be_empty(timeout=90_000)
        expect(output).to_have_text("|".join(["webgpu", *FIELDS]))
        expect(gpu_page.locator("#city")).to_have_value("Boston", timeout=90_000)


def test_the_types_check_and_a_server_can_import_it(project):
    run(TOOLS / "tsc", cwd=project)
    run("node", "--import=letterslot", "--import=letterslot/widget", "--eval=0", cwd=project)


def test_the_lock_files_name_no_registry():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text(encoding="utf-8")
    for path in ROOT.glob("requirements/*.txt"):
        assert "://" not in path.read_text(encoding="utf-8")
