"""Choosing among the phrases that say what a move does."""

from collections.abc import Sequence


class Drawback(str):
    """A phrase that tells against its move."""

    __slots__ = ()


def main_reason(phrases: Sequence[str]) -> str:
    """The weightiest that speaks for the move, with any drawback that outweighs it."""
    first = phrases[0]
    in_favour = next((phrase for phrase in phrases if not isinstance(phrase, Drawback)), first)
    return first if in_favour is first else f"{in_favour}, though it {first}"
