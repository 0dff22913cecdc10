"""The corpus, word and settings that follow a visitor from page to page, and their form in the address bar."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.senses.methods import SETTINGS
from hermit_core.senses.params import Params

_NO_WORD = Target("")
_FORMS = ("add_forms", "drop_forms")


@dataclass(frozen=True)
class Choice:
    """An empty corpus or word stands for the first on offer."""

    corpus: str = ""
    target: Target = _NO_WORD
    params: Params = field(default_factory=Params.of)

    def to_query(self) -> dict[str, str]:
        query = {"corpus": self.corpus, "word": self.target.word, "pos": self.target.pos or ""}
        query |= {name: "|".join(getattr(self.target, name)) for name in _FORMS}
        query["preset"] = self.params.preset
        for name, value in self.params.changes.items():
            if not SETTINGS[name].owner_only:
                query[name] = "auto" if value is None else str(value)
        return {name: value for name, value in query.items() if value}

    @staticmethod
    def from_query(query: Mapping[str, str]) -> tuple["Choice", str | None]:
        """What an address asks for, and why its settings were passed over if they were."""
        add, drop = (tuple(filter(None, query.get(name, "").split("|"))) for name in _FORMS)
        corpus, target = query.get("corpus", ""), Target(query.get("word", ""), add, drop, query.get("pos") or None)
        try:
            allowed = {name: setting for name, setting in SETTINGS.items() if not setting.owner_only}
            changes = {name: allowed[name].parse(text) for name, text in query.items() if name in allowed}
            return Choice(corpus, target, Params.of_those_that_apply(query.get("preset"), changes)), None
        except HermitError as error:
            return Choice(corpus, target), f"{error} The link's settings were left out."


def current() -> Choice:
    """The visitor's choice, which starts as the address says."""
    if "choice" not in st.session_state:
        st.session_state.choice, st.session_state.complaint = Choice.from_query(st.query_params.to_dict())
    choice: Choice = st.session_state.choice
    return choice


def choose(corpus: str | None = None, target: Target | None = None, params: Params | None = None) -> None:
    """Change part of the choice. Another corpus starts on its own first word."""
    old = current()
    kept = old.target if corpus in (None, old.corpus) else _NO_WORD
    st.session_state.choice = Choice(corpus or old.corpus, target or kept, params or old.params)


def complain(text: str) -> None:
    """Have the frame say, once, why the choice is not what was asked for. The first reason stands."""
    st.session_state.complaint = st.session_state.get("complaint") or text


def write_address() -> None:
    """Other keys belong to the page, and are left alone."""
    old, new = st.query_params.to_dict(), current().to_query()
    for name in (old.keys() & {"corpus", "word", "pos", *_FORMS, "preset", *SETTINGS}) - new.keys():
        del st.query_params[name]
    if changed := {name: value for name, value in new.items() if old.get(name) != value}:
        st.query_params.update(changed)
