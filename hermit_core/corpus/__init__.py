"""From files to a word's contexts."""
