"""The corpus, word and settings that follow a visitor from page to page, and their form in the address bar."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hermit_core.base.errors import HermitError
from hermit_core.corpus.contexts import Target
from hermit_core.senses.methods import SETTINGS
from hermit_core.senses.params import Params

NO_WORD = Target("")
_FORMS = ("add_forms", "drop_forms")
_NAMES = ("corpus", "word", "pos", *_FORMS, "preset")


@dataclass(frozen=True)
class Choice:
    """An empty corpus or word stands for the first on offer."""

    corpus: str = ""
    target: Target = NO_WORD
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


def names_choice(name: str) -> bool:
    """Whether this name in an address belongs to the choice."""
    return name in _NAMES or name in SETTINGS
