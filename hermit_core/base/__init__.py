"""What any layer needs."""
