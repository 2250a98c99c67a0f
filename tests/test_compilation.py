"""The traps of compiled code, each in real processes."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from numba.core.errors import NumbaError
from packaging.requirements import Requirement
from support import BOTH_GAMES, COMMAND, ROOT, assert_same_tables, run, write

import saladlab
from saladlab.engine.code_cache import source_modules
from saladlab.engine.jit import entry_point, record
from saladlab.engine.numba_check import TESTED_VERSIONS
from saladlab.games import get_game

READER = """
import subprocess
import sys
import tomllib
import numpy as np
from saladlab.engine.jit import entry_point, record

LAYOUTS = {"a": record(value="i8", other="i8"), "b": record(other="i8", value="i8")}

@entry_point
def read(records):
    return records[0].value

for name in sys.argv[1:]:
    records = np.zeros(1, LAYOUTS[name])
    records["value"], records["other"] = 1, 2
    print(read(records))
"""
CALLER = """
from saladlab.engine.jit import entry_point
from saladlab.engine.callee import answer

@entry_point
def ask():
    return answer()
"""
CALLEE = "from saladlab.engine.jit import compiled\n\n@compiled\ndef answer():\n    return {}\n"


@pytest.mark.slow
def test_code_cached_for_two_record_types_by_two_processes_is_right_in_a_third():
    write("reader.py", READER)
    outputs = [run(sys.executable, "reader.py", *names, SALADLAB_CACHE="cache").stdout for names in ("a", "b", "ab")]
    assert len(list(Path("cache").rglob("*.nbc"))) == 2
    assert outputs == ["1\n", "1\n", "1\n1\n"]


@pytest.mark.slow
def test_editing_a_callee_in_another_file_is_not_hidden_by_the_cache():
    shutil.copytree(ROOT / "saladlab", "saladlab", ignore=shutil.ignore_patterns("__pycache__"))
    write("saladlab/engine/caller.py", CALLER)
    for value in (1, 22):
        write("saladlab/engine/callee.py", CALLEE.format(value))
        code = "from saladlab.engine.caller import ask; print(ask())"
        assert run(sys.executable, "-c", code, SALADLAB_CACHE="cache").stdout == f"{value}\n"
    assert len(list(Path("cache").rglob("*.nbc"))) == 2
    assert not list(Path("saladlab").rglob("*.nb[ci]"))


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_the_cache_key_follows_imports_to_any_depth(game):
    package = get_game(game).__module__.removesuffix(".game")
    covered = source_modules([f"{package}.bots.planner"])
    assert {
        f"{package}.bots.planner",
        f"{package}.rules.state",
        "saladlab.engine.streams",
        "saladlab.limits",
    } <= covered
    assert f"{package}.cards.deck" not in covered
    assert f"{package}.rules.options" not in covered


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    ["from . import helper", "from .helper import N", "import outside.helper", "import lone", "from lone import N"],
)
def test_the_cache_key_follows_a_plugins_imports_of_every_form(line):
    helper = "lone.py" if "lone" in line else "outside/helper.py"
    write("outside/__init__.py", "")
    write("outside/rules.py", line)
    code = "import outside.rules; from saladlab.engine.code_cache import *; print(source_digest(['outside.rules']))"
    digests = []
    for value in (1, 1, 22):
        write(helper, f"N = {value}")
        digests.append(run(sys.executable, "-c", code).stdout)
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.parametrize(
    ("hiding", "name"),
    [
        ("del numba.core.types.Record.mangling_args, numba.core.types.Type.mangling_args", "Record.mangling_args"),
        ("del numba.core.codegen.CPUCodeLibrary._optimize_final_module", "_optimize_final_module"),
        ("sys.modules['numba.core.caching'] = None", "NullCache"),
    ],
)
def test_a_numba_that_lacks_a_private_part_is_refused_with_the_versions_that_work(hiding, name):
    code = f"import sys, numba; {hiding}; from saladlab.cli import main; main(['seats', 'greek-salad'])"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: saladlab cannot run on this Numba")
    assert name in result.stderr
    assert f'pip install "{TESTED_VERSIONS}"' in result.stderr


def test_the_versions_in_that_error_are_those_that_pip_installs():
    assert TESTED_VERSIONS in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]


@pytest.mark.parametrize(
    ("system", "machine", "newest"), [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)]
)
def test_an_intel_mac_gets_a_numba_that_has_wheels_for_it(system, machine, newest):
    listed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    here = {"sys_platform": system, "platform_machine": machine}
    bounds = [each for each in listed if each.name == "numba" and (not each.marker or each.marker.evaluate(here))]
    allowed = [all(version in bound.specifier for bound in bounds) for version in ("0.62.1", "0.63.0")]
    assert allowed == [True, newest]


def test_the_package_imports_itself_only_in_the_way_that_the_cache_key_follows():
    sources = [path.read_text(encoding="utf-8") for path in (ROOT / "saladlab").rglob("*.py")]
    compiled = [source for source in sources if re.search("^@(inlined|compiled|entry_point)", source, re.MULTILINE)]
    assert len(compiled) > 10
    assert not [
        source for source in compiled if re.search(r"^ *import saladlab|^ +from saladlab|from \.", source, re.M)
    ]


def test_compiled_code_cannot_allocate_a_record_that_would_be_freed_in_use():
    layout = record(value="i8")

    def allocate():
        return np.zeros(1, layout)[0].value

    with pytest.raises(NumbaError, match="NRT|non-NRT|array"):
        entry_point(allocate)()


def test_boolean_subarrays_are_refused():
    with pytest.raises(TypeError, match="use u1"):
        record(seen=("?", 4))


@pytest.mark.slow
def test_random_rules_and_decks_with_bounds_checking():
    tests = ROOT / "tests" / "random_settings.py"
    result = run(sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", tests, NUMBA_BOUNDSCHECK="1")
    assert "3 passed" in result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", BOTH_GAMES)
def test_plain_python_plays_the_same_games(game):
    rules = {"point-salad": ["flip=once", "cards_per_vegetable=4"], "greek-salad": ["play_after_draw=yes"]}[game]
    bots, flags = "planner,greedy,random,ismcts:2,casual", [word for rule in rules for word in ("--rule", rule)]
    run(*COMMAND, "simulate", game, "-n", "2", "--bots", bots, *flags, "--out", "plain", NUMBA_DISABLE_JIT="1")
    assert_same_tables(saladlab.load("plain"), saladlab.simulate(game, games=2, bots=bots, rules=rules))


@pytest.mark.slow
def test_a_first_run_says_that_it_compiles_and_only_what_it_needs():
    command = [*COMMAND, "seats", "greek-salad", "-p", "2", "-n", "5"]
    first, second = (run(*command, SALADLAB_CACHE="cache") for _ in range(2))
    assert "Compiling" in first.stderr
    assert "Compiling" not in second.stderr
    assert first.stdout == second.stdout
    compiled = sorted(path.name.split("-")[0] for path in Path("cache").rglob("*.nbc"))
    assert compiled == ["play_games", "rate_plans", "think"]


@pytest.mark.slow
def test_a_cache_folder_that_cannot_be_written_only_costs_time():
    write("reader.py", READER)
    write("file", "")
    assert run(sys.executable, "reader.py", "a", SALADLAB_CACHE="file/cache").stdout == "1\n"
