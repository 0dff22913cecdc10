"""Sense inventories: a run frozen, corrected by hand, and applied to new text."""
