import csv
import io
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import serve, settle, slide, visit
from hermit_core import induce, score
from hermit_core.base.folders import app_folder

SAMPLES = app_folder() / "sample_data" / "words"
POINTS = """() => Object.fromEntries(document.querySelector(".st-key-scatter .plot").data.flatMap(
  (trace) => trace.customdata.map((row, at) =>
    [row, { x: trace.x[at], y: trace.y[at], colour: trace.marker.color }])))"""
PLACE = """(row) => {
  const plot = document.querySelector(".st-key-scatter .plot"), { xaxis, yaxis } = plot._fullLayout;
  const trace = plot.data.find((trace) => trace.customdata.includes(row)), at = trace.customdata.indexOf(row);
  const box = plot.getBoundingClientRect();
  return [box.x + xaxis._offset + xaxis.l2p(trace.x[at]), box.y + yaxis._offset + yaxis.l2p(trace.y[at])];
}"""
ZOOM = "document.querySelector('.st-key-scatter .plot').layout.xaxis.range"
AWKWARD = "It costs $5 and $6 at the bank <b>now</b> ![](x) =1+1 \x1b[31m"


def figure(page, name):
    return page.locator(f'[data-score="{name}"] b').inner_text()


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def pick(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def move(page, label, share):
    before = page.url
    slide(page, label, share)
    page.wait_for_url(lambda url: url != before)
    settle(page)


def places(points):
    return {row: (point["x"], point["y"]) for row, point in points.items()}


def lines(page):
    return [int(line.get_attribute("data-pick")) for line in page.locator(".concordance tbody tr").all()]


def test_the_opening_page_fits_the_screen_and_calls_nobody_else(server, page):
    hosts = set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    visit(page, server.url)
    run = induce(SAMPLES, query(page)["word"])
    scores = score(run).all
    assert [figure(page, name) for name in ("v_measure", "f_score", "ari")] == [
        f"{100 * value:.1f}" for value in (scores.v_measure, scores.f_score, scores.ari)
    ]
    assert page.locator(".card").count() == int(figure(page, "senses")) == scores.senses
    assert len(page.evaluate(POINTS)) == scores.instances
    assert page.evaluate("(main => main.scrollHeight - main.clientHeight)(document.querySelector('.stMain'))") == 0
    assert hosts - {""} == {urlsplit(server.url).netloc}


@pytest.mark.parametrize("preset", ["weighted", "hermit"])
def test_the_threshold_recolours_and_the_window_moves(server, page, preset):
    visit(page, f"{server.url}/?preset={preset}")
    page.get_by_role("button", name="Zoom in").click()
    zoom, before, count = page.evaluate(ZOOM), page.evaluate(POINTS), int(figure(page, "senses"))
    assert zoom[1] - zoom[0] < 1

    move(page, "Threshold", {"weighted": 0.28, "hermit": 0.02}[preset])
    after, fewer = page.evaluate(POINTS), int(figure(page, "senses"))
    assert fewer < count
    assert places(after) == places(before)
    assert page.evaluate(ZOOM) == zoom
    assert {point["colour"] for point in after.values()} < {point["colour"] for point in before.values()}
    expect(page.locator('[data-score="senses"] .change')).to_have_text(f"▼ {count - fewer}")

    move(page, "Window", 0.3)
    assert places(page.evaluate(POINTS)) != places(before)

    board = [figure(page, name) for name in ("senses", "v_measure")]
    visit(page, page.url)
    assert [figure(page, name) for name in ("senses", "v_measure")] == board


def test_hover_click_and_lasso_lead_to_the_sentences(server, page):
    visit(page, f"{server.url}/?preset=weighted")
    points = page.evaluate(POINTS)
    row = int(min(points, key=lambda row: points[row]["x"]))
    page.mouse.move(*page.evaluate(PLACE, row))
    expect(page.locator(".hoverlayer")).to_contain_text(query(page)["word"], ignore_case=True)
    page.mouse.click(*page.evaluate(PLACE, row))
    expect(page.locator(".concordance tbody tr")).to_have_count(1)
    assert lines(page) == [row]

    left, box = page.evaluate(PLACE, row)[0], page.locator(".st-key-scatter .nsewdrag").bounding_box()
    top, bottom, edge = box["y"] + 3, box["y"] + box["height"] - 3, left + 60.5
    page.mouse.move(left - 8, top)
    page.mouse.down()
    for corner in ((edge, top), (edge, bottom), (left - 8, bottom), (left - 8, top + 9)):
        page.mouse.move(*corner, steps=4)
    page.mouse.up()
    settle(page)
    across = {int(row): page.evaluate(PLACE, int(row))[0] for row in points}
    lassoed = lines(page)
    assert {row for row, x in across.items() if x < edge - 2} <= set(lassoed)
    assert len(lassoed) > 1 and all(across[row] < edge + 2 for row in lassoed)

    move(page, "Threshold", 0.28)
    assert lines(page) == lassoed


def test_periods_filters_and_downloads(server, page):
    visit(page, f"{server.url}/?word=mouse&preset=weighted")
    rows = list(csv.DictReader(io.StringIO((SAMPLES / "mouse.csv").read_text("utf-8"))))
    page.get_by_role("tab", name="By group or period").click()
    expect(page.locator(".st-key-shares")).to_contain_text(
        f"1990–1999{sum(row['year'].startswith('199') for row in rows)}"
    )

    pick(page, "Colour", "Colour by gold sense")
    assert set(page.locator(".st-key-scatter .legendtext").all_text_contents()) == {row["gold"] for row in rows}
    page.get_by_role("button", name="Filter").click()
    pick(page, "Column 2", "news")
    assert set(map(int, page.evaluate(POINTS))) == {at for at, row in enumerate(rows) if row["genre"] == "news"}
    page.locator(".scoreboard h1").click()

    def downloaded(name):
        with page.expect_download() as download:
            page.get_by_role("button", name=re.compile(name)).click()
        return Path(download.value.path()).read_bytes()

    page.get_by_role("tab", name="Download").click()
    assert downloaded(r"\bKey$").decode() == induce(SAMPLES, "mouse", preset="weighted").to_key().to_text()
    assert downloaded("Download as SVG").startswith(b"<svg")
    assert downloaded("Download as PNG").startswith(b"\x89PNG")
    expect(page.locator("code").first).to_have_text("hermit induce sample_data/words --word mouse --preset weighted")


def test_the_choice_follows_the_visitor_to_other_pages(server, page):
    visit(page, f"{server.url}/?word=plant&preset=hermit&window=3")
    for name in ("Errors", "Explore"):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page).to_have_title(f"{name} · Hermit")
        settle(page)
        assert query(page) == {"corpus": "samples", "word": "plant", "preset": "hermit", "window": "3"}


