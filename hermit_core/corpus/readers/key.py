"""Keys in the SemEval format, and the splits of the supervised evaluation."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import IO

from hermit_core.base.errors import HermitError
from hermit_core.corpus.key import NOT_SENSES, TEST_SHARES, Answer, Key, Split, Splits, unescape
from hermit_core.corpus.readers.inputs import Input, Upload, list_inputs, open_input, packing_of, reading

_LINE_FORM = "word id label[/weight] ..."
_COMMENT = re.compile(r"(?:^\s*#(?:\s|$)|(?:^|\s)!!).*")
_SPLIT_FILE = re.compile(r"(mapping|test)\.(\d+)\.key", re.IGNORECASE)
_SIGNATURE = 512


def read_key(path: str | Path) -> Key:
    with reading(str(path)):
        return parse_key(Path(path).read_bytes(), str(path))


def parse_key(data: bytes, name: str) -> Key:
    """Read a key's bytes, or those of SemEval's evaluation archive for its gold. `name` is for messages."""
    if packing_of(data):
        from hermit_core.corpus.readers.evaluation import GOLD, evaluation_files

        data = evaluation_files(name, data)[GOLD]
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise HermitError(f"{name} is not UTF-8 text. Save the key as UTF-8.") from error
    key = Key.from_rows(_rows(text, name))
    if not key.answers:
        raise HermitError(f"{name} holds no answers. A key has one line an instance: {_LINE_FORM}")
    return key


def read_splits(given: str | Path | Sequence[Upload]) -> Splits:
    """Read the pairs of `mapping.N.key` and `test.N.key` in a folder, an archive or uploads.

    A split's ratio is read off its sizes, so the folders may have any names.
    """
    name, items = (str(given), [Path(given)]) if isinstance(given, str | Path) else ("The upload", given)
    pairs: dict[tuple[PurePosixPath, int], dict[str, Key]] = {}
    for path, part, number, data in _split_files(items):
        pair = pairs.setdefault((path.parent, number), {})
        if part in pair:
            raise HermitError(f"{name} has {path.name} twice. Keep each ratio in a folder of its own, and zip them.")
        pair[part] = parse_key(data, str(path))
    if not pairs:
        raise HermitError(f"{name} holds no splits: expected files named mapping.N.key and test.N.key.")
    # In SemEval's own archive, the folders of nouns and of verbs repeat parts of the same splits.
    pairs = {place: pair for place, pair in pairs.items() if place[0].name not in ("nouns", "verbs")} or pairs
    splits: dict[str, list[Split]] = {}
    for (folder, number), pair in sorted(pairs.items()):
        if lacking := {"mapping", "test"} - pair.keys():
            raise HermitError(f"{name} lacks {folder / f'{lacking.pop()}.{number}.key'}.")
        ratio = _ratio(len(pair["mapping"]), len(pair["test"]), str(folder / f"test.{number}.key"))
        splits.setdefault(ratio, []).append(Split(_ids(pair["mapping"]), _ids(pair["test"])))
    return splits


def _split_files(given: Sequence[Path | Upload]) -> Iterator[tuple[PurePosixPath, str, int, bytes]]:
    for item in list_inputs(given):
        with reading(item.name), open_input(item) as stream:
            for name, content in _unpacked(item, stream):
                path = PurePosixPath(name)
                if match := _SPLIT_FILE.fullmatch(path.name):
                    yield path, match[1].lower(), int(match[2]), content.read()


def _unpacked(item: Input, stream: IO[bytes]) -> Iterable[tuple[str, IO[bytes]]]:
    packing = None if item.in_folder else packing_of(stream.read(_SIGNATURE))
    stream.seek(0)
    if not packing:
        return [(item.name, stream)]
    from hermit_core.corpus.readers.archives import check_archive, members

    if isinstance(item.content, bytes):
        check_archive(item.name, packing, item.content)
    return ((name or item.name, content) for name, content in members(item.name, packing, stream))


def _rows(text: str, name: str) -> Iterator[tuple[str, str, str | Answer]]:
    is_senseval = bool(re.search(r"%\d:\d\d:", text))  # Elsewhere, P and U can be labels like any other.
    # Keys joined with `cat` carry a byte order mark at the start of each part.
    for number, line in enumerate(re.split(r"\r\n?|\n", text.replace("\n\ufeff", "\n")), 1):
        fields = (_COMMENT.sub("", line) if "#" in line or "!!" in line else line).split()
        if len(fields) == 1:
            raise HermitError(f"{name}, line {number}: expected '{_LINE_FORM}' with spaces between, not {line[:60]!r}.")
        if fields:
            labels = [label for label in fields[2:] if label not in NOT_SENSES] if is_senseval else fields[2:]
            yield unescape(fields[0]), unescape(fields[1]), _answer(labels, name, number)


def _answer(fields: list[str], name: str, line: int) -> str | Answer:
    if len(fields) == 1 and "/" not in fields[0]:
        return unescape(fields[0])
    answer: dict[str, float] = {}
    for field in fields:
        label, _, written = field.rpartition("/") if "/" in field else (field, "", "1")
        try:
            weight = float(written)
        except ValueError:
            weight = math.nan
        if not label or not 0 <= weight < math.inf:
            raise HermitError(
                f"{name}, line {line}: {field[:60]!r} is not label/weight with a weight of 0 or more. "
                "Write a slash inside a label as %2F."
            )
        if weight:
            label = unescape(label)
            answer[label] = answer.get(label, 0.0) + weight
    return answer


def _ratio(mapped: int, tested: int, name: str) -> str:
    share = tested / (mapped + tested)
    ratio = min(TEST_SHARES, key=lambda ratio: abs(TEST_SHARES[ratio] - share))
    if abs(TEST_SHARES[ratio] - share) > TEST_SHARES[ratio] * 0.75:
        raise HermitError(f"{name} tests {share:.0%} of its split's instances. Splits are 80/20 or 60/40.")
    return ratio


def _ids(key: Key) -> dict[str, list[str]]:
    return {word: list(instances) for word, instances in key.answers.items()}
