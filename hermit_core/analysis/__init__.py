"""Questions about runs: which is better, where one goes wrong, and why."""
