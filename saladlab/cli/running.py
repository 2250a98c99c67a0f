"""What every question's command does around the library call."""

import inspect
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from saladlab.analysis.answer import Answer
from saladlab.cli.options import PRESENTATION
from saladlab.cli.progress import showing_progress
from saladlab.cli.streams import print_json
from saladlab.report.export import to_json
from saladlab.report.folder import ResultFolder, default_folder
from saladlab.report.styles import BRIEF_FILE, PAGE_FILE, Presentation
from saladlab.report.terminal import print_answer
from saladlab.runs.sources import Source, open_source
from saladlab.scenario.settings import Settings
from saladlab.words import printable


def show(answer: Answer, as_json: bool, tables: bool = True, presentation: Presentation | None = None) -> None:
    if not as_json:
        print_answer(answer, tables, presentation)
        return
    print_json(to_json(answer.rows))
    basis = [answer.basis] if answer.games else []
    for line in [*basis, *answer.notes]:
        click.echo(printable(line), err=True)


def tell_where(what: str, path: Path, as_json: bool) -> None:
    click.echo(printable(f"{what}: {path}"), err=as_json)


def _claim_folder(
    name: str, sources: Sequence[Source], options: dict[str, Any], out: Path | None, force: bool, identity: object
) -> ResultFolder:
    settings: Any = {key: value for key, value in options.items() if key in Settings.__annotations__}
    own_options = {key: value for key, value in options.items() if key not in settings}
    scenarios = [open_source(source) for source in sources]
    scenarios += [scenario.changed(**settings) for scenario in scenarios]
    question = [
        name,
        [scenario.identity for scenario in scenarios],
        own_options,
        identity() if callable(identity) else identity,
    ]
    return ResultFolder(out or default_folder(f"{scenarios[0].name} {name}", question), question, force)


def ask(
    function: Callable[..., Answer],
    sources: Sequence[Source],
    options: dict[str, Any],
    always_writes: bool = False,
    identity: object = None,
) -> None:
    """Claim the output folder, call `function(*sources, **options)`, write and print.

    A function that takes `work` is given a place in that folder for its finished work. `identity` is whatever
    else the results depend on, such as the rows of a file, or a function that gives it if it is dear.
    """
    out, force, as_json = (options.pop(name) for name in ("out", "force", "as_json"))
    chosen = {name: value for name in PRESENTATION if (value := options.pop(name, None))}
    presentation = Presentation.read(**chosen)
    with ExitStack() as cleanup:
        folder = None
        if out is not None or always_writes or chosen.keys() - {"details"}:
            folder = cleanup.enter_context(_claim_folder(function.__name__, sources, options, out, force, identity))
            if "work" in inspect.signature(function).parameters:
                options["work"] = folder.work
        with showing_progress():
            answer = function(*sources, **options)
        if folder:
            folder.write([answer], answer.command, presentation)
    show(answer, as_json, presentation=presentation)
    if folder:
        tell_where("Page", folder.path / PAGE_FILE, as_json)
        if presentation.brief:
            tell_where("Brief", folder.path / BRIEF_FILE, as_json)
        for file in answer.files():
            tell_where(file.label, folder.path / file.name, as_json)
