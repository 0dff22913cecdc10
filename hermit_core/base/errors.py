"""The error that a user can act on."""


class HermitError(ValueError):
    """A mistake in the input or the settings. Every interface shows its message alone, without a traceback."""
