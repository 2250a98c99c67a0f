"""The rule files that a run or a saved game holds: whether they have been edited since, and writing them out."""

import ast
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from saladlab.engine.digests import digest_of_source
from saladlab.errors import InputError
from saladlab.paths import command_line
from saladlab.rule_files.file import RuleFile
from saladlab.runs.folders import check_usable, write_atomically
from saladlab.scenario.model import Scenario
from saladlab.words import listing


def _logic(file: RuleFile) -> object:
    """All that it does, apart from the values of the numbers that are set like house rules."""
    code = "\n".join(map(ast.unparse, file.functions.values()))
    constants = {name: type(each.value) if each.is_setting else each.value for name, each in file.constants.items()}
    return digest_of_source(code.encode(errors="backslashreplace")), constants


def edited_files(stored: Sequence[RuleFile], today: Sequence[RuleFile], beyond_numbers: bool = False) -> list[str]:
    """The names of those of today's files that differ from the stored file of the same name."""
    by_name = {file.name.lower(): file for file in stored}
    pairs = [(by_name.get(file.name.lower(), file), file) for file in today if file not in stored]
    return [new.name for old, new in pairs if (_logic(old) != _logic(new) if beyond_numbers else old != new)]


def have_been_edited(names: Sequence[str]) -> str:
    return f"{listing(names)} {'has' if len(names) == 1 else 'have'} been edited"


def how_to_export(source: str) -> str:
    return f"To write out the stored source: {command_line(['saladlab', 'rules', source, '--export', 'as-played'])}"


def edits_since_run(scenario: Scenario) -> list[str]:
    """A warning, if the scenario comes from a run and has an edited copy of one of its rule files."""
    names = edited_files(scenario.run.scenario.rule_files, scenario.rule_files) if scenario.run else []
    warning = f"{have_been_edited(names)} since the run, and the edited rule is played here."
    return [f"{warning} {how_to_export(scenario.source)}"] if names else []


def export_rule_files(files: Sequence[RuleFile], folder: Path) -> list[Path]:
    """Stored names may come from anyone, so no file lands outside the folder or replaces another."""
    if not files:
        raise InputError("it holds no rule file.")
    check_usable(folder)
    contents: dict[Path, bytes] = {}
    for file in files:
        path = folder / f"{PureWindowsPath(file.name).stem}.py"
        data = file.source.encode(errors="backslashreplace")
        if contents.setdefault(path, data) != data:
            raise InputError(f"it holds two different rule files called {path.name}.")
        if path.exists() and (not path.is_file() or path.read_bytes() != data):
            raise InputError(f"{path} already exists, and may hold your edits. Choose another folder.")
    for path, data in contents.items():
        write_atomically(path, data)
    return list(contents)
