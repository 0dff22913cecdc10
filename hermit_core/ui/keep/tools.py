"""The row of correction tools above Explore's plot."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.base.wording import listed
from hermit_core.inventory.inventory import Inventory
from hermit_core.inventory.learning import learn, least_certain
from hermit_core.inventory.overlay import Overlay
from hermit_core.inventory.workspace.inventories import SavedInventory
from hermit_core.ui.controls import control, guarded, once
from hermit_core.ui.keep.context_tools import context_tools
from hermit_core.ui.keep.editor import Editor, open_editor
from hermit_core.ui.keep.sense_tools import sense_tools
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import tell
from hermit_core.ui.selection import select
from hermit_core.ui.state import choose, set_view
from hermit_core.ui.text import caption, html_text

_NEXT_TO_CHECK = 10


def correction_bar(editor: Editor, selected: Array) -> None:
    """`selected` are the rows of the contexts that the tools act on, and may be none."""
    saved, kept, preview = editor.saved, editor.kept, editor.preview
    if editor.run.sampled:
        with st.container(key="corrections", horizontal=True):
            _status("A sample", "corrections wait until every context is labelled")
        return
    with st.container(key="corrections", horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if kept and preview:
                _preview_buttons(editor, kept, preview)
            else:
                _buttons(editor, selected)
        if kept and preview:
            lost = listed(editor.losses)
            _status("Preview, not saved", f"{lost} would be lost" if lost else "your corrections carry over")
        elif saved:
            _status(f"Saved in “{saved.name}”", saved.undoes or "nothing to undo")


def _buttons(editor: Editor, rows: Array) -> None:
    _menu("Senses", "keep-senses", ":material/edit:", lambda: sense_tools(editor, rows))
    title = f"Contexts ({len(rows):,})" if len(rows) else "Contexts"
    _menu(title, "keep-contexts", ":material/checklist:", lambda: context_tools(editor, rows))
    if not (saved := editor.saved):
        return
    about = "Learn from my corrections: relabel the rest, and list the least certain contexts to check next."
    learning = once("Learn", editor.version, partial(_learn, editor))
    st.button("Learn", f"keep.{editor.version}.learn", icon=":material/school:", on_click=learning, help=about)
    inventories = workspace().inventories
    for name, step, action in (("undo", inventories.undo, saved.undoes), ("redo", inventories.redo, saved.redoes)):
        st.button(
            name.title(), f"keep-{name}", icon=f":material/{name}:", on_click=guarded(step, saved), disabled=not action
        )
    _menu("Inventory", "keep-inventory", ":material/more_horiz:", lambda: _inventory_tools(editor, saved))


def _menu(title: str, key: str, icon: str, content: Callable[[], None]) -> None:
    """Its content is built only while it is open, so that it costs a slider's move nothing."""
    menu = st.popover(title, key=key, icon=icon, on_change="rerun")
    if menu.open:
        with menu, st.container(key=f"{key}-menu", width=340, gap="small"):
            content()


def _status(state: str, detail: str) -> None:
    title = html_text(f"{state}: {detail}")
    st.html(f'<div class="kept" role="status" title="{title}"><b>{html_text(state)}</b>{html_text(detail)}</div>')


def _preview_buttons(editor: Editor, kept: Overlay, preview: Overlay) -> None:
    adopted = ("adopted new settings", preview.inventory)
    st.button(
        "Adopt",
        key=f"keep.{editor.version}.adopt",
        type="primary",
        on_click=once("Adopt", editor.version, partial(editor.correct, lambda overlay: adopted, announced=True)),
        help="Make this the inventory. It can be undone.",
    )
    st.button(
        "Discard",
        on_click=guarded(lambda: choose(params=kept.inventory.params)),
        help="Go back to the saved inventory.",
    )


def _learn(editor: Editor) -> None:
    def change(overlay: Overlay) -> tuple[str, Inventory]:
        learnt = learn(overlay)
        # Senses that were emptied are gone, so numbers cannot be compared.
        before, after = (np.array([*each.names, ""])[each.labels] for each in (overlay.inventory, learnt))
        return f"learnt from your corrections, relabelling {(before != after).sum():,}", learnt

    revision = editor.saved and editor.saved.revision
    editor.correct(change)
    after = open_editor(editor.run)
    if after.saved and after.saved.revision == revision:
        tell("Learning relabelled no context.")
    select(editor.run, least_certain(after.overlay, _NEXT_TO_CHECK))


def _inventory_tools(editor: Editor, saved: SavedInventory) -> None:
    inventories = workspace().inventories
    control(
        st.text_input,
        "inventory name",
        saved.name,
        lambda name: inventories.rename(saved, name),
        label="The inventory's name",
    )
    control(
        st.toggle,
        "own gold",
        editor.uses_own_gold,
        lambda on: set_view("gold", "mine" if on else None),
        label="Use my corrections as gold",
        disabled=editor.run.gold is None,
    )
    caption(
        "The uncorrected run at each setting is then scored against the contexts that you have moved, confirmed or "
        "starred. They must lie in two senses or more."
    )
    st.button(
        "Put aside and start afresh",
        on_click=guarded(inventories.set_open, saved, False),
        help="The inventory stays in your workspace, where you can open it again.",
    )