@pytest.fixture(scope="module")
def awkward_server(tmp_path_factory):
    path = tmp_path_factory.mktemp("awkward") / "awkward.csv"
    rows = [("bank", AWKWARD), *[("twin", "The twin is here.")] * 30, ("ספר", "קראתי ספר טוב מאוד אתמול")]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("word", "text"), *rows])
    with serve(path, "--language", "en") as running:
        yield running


def test_a_lone_context_is_shown_as_written(awkward_server, page):
    visit(page, f"{awkward_server.url}/?word=bank")
    written = AWKWARD.replace("\x1b", "␛")
    assert page.locator(".concordance .line").text_content() == written
    page.mouse.move(*page.evaluate(PLACE, 0))
    expect(page.locator(".hoverlayer")).to_contain_text("It costs $5 and $6 at the")
    assert "<b>now</b>" in page.locator(".hoverlayer").text_content()
    assert page.locator(".stMain img, .katex").count() == 0
    expect(page.locator(".scoreboard")).to_contain_text("With gold senses you would see")


def test_identical_contexts_are_one_sense_and_all_visible(awkward_server, page):
    visit(page, f"{awkward_server.url}/?word=twin")
    assert figure(page, "senses") == "1"
    assert len(set(places(page.evaluate(POINTS)).values())) == 30


def test_hebrew_runs_from_the_right(awkward_server, page):
    visit(page, f"{awkward_server.url}/?word=ספר")
    before, target, after = (
        page.locator(f".concordance {part}").bounding_box() for part in (".before", "mark", ".after")
    )
    assert before["x"] > target["x"] > after["x"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [("word=$zebra$", "$zebra$"), ("window=0", "Window must be"), ("corpus=/some/folder", "That corpus is not here")],
)
def test_a_bad_address_gives_one_message(awkward_server, page, address, cause):
    visit(page, f"{awkward_server.url}/?{address}")
    expect(page.locator(".message.error, .st-key-notices .message")).to_contain_text(cause)
    assert page.get_by_test_id("stException").count() == 0
