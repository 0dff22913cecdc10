"""What can be compared: the current settings, the presets, pinned runs and other systems' keys."""

from dataclasses import dataclass

import streamlit as st

from hermit_core.analysis.comparison.sweep import run_name
from hermit_core.base.errors import HermitError
from hermit_core.corpus.key import Key
from hermit_core.corpus.readers.key import parse_key
from hermit_core.inventory.workspace.runs import PinnedRun
from hermit_core.scoring.evaluation import require_overlap
from hermit_core.senses.methods import PRESETS
from hermit_core.senses.params import Params
from hermit_core.ui.choice import complain
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.run import Run
from hermit_core.ui.scope import Scope
from hermit_core.ui.text import caption

CURRENT = "Current settings"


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
        key_tools(scope)


def key_tools(scope: Scope) -> None:
    """An uploader for keys, and a way to remove each key and pinned run."""
    _key_uploader(scope.run)
    for pinned in workspace().runs.all(scope.run.source.key):
        with st.container(horizontal=True, vertical_alignment="center"):
            caption(pinned.name)
            st.button("Remove", key=f"remove-{pinned.id}", type="tertiary", on_click=_remove, args=(pinned.id,))


def _key_uploader(run: Run) -> None:
    uploads = st.session_state.get("key uploads", 0)
    widget = f"key-uploader-{uploads}"

    def add() -> None:
        faults = []
        for file in st.session_state[widget]:
            try:
                key = parse_key(file.getvalue(), "The file")
                if gold := run.study.gold or _corpus_gold(run):
                    require_overlap(key, gold)
                workspace().runs.pin(file.name, run.source.key, None, key)
            except HermitError as error:
                faults.append(f"{file.name} was not added. {error}")
        if faults:
            complain("\n".join(faults))
        # A new uploader starts empty, so that no file is added twice.
        st.session_state["key uploads"] = uploads + 1

    st.file_uploader(
        "Other systems' keys",
        accept_multiple_files=True,
        key=widget,
        on_change=add,
        help="A line an instance: `word id label`. They are kept in your workspace.",
    )


def _remove(pinned: str) -> None:
    try:
        workspace().runs.delete(pinned)
    except HermitError as error:
        complain(str(error))


def _corpus_gold(run: Run) -> Key | None:
    gold = Scope(run, whole=True).gold
    return gold.key if gold else None
