"""How long Explore takes in a real browser: to its first plot, and from letting go of a slider to the new picture."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.drawn_text import write_table
from benchmarks.harness import SCREEN, Server, chromium, serve, settle, slide

_THRESHOLD_MOVES = (0.6, 0.02, 0.7, 0.03, 0.65, 0.01, 0.55)
"""Shares of the slider's length: to and fro between many senses and few, so that each recolours the plot."""
_HIGH_THRESHOLD_MOVES = (0.95, 0.3, 0.93, 0.4, 0.97, 0.2, 0.91)
"""The same for `semantic`, whose senses part at high thresholds."""
_WINDOW_MOVES = (0.3, 0.7, 0.5, 0.15, 0.85)
_UMAP = "document.querySelector('.plot').layout.meta === 'UMAP'"
_ON_SAMPLE = "document.querySelector('.scoreboard .word small').textContent.includes(' of ')"
_WATCH = """(needsUmap) => {
  const drawn = () => document.querySelector(".plot").dataset.drawn, before = drawn(), address = location.search;
  window.move = new Promise((resolve, reject) => addEventListener("pointerup", (release) => {
    const seconds = () => (performance.now() - release.timeStamp) / 1000;
    let answered;
    const look = () => {
      const isOver = document.querySelector('[data-testid="stApp"]').dataset.testScriptState === "notRunning";
      if (location.search !== address && isOver) answered ??= seconds();
      if (drawn() !== before && (!needsUmap || UMAP)) setTimeout(() => resolve(seconds()));
      // A move that changes no label draws nothing.
      else if (drawn() === before && seconds() > answered + 3) resolve(answered);
      else if (seconds() > 120) reject(new Error("The move was never answered."));
      else requestAnimationFrame(look);
    };
    look();
  }, { once: true, capture: true }));
}""".replace("UMAP", _UMAP)


def timed_move(page: Page, label: str, share: float, needs_umap: bool = False) -> float:
    """The seconds from the mouse's release until the frame with the new plot has been painted."""
    page.evaluate(_WATCH, needs_umap)
    slide(page, label, share)
    return float(page.evaluate("move"))


def first_plot(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport=SCREEN)
    page.goto(url)
    page.wait_for_selector(".plot[data-drawn]", timeout=180_000)
    return page


def warm_up(browser: Browser, server: Server) -> None:
    """Wait for UMAP's process to start, by asking for a layout that is not among the stored ones."""
    with first_plot(browser, f"{server.url}/?corpus=samples&window=3") as page:
        page.wait_for_function(_UMAP, timeout=600_000)


def very_first_start(browser: Browser) -> float:
    """From the command to the plot, with nothing compiled yet."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        start = time.perf_counter()
        with serve(env={"HERMIT_CACHE_DIR": cache, "NUMBA_CACHE_DIR": cache}) as server:
            page = first_plot(browser, server.url)
            seconds = time.perf_counter() - start
            page.close()
    return seconds


def word_times(browser: Browser, corpus: Path, presets: list[str]) -> Iterator[list[str]]:
    with serve(corpus) as server:
        warm_up(browser, server)
        for preset in presets:
            start = time.perf_counter()
            with first_plot(browser, f"{server.url}/?preset={preset}") as page:
                first = time.perf_counter() - start
                page.wait_for_function(
                    f"{_UMAP} && !{_ON_SAMPLE} && !document.querySelector('.progress')", timeout=3_600_000
                )
                umap = time.perf_counter() - start
                large = "a sample of" in page.inner_text(".st-key-picture .caption")
                shares = _HIGH_THRESHOLD_MOVES if preset == "semantic" else _THRESHOLD_MOVES
                thresholds = _moves(page, "Threshold", shares, False)
                windows = _moves(page, "Window", _WINDOW_MOVES[:1] if large else _WINDOW_MOVES, True)
            yield [preset, f"{first:.1f}", f"{umap:.1f}", thresholds, windows]


def _moves(page: Page, label: str, shares: tuple[float, ...], needs_umap: bool) -> str:
    seconds = []
    for share in shares:
        settle(page)
        seconds.append(timed_move(page, label, share, needs_umap))
    return f"{statistics.median(seconds):.2f} ({max(seconds):.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--contexts", type=int, nargs="*", default=[2000, 10_000, 100_000])
    parser.add_argument("--presets", nargs="+", default=["semantic", "weighted", "hermit"])
    args = parser.parse_args()
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        print(f"First plot after the very first start: {very_first_start(browser):.1f} s\n")
        print(
            "| Contexts | Preset | First plot, s | All, with UMAP, s | Threshold move, s | Window move with UMAP, s |"
        )
        print("| ---: | --- | ---: | ---: | ---: | ---: |")
        for count in args.contexts:
            for cells in word_times(browser, write_table(Path(folder, "drawn.csv"), count), args.presets):
                print(f"| {count:,} | {' | '.join(cells)} |", flush=True)
        print("\nMoves are medians, with the slowest in brackets. None repeats a setting, so none is cached.")


if __name__ == "__main__":
    main()
