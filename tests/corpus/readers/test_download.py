import hashlib
import json
import shlex
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from writers import tarred, upload, zipped

from hermit_core.corpus.download import download, downloaded
from hermit_core.corpus.readers.key import parse_key

LINES = [f"bank.n bank.n.{n} bank.n.{n % 2}\n" for n in (1, 2, 3, 4)]
FILES = {
    "test_data.tar.gz": tarred({"test_data/nouns/bank.n.xml": upload("test.xml")[1]}, "gz"),
    "training_data.tar.gz": tarred({"training_data/nouns/bank.n.xml": upload("train.xml")[1]}, "gz"),
    "evaluation.zip": zipped(
        {
            "evaluation/unsup_eval/keys/all.key": "".join(LINES),
            "evaluation/unsup_eval/keys/nouns.key": LINES[0],
            "evaluation/unsup_eval/vmeasure.jar": zipped({"a.class": ""}),
            "evaluation/sup_eval/80_20/all/mapping.1.key": "".join(LINES[:3]),
            "evaluation/sup_eval/80_20/all/test.1.key": LINES[3],
            "evaluation/sup_eval/80_20/nouns/test.1.key": LINES[0],
        }
    ),
}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def zenodo(tmp_path, monkeypatch):
    """A server on this machine that answers like a Zenodo record. Gives the record's address, its folder and itself."""
    site = tmp_path / "site"
    (site / "api" / "records").mkdir(parents=True)
    monkeypatch.setattr("hermit_core.corpus.download.cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        url, entries = f"http://127.0.0.1:{server.server_port}", []
        for name, data in FILES.items():
            (site / name).write_bytes(data)
            checksum = f"md5:{hashlib.md5(data).hexdigest()}"
            entries.append({"key": name, "checksum": checksum, "links": {"self": f"{url}/{name}"}})
        (site / "api" / "records" / "1").write_text(json.dumps({"files": entries}))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"{url}/records/1", site, server
        server.shutdown()


def test_the_download_prints_a_command_that_runs(zenodo, hermit):
    assert downloaded() is None
    status, command, _ = hermit("download", "--record", zenodo[0])
    assert status == 0
    assert (downloaded().splits / "80_20" / "test.1.key").read_text() == LINES[3]
    status, out, _ = hermit(*shlex.split(command)[1:], "--preset", "hermit")
    assert status == 0
    assert "V-Measure" in out


def test_progress_is_told_and_good_files_are_not_fetched_again(zenodo):
    told = []
    download(zenodo[0], lambda task, *_: told.append(task))
    assert set(told) == {f"Fetching {name}" for name in FILES}
    downloaded().test.write_bytes(b"damaged")
    told.clear()
    assert download(zenodo[0], lambda task, *_: told.append(task)).test.read_bytes() == FILES["test_data.tar.gz"]
    assert set(told) == {"Fetching test_data.tar.gz"}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda site, _: (site / "training_data.tar.gz").write_bytes(b"other"), "checksum"),
        (lambda site, _: (site / "test_data.tar.gz").unlink(), "download of test_data.tar.gz failed"),
        (lambda site, _: (site / "api/records/1").write_text("<html>"), "did not answer with a record"),
        (lambda site, _: (site / "api/records/1").write_text('{"files": []}'), "does not list"),
        (lambda _, server: (server.shutdown(), server.server_close()), "cannot be reached"),
    ],
)
def test_a_failure_says_where_to_get_the_files(zenodo, hermit, spoil, cause):
    spoil(*zenodo[1:])
    status, _, error = hermit("download", "--record", zenodo[0])
    assert status == 1
    assert cause in error
    assert "zenodo.org/records/5638549" in error
    assert downloaded() is None


def test_the_evaluation_archive_serves_as_a_gold_key():
    assert parse_key(FILES["evaluation.zip"], "evaluation.zip").to_text() == "".join(LINES)
