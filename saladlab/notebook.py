"""How the package's objects show themselves in a notebook, without importing the layer that draws them."""

from collections.abc import Callable
from typing import Any

RENDERERS: dict[str, Callable[[Any], str]] = {}  # to HTML, by kind of object; the package's `__init__` fills it in
