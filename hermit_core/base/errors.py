"""The error that a user can act on."""


class HermitError(ValueError):
    """A mistake in the input or the settings. Every interface shows its message alone, without a traceback."""


class UnavailableError(HermitError):
    """Something that a method needs, such as a model, is not on this computer and cannot be fetched."""
