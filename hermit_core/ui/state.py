"""The one owner of a visitor's state. Every control, result and address is drawn from it.

A widget holds nothing of its own: it is drawn at the state's value, and its callback changes the state. The address
is the state written out. It is read only when the visitor arrives, or goes back or forward.
"""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import streamlit as st

from hermit_core.base.columns import Array
from hermit_core.corpus.contexts import Target
from hermit_core.senses.params import Params
from hermit_core.ui.choice import NO_WORD, Choice, names_choice

# What a change makes meaningless. Whatever is not named here lasts for the whole visit.
FILTER_PREFIX = "only_"
_OF_THE_SETTINGS = ("part", "rival", "band")
_OF_THE_WORD = ("colours", "sense", "editing", "selected", "ticked", "line", "inventory", "lookup", "taken")
_OF_THE_CORPUS = ("key", "from", "to", "columns", "ranked")
_KEEP_THE_PAGE = ("page", "colours", "editing", "ticked", "line", "rival", "columns", "colour", "inventory")
"""A change to anything else puts another list on the screen, which opens on its first page."""


class Seen(NamedTuple):
    """The senses that `colours`, `sense` and `editing` refer to."""

    subject: object
    labels: Array
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class State:
    choice: Choice = field(default_factory=Choice)
    view: Mapping[str, str] = field(default_factory=dict)
    """How the pages show the choice: tabs, colours, filters, selections. Each page has names of its own."""
    seen: Seen | None = None
    """None where the state has come from an address, and so refers to the senses that it leads to."""

    @staticmethod
    def from_query(query: Mapping[str, str]) -> tuple["State", str | None]:
        """What an address asks for, and why its settings were passed over if they were."""
        choice, complaint = Choice.from_query(query)
        return State(choice, {name: text for name, text in query.items() if not names_choice(name)}), complaint

    def to_query(self) -> dict[str, str]:
        return self.choice.to_query() | dict(sorted(self.view.items()))

    def with_choice(self, choice: Choice) -> "State":
        old = self.choice
        if choice == old:
            return self
        state = replace(self, choice=choice).without(lambda name: name in _OF_THE_SETTINGS or name == "page")
        if choice.corpus != old.corpus:
            return state.with_other_contexts().without(lambda name: name in _OF_THE_CORPUS)
        return state if choice.target == old.target else state.with_other_contexts()

    def with_other_contexts(self) -> "State":
        """Without what points to the present contexts or their senses."""
        gone = (*_OF_THE_WORD, *_OF_THE_SETTINGS, "page")
        return replace(self, seen=None).without(lambda name: name in gone or name.startswith(FILTER_PREFIX))

    def with_view(self, values: Mapping[str, str | None]) -> "State":
        """None takes a name out."""
        view = {**self.view, **values}
        if any(self.view.get(name) != text and name not in _KEEP_THE_PAGE for name, text in values.items()):
            view["page"] = values.get("page")
        return replace(self, view={name: text for name, text in view.items() if text is not None})

    def without(self, is_gone: Callable[[str], bool]) -> "State":
        return replace(self, view={name: text for name, text in self.view.items() if not is_gone(name)})


def has_state() -> bool:
    return "state" in st.session_state


def state() -> State:
    kept: State = st.session_state["state"]
    return kept


def set_state(new: State) -> None:
    st.session_state["state"] = new


def current() -> Choice:
    return state().choice


def choose(corpus: str | None = None, target: Target | None = None, params: Params | None = None) -> None:
    """Change part of the choice. Another corpus starts on its own first word. Settings that cannot run are refused."""
    old = current()
    if params and params.method.require:
        params.method.require()
    kept = old.target if corpus in (None, old.corpus) else NO_WORD
    set_state(state().with_choice(Choice(corpus or old.corpus, target or kept, params or old.params)))


def spell_out(choice: Choice) -> None:
    """Put the same choice more exactly, as when the address left the corpus open. The view stays."""
    set_state(replace(state(), choice=choice))


def viewed(name: str, default: str = "") -> str:
    return state().view.get(name, default)


def viewed_number(name: str, allowed: range) -> int | None:
    """The number under this name, if it is one of those allowed."""
    text = viewed(name)
    number = int(text) if text.removeprefix("-").isdecimal() and len(text) < 10 else None
    return number if number is not None and number in allowed else None


def viewed_list(name: str, default: Iterable[str] = ()) -> list[str]:
    if name not in state().view:
        return list(default)
    return [cell for row in csv.reader(io.StringIO(viewed(name), newline="")) for cell in row]


def set_view(name: str, value: str | int | None) -> None:
    """None takes the name out."""
    set_state(state().with_view({name: None if value is None else str(value)}))


def set_view_list(name: str, values: Iterable[object]) -> None:
    """With commas between, and quotes around a value that has one."""
    line = io.StringIO()
    csv.writer(line).writerow(values)
    set_view(name, line.getvalue().removesuffix("\r\n"))
