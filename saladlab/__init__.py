"""Simulate and balance the card games Point Salad and Greek Salad.

Names are imported on first use, so that importing the package, and `saladlab --help`, stay quick.
"""

from importlib import import_module
from typing import Any

from saladlab.errors import InputError
from saladlab.version import __version__

_HOMES = {
    "analysis.answer": ["Answer"],
    "analysis.questions.cards": ["cards"],
    "analysis.questions.compare": ["compare"],
    "analysis.questions.drama": ["drama"],
    "analysis.questions.length": ["length"],
    "analysis.questions.playtests": ["playtests"],
    "analysis.questions.records": ["check_records", "score"],
    "analysis.questions.reference": ["check_deck", "rules"],
    "analysis.questions.replay": ["replay"],
    "analysis.questions.seats": ["seats"],
    "analysis.questions.simulate": ["simulate"],
    "analysis.questions.skill": ["skill"],
    "analysis.questions.sweep": ["sweep"],
    "analysis.questions.tournament": ["tournament"],
    "analysis.questions.tune": ["tune"],
    "analysis.questions.tune_cards": ["tune_cards"],
    "report.folder": ["save"],
    "report.meeting": ["write_report"],
    "runs.run": ["Run", "load"],
    "runs.sources": ["deal", "open_source"],
    "engine.position": ["Position"],
}
_MODULES = {name: module for module, names in _HOMES.items() for name in names}
__all__ = ["InputError", "__version__", "charts", *_MODULES]  # noqa: F822  `__getattr__` supplies them


def __getattr__(name: str) -> Any:
    if name == "charts":
        return import_module("saladlab.report.charts")
    if name in _MODULES:
        return getattr(import_module(f"saladlab.{_MODULES[name]}"), name)
    raise AttributeError(f"module 'saladlab' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
