"""The command and the Python lines that give a result again.

Each reading option and setting is both a keyword in Python and, with hyphens, an option of the command.
"""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from hermit_core.corpus.contexts import Target
from hermit_core.senses.params import Params

Recipe = tuple[str, str]
"""A shell command, and Python that does the same."""


def reproduce(
    inputs: Sequence[str],
    target: Target,
    params: Params,
    train: Sequence[str] = (),
    gold: str | None = None,
    options: Mapping[str, Any] | None = None,
    sample: int | None = None,
) -> Recipe:
    """`options` are the reading options that were set."""
    settings = {
        "word": target.word,
        "add_forms": list(target.add_forms),
        "drop_forms": list(target.drop_forms),
        "pos": target.pos,
        "train": list(train),
        "gold": gold,
        "sample": sample,
        "preset": params.preset,
    }
    settings = {name: value for name, value in settings.items() if value} | params.changes
    return (
        _command("induce", inputs, {**(options or {}), **settings}),
        _python("induce", inputs, options, f"senses = induce({_arguments('corpus', settings)})"),
    )


def reproduce_labels(model: str, inputs: Sequence[str], options: Mapping[str, Any] | None = None) -> Recipe:
    return (
        _command("label", [model, *inputs], options or {}),
        _python("load_model", inputs, options, f"labels = load_model({model!r}).label(corpus)"),
    )


def _command(command: str, files: Sequence[str], options: Mapping[str, Any]) -> str:
    words = ["hermit", command, *(f"./{name}" if name.startswith("-") else name for name in files)]
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        for item in value if isinstance(value, list | tuple) else [value]:
            text = "auto" if item is None else str(item)
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return shlex.join(words)


def _python(function: str, inputs: Sequence[str], options: Mapping[str, Any] | None, last_line: str) -> str:
    reading = _arguments(repr(inputs[0] if len(inputs) == 1 else list(inputs)), options or {})
    return f"from hermit_core import {function}, read_corpus\n\ncorpus = read_corpus({reading})\n{last_line}\n"


def _arguments(first: str, keywords: Mapping[str, Any]) -> str:
    return ", ".join([first, *(f"{name}={value!r}" for name, value in keywords.items())])
