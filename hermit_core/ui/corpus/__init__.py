"""The Corpus page: getting text in, and checking that it was read rightly."""
