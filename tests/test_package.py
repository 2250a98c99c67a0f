"""The package as a whole: how it is layered, and that it works once installed elsewhere."""

import ast
import shutil
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from support import BOTH_GAMES, ROOT, run

import saladlab

PACKAGE = ROOT / "saladlab"
# A part may import only the parts before it.
LAYERS = [
    *("version", "limits", "words", "errors", "engine", "bots", "sheets", "games", "scenario"),
    *("runs", "stats", "analysis", "report", "cli", "__main__"),
]


def imports(path):
    """What the module imports at run time, as paths."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    tree.body = [
        node for node in tree.body if not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING")
    ]
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("saladlab."):
            base = ROOT.joinpath(*node.module.split("."))
            candidates = [
                *(base / f"{name.name}.py" for name in node.names),
                base.with_suffix(".py"),
                base / "__init__.py",
            ]
            found = [candidate for candidate in candidates if candidate.exists()]
            yield from found[:-1] or found


def layer(path):
    return LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))


def test_imports_run_one_way():
    graph = {path: set(imports(path)) for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"}
    assert [(path, used) for path in graph for used in graph[path] if layer(used) > layer(path)] == []
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
    outside = [path for path in graph if PACKAGE / "games" not in path.parents]
    assert [path for path in outside for used in graph[path] if used.parent.parent == PACKAGE / "games"] == []


def test_every_public_name_exists():
    assert all(getattr(saladlab, name) for name in saladlab.__all__)


def test_help_loads_no_heavy_library():
    code = "import sys; from saladlab.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    assert not {"numpy", "numba", "pandas", "pydantic", "rich"} & set(run(sys.executable, "-c", code).stdout.split())


def test_shell_completion_offers_the_games(cli, monkeypatch):
    for name, value in {"_MAIN_COMPLETE": "bash_complete", "COMP_WORDS": "main seats p", "COMP_CWORD": "2"}.items():
        monkeypatch.setenv(name, value)
    assert cli("").stdout == "plain,point-salad\n"


@pytest.mark.parametrize("origin", ["wheel", "git"])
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
    site = str(tmp_path / "site")
    assert site in run(sys.executable, "-c", "import saladlab; print(saladlab)", PYTHONPATH=site).stdout
    run(sys.executable, "-m", "saladlab", "report", *BOTH_GAMES, "-p", 2, "-n", 50, "--out", "out", PYTHONPATH=site)
    assert "Greek Salad: Does going first matter?" in Path("out/index.html").read_text(encoding="utf-8")
