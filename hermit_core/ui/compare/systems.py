"""What can be compared: the current settings, the presets, pinned runs and other systems' keys."""

from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from hermit_core.analysis.comparison.sweep import run_name
from hermit_core.corpus.key import Key
from hermit_core.inventory.workspace.runs import PinnedRun
from hermit_core.senses.induction import Words
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import Params
from hermit_core.ui.choice import Choice
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.pins import CURRENT, key_tools
from hermit_core.ui.scope import Scope

_PINNED = "pinned:"


@dataclass(frozen=True)
class System:
    title: str
    params: Params | None
    pinned: PinnedRun | None = None

    @property
    def identity(self) -> object:
        return self.pinned.id if self.pinned else self.params

    def key(self, scope: Scope) -> Key:
        """A pinned run is run again only where the page is about words that it lacks, or has only a sample of."""
        if self.params and not (self.pinned and _covers(self.pinned.key, scope.words(self.params))):
            return scope.key(self.params)
        assert self.pinned
        return self.pinned.key


def _covers(key: Key, words: Words) -> bool:
    return all(len(key.answers.get(word, ())) >= len(evidence.contexts) for word, evidence in words.items())


def systems(scope: Scope) -> dict[str, System]:
    """By their names in the address."""
    offered = {CURRENT: System(run_name(scope.run.params), scope.run.params)}
    for pinned in workspace().runs.all(scope.run.source.key):
        title = f"{pinned.name} (pinned)" if pinned.params or pinned.name in (CURRENT, *PRESETS) else pinned.name
        settings = pinned.params and _PINNED + urlencode(Choice(params=pinned.params).to_query())
        offered[settings if settings and settings not in offered else pinned.id] = System(title, pinned.params, pinned)
    return offered | {name: System(name, params) for name, params in PRESETS.items()}


def linked_system(name: str) -> System | None:
    """A run that somebody else has pinned. Its name in the address holds its settings, so it can be run again."""
    if not name.startswith(_PINNED):
        return None
    choice, complaint = Choice.from_query(dict(parse_qsl(name.removeprefix(_PINNED))))
    return None if complaint else System(f"{run_name(choice.params)} (pinned)", choice.params)


def system_tools(scope: Scope, offered: dict[str, System]) -> None:
    """Buttons to pin the current run, add keys, and remove either."""
    run = scope.run
    if st.button(
        "Pin this run",
        icon=":material/keep:",
        disabled=any(system.pinned and system.params == run.params for system in offered.values()),
        help="Keep the current settings and their answers, to compare after you change them.",
    ):
        workspace().runs.pin(run_name(run.params), run.source.key, run.params, scope.key(run.params))
        st.rerun()
    with st.popover("Keys and pins"):
        key_tools(run)
