"""A word's senses as one HTML file that needs no network: the plot, examples, scores and settings."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from hermit_core.base.columns import Array
from hermit_core.base.markup import html_table, html_text
from hermit_core.output.palette import colour
from hermit_core.output.projection.layout import plotted_rows, umap_layout
from hermit_core.output.scatter import hover_texts, scatter
from hermit_core.scoring.metrics.gold import Scoring, WordGold
from hermit_core.scoring.metrics.scores import main_scores, score_table
from hermit_core.senses.describe import Description
from hermit_core.senses.senses import Senses

_EXAMPLE_WORDS = 20
_POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data: blob:"


@dataclass(frozen=True, eq=False)
class Chapter:
    """What the report says of one word."""

    senses: Senses
    rows: Array
    points: Array
    """The contexts that are plotted, and where."""
    layout: str
    scoring: Scoring | None
    reproduce: Sequence[str]
    remarks: Sequence[str] = ()
    slots: Sequence[int] | None = None
    """Each sense's place in the palette."""

    @staticmethod
    def of(senses: Senses, reproduce: Sequence[str] = ()) -> "Chapter":
        """An uncorrected run, laid out by UMAP."""
        contexts, rows = senses.contexts, plotted_rows(len(senses.contexts))
        scoring = Scoring(senses.labels, WordGold(contexts.gold.tolist())) if contexts.has_gold else None
        points = umap_layout(senses.vectors[rows])
        return Chapter(senses, rows, points, "UMAP", scoring, reproduce, senses.fit.notes)


def report_html(chapters: Sequence[Chapter]) -> bytes:
    words = [html_text(chapter.senses.contexts.word) for chapter in chapters]
    links = " ".join(f'<a href="#word-{number}">{word}</a>' for number, word in enumerate(words))
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    style, script = ((files(__name__) / name).read_text("utf-8") for name in ("report.css", "report.js"))
    page = (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>The senses of {words[0] if len(words) == 1 else f'{len(words)} words'}</title>",
        f"<style>{style}</style></head><body>",
        f"<nav>{links}</nav>" if len(words) > 1 else "",
        *(part for number, chapter in enumerate(chapters) for part in _article(number, chapter)),
        f"<footer>Made with Hermit.</footer><script>{plotly}</script><script>{script}</script></body></html>",
    )
    return "\n".join(page).encode(errors="replace")


def _article(number: int, chapter: Chapter) -> Iterator[str]:
    senses, contexts = chapter.senses, chapter.senses.contexts
    noise = int((senses.labels < 0).sum())
    facts = [f"senses: {senses.count}", f"contexts: {len(contexts):,}"]
    if noise:
        facts.append(f"noise: {noise:,}")
    yield f'<article id="word-{number}"><h1 dir="auto">{html_text(contexts.word)}</h1><p>{" · ".join(facts)}</p>'
    yield from (f'<p class="aside">{html_text(remark)}</p>' for remark in chapter.remarks)
    yield _plot(chapter)
    yield "<h2>Senses</h2>"
    yield from (_sense(chapter, sense) for sense in senses.descriptions)
    if chapter.scoring:
        yield _scores(chapter.scoring)
    yield _settings(senses)
    if chapter.reproduce:
        yield "<h2>To reproduce</h2>"
        yield from (f"<pre>{html_text(lines.strip())}</pre>" for lines in chapter.reproduce)
    yield "</article>"


def _plot(chapter: Chapter) -> str:
    senses, rows = chapter.senses, chapter.rows
    hovers = hover_texts(senses.contexts, rows)
    figure = scatter(chapter.points, rows, hovers, senses.labels[rows], senses.titles, chapter.slots)
    # No "<" may stand in the data, where it could end the script element.
    data = json.dumps(figure, ensure_ascii=False, default=lambda value: value.tolist()).replace("<", "\\u003c")
    sample = f", for a sample of {len(rows):,}" if len(rows) < len(senses.labels) else ""
    return (
        f'<figure><div class="plot"></div><script type="application/json">{data}</script><figcaption class="aside">'
        f"Each point is a context, placed by {html_text(chapter.layout)}{sample}. "
        "Point at one to read it, drag to zoom, and double-click to see them all again.</figcaption></figure>"
    )


def _sense(chapter: Chapter, sense: Description) -> str:
    contexts, number = chapter.senses.contexts, sense.sense
    excerpts = contexts.excerpts(np.array(sense.examples, np.int64), _EXAMPLE_WORDS)
    examples = "".join(
        f'<li dir="auto">{"★ " if row in sense.starred else ""}'
        f"{html_text(left)}<mark>{html_text(target)}</mark>{html_text(right)}</li>"
        for row, (left, target, right) in zip(sense.examples, excerpts, strict=True)
    )
    note = f'<p class="note" dir="auto">{html_text(sense.note)}</p>' if sense.note else ""
    key_words = " · ".join(f"<bdi>{html_text(word)}</bdi>" for word in sense.key_words)
    return (
        f'<section style="border-color:{colour(chapter.slots[number] if chapter.slots else number)}">'
        f"<h3>{number + 1}. <bdi>{html_text(sense.name)}</bdi> "
        f'<small class="aside">{sense.size:,} · {sense.size / len(contexts):.0%}</small></h3>'
        f'{note}<p class="aside">{key_words}</p><ul>{examples}</ul></section>'
    )


def _scores(scoring: Scoring) -> str:
    gold = scoring.gold
    names = (*main_scores(gold.graded), "ami")
    scored = {"These senses": gold.score(scoring.labels)} | {f"Baseline: {k}": v for k, v in gold.baselines.items()}
    about = html_text(scoring.about or f"Against the gold senses of {gold.instances:,} contexts.")
    table = html_table(score_table("", scored.items(), names))
    return f'<h2>Scores</h2><p class="aside">{about} In per cent.</p>{table}'


def _settings(senses: Senses) -> str:
    params = senses.params
    rows = [[setting.label, setting.show(params.values[setting.name])] for setting in params.method.settings]
    table = html_table([["Preset", params.preset], ["Language", senses.contexts.language], *rows])
    return f"<h2>Settings</h2>{table}"
