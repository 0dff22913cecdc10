"""A class on one server: websocket clients and a browser move sliders, while one visitor sweeps and one uploads."""

import argparse
import asyncio
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import psutil
from playwright.sync_api import Browser
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.Slider_pb2 import Slider
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.browser import first_plot, timed_move, warm_up
from benchmarks.drawn_text import sentences
from benchmarks.harness import SCREEN, Server, chromium, serve, visit
from hermit_core.base.folders import app_folder

PAUSE, WINDOW_SHARE, LONGEST_ANSWER = 5.0, 0.2, 120.0


@dataclass
class Record:
    end: float
    moves: list[float] = field(default_factory=list)
    browser_moves: list[float] = field(default_factory=list)
    sweeps: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    upload: float | None = None


class Client:
    """Speaks to Streamlit as its page does."""

    def __init__(self, connection: ClientConnection, record: Record, query: str, page: str = "") -> None:
        self.connection, self.record, self.query, self.page = connection, record, query, page
        self.sliders: dict[str, Slider] = {}

    async def rerun(self, slider: Slider | None = None, value: str = "") -> float:
        """The seconds until the whole page has arrived."""
        request, start = BackMsg(), time.monotonic()
        request.rerun_script.query_string, request.rerun_script.page_name = self.query, self.page
        if slider:
            request.rerun_script.widget_states.widgets.add(id=slider.id).string_array_value.data.append(value)
        await self.connection.send(request.SerializeToString())
        async with asyncio.timeout(LONGEST_ANSWER):
            while not self._read(ForwardMsg.FromString(await self.connection.recv(decode=False))):
                pass
        if (
            slider
            and slider.label == "Threshold"
            and float(dict(parse_qsl(self.query)).get("threshold", value)) != float(value)
        ):
            self.record.errors.append(f"The move of {slider.label} to {value} was not taken.")
        return time.monotonic() - start

    def _read(self, message: ForwardMsg) -> bool:
        kind, element = message.WhichOneof("type"), message.delta.new_element
        if kind == "page_info_changed":
            self.query = message.page_info_changed.query_string
        elif element.HasField("slider"):
            self.sliders[element.slider.label] = element.slider
        elif element.HasField("exception") or "message error" in element.html.body:
            self.record.errors.append(element.exception.message or element.html.body)
        return kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


def _connect(server: Server) -> connect:
    return connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", max_size=None, proxy=None, open_timeout=60)


async def student(server: Server, record: Record, word: str, seed: int) -> None:
    chance = random.Random(seed)
    await asyncio.sleep(chance.uniform(0, PAUSE))
    async with _connect(server) as connection:
        client = Client(connection, record, f"word={word}")
        seconds = await client.rerun()
        while time.monotonic() + PAUSE < record.end:
            await asyncio.sleep(max(0, PAUSE - seconds))
            slider = client.sliders["Window" if chance.random() < WINDOW_SHARE else "Threshold"]
            seconds = await client.rerun(slider, chance.choice(slider.options))
            record.moves.append(seconds)


async def sweeper(server: Server, record: Record) -> None:
    """Sweeps HERMIT on all the samples again and again, each time with a new seed so that nothing is cached."""
    while time.monotonic() < record.end:
        async with _connect(server) as connection:
            client = Client(connection, record, f"words=all&preset=hermit&seed={len(record.sweeps) + 1}", "compare")
            record.sweeps.append(await client.rerun())
        await asyncio.sleep(PAUSE)


async def clients(server: Server, record: Record, count: int) -> None:
    words = sorted(path.stem for path in (app_folder() / "sample_data" / "words").glob("*.csv"))
    students = (student(server, record, words[number % len(words)], number) for number in range(count))
    outcomes = await asyncio.gather(sweeper(server, record), *students, return_exceptions=True)
    record.errors += [repr(outcome) for outcome in outcomes if outcome]


def watch_memory(server: Server, record: Record) -> None:
    """Of the server and its UMAP process together, once a second."""
    process = psutil.Process(server.process.pid)
    while time.monotonic() < record.end:
        record.megabytes.append(sum(part.memory_info().rss for part in (process, *process.children())) / 1e6)
        time.sleep(1)


def browsers(browser: Browser, server: Server, record: Record, upload: Path) -> None:
    """One page moves sliders. A fifth of the way in, another uploads."""
    chance, upload_at = random.Random(0), time.monotonic() + (record.end - time.monotonic()) / 5
    page, uploader, uploading = first_plot(browser, server.url), browser.new_page(viewport=SCREEN), 0.0
    visit(uploader, f"{server.url}/corpus")
    while time.monotonic() + PAUSE < record.end:
        if not uploading and time.monotonic() > upload_at:
            uploading = time.monotonic()
            uploader.locator("input[type=file]").first.set_input_files(upload)
        label = "Window" if chance.random() < WINDOW_SHARE else "Threshold"
        thumb = page.locator(f'input[type=range][aria-label="{label}"]')
        place = int(thumb.input_value()) / int(thumb.get_attribute("max") or 1)
        record.browser_moves.append(timed_move(page, label, (place + chance.uniform(0.2, 0.8)) % 1))
        page.wait_for_timeout(1000 * max(0, PAUSE - record.browser_moves[-1]))
        if record.upload is None and uploading and "corpus=samples" not in uploader.evaluate("location.search"):
            record.upload = time.monotonic() - uploading
    for visitor in (page, uploader):
        record.errors += visitor.locator('.message.error, [data-testid="stException"]').all_inner_texts()


def report(record: Record) -> None:
    print(
        "| Who | Moves | Median | 95th percentile | Slowest | Under 1 s |\n| --- | ---: | ---: | ---: | ---: | ---: |"
    )
    for who, seconds in (("Clients", record.moves), ("Browser", record.browser_moves)):
        cells = " | ".join(f"{value:.2f} s" for value in np.percentile(seconds, [50, 95, 100]))
        print(f"| {who} | {len(seconds):,} | {cells} | {np.mean(np.less(seconds, 1)):.1%} |")
    peaks = ", ".join(f"{part.max():,.0f}" for part in np.array_split(np.array(record.megabytes), 5))
    print(f"\nPeak memory in each fifth of the time: {peaks} MB.")
    print(f"Sweeps: {len(record.sweeps)}, with a median of {np.median(record.sweeps):.1f} s.")
    print(f"The upload was read within {record.upload:.0f} s." if record.upload else "The upload was not read in time.")
    print(f"Errors: {len(record.errors)}", *record.errors[:5], sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--clients", type=int, default=30)
    parser.add_argument("--upload-megabytes", type=int, default=100)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, serve(env={"HERMIT_SHARED": "1"}) as server:
        upload, lines = Path(folder, "upload.txt"), "\n".join(sentences(60_000)[0]) + "\n"
        size = args.upload_megabytes * 10**6
        upload.write_text((lines * (size // len(lines) + 1))[:size], "utf-8")
        warm_up(browser, server)
        record = Record(time.monotonic() + args.seconds)
        with ThreadPoolExecutor() as pool:
            work = (
                pool.submit(asyncio.run, clients(server, record, args.clients)),
                pool.submit(watch_memory, server, record),
            )
            browsers(browser, server, record, upload)
            for future in work:
                future.result()
    report(record)


if __name__ == "__main__":
    main()
