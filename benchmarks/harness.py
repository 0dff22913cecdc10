"""A server of the app and a browser to drive it, for the benchmarks and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, ViewportSize, sync_playwright

SCREEN: ViewportSize = {"width": 1366, "height": 768}
_FLAGS = ["--disable-quic", "--disable-background-networking", "--enable-unsafe-swiftshader"]
_IDLE = """() => {
  const app = document.querySelector('[data-testid="stApp"]');
  const busy = app?.dataset.testScriptState !== "notRunning" || !document.querySelector(".brand")
    || document.querySelector('.plot:not([data-drawn]), [data-testid="stSkeleton"]')
    || document.querySelector(`[data-testid="stBidiComponentRegular"]:not(
      :has(.plot, .picker), .st-key-preload-plotly *)`);
  if (busy || !window.idleSince) window.idleSince = performance.now();
  return performance.now() - window.idleSince > 400;
}"""


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serve(*arguments: str | Path, env: Mapping[str, str] | None = None, port: int | None = None) -> Iterator[Server]:
    """`hermit app` with these arguments, and an empty workspace unless `env` names one."""
    if port is None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
    command = [sys.executable, "-m", "hermit_core", "app", *map(str, arguments), "--no-browser", f"--port={port}"]
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "HERMIT_DATA_DIR": data, **(env or {})}
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        try:
            _await_port(port, process)
            yield Server(port, process)
        finally:
            process.kill()
            process.wait()


def _await_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 180
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
            return
        time.sleep(0.05)
    raise RuntimeError("The server did not start.")


def chromium_path() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """The Chromium on the PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)


def settle(page: Page) -> None:
    """Wait until the page has stopped changing."""
    page.evaluate("window.idleSince = 0")
    page.wait_for_function(_IDLE, polling=50, timeout=180_000)


def visit(page: Page, url: str) -> None:
    page.goto(url, timeout=120_000)
    settle(page)


def click_cell(page: Page, label: Locator) -> None:
    """Click a heatmap's cell by its label. Plotly takes a click only on what it has seen the mouse come to."""
    box = label.bounding_box()
    assert box
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_selector(".hoverlayer .hovertext")
    page.mouse.down()
    page.mouse.up()


def slide(page: Page, label: str, share: float) -> None:
    """Move a slider to this share of its length, with the mouse."""
    track = page.locator(f'[role="group"][aria-label="{label}"] > div')
    box = track.bounding_box()
    assert box
    page.mouse.click(box["x"] + min(max(share * box["width"], 1), box["width"] - 1), box["y"] + box["height"] / 2)
