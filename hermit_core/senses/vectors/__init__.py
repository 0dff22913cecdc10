"""Representations: contexts as vectors."""
