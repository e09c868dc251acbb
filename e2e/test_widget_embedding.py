"""The widget with the real parser, on a shop's page under a strict content security policy."""

import contextlib
import shutil

import pytest
from playwright.sync_api import expect
from widget_harness import CLIPBOARD, VALUES, page_source, paste_into

from tools.serve import Handler, serve

OWN_ORIGIN = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; "
    "worker-src 'self'"
)
OTHER_ORIGIN = (
    "default-src 'none'; script-src {0} 'wasm-unsafe-eval'; connect-src {0}; worker-src blob: {0}"
)
RECORD_VIOLATIONS = """
  window.violations = [];
  addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));"""
ADDRESSES = {
    "US": ("123 Main Street, Boston, MA 02110", "123 Main Street", "Boston", "02110"),
    "CA": ("250 King Street, Toronto, ON M5V 1J2", "250 King Street", "Toronto", "M5V 1J2"),
    "GB": ("27 Station Road, Leeds, LS18 5NT", "27 Station Road", "Leeds", "LS18 5NT"),
    "AU": ("362 Chapel Street, Prahran VIC 3181", "362 Chapel Street", "Prahran", "3181"),
    "FR": ("17 rue Victor Hugo, 69002 Lyon", "17 rue Victor Hugo", "Lyon", "69002"),
    "DE": ("Lindenstraße 24, 50674 Köln", "Lindenstraße 24", "Köln", "50674"),
}


@pytest.fixture
def page(gpu_browser):
    with gpu_browser.new_context(permissions=CLIPBOARD) as context:
        context.add_init_script(RECORD_VIOLATIONS)
        yield context.new_page()


def write_shop(folder, widget_url, model="standard"):
    (folder / "index.html").write_text(
        f'<!doctype html><meta charset="utf-8"><script type="module" src="{widget_url}"></script>'
        + page_source("tokens").replace("<letterslot-paste", f'<letterslot-paste model="{model}"')
    )


def assert_fills(page, country):
    text, street, city, postcode = ADDRESSES[country]
    paste_into(page.locator("textarea"), text)
    expect(page.locator("#pc")).to_have_value(postcode, timeout=90_000)
    values = page.evaluate(VALUES)
    assert (values["a1"], values["l2"], values["iso"]) == (street, city, country)


def test_six_countries_from_the_sites_own_origin_with_nothing_sent(page, site, tmp_path):
    (tmp_path / "vendor").symlink_to(site)
    write_shop(tmp_path, "vendor/widget.js")
    requests, served = [], []
    page.context.on("request", lambda request: requests.append(request.url))

    class Recording(Handler):
        def parse_request(self):
            understood = super().parse_request()
            served.append(f"{self.requestline}\n{self.headers}")
            return understood

    with serve(tmp_path, {"Content-Security-Policy": OWN_ORIGIN}, handler=Recording) as url:
        page.goto(url)
        # The first text is in the box all through the loading.
        assert_fills(page, "US")
        loaded = len(served)
        for country in list(ADDRESSES)[1:]:
            assert_fills(page, country)

    assert any(".wasm" in request for request in served)
    assert len(served) == loaded, "parsing asks the server for nothing"
    assert all(request.startswith("GET ") and "?" not in request.split()[1] for request in served)
    assert not any("Boston" in request for request in served)
    assert [other for other in requests if not other.removeprefix("blob:").startswith(url)] == []
    assert page.evaluate("violations") == []
    expect(page.locator("textarea")).to_have_css("border-radius", "8px")


def test_a_model_of_ones_own_is_loaded_by_url(page, site, tmp_path):
    (tmp_path / "vendor").symlink_to(site)
    write_shop(tmp_path, "vendor/widget.js", model="models/own.bin")
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    with serve(tmp_path, {"Content-Security-Policy": OWN_ORIGIN}) as url:
        with page.expect_console_message(lambda said: "own.bin" in said.text, timeout=90_000):
            page.goto(url)
        (tmp_path / "models").mkdir()
        shutil.copy(next(site.rglob("tiny-us.bin")), tmp_path / "models/own.bin")
        page.get_by_role("button", name="Try again").click()
        assert_fills(page, "US")
    assert {name for name in requests if name.endswith(".bin")} == {f"{url}models/own.bin"}


def test_from_another_origin_after_a_failed_download(page, site, tmp_path):
    broken = [True]

    class Flaky(Handler):
        def do_GET(self):
            if broken and self.path.endswith("standard.bin"):
                self.send_error(503)
            else:
                super().do_GET()

    with contextlib.ExitStack() as servers:
        cdn = servers.enter_context(serve(site, handler=Flaky))
        write_shop(tmp_path, f"{cdn}widget.js")
        policy = {"Content-Security-Policy": OTHER_ORIGIN.format(cdn)}
        page.goto(servers.enter_context(serve(tmp_path, policy)))
        retry = page.get_by_role("button", name="Try again")
        expect(retry).to_be_visible(timeout=90_000)
        broken.clear()
        retry.click()
        assert_fills(page, "FR")
    assert page.evaluate("violations") == []
