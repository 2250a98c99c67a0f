"""Simulate and balance the card games Point Salad and Greek Salad.

The public names are listed once, in `__init__.pyi`, where type checkers and editors see them. Each is imported on
first use, so that importing the package, and `saladlab --help`, stay quick.
"""

from functools import cache as _cache
from importlib import import_module as _import_module

from saladlab.errors import InputError as InputError
from saladlab.notebook import RENDERERS as _RENDERERS
from saladlab.version import __version__ as __version__

_RENDERERS["answer"] = lambda answer: _import_module("saladlab.report.page").notebook_html(answer)
_RENDERERS["position"] = lambda position: _import_module("saladlab.report.page").position_html(position)


@_cache
def _homes() -> dict[str, str]:
    """The module that each public name comes from."""
    import ast
    from pathlib import Path

    stub = ast.parse(Path(__file__).with_suffix(".pyi").read_bytes())
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    return {alias.name: str(node.module) for node in imports for alias in node.names}


def __getattr__(name: str) -> object:
    if name == "__all__":
        return list(_homes())
    if name not in _homes():
        raise AttributeError(f"module 'saladlab' has no attribute '{name}'")
    home = _import_module(_homes()[name])
    if hasattr(home, name):
        return getattr(home, name)
    return _import_module(f"{home.__name__}.{name}")


def __dir__() -> list[str]:
    return list(_homes())
