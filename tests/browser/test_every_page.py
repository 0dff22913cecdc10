from playwright.sync_api import expect

from benchmarks.harness import visit

PAGES = ["", "corpus", "compare", "errors", "committees", "how_it_works"]


def test_no_page_is_upset_by_what_another_has_cached(server, page):
    for word, pages in (("draw", PAGES), ("mouse", PAGES[::-1])):
        for name in pages:
            visit(page, f"{server.url}/{name}?corpus=samples&word={word}")
            expect(page.locator('[data-testid="stException"], .message.error')).to_have_count(0, timeout=1000)
