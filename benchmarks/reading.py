"""How fast plain text is read and searched, and how fast each limit refuses. It needs 1.2 GB of temporary disk."""

import gzip
import io
import lzma
import random
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, cast

from hermit_core.base.errors import HermitError
from hermit_core.base.folders import app_folder
from hermit_core.corpus.readers import read_corpus
from hermit_core.corpus.text.suggestions import suggest_words
from hermit_core.corpus.text.targets import find_contexts

MB = 1 << 20
WORDS = ("heron", "river", "bank", "the", "drew out")


def main() -> None:
    print("| Job | Seconds | |\n| --- | ---: | --- |")
    with tempfile.TemporaryDirectory() as name:
        for job, seconds, remark in chain(_reading(Path(name)), _limits(Path(name))):
            print(f"| {job} | {seconds:.2f} | {remark} |", flush=True)


def _reading(folder: Path) -> Iterator[tuple[str, float, str]]:
    """The text is the sample sentences, drawn at random into paragraphs of five."""
    samples = read_corpus(app_folder() / "sample_data" / "words")
    sentences = [batch.passages.read(row) for batch in samples.batches for row in range(len(batch))]
    draw, text = random.Random(0), bytearray()
    while len(text) < 100 * MB:
        text += (" ".join(draw.choices(sentences, k=5)) + "\n\n").encode()
    tiny, small, large = (folder / f"{name}.txt" for name in ("tiny", "small", "large"))
    tiny.write_bytes(" ".join(sentences).encode())
    small.write_bytes(text)
    _write(large.open("wb"), text, 10)
    (folder / "many").mkdir()
    paragraphs = text.split(b"\n\n")
    for number in range(2000):
        (folder / "many" / f"{number}.txt").write_bytes(b"\n\n".join(paragraphs[number::2000]))
    del text, paragraphs

    _, short, long = (_induce(path) for path in (tiny, small, large))
    yield "`hermit induce`, 100 MB", short, ""
    yield "`hermit induce`, 1 GB", long, f"{long / short:.1f}× as long"
    large.unlink()

    for word in WORDS:
        find_contexts(read_corpus(tiny), word)
    for path, title in ((folder / "many", "2,000 files"), (small, "one file")):
        started = time.perf_counter()
        corpus = read_corpus(path)
        yield f"Read and index 100 MB in {title}", time.perf_counter() - started, f"{corpus.tokens:,} tokens"
    for word in WORDS:
        started = time.perf_counter()
        contexts = find_contexts(corpus, word)
        yield f"Then the contexts of *{word}*", time.perf_counter() - started, f"{len(contexts):,} contexts"
    started = time.perf_counter()
    suggest_words(corpus)
    yield "Then words to start from", time.perf_counter() - started, ""


def _limits(folder: Path) -> Iterator[tuple[str, float, str]]:
    filler = b"bank " * (MB // 5 + 1)

    def zipped(path: Path, count: int, name: str, megabytes: int) -> None:
        with zipfile.ZipFile(
            path, "w", zipfile.ZIP_DEFLATED if megabytes else zipfile.ZIP_STORED, compresslevel=1
        ) as archive:
            for number in range(count):
                _write(archive.open(f"{number}{name}", "w", force_zip64=megabytes > 0), filler, megabytes)

    def tarred(path: Path) -> None:
        with tarfile.open(path, "w:gz", compresslevel=1) as archive:
            for number in range(100_001):
                member = tarfile.TarInfo(f"{number}.txt")
                member.size = 4
                archive.addfile(member, io.BytesIO(b"bank"))

    def xz_packed(path: Path) -> None:
        with lzma.open(path, "wb", preset=0) as stream:
            stream.writelines([filler] * 2150)

    def between(before: bytes, after: bytes) -> Callable[[Path], object]:
        return lambda path: path.write_bytes(before + filler * 100 + after)

    cases: dict[str, Callable[[Path], object]] = {
        "an upload of 501 MB": lambda path: _write(path.open("wb"), filler, 501),
        "a zip that unpacks to 2.1 GB": lambda path: zipped(path, 1, ".txt", 2150),
        "a gzip that unpacks to 2.1 GB": lambda path: _write(
            cast(IO[bytes], gzip.GzipFile(path, "wb", 1)), filler, 2150
        ),
        "an xz that unpacks to 2.1 GB": xz_packed,
        "a zip of 100,001 files": lambda path: zipped(path, 100_001, ".txt", 0),
        "a tar.gz of 100,001 files": tarred,
        "an archive inside an archive": lambda path: zipped(path, 1, ".zip", 1),
        "a CSV cell of 100 MB": between(b"word,text\nbank,", b"\n"),
        "an XML instance of 100 MB": between(b"<bank.n.test><bank.n.1>", b"</bank.n.1></bank.n.test>"),
    }
    for title, make in cases.items():
        make(folder / "upload")
        seconds = float(subprocess.check_output([sys.executable, "-m", "benchmarks.reading", folder / "upload"]))
        yield f"Refuse {title}", seconds, "under a cap of 1 GB"


def _refuse(path: Path) -> None:
    """In a process of its own, since the cap cannot be lifted."""
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MB, 1024 * MB))
    upload = path.name, path.read_bytes()
    started = time.perf_counter()
    try:
        read_corpus(upload)
    except HermitError as error:
        assert "limit" in str(error) or "refused" in str(error), error
        print(time.perf_counter() - started)


def _write(stream: IO[bytes], data: bytes | bytearray, times: int) -> None:
    with stream:
        for _ in range(times):
            stream.write(data)


def _induce(path: Path) -> float:
    started = time.perf_counter()
    subprocess.check_output([sys.executable, "-m", "hermit_core", "induce", path, "--word=heron", "--preset=weighted"])
    return time.perf_counter() - started


if __name__ == "__main__":
    if sys.argv[1:]:
        _refuse(Path(sys.argv[1]))
    else:
        main()
