"""Compiling rule files, and pointing a setup record at the result."""

import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np
from numba.core.errors import NumbaError

from saladlab.engine.code_cache import source_digest
from saladlab.engine.contract import MAX_MOVES, NULL, own_legal_moves
from saladlab.engine.digests import short_hash
from saladlab.engine.game import Config
from saladlab.engine.jit import Record, compiled, entry_point, inlined
from saladlab.engine.pointers import array_at, code_address
from saladlab.errors import InputError
from saladlab.rule_files.code_generator import INDENT, CodeGenerator
from saladlab.rule_files.file import ALLOWED, EXTRA_POINTS, GAME_OVER, RuleFile
from saladlab.rule_files.functions import FileTranslation
from saladlab.rule_files.view import RuleView
from saladlab.words import listing

CACHE_FOLDER = "rule-files"
MOVE_CODE = np.dtype(np.int64)
SETUP_FIELDS = {ALLOWED: "rule_moves", EXTRA_POINTS: "rule_points", GAME_OVER: "rule_ends"}
# How each file is asked, and what joins the answers of several.
QUESTIONS = {ALLOWED: ("0, subject", " or "), EXTRA_POINTS: ("0, subject", " + "), GAME_OVER: ("0", " or ")}

_compiling = threading.Lock()
_programs: dict[str, dict[str, int]] = {}
_kept_alive: list[Any] = []
_sources_of = cache(source_digest)


def install(config: Config, setups: np.ndarray, view: RuleView) -> None:
    files: Sequence[RuleFile] = config.rule_files
    roles = [role for role in SETUP_FIELDS if any(role in file.functions for file in files)]
    records = (config.game.records.state, setups.dtype)
    if all(file.trusted for file in files):
        try:
            generator = _translated(files, view)
            addresses = _compiled(generator, roles, records)
        except (RecursionError, SyntaxError, MemoryError, NumbaError) as error:
            names = listing(file.name for file in files)
            raise InputError(f"{names}: too involved to compile. Split long lines and deep nesting.") from error
        setups["rule_numbers"][0, : len(generator.numbers)] = [
            getattr(config.rules, name) for name in generator.numbers
        ]
    else:
        addresses = dict.fromkeys(roles, code_address(withheld, *records, int))
    for role, address in addresses.items():
        setups[SETUP_FIELDS[role]] = address


@entry_point
def withheld(state: Record, setup: Record, subject: int) -> int:
    """Stands in for a stored run's rules, so that nothing can go on without them unnoticed."""
    if setup.players:
        raise InputError(
            "this needs the code of the run's rule files. If you trust them, give each with --rule-file, "
            "or in Python with rule_files."
        )
    return subject


def _translated(files: Sequence[RuleFile], view: RuleView) -> CodeGenerator:
    generator = CodeGenerator(view)
    translated = [FileTranslation(generator, file).rules() for file in files]
    for role, (arguments, joint) in QUESTIONS.items():
        if calls := [f"{names[role]}(state, setup, {arguments})" for names in translated if role in names]:
            generator.define(role, ["subject: int"], [f"{INDENT}return whole({joint.join(calls)})"])
    return generator


def _compiled(generator: CodeGenerator, roles: Sequence[str], records: tuple[np.dtype, np.dtype]) -> Mapping[str, int]:
    view, source = generator.view, generator.source()
    key = short_hash(repr([source, generator.beyond_samples, _sources_of((view.module, __name__))]).encode())
    with _compiling:
        if key not in _programs:
            module = _loaded(f"saladlab_rules_{key}", source, view)
            addresses = {}
            for role in roles:
                function = _narrowing(module, generator) if role == ALLOWED else _asking(getattr(module, role))
                # Machine code is found by name, so no two programs may share one.
                function.__qualname__ = f"{role}_{key}"
                _kept_alive.append(entry_point(function, CACHE_FOLDER))
                addresses[role] = code_address(_kept_alive[-1], *records, int)
            _programs[key] = addresses
    return _programs[key]


def _loaded(name: str, source: str, view: RuleView) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(whole=np.int64, fraction=np.float64, array=np.array)
    vars(module).update(compiled=compiled, inlined=inlined, InputError=InputError)
    vars(module).update({helper.__name__: helper for helper in view.helpers})
    exec(compile(source, name, "exec"), vars(module))
    return module


def _asking(answer: Callable[..., int]) -> Callable[..., int]:
    def ask(state: Record, setup: Record, seat: int) -> int:
        return int(answer(state, setup, seat))

    return ask


def _narrowing(module: ModuleType, generator: CodeGenerator) -> Callable[..., int]:
    refusal, fail = getattr(module, ALLOWED), module.fail
    sample_moves, last_resort = generator.view.sample_moves, generator.view.last_resort
    samples_tell = sample_moves is not own_legal_moves and not generator.beyond_samples

    def narrow(state: Record, setup: Record, address: int) -> int:
        moves = array_at(address, MOVE_CODE, MAX_MOVES)
        fault = 0
        if samples_tell:
            for index in range(sample_moves(state, setup, moves)):
                fault |= refusal(state, setup, moves[index])
            if not fault:
                return 0
        kept = 0
        for index in range(own_legal_moves(state, setup, moves)):
            fault = refusal(state, setup, moves[index])
            moves[kept] = moves[index]
            kept += fault == 0
        if kept:
            return kept
        moves[0] = last_resort(state, setup)
        if moves[0] != NULL:
            fault = refusal(state, setup, moves[0])
        fail(fault)
        return 1

    return narrow
