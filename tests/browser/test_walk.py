"""After each of many random moves the controls, the address and the result agree, and the result is the library's."""

import csv
import random
from functools import cache
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from benchmarks.harness import settle, slide, visit
from hermit_core import induce, score
from hermit_core.senses.params import Params

MOVES = 200
PAGES = {
    "Explore": "/",
    "Corpus": "/corpus",
    "Compare": "/compare",
    "Errors": "/errors",
    "Committees": "/committees",
    "How it works": "/how_it_works",
}
SLIDERS = {"Threshold": "threshold", "Window": "window", "Most senses": "max_senses"}
WORDS, TYPO = ("bank", "charge", "mouse", "plant"), "bnak"
CELL = {"window": 2, "threshold": 0.1}
"""The one setting that Compare sweeps, which keeps the walk short."""


@cache
def library(path, word, params):
    return induce(path, word, preset=params.preset, **params.changes)


class Walk:
    """`corpus`, `word` and `params` are what the moves so far should have led to."""

    def __init__(self, page, url, corpora, seed):
        self.page, self.corpora, self.chance = page, corpora, random.Random(seed)
        self.sidebar = page.get_by_test_id("stSidebar")
        self.corpus, self.word, self.params = "samples", "bank", Params.of("weighted")
        visit(page, f"{url}/?preset=weighted&windows={CELL['window']}&thresholds={CELL['threshold']}")
        self.history = [self.stop()]

    def stop(self):
        return self.page.url, self.corpus, self.word, self.params

    @property
    def title(self):
        return next(title for title, path in PAGES.items() if path == urlsplit(self.page.url).path)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    def step(self):
        moves = [self.top_bar] * 4 + [self.reload] + ([self.back] * 2 if len(self.history) > 1 else [])
        if self.title != "How it works":
            moves += [self.other_corpus, self.other_word, self.other_word, self.typo]
        if self.title in ("Explore", "Compare", "Errors"):
            moves += [self.other_preset] + [self.slider] * 6
        move = self.chance.choice(moves)
        before = self.stop()
        move()
        if move != self.back and self.stop()[1:] != before[1:]:
            self.page.wait_for_url(lambda url: url != before[0])
        settle(self.page)
        if self.page.url != self.history[-1][0]:
            self.history.append(self.stop())
        return move.__name__

    def top_bar(self):
        title = self.chance.choice([title for title in PAGES if title != self.title])
        self.page.get_by_role("link", name=title, exact=True).click()
        expect(self.page).to_have_title(f"{title} · Hermit")

    def reload(self):
        self.page.reload()

    def back(self):
        self.history.pop()
        address, self.corpus, self.word, self.params = self.history[-1]
        self.page.go_back()
        settle(self.page)
        assert self.page.url == address

    def choose(self, label, option):
        self.sidebar.get_by_role("combobox", name=label, exact=True).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def other_corpus(self):
        self.corpus = next(corpus for corpus in self.corpora if corpus != self.corpus)
        self.word = "bank" if self.corpus == "samples" else ""
        self.choose("Corpus", self.corpora[self.corpus][0])

    def other_word(self):
        self.type(self.chance.choice([word for word in WORDS if word != self.word]))

    def typo(self):
        self.type(TYPO)

    def type(self, word):
        self.word = word
        self.word_box.click()
        self.word_box.fill(word)
        self.word_box.press("Enter")

    @property
    def word_box(self):
        return self.sidebar.locator('input[aria-label="Word"]')

    def other_preset(self):
        others = [name for name in ("weighted", "hermit", "hermit-f") if name != self.params.preset]
        self.params = Params.of(self.chance.choice(others))
        self.choose("Preset", self.params.preset)

    def slider(self):
        label = self.chance.choice(list(SLIDERS))
        before = self.slider_value(label)
        slide(self.page, label, self.chance.random())
        if (value := self.slider_value(label)) != before:
            self.params = self.params.changed(**{SLIDERS[label]: value if label == "Threshold" else int(value)})

    def slider_value(self, label):
        text = self.sidebar.locator(f'input[type=range][aria-label="{label}"]').get_attribute("aria-valuetext")
        return float(text.strip("±").split()[0])

    def check(self):
        assert not self.page.get_by_test_id("stException").count()
        settings = {name: str(value) for name, value in self.params.changes.items()}
        wanted = {"corpus": self.corpus, "word": self.word, "preset": self.params.preset, **settings}
        names = ("corpus", "word", "preset", *SLIDERS.values())
        assert [self.query.get(name, "") for name in names] == [wanted.get(name, "") for name in names]
        if self.title != "How it works":
            self.check_controls()
            self.check_result()

    def check_controls(self):
        def chosen(label):
            return self.sidebar.get_by_role("combobox", name=label, exact=True).input_value()

        assert (chosen("Corpus"), self.word_box.input_value()) == (self.corpora[self.corpus][0], self.word)
        if self.title not in ("Corpus", "Committees"):
            assert chosen("Preset") == self.params.preset
            for label, name in SLIDERS.items():
                assert self.params.values[name] in (None, self.slider_value(label)), label

    def check_result(self):
        page, path = self.page, self.corpora[self.corpus][1]
        if self.word not in WORDS:
            assert not page.locator(".card, .errors-head, .heatmap-label, .concordance").count()
            return
        params = self.params.changed(**CELL) if self.title == "Compare" else self.params
        result = library(path, self.word, params)
        senses = result[self.word]
        v_measure = f"{100 * score(result).all.v_measure:.1f}" if self.corpus == "samples" else None
        if self.title == "Explore":
            sizes = [int(size.split()[0]) for size in page.locator(".card header small").all_inner_texts()]
            assert (page.locator(".scoreboard h1").inner_text(), sizes) == (self.word, senses.sizes.tolist())
            assert not v_measure or page.locator('[data-score="v_measure"] b').inner_text() == v_measure
        elif self.title == "Errors":
            figures = page.locator(".errors-head b").all_inner_texts()
            assert (page.locator(".errors-head h1").inner_text(), int(figures[0])) == (self.word, senses.count)
            assert not v_measure or figures[1] == v_measure
        elif self.title == "Compare":
            figures = page.locator(".heatmap-label").all_text_contents()
            assert (v_measure or str(senses.count)) in figures
        elif self.title == "Corpus":
            assert page.get_by_role("heading", name=f"{len(senses.labels)} contexts of {self.word}").count()
        else:
            assert page.locator("h3.heading").first.inner_text().lower().startswith(f"{self.word}.")


def test_a_walk_across_all_pages(server, page, samples, tmp_path):
    texts = []
    for word in WORDS:
        with (samples / f"{word}.csv").open(encoding="utf-8") as table:
            texts += [row["text"] for row in csv.DictReader(table)][:40]
    (upload := tmp_path / "essays.txt").write_text("\n\n".join(texts), "utf-8")
    visit(page, f"{server.url}/corpus?preset=weighted")
    page.locator("input[type=file]").first.set_input_files(upload)
    page.wait_for_url(lambda url: "corpus=samples" not in url)
    uploaded = dict(parse_qsl(urlsplit(page.url).query))["corpus"]

    walk = Walk(page, server.url, {"samples": ("Sample words", samples), uploaded: (upload.name, upload)}, seed=0)
    for number in range(1, MOVES + 1):
        print(number, walk.step(), page.url)  # Shown if the walk fails.
        walk.check()
