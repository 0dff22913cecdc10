from playwright.sync_api import expect

from benchmarks.harness import settle, visit


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def test_the_lesson_runs_from_the_window_to_the_baselines(server, page):
    visit(page, f"{server.url}/how_it_works")
    expect(page.locator(".context-list tr")).to_have_count(12)
    press(page, "Next: Vectors")
    expect(page.locator(".plot .ytick").last).to_be_visible()
    press(page, "Next: Cosine")
    expect(page.locator(".cosines [aria-current]")).to_have_text(".67")
    press(page, "Next: k-means")
    press(page, "Next context")
    expect(page.get_by_text("It starts cluster B.")).to_be_visible()
    press(page, "Next: Merging")
    expect(page.locator(".plot").get_by_text("sense 3")).to_be_visible()
    press(page, "Next: Labelling")
    page.get_by_label("A new sentence").fill("Her savings went into a bank to earn $5 and $6.")
    page.keyboard.press("Enter")
    expect(page.locator(".quoted")).to_contain_text("$5 and $6. → sense 2")
    press(page, "Next: V-Measure")
    expect(page.locator(".worked tr").last).to_contain_text("38.6%")
    press(page, "Next: F-Score")
    expect(page.locator(".pairs .pair.both")).to_have_count(14)
    press(page, "Next: Baselines")
    expect(page.locator(".race tr", has_text="Most frequent sense")).to_contain_text("★ 68.0")
    expect(page.locator(".race tr", has_text="One per instance")).to_contain_text("★ 40.8")
    press(page, "Next: Encoder")
    expect(page.locator(".two-tables .cosines [aria-current]")).to_have_count(2)


def test_edited_sentences_travel_in_the_link(server, page):
    visit(page, f"{server.url}/how_it_works")
    press(page, "Edit the sentences")
    page.get_by_label("Word", exact=True).fill("bat")
    press(page, "Use these")
    expect(page.get_by_text("uses of “bat”, not 0")).to_be_visible()
    page.locator("textarea").fill("A <b>bat</b> flew out.\nHe swung the bat & missed.")
    press(page, "Use these")
    expect(page.locator(".context-list tr")).to_have_count(2)

    visit(page, page.url)
    expect(page.locator(".context-list tr").first).to_contain_text("A <b>bat</b> flew out.")
    visit(page, f"{page.url}&step=7")
    expect(page.get_by_text("Scores need gold senses")).to_be_visible()
