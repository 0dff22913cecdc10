import json

import lxml.html
import pytest

from hermit_core import induce, score
from hermit_core.inventory import corrections as fix
from hermit_core.inventory.overlay import Overlay
from hermit_core.output.projection.layout import pca_layout
from hermit_core.output.report import Chapter, report_html
from hermit_core.scoring.metrics.gold import Scoring, WordGold

MARKUP = "</script><img src=x> & <b>"


def page_of(chapter):
    return lxml.html.fromstring(report_html([chapter]))


def test_the_report_has_every_point_the_scores_and_the_settings(bank_file, overlay):
    run = induce(bank_file, preset="hermit", window=4)
    senses = run["bank"]
    scoring = Scoring(senses.labels, WordGold(senses.contexts.gold.tolist()))
    page = page_of(Chapter(senses, overlay.rows, pca_layout(overlay.vectors), "PCA", scoring, ["hermit induce"]))
    figure = json.loads(page.find(".//figure/script").text)
    assert [len(trace["x"]) for trace in figure["data"]] == senses.sizes.tolist()
    rows = {row[0].text: row[1].text for row in page.iter("tr")}
    assert rows["These senses"] == f"{100 * score(run).all.v_measure:.1f}"
    assert (rows["Window"], rows["Preset"], page.findtext(".//pre")) == ("4", "hermit", "hermit induce")
    assert not page.xpath("//*[@src or @href]")


def test_users_text_stays_text(freeze):
    overlay = freeze([f"the bank {MARKUP} {word}" for word in "abc"])
    overlay = Overlay.of(fix.annotate_sense(fix.rename(overlay.inventory, 0, MARKUP), 0, MARKUP), overlay.contexts)
    chapter = Chapter(overlay.senses, overlay.rows, pca_layout(overlay.vectors), "PCA", None, [MARKUP])
    page = page_of(chapter)
    assert not page.xpath("//img | //b") and len(page.xpath("//script")) == 3
    for path in (".//h3", ".//li", ".//p[@class='note']", ".//pre"):
        assert MARKUP in page.find(path).text_content()


@pytest.mark.slow
def test_induce_writes_a_report_of_each_word(hermit, samples, tmp_path):
    assert hermit("induce", samples / "bank.csv", samples / "mouse.csv", "--out", tmp_path / "words.html")[0] == 0
    page = lxml.html.fromstring((tmp_path / "words.html").read_bytes())
    assert page.xpath("//h1/text()") == page.xpath("//nav/a/text()") == ["bank", "mouse"]
    assert len(page.xpath("//div[@class='plot']")) == 2 and page.findtext(".//pre").startswith("hermit induce")
