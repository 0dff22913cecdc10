from playwright.sync_api import expect

from benchmarks.harness import SCREEN, settle, visit

HOSTILE = "$5 and $6 <b>bold</b> ![](x) =1+1"


def drop(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator('input[type="file"]').first.set_input_files(file)


def test_an_upload_is_previewed_corrected_and_kept_private(server, browser, page):
    visit(page, f"{server.url}/corpus")
    drop(page, "mine.csv", f"word,text,<i>$a$</i>\nbank,the bank {HOSTILE},x\nbank,two banks,y\nbank,no such word,z\n")
    expect(page.locator(".concordance").first).to_contain_text(HOSTILE)
    expect(page.locator(".roles")).to_contain_text("Metadata <i>$a$</i>")
    expect(page.get_by_role("tab", name="Target not found: 1")).to_be_visible()
    settle(page)

    page.get_by_role("combobox", name="Forms that matched").fill("such")
    page.keyboard.press("Enter")
    expect(page.get_by_role("tab", name="Target not found: 0")).to_be_visible()
    page.keyboard.press("Escape")
    settle(page)

    drop(page, "broken.jsonl", '{"text": ')
    expect(page.get_by_role("alert")).to_contain_text("broken.jsonl, line 1 is not JSON")
    expect(page.get_by_role("heading", name="3 contexts of bank")).to_be_visible()

    with browser.new_context(viewport=SCREEN) as stranger:
        other = stranger.new_page()
        visit(other, page.url)
        expect(other.get_by_role("heading", name="Sample words")).to_be_visible()
        assert "mine.csv" not in other.content()


def test_an_unclear_column_is_settled_on_the_page(server, page):
    visit(page, f"{server.url}/corpus")
    drop(page, "pairs.csv", "english,french\n" + "we sat on the bank,assis sur la rive\n" * 6)
    expect(page.get_by_role("alert")).to_contain_text("english, french")
    settle(page)
    page.get_by_role("combobox", name="Text column").first.click()
    page.get_by_role("option", name="english").click()
    page.get_by_role("button", name="Read again").first.click()
    page.locator('.suggestions [data-pick="bank"]').click()
    expect(page.get_by_role("heading", name="6 contexts of bank")).to_be_visible()


def test_a_header_row_and_a_tagged_texts_columns_can_be_changed(server, page):
    visit(page, f"{server.url}/corpus")
    drop(page, "a.csv", "".join(f"{n},We sat on the bank by a banker.\n" for n in range(7)))
    page.locator('.suggestions [data-pick="bank"]').click()
    expect(page.get_by_role("heading", name="7 contexts of bank")).to_be_visible()
    expect(page.get_by_text("Similar forms that were not taken: banker (7).")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Correct how it was read").click()
    page.get_by_role("spinbutton", name="Header row").fill("1")
    page.get_by_role("button", name="Read again").click()
    expect(page.get_by_role("heading", name="6 contexts of bank")).to_be_visible()
    settle(page)

    drop(page, "b.vert", "The\tDT\tthe\nbanks\tNNS\tbank\nshut\tVVD\tshut\n.\tSENT\t.\n" * 6)
    expect(page.locator(".roles")).to_contain_text("Lemma column 3: the bank shut")
    settle(page)
    page.get_by_role("button", name="Correct how it was read").click()
    page.get_by_role("combobox", name="Token column").click()
    page.get_by_role("option", name="column 3: the bank shut").click()
    page.get_by_role("button", name="Read again").click()
    expect(page.locator(".roles")).to_contain_text("Token column 3: the bank shut")
