"""Retake the manual's pictures: `python -m scripts.screenshots [NAME...]`. Run it after changing a page."""

import argparse
import io
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from benchmarks.harness import SCREEN, chromium, serve, settle, visit

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def explore(page: Page, url: str) -> None:
    visit(page, f"{url}/?word=bank")


def corpus(page: Page, url: str) -> None:
    visit(page, f"{url}/corpus?word=bank")


def compare(page: Page, url: str) -> None:
    visit(page, f"{url}/compare?word=bank&preset=hermit")


def errors(page: Page, url: str) -> None:
    visit(page, f"{url}/errors?word=bank")
    page.locator(".concordance tr[data-pick]").first.click()


def committees(page: Page, url: str) -> None:
    visit(page, f"{url}/committees?word=plant")


def how_it_works(page: Page, url: str) -> None:
    visit(page, f"{url}/how_it_works?step=5")


def corrections(page: Page, url: str) -> None:
    visit(page, f"{url}/?word=mouse")
    page.get_by_role("button", name="Senses").last.click()


SCENES: dict[str, Callable[[Page, str], None]] = {
    "explore": explore,
    "corpus": corpus,
    "compare": compare,
    "errors": errors,
    "committees": committees,
    "how-it-works": how_it_works,
    "corrections": corrections,
}
"""For each picture, the steps that lead to it."""


def save_picture(page: Page, path: Path) -> None:
    """Save the page as a PNG of 256 colours, which keeps the file small."""
    page.mouse.move(0, 0)  # Or a tooltip would show.
    settle(page)
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    # The first method keeps rare colours, and k-means then keeps the large backgrounds from being tinted.
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SCENES), help=f"of {', '.join(SCENES)}; by default all")
    names = parser.parse_args().names
    if unknown := set(names) - set(SCENES):
        parser.error(f"There is no picture {min(unknown)!r}.")
    with serve() as server, chromium() as browser:
        for name in names:
            with browser.new_page(viewport=SCREEN) as page:
                SCENES[name](page, server.url)
                save_picture(page, IMAGES / f"{name}.png")
            print(name, flush=True)


if __name__ == "__main__":
    main()
