"""What only a browser can show: copied addresses, Back, double clicks, scrolling and small screens."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from benchmarks.crashes import open_senses, rename, status
from benchmarks.harness import SCREEN, click_cell, settle, slide, visit

FOUR_SENSES = "preset=weighted&word=bank&threshold=1&max_senses=4"
PICTURE = """() => ({
  plots: [...document.querySelectorAll(".plot")].map((plot) => JSON.stringify(plot.data)),
  parts: [...document.querySelectorAll(".picker, .committee, .stMain table.plain")].map((part) => part.innerHTML),
  controls: [...document.querySelectorAll("input:not([type=file])")].map((input) => input.value),
  tabs: [...document.querySelectorAll('[role=tab][aria-selected="true"]')].map((tab) => tab.textContent),
})"""


def picture(page):
    expect(page.get_by_text("while UMAP gets ready")).to_have_count(0, timeout=300_000)
    settle(page)
    return page.evaluate(PICTURE)


def click(locator):
    locator.click()
    settle(locator.page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    click(page.get_by_role("option", name=option, exact=True))


def explore(page):
    for label, share in (("Most senses", 0.4), ("Threshold", 0.3), ("Threshold", 0.7)):
        slide(page, label, share)
        settle(page)
    click(page.locator('.card[data-pick="1"] header'))
    choose(page, "Order", "Least certain first")
    click(page.get_by_role("button", name="Filter"))
    choose(page, "Column 2", "news")
    click(page.locator(".scoreboard h1"))
    click(page.locator(".concordance tbody tr").first)


def corpus(page):
    click(page.get_by_role("button", name="Page 3"))


def compare(page):
    click(page.get_by_text("Two runs"))
    choose(page, "From", "hermit-f")
    click(page.locator(".ytick", has_text="plant").locator("text"))
    expect(page.get_by_text("Where the contexts of “plant” go")).to_be_visible()


def errors(page):
    click(page.locator(".sense-table td[data-pick]").first)
    click(page.locator(".concordance tr[data-pick]").nth(2))


def committees(page):
    click(page.locator("tr[data-pick]").first)
    click(page.get_by_role("tab", name="Step by step"))


def how_it_works(page):
    click(page.get_by_text("3 · Cosine"))
    click(page.locator('[data-pick="2 5"]'))


@pytest.mark.parametrize("use", [explore, corpus, compare, errors, committees, how_it_works])
def test_a_copied_address_gives_another_browser_the_picture(server, browser, page, use):
    path = "" if use is explore else use.__name__
    visit(page, f"{server.url}/{path}?{FOUR_SENSES}&windows=2&thresholds=0.1")
    at_first = picture(page)
    use(page)
    with browser.new_context(viewport=SCREEN) as stranger:
        visit(other := stranger.new_page(), page.url)
        assert picture(other) == picture(page) != at_first


def test_back_returns_to_a_sweep_and_to_a_tab(server, page):
    visit(page, f"{server.url}/compare?preset=hermit&windows=2,4&thresholds=0.1,0.3&words=all")
    address, sweep = page.url, picture(page)
    click_cell(page, page.locator(".heatmap-label").nth(3))
    expect(page.get_by_text("scores of “bank” alone")).to_be_visible()
    click(page.get_by_role("tab", name="Download"))
    page.go_back()
    expect(page.get_by_role("tab", name="Concordance")).to_have_attribute("aria-selected", "true")
    settle(page)
    page.go_back()
    expect(page.get_by_text("4 settings on 6 words")).to_be_visible()
    assert (picture(page), page.url) == (sweep, address)


def test_a_legend_entry_selects_its_points_and_hides_none(server, page):
    visit(page, f"{server.url}/?{FOUR_SENSES}&colour=gold")
    click(page.locator(".st-key-scatter .legendtoggle").nth(1))
    expect(page.get_by_role("button", name="selected")).to_be_visible()
    choose(page, "Colour", "Colour by induced sense")
    expect(page.locator(".st-key-scatter .scatterlayer .point")).to_have_count(155)


def test_a_double_click_on_split_splits_the_chosen_sense_once(server, page):
    visit(page, f"{server.url}/?{FOUR_SENSES}")
    before = page.locator(".card header small").all_inner_texts()
    click(page.locator('.card[data-pick="1"] header'))
    open_senses(page)
    page.get_by_role("button", name="Split in two").last.dblclick(delay=150)
    expect(status(page)).to_contain_text("split")
    settle(page)
    after = page.locator(".card header small").all_inner_texts()
    assert len(after) == 5 and [before[at] == after[at] for at in range(4)] == [True, False, True, True]
    assert page.get_by_role("combobox", name="Sense", exact=True).input_value().startswith("2 ")


def test_a_wide_table_stays_scrolled_after_a_click(server, page):
    visit(page, f"{server.url}/errors?preset=hermit&threshold=0.9&max_senses=30")
    cell = page.locator(".sense-table td[data-pick]").last
    cell.scroll_into_view_if_needed()
    scrolled = page.locator(".table-room").evaluate("room => room.scrollLeft")
    click(cell)
    expect(cell).to_have_attribute("aria-current", "true")
    assert page.locator(".table-room").evaluate("room => room.scrollLeft") == scrolled > 0


def apart(first, second):
    """Whether two boxes leave each other free, to within a pixel."""
    return any(
        one[start] + one[length] <= other[start] + 1
        for one, other in ((first, second), (second, first))
        for start, length in (("x", "width"), ("y", "height"))
    )


def test_small_screens_show_the_tools_and_print_nothing_over_anything(server, page):
    page.set_viewport_size({"width": 1024, "height": 768})
    visit(page, f"{server.url}/?preset=weighted&threshold=1&max_senses=12")
    open_senses(page)
    rename(page, "mine")
    expect(status(page)).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Inventory")).to_be_in_viewport(ratio=1)
    settle(page)
    tags = [tag.bounding_box() for tag in page.locator(".annotation .bg").all()]
    assert len(tags) == 12 and all(apart(*pair) for pair in combinations(tags, 2))

    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, f"{server.url}/compare?preset=weighted&windows=2")
    figures = [label.bounding_box() for label in page.locator(".heatmap-label").all()]
    assert figures and all(apart(*pair) for pair in combinations(figures, 2))
    visit(page, f"{server.url}/errors?preset=weighted")
    expect(page.locator(".errors-head h1")).to_be_in_viewport()
