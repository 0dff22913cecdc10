"""A visitor's work on one word: which senses are in use, and the saving of each correction."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st

from hermit_core.base.columns import Array, strings
from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.inventory.adoption import adopt
from hermit_core.inventory.fair_scores import against_corrections, against_gold
from hermit_core.inventory.inventory import Draft, Inventory
from hermit_core.inventory.overlay import Overlay
from hermit_core.inventory.tagger import Tagger
from hermit_core.inventory.workspace.inventories import SavedInventory
from hermit_core.scoring.metrics.gold import Scoring
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses
from hermit_core.senses.vectors.matrix import Vectors
from hermit_core.ui.cache import cached
from hermit_core.ui.choice import choose, complain
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run

Value = TypeVar("Value")
OWN_GOLD = "keep.own gold"


@dataclass(frozen=True, eq=False)
class Editor:
    """Its `senses` are the run's, the inventory's, or those of a preview of the inventory under other settings."""

    run: Run
    saved: SavedInventory | None = None
    kept: Overlay | None = None
    """The saved inventory, over the run's contexts."""
    preview: Overlay | None = None

    @property
    def corrected(self) -> Overlay | None:
        return self.preview or self.kept

    @property
    def senses(self) -> Senses:
        return self.corrected.senses if self.corrected else self.run.senses

    @property
    def version(self) -> int:
        """Changes whenever the senses may have."""
        return hash((self.run.key("senses"), self.saved and (self.saved.id, self.saved.revision)))

    @property
    def overlay(self) -> Overlay:
        """What a correction starts from: without an inventory, the run frozen."""
        return self.corrected or _frozen(self.run)

    @property
    def marks(self) -> Array | None:
        """For each context its star, whether it is fixed, and its note, as a column for the concordance."""
        if not (overlay := self.corrected):
            return None
        marks: Array = strings(("", "✓", "★"))[overlay.fixed.astype(int) + overlay.starred]
        return marks + " " + overlay.notes if overlay.inventory.notes else marks

    @property
    def scoring(self) -> Scoring | None:
        run = self.run
        if not (self.kept and self.corrected):
            return Scoring(run.senses.labels, run.gold) if run.gold else None
        kept, corrected = self.kept, self.corrected
        if self.uses_own_gold:
            return self._cached("own gold", lambda: against_corrections(run.senses, kept))
        return self._cached("gold", lambda: against_gold(corrected))

    @property
    def uses_own_gold(self) -> bool:
        return self.run.gold is None or bool(st.session_state.get(OWN_GOLD))

    def exported(self) -> Senses:
        """With the user's marks and notes as further columns."""
        return self.corrected.annotated() if self.corrected else self.senses

    def tagger(self) -> Tagger:
        """For new text."""
        overlay = self.overlay
        return replace(
            self._cached("tagger", overlay.tagger) if self.saved else overlay.inventory.draft.tagger,
            target=_target(self.run),
        )

    def correct(self, change: Callable[[Overlay], tuple[str, Inventory]]) -> None:
        """Save a correction with the words that describe it. Refused if the inventory is no longer as it was shown."""
        overlay, inventories = self.overlay, workspace().inventories
        action, corrected = change(overlay)
        if self.saved:
            inventories.save(self.saved, action, corrected)
        else:
            inventories.create(self.run.source.key, overlay.contexts.word, overlay.inventory, action, corrected)

    def _cached(self, name: Hashable, compute: Callable[[], Value]) -> Value:
        assert self.saved
        return self.run.cached((name, self.saved.id, self.saved.revision), compute)


def open_editor(run: Run) -> Editor:
    """On first meeting an inventory, or one whose settings have changed, the sliders are set to it."""
    word = run.contexts.word
    try:
        saved = workspace().inventories.open_for(run.source.key, word)
        kept = _kept(run, saved) if saved else None
    except HermitError as error:
        complain(str(error))
        return Editor(run)
    if not (saved and kept):
        st.session_state.pop("keep.met", None)
        return Editor(run)
    params = kept.inventory.params
    met, st.session_state["keep.met"] = st.session_state.get("keep.met"), (saved.id, params)
    if _same_settings(params, run.params):
        return Editor(run, saved, kept)
    if met != (saved.id, params):
        choose(params=params)
        st.rerun()
    return Editor(run, saved, kept, run.cached(("preview", saved.id, saved.revision), lambda: _preview(run, kept)))


def _kept(run: Run, saved: SavedInventory) -> Overlay:
    def encode() -> tuple[Draft, Vectors]:
        draft = saved.read_draft()
        return draft, draft.tagger.encode(run.contexts, progress)

    key = (*run.key("word"), ("draft", saved.id, saved.draft))
    draft, vectors = cached(key, encode)
    return cached((*key, saved.revision), lambda: _described(Overlay.of(saved.read(draft), run.contexts, vectors)))


def _described(overlay: Overlay) -> Overlay:
    """Before it is cached, so that the cache counts all of it."""
    _ = overlay.senses
    return overlay


def _frozen(run: Run) -> Overlay:
    inventory = Inventory.freeze(run.senses, run.senses.names, _target(run))
    return Overlay.of(inventory, run.contexts, run.senses.vectors)


def _target(run: Run) -> Target:
    return replace(run.target, word=run.contexts.word)


def _preview(run: Run, kept: Overlay) -> Overlay:
    frozen = _frozen(run)
    return _described(Overlay.of(adopt(kept.inventory, frozen.inventory), run.contexts, frozen.vectors))


def _same_settings(first: Params, second: Params) -> bool:
    settings = first.method.settings
    return first.method is second.method and first.values_of(settings) == second.values_of(settings)
