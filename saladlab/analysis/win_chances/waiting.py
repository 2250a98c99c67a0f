"""Saying how long work will take, where the rules make it outlast its effort."""

from saladlab.runs.progress import listener
from saladlab.runs.threads import usable_cores
from saladlab.words import counted

LONG_SECONDS = 10
OVERRUN = 2.0  # times the work that the effort asks for


def expected_wait(microseconds: float, jobs: int | None) -> str:
    """Such as 'about 20 seconds' for so much nominal work, or nothing if that is not long."""
    seconds = microseconds / 1e6 / min(jobs or usable_cores(), usable_cores())
    if seconds < LONG_SECONDS:
        return ""
    return (
        f"about {counted(round(seconds / 60), 'minute')}" if seconds > 90 else f"about {round(seconds, -1):.0f} seconds"
    )


def announce_overrun(least: float, asked: float, jobs: int | None) -> None:
    """Both are nominal microseconds: what it takes to try every move, and what the effort allows."""
    if least > OVERRUN * asked and (wait := expected_wait(least, jobs)):
        listener.get().note(f"These rules leave many moves to try, so this may take {wait} even at the least effort.")
