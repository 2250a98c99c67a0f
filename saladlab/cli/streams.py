"""The standard streams: usable whatever the shell did with them, and kept clean for --json."""

import io
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

_JSON_STREAM = "saladlab.json_stream"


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
