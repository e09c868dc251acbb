"""The widget and the real parser fill a form in Firefox and in WebKit."""

import contextlib
import json
import os
import queue
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from widget_harness import PAGES, page_source

from tools.serve import Handler, serve


def firefox(url, home):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "install Firefox: see tools/install_browsers.sh"
    # A new profile would otherwise open its maker's pages and ask for updates.
    quiet = {
        "browser.aboutwelcome.enabled": False,
        "datareporting.policy.dataSubmissionEnabled": False,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.dns.disabled": True,
    }
    lines = [f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in quiet.items()]
    (home / "user.js").write_text("\n".join(lines))
    return [program, "--headless", "--no-remote", "--profile", home, url]


def webkit(url, home):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    assert program, "install WebKitGTK: see tools/install_browsers.sh"
    return ["xvfb-run", "--auto-servernum", "--auth-file", home / "Xauthority", program, url]


@contextlib.contextmanager
def running(command, home):
    environment = os.environ | {"HOME": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@pytest.mark.parametrize("browser", [firefox, webkit])
def test_a_form_is_filled(browser, site, tmp_path):
    reports = queue.Queue()

    class Reporting(Handler):
        def do_POST(self):
            reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    shop, home = tmp_path / "shop", tmp_path / "home"
    home.mkdir()
    shop.mkdir()
    (shop / "letterslot").symlink_to(site)
    shutil.copy(PAGES / "self-filling.js", shop)
    (shop / "index.html").write_text(
        '<!doctype html><meta charset="utf-8"><script type="module" src="self-filling.js"></script>'
        '<script type="module" src="letterslot/widget.js"></script>' + page_source("shopify")
    )
    with serve(shop, handler=Reporting) as url, running(browser(url, home), home):
        values = reports.get(timeout=120)
    assert {name: value for name, value in values.items() if value} == {
        "countryCode": "US",
        "address1": "123 Main Street",
        "city": "Boston",
        "zone": "MA",
        "postalCode": "02110",
    }
