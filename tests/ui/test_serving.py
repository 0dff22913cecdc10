import socket
import tomllib

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.harness import serve
from hermit_core import induce
from hermit_core.base.folders import app_folder
from hermit_core.output.projection.stored import stored_layout
from hermit_core.ui.sources import OPENING_WORD


def accepts(server, name):
    """Whether the server on loopback talks to a browser that knows it by this name."""
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        try:
            with connect(f"ws://{name}:{server.port}/_stcore/stream", sock=connection, proxy=None):
                return True
        except InvalidStatus:
            return False


def test_the_defaults_keep_everything_on_this_machine():
    config = tomllib.loads((app_folder() / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["logger"]["hideWelcomeMessage"] is True
    assert config["client"]["showErrorDetails"] == "none"


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--host", "127.0.0.1")])
def test_the_server_answers_to_its_own_names_only(options):
    with serve(*options) as server:
        assert accepts(server, "localhost")
        assert not accepts(server, "elsewhere.invalid")
        assert not options or accepts(server, socket.gethostname())


def test_a_port_in_use_is_one_message(hermit):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, errors = hermit("app", "--port", taken.getsockname()[1])
    assert status == 1
    assert errors.startswith("hermit: Cannot listen on 127.0.0.1, port")


@pytest.mark.parametrize("content", [b"", b"<a><b></a>"])
def test_an_unreadable_corpus_is_refused_before_the_server_starts(hermit, tmp_path, content):
    (tmp_path / "bad.xml").write_bytes(content)
    status, _, errors = hermit("app", tmp_path / "bad.xml")
    assert status == 1
    assert "bad.xml" in errors


def test_the_opening_layout_is_stored():
    senses = induce(app_folder() / "sample_data" / "words", OPENING_WORD)[OPENING_WORD]
    assert stored_layout(senses.vectors) is not None, "Run scripts/sample_layouts.py."
