from playwright.sync_api import expect

from benchmarks.harness import settle, visit


def test_a_word_is_looked_up_and_followed_through_every_view(page, server):
    visit(page, f"{server.url}/committees?word=plant")
    expect(page.locator(".committee")).to_contain_text(["facility", "flower"])
    expect(page.locator(".committee mark").first).to_contain_text("plant", ignore_case=True)

    page.get_by_role("tab", name="Step by step").click()
    expect(page.locator("table.phase").last).to_contain_text("(sense 2)")

    page.get_by_role("tab", name="All committees").click()
    page.get_by_placeholder("Search the members and features").fill("no such (word")
    page.keyboard.press("Enter")
    expect(page.get_by_text("0 of ")).to_be_visible()

    page.get_by_role("tab", name="Senses").click()
    settle(page)
    page.locator("[data-pick]", has_text="factory").click()
    expect(page.locator("h3.heading").first).to_contain_text("factory.n")


def test_a_link_carries_its_thresholds_and_a_small_corpus_is_explained(page, server):
    visit(page, f"{server.url}/committees?word=plant&cbc_sense_threshold=0.15")
    expect(page.locator(".committee")).to_have_count(1)
    visit(page, f"{server.url}/committees?word=plant&counts=This+corpus&cbc_features=neighbours")
    expect(page.get_by_role("alert")).to_contain_text("needs about 100,000 words")


def test_an_uploaded_table_stays_text(page, server):
    names = ["<i>plant</i>", "$a$", "![](b)", "c", "d", "e"]
    rows = [
        f"{name},<b>{group}{feature}</b>,40" for group in (0, 1) for name in names[3 * group :][:3] for feature in "xy"
    ]
    visit(page, f"{server.url}/committees?word=$a$&counts=A+table+of+counts")
    table = {"name": "counts.csv", "mimeType": "text/csv", "buffer": "\n".join(["word,feature,count", *rows]).encode()}
    page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(table)
    expect(page.locator(".committee header")).to_contain_text("![](b), <i>plant</i>")
    expect(page.locator(".committee .shared")).to_contain_text("<b>0x</b>")
