"""Which setting or system is better, by how much, and how surely."""
