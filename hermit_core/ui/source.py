"""A corpus that a visitor can choose."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hermit_core.base.parallel import Progress
from hermit_core.corpus.contexts import Target
from hermit_core.senses.study import Study


@dataclass(frozen=True, eq=False)
class Source:
    key: str
    """Its name in the address bar."""
    title: str
    load: Callable[[Progress], Study]
    version: str = ""
    """With the key it names the content, in a cache that all visitors share."""
    inputs: tuple[str, ...] = ()
    train: tuple[str, ...] = ()
    gold: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """The files' names and how they were read, for the lines that reproduce a result."""
    splits: Path | None = None
    first_word: str | None = None
    targets: Mapping[str, Target] = field(default_factory=dict)
    """The words whose forms its owner has corrected."""
    owned: bool = False
    """Whether it lies in this visitor's workspace."""
