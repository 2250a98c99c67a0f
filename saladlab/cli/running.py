"""What every question's command does around the library call."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from saladlab.analysis.answer import Answer
from saladlab.cli.progress import showing_progress
from saladlab.report.export import to_json
from saladlab.report.folder import ResultFolder, default_folder
from saladlab.report.terminal import print_answer
from saladlab.runs.sources import open_source
from saladlab.scenario.settings import Settings
from saladlab.words import printable


def show(answer: Answer, as_json: bool, tables: bool = True) -> None:
    if not as_json:
        print_answer(answer, tables)
        return
    click.echo(to_json(answer.rows))
    for line in [*[answer.basis] * bool(answer.games), *answer.notes]:
        click.echo(printable(line), err=True)


def tell_where(what: str, path: Path, as_json: bool) -> None:
    click.echo(printable(f"{what}: {path}"), err=as_json)


def ask(
    function: Callable[..., Answer],
    sources: Sequence[str],
    options: dict[str, Any],
    keeps_work: bool = False,
    always_writes: bool = False,
    identity: object = None,
) -> None:
    """Claim the output folder, call `function(*sources, **options)`, write and print."""
    out, force, as_json = (options.pop(name) for name in ("out", "force", "as_json"))
    with ExitStack() as cleanup:
        folder = None
        if out is not None or always_writes:
            settings: Any = {name: options[name] for name in Settings.__annotations__}
            scenarios = [open_source(source) for source in sources]
            scenarios += [scenario.changed(**settings) for scenario in scenarios]
            others = {name: value for name, value in options.items() if name not in settings}
            question = [function.__name__, [scenario.identity for scenario in scenarios], others, identity]
            out = out or default_folder(f"{scenarios[0].name} {function.__name__}", question)
            folder = cleanup.enter_context(ResultFolder(out, question, force))
            options |= {"work": folder.work} if keeps_work else {}
        with showing_progress():
            answer = function(*sources, **options)
        if folder:
            folder.write([answer], answer.command)
    show(answer, as_json)
    if folder:
        tell_where("Page", folder.path / "index.html", as_json)
        for what, name in (("Scenario", "tuned.toml"), ("Deck", "deck.csv")):
            if always_writes and (folder.path / name).exists():
                tell_where(what, folder.path / name, as_json)
