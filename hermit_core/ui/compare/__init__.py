"""The Compare page: one module for each of its views."""
