"""Where a clustering goes wrong, and why."""
