import csv
import io

import pytest
from playwright.sync_api import expect

from benchmarks.harness import serve, settle, visit
from hermit_core.api.library import induce
from hermit_core.scoring.evaluation import score


def click(page, selector):
    page.locator(selector).first.click()
    settle(page)


def test_three_clicks_lead_from_the_worst_word_to_a_reason(server, page, samples):
    scores = score(induce(samples, preset="hermit")).words
    worst = min(scores, key=lambda word: scores[word].geometric_mean)
    visit(page, f"{server.url}/errors?preset=hermit&word={max(scores.keys() - {worst})}")

    click(page, ".ranked-words tr")
    expect(page.locator(".errors-head h1")).to_have_text(worst)
    cell = page.locator(".sense-table td[data-pick]").last
    cell.click()
    settle(page)
    lines = page.locator(".concordance tr[data-pick]")
    expect(lines).to_have_count(int(cell.inner_text()))
    lines.last.click()
    settle(page)

    right = lines.last.locator(".after").inner_text().split()
    expect(page.locator(".reason blockquote")).to_contain_text(" ".join(right[:3]))
    expect(page.locator(".reason .verdict")).to_be_in_viewport()
    expect(page.locator(".reason .contributions").first).to_be_in_viewport()
    lost = [float(cell) for cell in page.locator(".findings .sum td:nth-child(2)").all_inner_texts()]
    assert 100 - sum(lost) == pytest.approx(100 * scores[worst].v_measure, abs=0.11)

    with page.expect_download() as saved:
        page.get_by_role("button", name="CSV").click()
    assert len(list(csv.DictReader(io.StringIO(saved.value.path().read_text("utf-8-sig"))))) == lines.count()


def test_an_uploaded_key_is_examined(server, page, samples):
    first, *rest = induce(samples / "bank.csv", preset="hermit").gold_key().to_text().splitlines()
    key = "\n".join([f"{first.rsplit(' ', 1)[0]} <i>$odd$", *rest[1:]])
    visit(page, f"{server.url}/errors?word=bank&preset=hermit")
    page.get_by_role("button", name="Keys").click()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.key", "mimeType": "text/plain", "buffer": key.encode()}
    )
    expect(page.locator(".findings")).to_contain_text("1 in sense <i>$odd$")
    page.keyboard.press("Escape")
    settle(page)
    click(page, "[data-pick=unanswered]")
    expect(page.locator(".reason .verdict")).to_have_text("The key gives this context no answer.")


def test_without_gold_it_shows_the_close_calls(page, tmp_path):
    lines = ["cash bank loan", "cash bank loan", "mud bank reed", "mud bank reed", "cash bank mud", "bank"]
    (tmp_path / "notes.txt").write_text("\n\n".join(lines))
    with serve(tmp_path / "notes.txt") as running:
        visit(page, f"{running.url}/errors")
        expect(page.get_by_text("Type a word in the sidebar")).to_be_visible()
        visit(page, f"{running.url}/errors?word=bank&preset=hermit&threshold=0.6")
        expect(page.get_by_text("With gold labels")).to_be_visible()
        click(page, "[data-pick=empty]")
        expect(page.locator(".reason .verdict")).to_contain_text("it takes the largest sense")
