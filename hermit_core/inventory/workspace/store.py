"""All the workspaces of one machine: whose each is, how much room it has, and which corpora are shared."""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hermit_core.base.errors import HermitError
from hermit_core.base.files import write_whole
from hermit_core.base.folders import data_folder
from hermit_core.inventory.workspace import Workspace
from hermit_core.inventory.workspace.corpora import StoredCorpus
from hermit_core.inventory.workspace.database import WORKSPACE_BYTES, Database

SUFFIX = ".hermit-workspace"
STORE_MEGABYTES = 10_000
_OWN = "own"


def new_secret() -> str:
    """What a visitor's browser keeps, and all that is needed to open their workspace."""
    return secrets.token_hex(16)


def is_secret(text: str) -> bool:
    return re.fullmatch("[0-9a-f]{32}", text) is not None


@dataclass(frozen=True)
class Store:
    folder: Path = field(default_factory=lambda: data_folder() / "workspaces")

    def workspace(self, secret: str | None = None) -> Workspace:
        """A visitor's, or without a secret that of the machine's own user."""
        # The file is named by a hash, so that a listing of the folder opens nothing.
        return self._named(_OWN if secret is None else hashlib.sha256(secret.encode()).hexdigest()[:32])

    def delete(self, workspace: Workspace) -> None:
        """Remove a workspace's file, readable or not, and stop sharing its corpora."""
        path = workspace.database.path
        try:
            for pointer in self.folder.glob("*.shared"):
                if self._sharer(pointer.stem) == path.stem:
                    pointer.unlink(missing_ok=True)
            path.unlink(missing_ok=True)
            path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        except OSError as error:
            raise HermitError(f"The workspace cannot be deleted: {error.strerror}.") from error

    def share(self, stored: StoredCorpus, shared: bool) -> None:
        """Let anyone who has a corpus's id read it, or no longer."""
        if not stored.owned:
            raise HermitError(f"Only the owner of “{stored.name}” can share it.")
        pointer = self.folder / f"{stored.id}.shared"
        if not shared:
            pointer.unlink(missing_ok=True)
            return
        write_whole(pointer, stored.database.path.stem.encode())

    def is_shared(self, corpus: str) -> bool:
        return self._sharer(corpus) is not None

    def find_corpus(self, workspace: Workspace, corpus: str) -> StoredCorpus | None:
        """A corpus of this workspace, or one that another shares."""
        if own := workspace.corpora.get(corpus):
            return own
        sharer = self._sharer(corpus)
        stored = self._named(sharer).corpora.get(corpus) if sharer else None
        return stored and replace(stored, owned=False)

    def _sharer(self, corpus: str) -> str | None:
        if re.fullmatch("[0-9a-f]{16}", corpus):
            with suppress(FileNotFoundError):
                return (self.folder / f"{corpus}.shared").read_text()
        return None

    def _named(self, name: str) -> Workspace:
        path = self.folder / f"{name}{SUFFIX}"
        return Workspace(Database(path, lambda: self._room(path)))

    def _room(self, path: Path) -> int:
        megabytes = os.environ.get("HERMIT_STORE_MB") or str(STORE_MEGABYTES)
        if not megabytes.isdecimal():
            raise HermitError(f"HERMIT_STORE_MB must be a whole number of megabytes, not {megabytes!r}.")
        others = sum(Database(other).size for other in self.folder.glob(f"*{SUFFIX}") if other != path)
        return max(0, min(WORKSPACE_BYTES, int(megabytes) * 1_000_000 - others))
