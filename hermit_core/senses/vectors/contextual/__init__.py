"""Context vectors from a masked language model: its substitutes for the target, and its hidden states."""
