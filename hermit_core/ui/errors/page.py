"""Errors, from top to bottom."""

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.inventory.workspace.runs import PinnedRun
from hermit_core.ui.background import label_the_rest
from hermit_core.ui.controls import control
from hermit_core.ui.errors import lists, overview, words
from hermit_core.ui.errors.case import Case
from hermit_core.ui.errors.reason import reason_panel
from hermit_core.ui.frame import plain_errors
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import complain
from hermit_core.ui.picker import clickable
from hermit_core.ui.pins import CURRENT, key_tools
from hermit_core.ui.run import Run
from hermit_core.ui.sidebar import sidebar
from hermit_core.ui.state import choose, set_view, viewed

_UPPER_HEIGHT, _LOWER_HEIGHT = 235, 395


def errors() -> None:
    run = sidebar()
    several = len(run.words) > 1
    with st.container(key="errors-page"):
        left, right = st.columns([2, 12], gap="small") if several else (None, st.container())
    with right, st.container(key="errors", gap="xsmall"):
        with st.container(key="errors-top", horizontal=True, vertical_alignment="center", gap="xsmall"):
            head = st.container()
            case = Case(run, _system_box(run))
        with plain_errors():
            with head:
                st.html(overview.headline(case))
            _word(case)
    label_the_rest(run)
    # Last, because it runs every word, and the visitor need not wait for that.
    if left:
        with left, st.container(gap="xsmall"):
            words.word_list(case)


def _word(case: Case) -> None:
    if case.stored and not case.placement.names:
        raise HermitError(f"{case.stored.name} has no answers for {case.run.contexts.word}.")
    chosen = lists.chosen(case)
    table, findings = st.columns([14, 11], gap="small")
    with table, st.container(key="errors-table-room", height=_UPPER_HEIGHT, border=False):
        clickable(overview.table(case, chosen), "errors-table", lists.choose_listing, case.identity)
    with findings, st.container(key="errors-findings-room", height=_UPPER_HEIGHT, border=False):
        clickable(overview.findings(case, chosen), "errors-findings", lists.choose_listing, case.identity)
    lines, reason = st.columns([14, 11], gap="small")
    with lines, st.container(key="errors-list", gap="xxsmall"):
        row = lists.contexts_list(case, chosen)
    if row is not None:
        with reason, st.container(key="errors-reason-room", height=_LOWER_HEIGHT):
            reason_panel(case, row)


def _system_box(run: Run) -> PinnedRun | None:
    """The key to examine, if any. A pinned run's settings become the current ones, which can explain themselves."""
    stored = {pinned.id: pinned for pinned in workspace().runs.all(run.source.key)}
    keys = [name for name, pinned in stored.items() if not pinned.params]
    if (name := viewed("key")) and name not in keys:
        complain("That key is not here: it is private to its owner, or it has been removed.")
        name = ""
        _examine(None)

    def take(name: str) -> None:
        choose(params=stored[name].params if name else None)
        _examine(stored[name] if name in keys else None)

    titles = {"": CURRENT} | {
        name: f"{pinned.name} (pinned)" if pinned.params else pinned.name for name, pinned in stored.items()
    }
    about = {"label": "System", "label_visibility": "collapsed", "width": 165}
    control(st.selectbox, "errors system", name, take, options=list(titles), format_func=titles.get, **about)
    with st.popover("Keys", help="Add another system's key, to see where that goes wrong."):
        key_tools(run, _examine)
    return stored.get(name)


def _examine(key: PinnedRun | None) -> None:
    set_view("key", key.id if key else None)
    for name in ("part", "rival"):
        set_view(name, None)
