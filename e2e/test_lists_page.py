"""The Lists page, from a pasted column or a file to the download."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from letterslot.cli import main

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
SLOW = {"timeout": 90_000}
BOSTON = "123 Main Street, Boston MA 02110"
MARKUP = "<img src=x onerror=alert(1)>"
ORDERS = (
    "Commandes de mai;;\r\n\r\nn°;Adresse;note\r\n"
    f"007;{BOSTON};=1+1\r\n"
    '008;"14 rue de l\'Église\n69003 Lyon";4-2150\r\n'
    ";;\r\n"
    f"009;{MARKUP}\r\n"
)


@pytest.fixture(scope="module")
def shared_page(cpu_browser, site_url):
    """One page for most tests, since it starts two Pythons."""
    with cpu_browser.new_context(service_workers="block") as context:
        context.set_default_timeout(SLOW["timeout"])
        page = context.new_page()
        page.goto(site_url + "lists.html")
        yield page


@pytest.fixture
def page(shared_page):
    errors = []

    def note(error):
        errors.append(error)

    shared_page.on("pageerror", note)
    yield shared_page
    shared_page.remove_listener("pageerror", note)
    assert not errors
    if (back := button(shared_page, "Use another list")).count():
        back.click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def drop(page, name, data):
    page.evaluate(
        """([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [name, list(data)],
    )


def parse(page, rows):
    button(page, f"Parse {rows} rows").click()
    expect(page.locator("#outcome")).to_have_text(f"Finished {rows} rows.", **SLOW)


def download(page, label="Download CSV"):
    with page.expect_download() as started:
        button(page, label).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def rows_of(data, delimiter=","):
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=delimiter))


def test_a_dropped_file_gives_what_the_command_line_gives(page, tmp_path):
    requests = []
    page.context.on("request", lambda request: requests.append(request))
    drop(page, "mai.csv", ORDERS.encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("mai.csv. It is not UTF-8", **SLOW)
    page.get_by_label("Encoding").select_option("cp1252")
    expect(page.get_by_role("checkbox", name="Adresse")).to_be_checked(**SLOW)
    parse(page, 3)
    expect(page.locator("#rows .text").last).to_have_text(MARKUP)
    assert page.locator("#rows img").count() == 0

    (tmp_path / "in.csv").write_bytes(ORDERS.encode("cp1252"))
    main(["csv", str(tmp_path / "in.csv"), "--encoding=cp1252", "-o", str(tmp_path / "out.csv")])
    assert download(page) == ("mai-parsed.csv", (tmp_path / "out.csv").read_bytes())

    name, data = download(page, "Download for a spreadsheet")
    title, _, header, boston, lyon, *_ = openpyxl.load_workbook(io.BytesIO(data)).active.values
    assert (name, title[0], lyon[2]) == ("mai-parsed.xlsx", "Commandes de mai", "4-2150")
    assert boston[:3] == ("007", BOSTON, "=1+1")
    assert boston[header.index("parsed_postcode")] == "02110"
    origin = page.url.removesuffix("lists.html")
    assert all(r.url.startswith(origin) and "?" not in r.url and not r.post_data for r in requests)


def test_doubtful_rows_are_sorted_up_and_corrected_from_the_keyboard(page):
    twice = f"{BOSTON} and 9 Elm Street, Salem MA 01970"
    page.get_by_label("Addresses, one to a line").fill("\n".join([BOSTON] * 24 + [twice]))
    button(page, "Continue").click()
    parse(page, 25)
    button(page, "Next").click()
    expect(page.locator("#rows .text").last).to_have_text(twice)
    page.get_by_label("Doubtful rows first").check()
    expect(page.locator("#rows .text").first).to_have_text(twice)

    button(page, "Edit row 25").press("Enter")
    page.get_by_label("Postcode").fill("01970-0001")
    page.keyboard.press("Enter")
    expect(page.locator("#editor-text")).to_have_text(BOSTON)
    page.keyboard.press("Escape")
    expect(page.locator("#rows button").nth(1)).to_be_focused()
    expect(page.locator("#tally")).to_contain_text("1 checked")

    page.once("dialog", lambda dialog: dialog.dismiss())
    button(page, "Use another list").click()
    header, *rows = rows_of(download(page)[1])
    assert [row[0] for row in rows] == [BOSTON] * 24 + [twice]
    assert (rows[-1][header.index("parsed_postcode")], rows[-1][-1]) == ("01970-0001", "checked")


def test_several_columns_are_joined_and_split_into_parts(page):
    table = b"Street\tTown\n123 Main Street\tBoston MA 02110\n9 Elm Street\tSalem MA 01970\n"
    page.locator("#file").set_input_files(
        {"name": "a.tsv", "mimeType": "text/plain", "buffer": table}
    )
    page.get_by_role("checkbox", name="Street", exact=True).check()
    page.get_by_role("checkbox", name="Town").check()
    page.get_by_label("Split number").check()
    parse(page, 2)
    header, first, _ = rows_of(download(page)[1], "\t")
    record = dict(zip(header, first, strict=True))
    assert (record["parsed_house_number"], record["parsed_city"]) == ("123", "Boston")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\x03\x04\x14\0", "a workbook"), (b'id,address\n1,"x\n', "line 2"), (b"", "empty")],
)
def test_a_file_that_cannot_be_read_says_why(page, data, cause):
    drop(page, "list.csv", data)
    expect(page.get_by_role("alert")).to_contain_text(cause, **SLOW)
    expect(page.locator("#parse")).to_be_hidden()


