"""Clusterers: vectors into senses."""
