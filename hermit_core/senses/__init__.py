"""From a word's contexts to its described senses."""
