"""Kill the server at 20 random moments while a browser renames a sense, and count the saved edits that were lost."""

import random
import re
import socket
import tempfile
import threading
from contextlib import suppress

from playwright.sync_api import Locator, Page, expect
from playwright.sync_api import TimeoutError as BrowserTimeout

from benchmarks.harness import SCREEN, chromium, serve, settle, visit

KILLS = 20


def status(page: Page) -> Locator:
    return page.locator(".st-key-corrections .kept")


def open_senses(page: Page) -> None:
    page.locator(".st-key-keep-senses").get_by_role("button").click()
    page.get_by_role("textbox", name="Name").wait_for()
    settle(page)


def rename(page: Page, name: str) -> None:
    # While the page is redrawn, the box that is being replaced is there too.
    page.get_by_role("textbox", name="Name").last.fill(name)
    page.get_by_role("textbox", name="Name").last.press("Enter")


def _number(text: str) -> int:
    return int(["0", *re.findall(r"edit (\d+)", text)][-1])


def main() -> None:
    chance, shown, lost, unshown = random.Random(0), 0, 0, 0
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as data, chromium() as browser:
        for kill in range(KILLS + 1):
            with serve(env={"HERMIT_DATA_DIR": data}, port=port) as server, browser.new_page(viewport=SCREEN) as page:
                visit(page, server.url)
                found = _number(page.locator(".card header b").first.inner_text())
                lost, unshown = lost + max(0, shown - found), unshown + max(0, found - shown)
                if kill == KILLS:
                    break
                open_senses(page)
                page.set_default_timeout(2000)
                timer = threading.Timer(chance.uniform(0.5, 3), server.process.kill)
                timer.start()
                shown = found
                with suppress(AssertionError, BrowserTimeout):
                    while server.process.poll() is None:
                        rename(page, f"edit {shown + 1}")
                        expect(status(page)).to_contain_text(f"to “edit {shown + 1}”", timeout=2000)
                        shown += 1
                timer.join()
                shown = max(shown, _number(" ".join(status(page).all_inner_texts())))
    print("| Kills | Edits saved | Saved just before they could be shown | Editor as saved, and lost |")
    print(f"| --- | --- | --- | --- |\n| {KILLS} | {found} | {unshown} | {lost} |")


if __name__ == "__main__":
    main()