def test_a_long_paste_stays_out_of_the_page_and_can_be_cancelled_and_resumed(page):
    count = 100_000
    page.evaluate(
        """(count) => {
            const lines = Array.from({ length: count }, (_, n) => `${n + 1} Elm St, Salem MA`);
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", lines.join("\\n"));
            const box = document.querySelector("#pasted");
            box.value = "";
            box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        count,
    )
    page.get_by_label("Split number").check()
    done = 0
    for start in ("Parse 100,000 rows", "Parse the rest"):
        button(page, start).click()
        page.wait_for_function("(n) => document.querySelector('#bar').value > n", arg=done / count)
        button(page, "Cancel").click()
        expect(page.locator("#outcome")).to_contain_text("Stopped after", **SLOW)
        done = int(page.locator("#outcome").inner_text().split()[2].replace(",", ""))
    assert page.evaluate("document.querySelectorAll('*').length") < 2000

    header, *rows = rows_of(download(page)[1])
    assert [row[0] for row in rows] == [f"{n + 1} Elm St, Salem MA" for n in range(count)]
    assert [row[-1] != "not_parsed" for row in rows] == [n < done for n in range(count)]
    numbers = [row[header.index("parsed_house_number")] for row in rows[:done]]
    assert numbers == [str(n + 1) for n in range(done)]


def test_no_step_has_axe_violations_or_overflows_a_phone(page):
    page.evaluate(AXE.read_text())

    def audit():
        for scheme, width in (("light", 1200), ("dark", 360)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            violations = page.evaluate("axe.run().then((report) => report.violations)")
            assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
            assert page.evaluate("document.documentElement.scrollWidth") <= width

    audit()
    button(page, "Try an example").click()
    button(page, "Parse 8 rows").wait_for()
    audit()
    parse(page, 8)
    audit()
    button(page, "Edit row 2").click()
    audit()
    page.keyboard.press("Escape")


def test_a_failed_download_is_named_and_the_next_list_tries_again(cpu_browser, site_url):
    with cpu_browser.new_context(service_workers="block") as context:
        context.route("**/lists/python.zip", lambda route: route.fulfill(status=503))
        page = context.new_page()
        page.goto(site_url + "lists.html")
        button(page, "Try an example").click()
        expect(page.get_by_role("alert")).to_contain_text("lists/python.zip", **SLOW)
        context.unroute("**/lists/python.zip")
        button(page, "Use another list").click()
        button(page, "Try an example").click()
        expect(button(page, "Parse 8 rows")).to_be_visible(**SLOW)
