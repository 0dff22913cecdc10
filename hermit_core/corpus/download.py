"""The SemEval-2010 data, fetched from Zenodo into the user's cache."""

from dataclasses import dataclass
from pathlib import Path

from hermit_core.base.errors import HermitError
from hermit_core.base.files import whole_file
from hermit_core.base.folders import cache_folder
from hermit_core.base.parallel import Progress, silent
from hermit_core.corpus.readers.evaluation import GOLD, evaluation_files

RECORD = "https://zenodo.org/records/5638549"
TEST, TRAINING, EVALUATION = "test_data.tar.gz", "training_data.tar.gz", "evaluation.zip"
_TIMEOUT = 30


@dataclass(frozen=True)
class SemEval:
    test: Path
    train: Path
    gold: Path
    splits: Path | None


def downloaded() -> SemEval | None:
    """The files, if a download has been completed."""
    folder = _folder()
    test, train, gold, splits = (folder / name for name in (TEST, TRAINING, GOLD, "splits"))
    if not all(path.is_file() for path in (test, train, gold)):
        return None
    return SemEval(test, train, gold, splits if splits.is_dir() else None)


def download(record: str = RECORD, progress: Progress = silent) -> SemEval:
    """Fetch what is missing or damaged, checked against the record's own checksums."""
    import pooch
    import requests
    from pooch.downloaders import ZenodoRepository

    site, _, number = record.rstrip("/").rpartition("/records/")
    repository = ZenodoRepository(f"10.5281/zenodo.{number}", f"{site}/records/{number}", timeout=_TIMEOUT)
    repository.base_api_url = f"{site}/api/records"
    store = pooch.create(_folder(), "", registry={})
    pooch.get_logger().setLevel("WARNING")
    try:
        repository.populate_registry(store)
        store.urls = {name: repository.download_url(name) for name in (EVALUATION, TEST, TRAINING)}
    except requests.JSONDecodeError as error:
        raise _failure(f"{record} did not answer with a record") from error
    except requests.RequestException as error:
        raise _failure(f"{record} cannot be reached") from error
    except (KeyError, TypeError, ValueError) as error:
        raise _failure(f"{record} does not list the three files") from error
    for name in store.urls:
        bar = _Bar(f"Fetching {name}", progress)
        try:
            store.fetch(name, downloader=pooch.HTTPDownloader(bar, chunk_size=1 << 16, timeout=_TIMEOUT))
        except requests.RequestException as error:
            raise _failure(f"The download of {name} failed") from error
        except ValueError as error:
            raise _failure(f"{name} arrived damaged: its checksum is not the record's") from error
    _unpack_keys()
    files = downloaded()
    assert files
    return files


def _unpack_keys() -> None:
    files = evaluation_files(EVALUATION, (_folder() / EVALUATION).read_bytes())
    # The gold key comes last, since it tells `downloaded` that all is there.
    for name in sorted(files, key=lambda name: name == GOLD):
        path = _folder() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as stream:
            stream.write(files[name])


def _folder() -> Path:
    return cache_folder() / "semeval-2010"


def _failure(cause: str) -> HermitError:
    return HermitError(
        f"{cause}. Try again later, or get {TEST}, {TRAINING} and {EVALUATION} from {RECORD} "
        "and drop all three, as they are, on the Corpus page."
    )


@dataclass
class _Bar:
    """A `Progress` with the methods that pooch expects of a progress bar."""

    task: str
    progress: Progress
    total: int = 0
    done: int = 0

    def update(self, size: int) -> None:
        self.done += size
        self.progress(self.task, min(self.done, self.total), self.total)

    def reset(self) -> None:
        self.done = 0

    close = reset
