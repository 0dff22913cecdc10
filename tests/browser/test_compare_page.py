from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from benchmarks.harness import click_cell, settle, visit
from hermit_core.api.library import induce
from hermit_core.scoring.evaluation import score
from hermit_core.scoring.metrics.scores import format_score


@pytest.fixture(autouse=True)
def no_crash(page):
    yield
    assert page.get_by_test_id("stException").count() == 0


def test_a_cell_shows_its_runs_score_and_opens_in_explore(server, page, samples):
    visit(page, f"{server.url}/compare?preset=hermit&windows=2,4&thresholds=0.1,0.3")
    assert parse_qs(urlparse(page.url).query)["word"] == ["bank"]
    expect(page.get_by_text("4 settings on “bank”")).to_be_visible()
    expected = score(induce(samples / "bank.csv", preset="hermit", window=4, threshold=0.3)).all
    cell = page.locator(".heatmap-label").nth(3)
    expect(cell).to_have_text(format_score("v_measure", expected.v_measure))
    click_cell(page, cell)
    page.wait_for_url(lambda url: "compare" not in url and "window=4" in url)
    assert parse_qs(urlparse(page.url).query)["threshold"] == ["0.3"]


def test_leaving_a_long_sweep_abandons_it(server, page):
    windows = ",".join(map(str, range(1, 101)))
    page.goto(f"{server.url}/compare?preset=weighted&words=all&windows={windows}")
    expect(page.get_by_text("so far")).to_be_visible()
    page.get_by_text("Figure 1").click()
    expect(page.get_by_text("HERMIT by window on 6 words")).to_be_visible()
    settle(page)
    expect(page.get_by_text("so far")).to_have_count(0)


def test_an_uploaded_key_is_ranked_exported_and_compared(server, page, samples):
    gold = induce(samples / "bank.csv", preset="hermit").gold_key().to_text().encode()
    visit(page, f"{server.url}/compare?word=bank&preset=hermit&view=table&words=one")
    page.get_by_role("button", name="Keys and pins").click()
    files = {"<b>$right$.key": gold, "broken.key": b"bank,1,money\n"}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator("table.plain tbody tr").first).to_contain_text("1<b>$right$.key100.0100.0")
    expect(page.get_by_text("broken.key was not added")).to_be_visible()
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("button", name="LaTeX").click()
    assert r"\textless{}b\textgreater{}\$right\$.key & 100.0" in download.value.path().read_text()

    page.get_by_role("button", name="Pin this run").click()
    expect(page.get_by_role("cell", name="hermit (pinned)")).to_be_visible()

    page.get_by_text("Two runs").click()
    expect(page.get_by_text("Where the contexts of “bank” go")).to_be_visible()
    expect(page.locator(".sankey-link").first).to_be_attached()
    expect(page.locator(".concordance mark").first).to_contain_text("ank")


@pytest.mark.parametrize(("view", "text"), [("trade-off", "Frontier"), ("stability", "10 runs each")])
def test_a_view_opens_from_its_address(server, page, view, text):
    visit(page, f"{server.url}/compare?preset=hermit&view={view}")
    expect(page.get_by_text(text, exact=True)).to_be_visible()
