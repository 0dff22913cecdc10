import csv
import io
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.crashes import open_senses, rename, status
from benchmarks.harness import SCREEN, serve, settle, slide, visit
from hermit_core import induce

FOUR_SENSES = "preset=weighted&threshold=1&max_senses=4"
FIXTURES = Path(__file__).parent.parent / "inventory" / "fixtures"
LOAN = "The bank raised the interest on my loan."


def press(page, name, **options):
    page.get_by_role("button", name=name, **options).last.click()
    settle(page)


def cards(page):
    """Each sense's name and size."""
    names, sizes = (page.locator(f".card header {part}").all_inner_texts() for part in ("b", "small"))
    return [(name, int(size.split()[0])) for name, size in zip(names, sizes, strict=True)]


def move(page, lines, sense):
    for line in range(lines):
        page.locator(".concordance tbody tr").nth(line).click()
        settle(page)
    press(page, f"Contexts ({lines})")
    if isinstance(sense, str):
        page.get_by_role("textbox", name="new sense").fill(sense)
        return press(page, "Create")
    page.get_by_role("combobox", name="Move").click()
    page.get_by_role("option").nth(sense).click()
    press(page, "Move", exact=True)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path()


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def upload(page, url, path):
    visit(page, f"{url}/corpus")
    page.locator("input[type=file]").first.set_input_files(path)
    page.wait_for_url(lambda url: "corpus=samples" not in url)
    settle(page)
    return page.url.partition("corpus=")[2].partition("&")[0]


@pytest.fixture
def text_file(samples, tmp_path):
    with (samples / "bank.csv").open(encoding="utf-8") as table:
        (tmp_path / "essays.txt").write_text("\n\n".join(row["text"] for row in csv.DictReader(table)), "utf-8")
    return tmp_path / "essays.txt"


def test_from_an_upload_through_a_restart_to_new_text(page, text_file, tmp_path):
    sizes = induce(text_file, "bank", preset="weighted", threshold=1, max_senses=4)["bank"].sizes.tolist()
    with socket.create_server(("127.0.0.1", 0)) as free:
        same = {"port": free.getsockname()[1], "env": {"HERMIT_DATA_DIR": str(tmp_path), "HERMIT_SHARED": "1"}}
    with serve(**same) as server:
        visit(page, f"{server.url}/?corpus={upload(page, server.url, text_file)}&word=bank&{FOUR_SENSES}")
        assert [size for _, size in cards(page)] == sizes
        open_senses(page)
        page.get_by_role("combobox", name="Merge it with").click()
        page.get_by_role("option", name="4 ").click()
        page.get_by_text("Note", exact=True).click()
        press(page, "Merge", exact=True)
        rename(page, "$money$ <b>")
        expect(status(page)).to_contain_text("to “$money$ <b>”")
        page.keyboard.press("Escape")
        page.locator('.card[data-pick="1"] header').click()
        settle(page)
        move(page, 5, 0)
        corrected = cards(page)
        assert corrected[0][0] == "$money$ <b>"
        assert [size for _, size in corrected] == [sizes[0] + sizes[3] + 5, sizes[1] - 5, sizes[2]]
        assert page.evaluate("(main => main.scrollHeight <= main.clientHeight)(document.querySelector('.stMain'))")
        page.goto("about:blank")

    with serve(**same) as server:
        visit(page, server.url)
        press(page, "Workspace")
        page.get_by_role("dialog").get_by_role("button", name="Open").first.click()
        expect(status(page)).to_contain_text("moved 5 contexts")
        settle(page)
        assert cards(page) == corrected
        tab(page, "Download")
        table = list(csv.DictReader(io.StringIO(download(page, "CSV").read_text("utf-8-sig"))))
        model, report = download(page, "Model"), download(page, "Report").rename(tmp_path / "bank.html")
        tab(page, "Label new text")
        page.get_by_role("textbox", name="New text").fill(LOAN)
        press(page, "Label", exact=True)
        in_the_box = page.locator(".concordance tbody td").nth(1).inner_text()

    moved = [row for row in table if row["fixed"]]
    assert [row["sense_name"] for row in moved] == ["$money$ <b>"] * 5
    (tmp_path / "new.txt").write_text(f"{LOAN}\n\n{moved[0]['left']}{moved[0]['target']}{moved[0]['right']}", "utf-8")
    command = [sys.executable, "-m", "hermit_core", "label", model, tmp_path / "new.txt"]
    new, known, *_ = csv.DictReader(io.StringIO(subprocess.check_output(command).decode()))
    assert (f"{new['sense']} {new['sense_name']}", known["sense_name"]) == (in_the_box, "$money$ <b>")

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    expect(page.locator(".plot .point")).to_have_count(sum(sizes))
    expect(page.locator("h3").first).to_contain_text("1. $money$ <b>")
    assert requests == [report.as_uri()]


