"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import tarfile
import zipfile
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest

from hermit_core import induce
from hermit_core.senses.methods import SETTINGS
from scripts.screenshots import IMAGES, SCENES

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def links_of(page):
    """The file and the anchor of each link or picture that points into the project."""
    prose = re.sub(r"`[^`]*`", "", BLOCK.sub("", page.read_text()))
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in links]


@pytest.fixture(scope="module")
def desk(tmp_path_factory, samples):
    """A clone's samples, and stand-ins made from them for the files that the examples suppose a reader to have."""
    desk = tmp_path_factory.mktemp("desk")
    shutil.copytree(ROOT / "sample_data", desk / "sample_data")
    shutil.copy(samples / "bank.csv", desk)
    shutil.copytree(samples, desk / "test_data")
    texts = [text for path in sorted(samples.glob("*.csv")) for text in pd.read_csv(path).text]
    with zipfile.ZipFile(desk / "novels.zip", "w") as archive:
        archive.writestr("novel.txt", "\n".join(texts))
    for name in ("test_data.tar.gz", "training_data.tar.gz"):
        with tarfile.open(desk / name, "w:gz") as archive:
            archive.add(samples, "words")
    result = induce(desk / "test_data", preset="hermit")
    gold = result.gold_key().to_text()
    (desk / "gold.key").write_text(gold)
    for name in ("other.key", "system.key"):
        result.write(desk / name)
    lines = gold.splitlines(keepends=True)
    for ratio in ("80_20", "60_40"):
        (folder := desk / "splits" / ratio).mkdir(parents=True)
        (folder / "mapping.1.key").write_text("".join(lines[::2]))
        (folder / "test.1.key").write_text("".join(lines[1::2]))
    return desk


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=name_of)
def test_the_examples_run(page, desk, hermit, monkeypatch):
    monkeypatch.chdir(desk)
    # These two would never end or would need the network, so only their options are checked.
    for command in ("app", "download"):
        monkeypatch.setattr(import_module(f"hermit_core.cli.{command}"), "run", lambda args: None)
    names = {}
    for language, code in BLOCK.findall(page.read_text()):
        assert language in ("sh", "python", "text"), f"Say what this block is: {code}"
        if language == "python":
            exec(code, names)
        for line in code.replace("\\\n", " ").splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line, comments=True) or [""]
            if program == "hermit":
                status, _, error = hermit(*arguments)
                assert status == 0, f"{line}: {error}"
            elif program == "echo":
                subprocess.run(line, shell=True, check=True)
            else:
                assert program in ("", "make", "pip", "python"), line


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings]


def test_the_readme_leads_to_every_page():
    linked = {target for target, _ in links_of(ROOT / "README.md")}
    assert [name_of(page) for page in PAGES[1:] if page.resolve() not in linked] == []


def test_the_manual_shows_just_the_pictures_that_the_script_takes():
    shown = {target.stem for page in PAGES for target, _ in links_of(page) if target.suffix == ".png"}
    assert shown == set(SCENES) == {image.stem for image in IMAGES.iterdir()}


def test_every_setting_is_in_the_manual():
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in SETTINGS if f"--{name.replace('_', '-')}" not in manual] == []
