"""From text to tokens, and from tokens to the uses of a word."""