def test_the_sliders_make_a_preview_to_adopt_or_discard(server, page):
    visit(page, f"{server.url}/?word=bank&{FOUR_SENSES}")
    move(page, 2, "mine")
    saved = cards(page)
    slide(page, "Threshold", 0)
    expect(status(page)).to_contain_text("Preview")
    press(page, "Discard")
    assert cards(page) == saved
    slide(page, "Threshold", 0)
    press(page, "Adopt")
    assert len(adopted := cards(page)) == 2 and ("mine", 2) in adopted
    press(page, "Undo")
    assert cards(page) == saved and "Preview" not in status(page).inner_text()
    press(page, "Learn")
    expect(page.locator(".concordance tbody tr")).to_have_count(10)
    expect(status(page)).to_contain_text("learnt")


def test_two_tabs_do_not_overwrite_each_other(server, page):
    visit(page, f"{server.url}/?word=bank&{FOUR_SENSES}")
    other = page.context.new_page()
    visit(other, page.url)
    open_senses(page)
    open_senses(other)
    rename(page, "first tab")
    expect(status(page)).to_contain_text("first tab")
    rename(other, "second tab")
    expect(other.get_by_text("Your change was not made")).to_be_visible()
    settle(other)
    assert cards(other)[0][0] == "first tab"


def test_a_workspace_is_private_and_can_be_shared_moved_and_deleted(server, browser, page):
    def panel(visitor, name):
        visit(visitor, f"{server.url}/corpus")
        press(visitor, "Workspace")
        tab(visitor, name)
        return visitor.get_by_role("dialog")

    dialog = panel(page, "Export and open")
    dialog.locator("input[type=file]").set_input_files(FIXTURES / "format-1.hermit")
    expect(dialog).to_contain_text("not a Hermit workspace")
    dialog.locator("input[type=file]").set_input_files(FIXTURES / "format-1.hermit-workspace")
    expect(dialog).to_contain_text("is now in your workspace")
    settle(page)
    exported = download(page, "Export")
    tab(page, "Contents")
    dialog.get_by_role("button", name="Open").first.click()
    expect(status(page)).to_contain_text("Saved")
    settle(page)
    assert cards(page) == [("finance", 20), ("river", 20)]
    address, (cookie,) = page.url, [c for c in page.context.cookies() if c["name"] == "hermit_workspace"]
    assert cookie["value"] not in address

    with browser.new_context(viewport=SCREEN) as stranger:
        other = stranger.new_page()
        visit(other, address)
        expect(other.get_by_text("private to its owner")).to_be_visible()
        panel(page, "Contents").get_by_text("Share by link").click()
        settle(page)
        visit(other, address)
        assert sum(size for _, size in cards(other)) == 40 and not status(other).count()

        dialog = panel(other, "Export and open")
        dialog.locator("input[type=file]").set_input_files(exported)
        expect(dialog).to_contain_text("is now in your workspace")
        dialog.get_by_text("in another browser").click()
        dialog.get_by_role("textbox", name="The key from").fill(cookie["value"])
        press(other, "Switch")
        expect(dialog).to_be_hidden()
        visit(other, address)
        assert cards(other) == [("finance", 20), ("river", 20)]

    dialog = panel(page, "Delete")
    press(page, "Delete the whole workspace")
    press(page, "Yes, delete everything")
    visit(page, address)
    expect(page.get_by_text("it has been deleted")).to_be_visible()
