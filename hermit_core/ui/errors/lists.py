"""The contexts behind whatever was clicked, and the standing lists of doubtful ones."""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
import streamlit as st

from hermit_core.analysis.diagnosis.wording import fault_text, sense_title
from hermit_core.base.columns import Array
from hermit_core.base.wording import counted
from hermit_core.output import export
from hermit_core.ui.address import go
from hermit_core.ui.concordance import Picking, concordance
from hermit_core.ui.controls import download, guarded
from hermit_core.ui.errors.case import Case
from hermit_core.ui.picker import clickable, pick
from hermit_core.ui.selection import select, set_rows, viewed_rows
from hermit_core.ui.state import FILTER_PREFIX, set_state, set_view, state, viewed
from hermit_core.ui.text import caption

_HEIGHT = 285
_WORDS_A_SIDE = 100
_PART = re.compile(r"(fault|rivalry|row|column) (\d{1,6})|cell \d{1,6} \d{1,6}")
_TITLES = {
    "disagreements": "Disagreements",
    "close": "Close calls",
    "empty": "Empty windows",
    "unfound": "No target",
    "unanswered": "No answer",
}


class Listing(NamedTuple):
    about: str
    rows: Array


def chosen(case: Case) -> str:
    """The name of what is listed. A standing list stays from word to word, and a part of the table does not."""
    standing = _standing(case)
    if _is_part(case, viewed("part")):
        return viewed("part")
    name = viewed("list") if viewed("list") in standing else ""
    if not name and case.marking and case.marking.confusion.faults and not len(case.marking.disagreements):
        return "fault 0"
    return name or next((name for name, listing in standing.items() if len(listing.rows)), "close")


def choose_listing(name: str) -> None:
    set_view("list" if name in _TITLES else "part", name)
    for other in ("part" if name in _TITLES else "list", "line", "rival"):
        set_view(other, None)


def contexts_list(case: Case, name: str) -> int | None:
    """Draw the list, and give the context to explain: the one that was picked, or else the first."""
    standing, placement = _standing(case), case.placement
    listing = standing.get(name) or _part(case, name)
    tabs = "".join(
        f"<span {pick(key, key == name)}>{_TITLES[key]} <small>{len(other.rows):,}</small></span>"
        for key, other in standing.items()
    )
    clickable(f'<div class="list-tabs">{tabs}</div>', "errors-lists", choose_listing, case.identity)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        caption(listing.about)
        if len(listing.rows):
            _buttons(case, listing.rows)
    if not len(listing.rows):
        return None
    columns = {"Sense": case.names[placement.labels]}
    if case.marking:
        columns["Gold"] = case.marking.gold_texts
    if name == "close" or not case.marking:
        columns["Lead"] = np.where(np.isnan(placement.calls.leads), "", placement.calls.leads.astype(object))
    colours = case.colours[placement.labels]
    picked = [row for row in viewed_rows(case.run, "line").tolist()[:1] if row in listing.rows]
    picking = Picking(picked, partial(_choose_line, case), "one", (case.identity, name))
    concordance(placement.contexts, listing.rows, "errors-lines", columns, colours, picking, _HEIGHT)
    return picked[0] if picked else int(listing.rows[0])


def _choose_line(case: Case, rows: list[int]) -> None:
    set_rows(case.run, "line", np.array(rows, np.int64))
    set_view("rival", None)


def _is_part(case: Case, name: str) -> bool:
    """Whether the table or the findings have what an address names."""
    if not (match := _PART.fullmatch(name)):
        return False
    kind, number = match[1] or "cell", int(match[2] or 0)
    if kind == "fault":
        return bool(case.marking and number < len(case.marking.confusion.faults))
    if kind == "rivalry":
        return number < len(case.placement.rivalries)
    rows = len(case.marking.gold_names) if case.marking else len(case.names)
    return kind == "column" or int(name.split()[1]) < rows


def _standing(case: Case) -> dict[str, Listing]:
    placement, lists = case.placement, {}
    if case.marking:
        about = "In a sense that is mostly of another gold sense. The surest come first: their gold may be wrong."
        lists["disagreements"] = Listing(about, case.marking.disagreements)
    about = "Another sense is nearly as likely, or more so. The smallest lead comes first."
    lists["close"] = Listing(about, placement.closest_calls())
    about = "Their windows are empty, or share nothing with any sense."
    lists["empty"] = Listing(about, np.flatnonzero(placement.calls.blank))
    if len(rows := np.flatnonzero(~placement.contexts.found)):
        lists["unfound"] = Listing("The target was not found, so the whole sentence stood in.", rows)
    if len(rows := np.flatnonzero(placement.labels < 0)):
        lists["unanswered"] = Listing("The key has no line for these. They count as one more sense.", rows)
    return lists


def _part(case: Case, name: str) -> Listing:
    """A cell, a row or a column of the table, or a finding."""
    placement, marking = case.placement, case.marking
    confusion = marking.confusion if marking else placement.hesitation
    kind, *numbers = name.split()
    first, last = int(numbers[0]), int(numbers[-1])
    if kind == "rivalry":
        one, other, rows = placement.rivalries[first]
        return Listing(f"Close calls between {sense_title(placement, one)} and {sense_title(placement, other)}.", rows)
    if marking and kind == "fault":
        fault = confusion.faults[first]
        rows, about = confusion.rows_of(fault), f"outside the largest part. {fault_text(marking, fault)}"
    else:
        kept, parts = confusion.gold >= 0, []
        if kind != "row":
            kept &= confusion.senses == last
            parts.append(f"in {sense_title(placement, last)}")
        if kind != "column":
            kept &= confusion.gold == first
            if marking:
                parts.append(f"with the gold sense {marking.gold_names[first]}")
            else:
                role = "a close runner-up, or clearly chosen" if kind == "row" else "a close runner-up"
                clear = kind == "cell" and first == last
                parts.append("by a clear lead" if clear else f"with {sense_title(placement, first)} as {role}")
        rows, about = np.flatnonzero(kept), " ".join(parts) + "."
    rows = rows[rows < len(placement.labels)]
    rows = rows[np.argsort(-placement.calls.leads[rows], kind="stable")]
    return Listing(f"{counted(len(rows), 'context')} {about}", rows)


def _buttons(case: Case, rows: Array) -> None:
    placement, names = case.placement, case.names
    gold = {"gold": case.marking.gold_texts[rows].tolist()} if case.marking else {}

    def csv() -> bytes:
        contexts, leads = placement.contexts, placement.calls.leads[rows].round(4).tolist()
        left, target, right = zip(*contexts.excerpts(rows, _WORDS_A_SIDE), strict=True)
        rivals = [names[rival] if rival >= 0 else "" for rival in placement.calls.rivals[rows]]
        return export.csv_bytes(
            {"word": [contexts.word] * len(rows), "id": contexts.ids[rows].tolist()}
            | {"sense": names[placement.labels[rows]].tolist(), **gold, "runner_up": rivals}
            | {"lead": [lead if rival else "" for lead, rival in zip(leads, rivals, strict=True)]}
            | {"left": list(left), "target": list(target), "right": list(right)}
        )

    download("CSV", csv, "contexts.csv", disabled=case.run.sampled, type="tertiary", help="Save this list.", icon=None)

    def explore() -> None:
        select(case.run, rows)
        # A filter would hide some of them.
        set_state(state().without(lambda name: name.startswith(FILTER_PREFIX)))
        go("Explore")

    hint = "Select these contexts in Explore, to see or correct them."
    st.button("Explore", type="tertiary", help=hint, on_click=guarded(explore))
