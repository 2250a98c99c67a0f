"""Following up every way in which the grammar fits a row of words.

Lark reads the grammar, but its Earley parser takes most of a second for each text on so many rules. This chart
gives each phrase its meanings as soon as it is found, so that one with no meaning goes no further.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark

from saladlab.errors import InputError
from saladlab.games.point_salad.cards.grammar.scanner import Word

MAX_PHRASES = 15_000  # found in one text; readings multiply along it
Parts = tuple[tuple[str, Any], ...]
Found = dict[str, dict[tuple[int, Any], None]]  # from one word on: by name, each phrase's end and meaning


@dataclass(frozen=True)
class Phrase:
    """What one rule matched. `parts` are its own words and the meanings of its inner phrases, each by name."""

    parts: Parts
    words: Sequence[Word]
    words_before: Sequence[Word]
    kinds: tuple[str, ...]

    def all(self, *names: str) -> list[Any]:
        return [value for name, value in self.parts if name in names]

    def get(self, *names: str) -> Any:
        """The first part with one of these names, or None."""
        return next(iter(self.all(*names)), None)

    def has(self, *names: str) -> bool:
        return any(name in names for name, _ in self.parts)


Meaning = Callable[[Phrase], Iterable[Hashable]]


@dataclass
class Branch:
    """The rules that start alike: the names that can come next, and each rule that ends here with its alias."""

    following: dict[str, "Branch"] = field(default_factory=dict)
    finished: list[tuple[str, str]] = field(default_factory=list)


@cache
def rule_tree() -> Branch:
    """Words are named in quotes, as in the grammar, to keep them apart from rules."""
    grammar = Lark(Path(__file__).with_name("cards.lark").read_text(encoding="utf-8"), parser=None, lexer="basic")
    words = {terminal.name: f'"{terminal.pattern.value}"' for terminal in grammar.terminals}
    root = Branch()
    for rule in grammar.rules:
        branch = root
        for symbol in rule.expansion:
            branch = branch.following.setdefault(words.get(symbol.name, str(symbol.name)), Branch())
        branch.finished.append((str(rule.origin.name), str(rule.alias or rule.origin.name)))
    return root


class ChartParser:
    """Every phrase of a text. A rule with no meaning in `rules` means what its first inner phrase does, or
    else its words."""

    def __init__(self, words: Sequence[Word], kinds: tuple[str, ...], rules: Mapping[str, Meaning]) -> None:
        self.words = words
        self.kinds = kinds
        self.rules = rules
        self.phrases = 0
        self.found: list[Found] = [defaultdict(dict) for _ in range(len(words) + 1)]
        # From the last word back, so that all which can follow a phrase is known when it is found.
        for start in reversed(range(len(words))):
            self._fill(start, words[start])

    def meanings(self, end: int) -> list[Any]:
        """What the words before `end` mean as a whole text."""
        return [meant for stop, meant in self.found[0]["start"] if stop == end]

    def _fill(self, start: int, word: Word) -> None:
        waiting: list[tuple[str, int, Any]] = [(f'"{word.name}"', start + 1, word)]
        while waiting:
            name, end, meant = waiting.pop()
            if (end, meant) in self.found[start][name]:
                continue
            self.found[start][name][end, meant] = None
            if branch := rule_tree().following.get(name):
                waiting += self._completions(branch, start, end, ((name.strip('"'), meant),))

    def _completions(self, branch: Branch, start: int, end: int, parts: Parts) -> Iterator[tuple[str, int, Any]]:
        self.phrases += len(branch.finished)
        if self.phrases > MAX_PHRASES:
            raise InputError("the condition can be read in too many ways. Put '=' before points, ';' between clauses.")
        for name, alias in branch.finished:
            phrase = Phrase(parts, self.words[start:end], self.words[:start], self.kinds)
            for meant in self.rules.get(alias, _inner_meaning)(phrase):
                yield name, end, meant
        for name, further in branch.following.items():
            for stop, meant in self.found[end].get(name, ()):
                yield from self._completions(further, start, stop, (*parts, (name.strip('"'), meant)))


def _inner_meaning(phrase: Phrase) -> list[Hashable]:
    inner = [value for _, value in phrase.parts if not isinstance(value, Word)]
    return inner[:1] or [tuple(value for _, value in phrase.parts)]
