"""Fetching a base model, from a stand-in for Hugging Face on this machine."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

CONTENT, REVISION = b"weights" * 1000, "a" * 40
PROGRAM = f"""
from hermit_core.base.errors import UnavailableError
from hermit_core.senses.vectors.semantic.base_model import base_model_folder
from hermit_core.senses.vectors.semantic.encoders import Encoder

encoder = Encoder("toy", (), "toys/toy", {REVISION!r}, *[{hashlib.sha256(CONTENT).hexdigest()!r}] * 2)
reports = []
try:
    folder = base_model_folder(encoder, lambda task, done, total: reports.append(done))
    print(len((folder / "model.safetensors").read_bytes()), max(reports, default=None))
except UnavailableError as error:
    print(error)
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200 if f"/toys/toy/resolve/{REVISION}/" in self.path else 404)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(self.path.encode()).hexdigest())
        self.send_header("Content-Length", len(CONTENT))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(CONTENT)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def fetch(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()

        def run(**variables):
            usual = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HUB_CACHE": str(tmp_path / "hub")}
            return subprocess.check_output(
                [sys.executable, "-c", PROGRAM], env=os.environ | usual | variables, text=True
            )

        yield run
        hub.shutdown()


def test_it_is_fetched_once_with_progress_and_again_if_it_is_damaged(fetch, tmp_path):
    assert "hermit download encoder" in fetch(HF_HUB_OFFLINE="1")
    assert fetch() == "7000 7000\n"
    assert fetch(HF_HUB_OFFLINE="1") == "7000 None\n"
    next(tmp_path.rglob("model.safetensors")).write_bytes(bytes(7000))
    assert fetch() == "7000 7000\n"
    assert next(tmp_path.rglob("model.safetensors")).read_bytes() == CONTENT


def test_a_users_folder_must_hold_the_pinned_files(fetch, tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "tokenizer.json").write_bytes(CONTENT)
    (tmp_path / "toy" / "model.safetensors").write_bytes(b"others")
    assert f"is not that of toys/toy at revision {REVISION}" in fetch(HERMIT_ENCODER_DIR=str(tmp_path))
    (tmp_path / "toy" / "model.safetensors").write_bytes(CONTENT)
    assert fetch(HERMIT_ENCODER_DIR=str(tmp_path)) == "7000 None\n"
