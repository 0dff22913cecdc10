"""A visitor's work on one word: which senses are in use, and the saving of each correction."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeVar
from zlib import crc32

from hermit_core.analysis.comparison.sweep import run_name
from hermit_core.base.columns import Array, strings
from hermit_core.base.errors import HermitError
from hermit_core.base.wording import counted, listed
from hermit_core.corpus.contexts import Target
from hermit_core.inventory.adoption import adopt, learnt_labels, lost_senses
from hermit_core.inventory.fair_scores import against_corrections, against_gold
from hermit_core.inventory.inventory import Draft, Inventory, Sense
from hermit_core.inventory.overlay import Overlay
from hermit_core.inventory.tagger import Tagger
from hermit_core.inventory.workspace.inventories import SavedInventory
from hermit_core.scoring.metrics.gold import Scoring
from hermit_core.senses.params import Params
from hermit_core.senses.senses import Senses
from hermit_core.senses.vectors.matrix import Vectors
from hermit_core.ui.address import ANY_INVENTORY
from hermit_core.ui.cache import cached
from hermit_core.ui.keep.visitor import workspace
from hermit_core.ui.notices import complain, tell
from hermit_core.ui.progress import progress
from hermit_core.ui.run import Run
from hermit_core.ui.state import choose, set_view, viewed
from hermit_core.ui.words import same_word

Value = TypeVar("Value")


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
        """What the page scores: the senses shown, or the uncorrected run where the corrections are the gold."""
        run, kept = self.run, self.kept
        if kept and self.uses_own_gold:
            return self._cached("own gold", lambda: against_corrections(run.senses, kept))
        return self.own_scoring

    @property
    def own_scoring(self) -> Scoring | None:
        """The senses shown, against the corpus's gold."""
        if corrected := self.corrected:
            return self._cached("gold", lambda: against_gold(corrected))
        return Scoring(self.run.senses.labels, self.run.gold) if self.run.gold else None

    @property
    def uses_own_gold(self) -> bool:
        return self.run.gold is None or bool(self.kept and viewed("gold") == "mine")

    @property
    def losses(self) -> list[str]:
        """What cannot carry over to the preview."""
        if not (self.kept and self.preview):
            return []
        losses = list(map(_own_words, lost_senses(self.kept.inventory, self.preview.inventory)))
        if learnt := learnt_labels(self.kept.inventory):
            losses.append(f"the learnt or released labels of {counted(learnt, 'context')}")
        return losses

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

    def correct(self, change: Callable[[Overlay], tuple[str, Inventory]], announced: bool = False) -> str:
        """Save a correction with the words that describe it, and give those.

        It is refused if the inventory is no longer as it was shown. One that changes nothing is no step, and leaves
        Redo as it was. A name or note that it takes with it is reported, unless that has been `announced`.
        """
        overlay, inventories = self.kept or _frozen(self.run), workspace().inventories
        action, corrected = change(overlay)
        if corrected.same_as(overlay.inventory):
            return action
        if self.saved:
            inventories.save(self.saved, action, corrected)
        else:
            inventories.create(self.run.source.key, overlay.contexts.word, overlay.inventory, action, corrected)
        if not announced and (lost := lost_senses(overlay.inventory, corrected)):
            words = listed([_own_words(sense) for sense in lost])
            complain(f"A sense that is left empty goes, and with it {words}. Undo restores it.")
        return action

    def _cached(self, name: Hashable, compute: Callable[[], Value]) -> Value:
        assert self.saved
        return self.run.cached((name, self.saved.id, self.saved.revision), compute)


def meet_inventory(run: Run) -> None:
    """Set the sliders to the word's inventory, unless they were moved with it in view, which asks for a preview."""
    if not (saved := _saved(run)):
        set_view("inventory", None)
        return
    params = run.cached(("settings", saved.id, saved.draft), lambda: saved.read_draft().tagger.params, "corpus")
    # Undo and Redo may give the same inventory other settings.
    name, settings = saved.id[:4], f"{crc32(repr(params).encode()):08x}"[:4]
    met = viewed("inventory")
    if met not in (name + settings, ANY_INVENTORY) and not _same_settings(params, run.params):
        choose(params=params)
        if not met.startswith(name):
            tell(
                f"The settings ({run_name(run.params)}) gave way to those of your inventory “{saved.name}” "
                f"({run_name(params)}). Change them to see a preview."
            )
    set_view("inventory", name + settings)


def open_editor(run: Run) -> Editor:
    _ = run.contexts  # A word that does not occur is the page's error, and no fault of the workspace.
    try:
        saved = _saved(run)
        kept = _kept(run, saved) if saved else None
    except HermitError as error:
        complain(str(error))
        return Editor(run)
    if not (saved and kept) or _same_settings(kept.inventory.params, run.params):
        return Editor(run, saved, kept)
    return Editor(run, saved, kept, run.cached(("preview", saved.id, saved.revision), lambda: _preview(run, kept)))


def _saved(run: Run) -> SavedInventory | None:
    """The word's open inventory. It may have been begun under another spelling, before a gold key named the word."""
    word, inventories = run.contexts.word, workspace().inventories
    if saved := inventories.open_for(run.source.key, word):
        return saved
    for other in inventories.all():
        here = other.open and other.corpus == run.source.key and other.word not in run.words
        if here and same_word(other.word, word, run.contexts.language):
            return other
    return None


def _own_words(sense: Sense) -> str:
    """What the user has written about a sense."""
    if not sense.named:
        return f"the note on “{sense.name}”"
    return f"the name “{sense.name}” with its note" if sense.note else f"the name “{sense.name}”"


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
