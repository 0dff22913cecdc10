"""The Committees page."""
