import os
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.harness import serve, visit

ROOT = Path(__file__).parents[2]


def test_a_wheel_serves_the_app_and_the_command_outside_the_checkout(page, tmp_path, monkeypatch):
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, ROOT], check=True)
    assert {path.name.partition("-")[0] for path in site.iterdir()} == {"bin", "hermit_core", "hermit_wsi"}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))

    where = subprocess.check_output(
        [sys.executable, "-c", "import hermit_core; print(hermit_core.__file__)"], text=True
    )
    assert where.startswith(f"{site}{os.sep}")
    sample = site / "hermit_core" / "_app" / "sample_data" / "words" / "bank.csv"
    assert "in 155 contexts" in subprocess.check_output([site / "bin" / "hermit", "induce", sample], text=True)
    with serve() as server:
        visit(page, server.url)
        expect(page.locator(".plot[data-drawn]")).to_be_visible()
        visit(page, f"{server.url}/how_it_works")
        expect(page.get_by_text("A word is known by its neighbours")).to_be_visible()
