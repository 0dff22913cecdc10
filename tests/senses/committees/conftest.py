import numpy as np
import pandas as pd
import pytest

CLASSES = {
    "growing": ["shrub", "tree", "fern", "vine", "herb", "moss"],
    "making": ["factory", "mill", "refinery", "smelter", "foundry", "forge"],
    "eating": ["bread", "soup", "cake", "rice", "stew", "pie"],
}
VERBS = {
    "growing": ["water", "prune", "sow", "pick", "trim", "uproot", "graft", "pot"],
    "making": ["build", "close", "run", "staff", "equip", "own", "inspect", "reopen"],
    "eating": ["eat", "cook", "bake", "serve", "taste", "salt", "share", "heat"],
}


@pytest.fixture(scope="session")
def classes():
    return CLASSES


@pytest.fixture(scope="session")
def planted():
    """Three classes of nouns with verbs of their own, and `plant`, which is in two."""
    random = np.random.default_rng(0)
    rows = [(noun, verb, random.integers(10, 20)) for kind in CLASSES for noun in CLASSES[kind] for verb in VERBS[kind]]
    rows += [("plant", verb, 12) for verb in VERBS["making"]] + [("plant", verb, 9) for verb in VERBS["growing"]]
    return pd.DataFrame(rows, columns=["word", "feature", "count"])


@pytest.fixture(scope="session")
def planted_conllu(planted, tmp_path_factory):
    """A sentence such as "They water plant" for each count."""
    sentence = (
        "1\tThey\tthey\tPRON\t_\t_\t2\tnsubj\t_\t_\n"
        "2\t{1}\t{1}\tVERB\t_\t_\t0\troot\t_\t_\n"
        "3\t{0}\t{0}\tNOUN\t_\t_\t2\tobj\t_\t_\n\n"
    )
    path = tmp_path_factory.mktemp("planted") / "planted.conllu"
    path.write_text("".join(sentence.format(noun, verb) * count for noun, verb, count in planted.itertuples(False)))
    return path


@pytest.fixture(scope="session")
def verbs():
    return VERBS


@pytest.fixture
def no_parser(monkeypatch):
    monkeypatch.setattr("hermit_core.corpus.text.parser.installed_model", lambda language: None)
