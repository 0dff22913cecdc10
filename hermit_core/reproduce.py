"""The command and the Python lines that give a result again."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from hermit_core.contexts import Target
from hermit_core.params import Params


def reproduce(
    inputs: Sequence[str],
    target: Target,
    params: Params,
    train: Sequence[str] = (),
    gold: str | None = None,
    options: Mapping[str, Any] | None = None,
) -> tuple[str, str]:
    """`options` are the reading options that were set. Each is a keyword in Python and an option of the command."""
    settings = {
        "word": target.word,
        "add_forms": list(target.add_forms),
        "drop_forms": list(target.drop_forms),
        "pos": target.pos,
        "train": list(train),
        "gold": gold,
        "preset": params.preset,
    }
    settings = {name: value for name, value in settings.items() if value} | params.changes
    words = ["hermit", "induce", *(f"./{name}" if name.startswith("-") else name for name in inputs)]
    for name, value in {**(options or {}), **settings}.items():
        flag = "--" + name.replace("_", "-")
        for item in value if isinstance(value, list | tuple) else [value]:
            text = "auto" if item is None else str(item)
            words += [flag] if item is True else [f"{flag}={text}"] if text.startswith("-") else [flag, text]

    def call(first: str, keywords: Mapping[str, Any]) -> str:
        return ", ".join([first, *(f"{name}={value!r}" for name, value in keywords.items())])

    python = (
        "from hermit_core import induce, read_corpus\n\n"
        f"corpus = read_corpus({call(repr(inputs[0] if len(inputs) == 1 else list(inputs)), options or {})})\n"
        f"senses = induce({call('corpus', settings)})\n"
    )
    return shlex.join(words), python
