"""The package as a whole: how it is layered, and that it works once installed elsewhere."""

import ast
import re
import shutil
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from support import BOTH_GAMES, ROOT, run, write

import saladlab
from saladlab.games import get_game

PACKAGE = ROOT / "saladlab"
# A part may import only the parts before it.
COMMON_TO_FEATURES = (
    "entries",
    "options",
    "budget",
    "stages",
    "measures",
    "metrics",
    "wording",
    "answer",
    "win_chances",
    "search",
)
LAYERS = [
    *("version", "limits", "words", "errors", "paths", "writable", "notebook"),
    *("engine", "sheets", "play_logs", "rule_files", "bots", "games", "scenario", "runs", "stats"),
    *("common analysis", "features", "report", "plugin", "cli", "__main__"),
]
GAME_FOLDERS = [path.parent for path in PACKAGE.glob("games/*/game.py")]
OUTSIDE_GAMES = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "games" not in path.parents]
# Words that a game has as a log column, and that these modules use for something of their own.
NAMESAKES = {
    "analysis/cards/specials.py": {"round"},  # of `cards`, where both games have it
    "analysis/drama/question.py": {"round"},
    "analysis/replay/question.py": {"score"},
    "analysis/score/question.py": {"score", "points"},
    "analysis/cards/tables.py": {"points"},
    "analysis/wording/plots.py": {"points"},
    "bots/learned/learner.py": {"top"},  # a layer of the network
    "bots/learned/weights.py": {"top"},
    "cli/__init__.py": {"score"},  # the command
    "engine/game.py": {"score", "points"},  # the default words for how a seat stands
    "play_logs/bg_stats.py": {"score"},  # fields and headings of a log of plays
    "play_logs/bgg_xml.py": {"score"},
    "play_logs/columns.py": {"score", "order"},
    "play_logs/doubts.py": {"score", "order"},
    "play_logs/guesses.py": {"score", "order"},
    "play_logs/headings.py": {"score", "order", "points"},
    "play_logs/sheet_plays.py": {"score", "order", "tied"},
    "play_logs/spreadsheets.py": {"score", "order"},
    "report/axes_canvas.py": {"top"},
    "report/canvas.py": {"top"},
    "report/drawing/heat_map.py": {"top"},
}
# Reading every dependency too would take mypy a minute.
ONLY_SALADLAB = """
[mypy]
cache_dir = /dev/null
follow_imports = skip
follow_imports_for_stubs = True
[mypy-saladlab,saladlab.analysis.*,saladlab.scenario.settings,saladlab.report.charts,saladlab.report]
follow_imports = normal
"""


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    """What the module imports, as paths, be it only for type checking or inside a function."""
    for node in nodes(path):
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            modules = [f"{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        yield from (file for file in map(file_of, modules) if file and file != PACKAGE / "__init__.py")


def file_of(dotted):
    """The module of the package that is, or defines, this name."""
    if not dotted.startswith("saladlab."):
        return None
    base = ROOT.joinpath(*dotted.split("."))
    candidates = [base.with_suffix(".py"), base / "__init__.py", base.parent.with_suffix(".py")]
    return next(filter(Path.exists, candidates), base.parent / "__init__.py")


def games_imported(path):
    """The games whose own folders the module reaches into."""
    return {folder.name for used in imports(path) for folder in GAME_FOLDERS if folder in used.parents}


def layer(path):
    parts = path.relative_to(PACKAGE).with_suffix("").parts
    if parts[0] == "analysis":
        return LAYERS.index("common analysis" if parts[1] in COMMON_TO_FEATURES else "features")
    return LAYERS.index(parts[0])


def test_imports_run_one_way():
    graph = {path: set(imports(path)) for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"}
    assert [(path, used) for path in graph for used in graph[path] if layer(used) > layer(path)] == []
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_features_import_each_other_in_no_circle():
    features = {folder: set() for folder in (PACKAGE / "analysis").iterdir() if (folder / "question.py").exists()}
    for folder, others in features.items():
        others |= {used.parent for path in folder.glob("*.py") for used in imports(path)} & features.keys() - {folder}
    assert len(list(TopologicalSorter(features).static_order())) == len(features) > 20


def test_only_a_games_own_folder_imports_it():
    for path in PACKAGE.rglob("*.py"):
        assert games_imported(path) <= set(path.relative_to(PACKAGE).parts), path


def test_the_guard_sees_every_file_of_a_game_however_it_is_imported():
    files = [(folder, path) for folder in GAME_FOLDERS for path in folder.rglob("*.py")]
    assert len(files) > 100
    for folder, path in files:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        package, _, name = module.rpartition(".")
        for line in (f"import {module}", f"from {module} import anything", f"from {package} import {name}"):
            assert games_imported(write("planted.py", f"def late():\n    {line}")) == {folder.name}, line


def test_a_class_name_has_one_meaning():
    """Apart from the twins that each game has in the same place."""
    places = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        place = re.sub(r"^games/\w+/", "games/*/", path.relative_to(PACKAGE).as_posix())
        for node in nodes(path):
            if isinstance(node, ast.ClassDef):
                places[node.name].add(place)
    assert {name: found for name, found in places.items() if len(found) > 1} == {}


def test_no_games_own_column_is_named_outside_games():
    one, other = (
        {(table, name) for table, row in get_game(game).records.rows.items() for name in row.names}
        for game in BOTH_GAMES
    )
    own_columns = {name for _, name in one ^ other}
    assert {"score", "cards_left", "tied"} <= own_columns
    found = {}
    for path in OUTSIDE_GAMES:
        if named := own_columns & {node.value for node in nodes(path) if isinstance(node, ast.Constant)}:
            found[path.relative_to(PACKAGE).as_posix()] = named
    unexpected = {path: named - NAMESAKES.get(path, set()) for path, named in found.items()}
    assert {path: named for path, named in unexpected.items() if named} == {}


def test_every_public_name_exists():
    assert {"seats", "charts", "InputError"} <= set(saladlab.__all__)
    assert all(getattr(saladlab, name) for name in saladlab.__all__)


@pytest.mark.slow
def test_mypy_catches_slips_in_a_users_script():
    pytest.importorskip("mypy")
    lines = [
        "import saladlab",
        "saladlab.lenght('point-salad')",
        "saladlab.length('point-salad', gams=3)",
        "answer = saladlab.seats(saladlab.simulate('point-salad', games=3), margin=1)",
        "saladlab.charts.seats_chart(answer).savefig(answer.findings[0].upper())",
    ]
    # On the path of packages, saladlab counts as installed, and mypy then reads it only if it has py.typed.
    Path("site").mkdir()
    Path("site/saladlab").symlink_to(PACKAGE)
    write("script.py", "\n".join(lines))
    write("mypy.ini", ONLY_SALADLAB)
    check = "import mypy.api; print(mypy.api.run(['script.py'])[0])"
    report = run(sys.executable, "-c", check, PYTHONPATH=str(Path("site").resolve())).stdout
    errors = [line for line in report.splitlines() if ": error:" in line]
    assert len(errors) == 2, report
    assert 'script.py:2: error: Module has no attribute "lenght"' in errors[0]
    assert 'script.py:3: error: Unexpected keyword argument "gams"' in errors[1]


def test_help_loads_no_heavy_library():
    code = "import sys; from saladlab.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    assert not {"numpy", "numba", "pandas", "pydantic", "rich"} & set(run(sys.executable, "-c", code).stdout.split())


def test_shell_completion_offers_the_games(cli, monkeypatch):
    for name, value in {"_MAIN_COMPLETE": "bash_complete", "COMP_WORDS": "main seats p", "COMP_CWORD": "2"}.items():
        monkeypatch.setenv(name, value)
    assert cli("").stdout == "plain,point-salad\n"


@pytest.mark.parametrize("origin", ["wheel", "git"])
@pytest.mark.slow
def test_installed_outside_the_checkout_it_runs_the_main_job(origin, tmp_path):
    """Dependencies come from the running environment; saladlab itself only from the install."""
    source, pip = tmp_path / "source", [sys.executable, "-m", "pip", "--quiet"]
    shutil.copytree(PACKAGE, source / "saladlab", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, source)
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if origin == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", "dist", source)
        requirement = next(Path("dist").iterdir())
    else:
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        for words in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m test"):
            run("git", *words.split(), cwd=source)
        requirement = f"git+{source.as_uri()}"
    run(*pip, "install", *offline, "--target", "site", requirement)
    shutil.rmtree(source / "saladlab")
    assert Path("site/saladlab/py.typed").exists()
    site = str(tmp_path / "site")
    assert site in run(sys.executable, "-c", "import saladlab; print(saladlab)", PYTHONPATH=site).stdout
    run(sys.executable, "-m", "saladlab", "report", *BOTH_GAMES, "-p", 2, "-n", 50, "--out", "out", PYTHONPATH=site)
    assert "Greek Salad: Does going first matter?" in Path("out/index.html").read_text(encoding="utf-8")
