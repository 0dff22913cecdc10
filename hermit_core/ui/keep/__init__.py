"""Correcting, keeping and applying senses in the app."""
