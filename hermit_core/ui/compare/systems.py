"""What can be compared: the current settings, the presets, pinned runs and other systems' keys."""

from dataclasses import dataclass

import streamlit as st

from hermit_core.analysis.comparison.sweep import run_name
from hermit_core.corpus.key import Key
from hermit_core.inventory.workspace.runs import PinnedRun
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import Params
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.pins import CURRENT, key_tools
from hermit_core.ui.scope import Scope


@dataclass(frozen=True)
class System:
    title: str
    params: Params | None
    pinned: PinnedRun | None = None

    @property
    def identity(self) -> object:
        return self.pinned.id if self.pinned else self.params

    def key(self, scope: Scope) -> Key:
        """A pinned run is run again only where the page is about words that it lacks."""
        if self.params and not (self.pinned and all(t.word in self.pinned.key.answers for t in scope.targets)):
            return scope.key(self.params)
        assert self.pinned
        return self.pinned.key


def systems(scope: Scope) -> dict[str, System]:
    """By the names under which the visitor picks them."""
    offered = {CURRENT: System(run_name(scope.run.params), scope.run.params)}
    for pinned in workspace().runs.all(scope.run.source.key):
        name = f"{pinned.name} (pinned)" if pinned.params or pinned.name in (CURRENT, *PRESETS) else pinned.name
        offered[name] = System(name, pinned.params, pinned)
    return offered | {name: System(name, params) for name, params in PRESETS.items()}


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
