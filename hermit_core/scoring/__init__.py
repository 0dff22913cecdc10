"""Senses against gold."""
