"""Counts and lists as they stand in a sentence."""

from collections.abc import Sequence


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    """`1 word`, or `1,500 words`."""
    return f"{count:,} {plural(noun, count)}"


def listed(parts: Sequence[str]) -> str:
    """`a, b and c`."""
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def abridged(parts: Sequence[str], most: int = 10, ending: str = "…") -> str:
    """`a, b, c`, or the first few and then the ending."""
    return ", ".join([*parts[:most], ending] if len(parts) > most else parts)
