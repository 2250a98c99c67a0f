"""Turning failures into a short message and an exit code."""

import atexit
import gc
import os
import sys
from typing import Any, NoReturn

import click

from saladlab.cli.interrupts import enforcing_ctrl_c
from saladlab.cli.streams import prepare_streams, with_wildcards_expanded
from saladlab.errors import InputError, InstallError, unknown
from saladlab.words import printable

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
COLLECTIONS_BETWEEN_DEEP_ONES = 50
RESUME = "Finished work in an output folder is kept: give the same command again to continue."


def _leave(message: str, code: int) -> NoReturn:
    click.echo(printable(message), err=True)
    sys.exit(code)


def _stop() -> NoReturn:
    """From any thread. Another may be deep in the compiler or a user's code, and a normal exit would wait for it."""
    try:
        from rich.console import Console

        Console(stderr=True).show_cursor()  # which a progress bar hides
        click.echo(f"\nStopped. {RESUME}", err=True)
        sys.stdout.flush()
    finally:
        os._exit(INTERRUPTED)


def _skip_last_collection() -> None:
    """Python would spend most of a second freeing objects as it exits. A user's bot may need that to close a file."""
    if not any(name.startswith("saladlab_bot_") for name in sys.modules):
        gc.freeze()


class FriendlyGroup(click.Group):
    def main(self, args: Any = None, *others: Any, **options: Any) -> Any:
        if args is None and os.name == "nt":
            args = with_wildcards_expanded(sys.argv[1:])
        return super().main(args, *others, **options)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in self.commands and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(printable(str(unknown("command", args[0], self.commands))))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Our own threads fill the cores, so a maths library's pool would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Commands only save charts, and a notebook hands down the name of a backend that may not be installed.
        os.environ["MPLBACKEND"] = "agg"
        # At its usual pace the garbage collector takes a tenth of a report's time, going over the libraries' objects.
        gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS, COLLECTIONS_BETWEEN_DEEP_ONES)
        atexit.register(_skip_last_collection)
        prepare_streams()
        try:
            with enforcing_ctrl_c(_stop):
                return super().invoke(ctx)
        except InputError as error:
            _leave(f"Error: {error}", BAD_INPUT)
        except InstallError as error:
            _leave(f"Error: {error}", FAILED)
        except KeyboardInterrupt:
            _stop()
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f" ({error.filename})" if error.filename else ""
            _leave(f"Error: {error.strerror or error}{place}. {RESUME}", FAILED)
