"""What one user has saved: corpora, pinned runs, corrected inventories and attachments, in one SQLite file."""

from hermit_core.inventory.workspace.attachments import Attachments
from hermit_core.inventory.workspace.corpora import Corpora
from hermit_core.inventory.workspace.database import Database
from hermit_core.inventory.workspace.inventories import Inventories
from hermit_core.inventory.workspace.runs import Runs


class Workspace:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.corpora = Corpora(database)
        self.runs = Runs(database)
        self.inventories = Inventories(database)
        self.attachments = Attachments(database)
