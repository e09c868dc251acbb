"""A shop's page with the real widget on it, and a parser whose answers the test writes.

A text is marked up as `{house_number 12} {street Elm St}`; `{city? Salem}` is a doubtful part.

PYTEST_DONT_REWRITE
"""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

PAGES = Path(__file__).parent / "widget_pages"
PACKAGES = Path(__file__).parent.parent / "node_modules"
CLIPBOARD = ["clipboard-read", "clipboard-write"]

PORTLAND = (
    "{recipient Maya Okafor}\n{house_number 18} {street Elm St}, {unit Apt 5C}\n"
    "{city Portland}, {state Oregon} {postcode 97209}"
)
BOSTON = "{house_number 9} {street Oak Ave}, {city Boston} {state MA} {postcode 02110}"
MONTREAL = (
    "{unit 4}-{house_number 2150} {street rue Cartier}, {city Montréal} ({state Québec}) "
    "{postcode H2K 4E9}"
)

VALUES = """() => Object.fromEntries(
  [...document.querySelectorAll("input, select, textarea")]
    .filter((control) => control.value)
    .map((control) => [control.id || control.name, control.value]))"""
RECORD_EVENTS = """
  window.events = [];
  for (const name of ["ready", "result", "fill", "undo", "error"]) {
    addEventListener(`letterslot-${name}`, ({ detail }) => events.push({ name, detail }), true);
  }"""
REPLACE_BODY = """(body) => {
  Object.assign(script, { results: {}, holdTexts: [], release: {} });
  events.length = 0;
  document.querySelector("main").setHTMLUnsafe(body);
}"""
# The widget waits one timer for the page to follow a change of country.
SETTLE = "() => new Promise((resolve) => setTimeout(() => setTimeout(resolve, 5)))"


def parse_markup(markup, country):
    text, parts = "", []
    for plain, label, doubt, raw in re.findall(r"([^{]+)|\{(\w+)(\??) ([^}]*)\}", markup):
        start = len(text.encode("utf-16-le")) // 2
        text += plain or raw
        if label:
            end = len(text.encode("utf-16-le")) // 2
            confidence = 0.4 if doubt else 0.99
            parts.append(dict(label=label, raw=raw, start=start, end=end, confidence=confidence))
    return text, dict(status="ok", parts=parts, components=[], country=country, confidence=0.9)


def form(*controls, attributes=""):
    return f"<form><letterslot-paste {attributes}></letterslot-paste>{''.join(controls)}</form>"


def inputs(*tokens, extra=""):
    """One input for each autocomplete token, whose id is the token."""
    return "".join(f'<input id="{token}" autocomplete="{token}" {extra}>' for token in tokens)


def page_source(name):
    return (PAGES / f"{name}.html").read_text(encoding="utf-8")


def paste_into(locator, text):
    """Pastes through the real clipboard, over whatever the field holds."""
    locator.evaluate(
        "(field, text) => { field.focus(); field.select(); "
        "return navigator.clipboard.writeText(text) }",
        text,
    )
    locator.page.keyboard.press("ControlOrMeta+v")


def axe_violations(page):
    page.evaluate((PACKAGES / "axe-core/axe.min.js").read_text(encoding="utf-8") + ";0")
    violations = page.evaluate("axe.run().then((report) => report.violations)")
    return [(found["id"], [node["target"] for node in found["nodes"]]) for found in violations]


class Shop:
    def __init__(self, page, site_url):
        self.page = page
        self.errors = []
        self._url = f"{site_url}shop.html"
        self._html = ""
        self._reusable = False
        self.box = page.locator("letterslot-paste textarea").first
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.route(
            self._url, lambda route: route.fulfill(body=self._html, content_type="text/html")
        )
        page.route(
            "**/letterslot.js", lambda route: route.fulfill(path=PAGES / "scripted-parser.js")
        )

    def open(self, body):
        """Shows a new form with new widgets, in the page that is already loaded where it can."""
        if "<script" in body or not self._reusable:
            self.load(body)
            self._reusable = "<script" not in body
        else:
            self.page.evaluate(REPLACE_BODY, body)

    def load(self, body, **script):
        """Loads a new page, whose parser starts with these settings."""
        self._reusable = False
        self._html = (
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title>'
            f"<script>window.script = {json.dumps(script)}; {RECORD_EVENTS}</script>"
            f'<script type="module" src="widget.js"></script><main>{body}</main>'
        )
        self.page.goto(self._url)

    def teach(self, markup, country="US", **overrides):
        """Gives the parser its answer for a text, and returns that text."""
        text, result = parse_markup(markup, country)
        self.page.evaluate(
            "([text, result]) => { script.results[text] = result }", [text, result | overrides]
        )
        return text

    def paste(self, markup, country="US", box=None):
        text = self.teach(markup, country)
        self.page.evaluate("events.length = 0")
        paste_into(box or self.box, text)
        self.wait_for("result")
        return self.values()

    def wait_for(self, event):
        self.page.wait_for_function("(name) => events.some((e) => e.name === name)", arg=event)

    def values(self):
        """Every control that is not empty, by its id or else its name."""
        return self.page.evaluate(f"({SETTLE})().then({VALUES})")

    def part(self, name):
        return self.page.locator(f"letterslot-paste [part~={name}]").first

    def note(self, name):
        return self.part(name).locator("li").all_text_contents()

    def marked(self):
        return self.page.eval_on_selector_all(
            "[data-letterslot-review]", "(all) => all.map((one) => one.id || one.name)"
        )

    def expect_status(self, text):
        expect(self.part("status")).to_contain_text(text)


@pytest.fixture(scope="module")
def shop_tab(cpu_browser, site_url):
    context = cpu_browser.new_context(permissions=CLIPBOARD)
    context.set_default_timeout(15_000)
    yield Shop(context.new_page(), site_url)
    context.close()


@pytest.fixture
def shop(shop_tab):
    shop_tab.errors.clear()
    yield shop_tab
    assert shop_tab.errors == []
