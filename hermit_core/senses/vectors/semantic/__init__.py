"""Context vectors from a small encoder that has learnt to put a word near the definition of its sense."""
