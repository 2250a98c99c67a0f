"""Arguments and standard streams: usable whatever the shell did with them, and kept clean for --json."""

import glob
import io
import os
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path

import click

from saladlab.paths import user_path

_JSON_STREAM = "saladlab.json_stream"


def with_wildcards_expanded(words: Iterable[str]) -> list[str]:
    """Windows leaves this to the program. Click would also take "~5 minutes" in a --note for someone's home folder."""

    def matches(word: str) -> list[str]:
        return sorted(glob.glob(str(user_path(word)), recursive=True)) if {"*", "?"} & set(word) else []  # noqa: PTH207

    return [match for word in words for match in matches(word) or [word]]


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, as by >&-
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115  open until the program ends
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console's code page lacks most letters


def reserve_output(context: click.Context, _parameter: click.Parameter, as_json: bool) -> bool:
    """With --json only `print_json` reaches standard output. All else, such as a bot's prints, goes to errors."""
    if as_json and not context.resilient_parsing:
        context.meta[_JSON_STREAM] = sys.stdout
        context.with_resource(redirect_stdout(sys.stderr))
    return as_json


def print_json(text: str) -> None:
    click.echo(text, file=click.get_current_context().meta[_JSON_STREAM])
