"""manifest.json: what a run folder holds, and the settings that made it."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from saladlab.bots.bot import Bot
from saladlab.bots.python_bots import Script
from saladlab.bots.spec import read_built_in_bot
from saladlab.engine.deck import Deck
from saladlab.engine.game import Game
from saladlab.engine.options import Rules
from saladlab.errors import InputError, invalid, pick
from saladlab.games import get_game
from saladlab.rule_files.file import RuleFile
from saladlab.rule_files.numbers import with_numbers
from saladlab.scenario.model import Scenario
from saladlab.version import __version__
from saladlab.words import listing

FORMAT = 1
MANIFEST = "manifest.json"
PART_FILES = f"p[2-8]-{'[0-9]' * 12}.parquet"
# What a run's games are labelled by. Stored seals cover exactly these, so the list can never change.
SEALED = ("game", "seed", "bots", "preset", "rules", "fingerprints", "tables", "complete", "games", "deck", "parts")


class NotARun(InputError):
    """A folder that saladlab did not write a run to."""


class Checksum(BaseModel):
    bytes: int
    crc32: int

    @classmethod
    def of(cls, data: Any) -> Self:
        return cls(bytes=len(data), crc32=zlib.crc32(data))


class Part(BaseModel):
    """A range of games, with one file in each table's folder."""

    players: int
    first: int = Field(ge=1)
    games: int = Field(ge=1)
    files: dict[str, Checksum]

    def file(self, table: str) -> str:
        return f"{table}/p{self.players}-{self.first:012}.parquet"


class StoredDeck(BaseModel):
    name: str
    stand_in: bool
    edited: list[str]
    rows: list[list[str]]
    # Each with its card's id. Not as keys, since the reader of saved games forgives a key's spelling.
    names: list[tuple[str, str]] = []
    wordings: list[tuple[str, str]] = []

    @classmethod
    def of(cls, deck: Deck) -> Self:
        return cls(
            name=deck.name,
            stand_in=deck.stand_in,
            edited=list(deck.edited),
            rows=deck.rows(),
            names=[(card.id, card.name) for card in deck.cards if card.name],
            wordings=[(card.id, card.wording) for card in deck.cards if card.wording],
        )

    def for_game(self, game: Game) -> Deck:
        deck = game.deck_from_rows(self.rows, self.name)
        names, wordings = dict(self.names), dict(self.wordings)
        cards = [replace(card, name=names.get(card.id, ""), wording=wordings.get(card.id, "")) for card in deck.cards]
        return replace(deck, cards=tuple(cards), stand_in=self.stand_in, edited=tuple(self.edited))


class StoredScript(BaseModel):
    path: str
    class_name: str
    digest: str

    def is_same_bot(self, earlier: "StoredScript") -> bool:
        """Earlier runs may know this same file by another kind of hash."""
        return self.digest == earlier.digest or bool(
            Script.remembered(self.path, self.class_name, earlier.digest).source
        )


class StoredRuleFile(BaseModel):
    name: str
    source: str


class Manifest(BaseModel):
    format_version: int = FORMAT
    package_version: str = __version__
    game: str
    name: str
    seed: int = Field(ge=0, lt=2**63)
    bots: list[str] = Field(min_length=1)
    scripts: dict[str, StoredScript]
    specs: dict[str, str] = {}  # by name, for bots with a model file: the same with its whole path
    preset: str
    rules: dict[int, dict[str, Any]] = Field(min_length=1)  # every rule, for each player count
    rule_files: list[StoredRuleFile] = []  # the fingerprints vouch for these
    fingerprints: dict[int, dict[str, str]] = {}  # of the code that played; the first release stored none
    tables: list[Literal["games", "seats", "turns", "cards"]]
    unused_columns: list[str]
    complete: bool = False
    asked: dict[int, int] = {}  # games wanted for each player count; empty when playing to a precision
    games: dict[int, int] = {}  # stored so far, for each player count
    deck: StoredDeck
    parts: list[Part] = []

    @classmethod
    def of(cls, scenario: Scenario, tables: Any) -> Self:
        matches = scenario.matches()
        return cls(
            game=scenario.game.name,
            name=scenario.name,
            seed=scenario.seed,
            bots=[bot.name for bot in scenario.bots],
            scripts={
                bot.name: StoredScript.model_validate(bot.script, from_attributes=True)
                for bot in scenario.bots
                if bot.script
            },
            specs={bot.name: bot.full_name for bot in scenario.bots if bot.full_name},
            preset=scenario.preset,
            rules={match.players: match.rules.model_dump(mode="json") for match in matches},
            rule_files=[StoredRuleFile(name=file.name, source=file.source) for file in scenario.rule_files],
            fingerprints={match.players: match.fingerprint for match in matches},
            tables=tables,
            unused_columns=sorted(scenario.game.unused_columns([match.rules for match in matches])),
            deck=StoredDeck.of(scenario.deck),
        )

    @classmethod
    def read(cls, folder: Path) -> Self:
        fields = _read_fields(folder)
        try:
            manifest = cls.model_validate(fields)
        except ValidationError as error:
            raise changed(folder, str(invalid(error.errors())).removesuffix(".")) from None
        if not manifest._adds_up():
            raise changed(folder, "its parts do not add up to its games")
        if "seal" in fields and fields["seal"] != _seal(fields):
            raise changed(folder, "it no longer describes the stored games")
        return manifest

    def sealed(self) -> bytes:
        """The file's contents, with a checksum that shows up an edit."""
        fields = self.model_dump(mode="json")
        return json.dumps(fields | {"seal": _seal(fields)}, separators=(",", ":")).encode()

    def _adds_up(self) -> bool:
        stored: dict[int, int] = {}
        for part in self.parts:
            if part.first != stored.get(part.players, 0) + 1 or set(part.files) != set(self.tables):
                return False
            stored[part.players] = part.first + part.games - 1
        return stored == self.games and (set(stored) == set(self.rules) or not self.complete)

    def _rule_files(self) -> tuple[RuleFile, ...]:
        return tuple(RuleFile.of(file.name, file.source, trusted=False) for file in self.rule_files)

    def _rule_model(self) -> type[Rules]:
        return with_numbers(get_game(self.game).rules, self._rule_files())

    def table_rules(self) -> dict[int, Rules]:
        """The rules in today's form: one added since the run has its default."""
        model = self._rule_model()
        return {players: model(**model.read(values)) for players, values in self.rules.items()}

    def has_settings_of(self, earlier: "Manifest") -> bool:
        """Whether this run asks for the earlier run's games too, whatever code would play them."""
        fields = {"game", "seed", "bots", "tables"}
        if self.model_dump(include=fields) != earlier.model_dump(include=fields):
            return False
        game, rules, earlier_rules = get_game(self.game), self.table_rules(), earlier.table_rules()
        return (
            all(rules.get(players) == values for players, values in earlier_rules.items())
            and self.deck.rows == game.deck_from_rows(earlier.deck.rows, earlier.deck.name).rows()
            and set(self.unused_columns) == game.unused_columns(list(earlier_rules.values()))
        )

    def changes_since(self, earlier: "Manifest") -> str:
        """Which of the earlier run's bots or rules are known to play differently now, in words; or ''."""
        names = [
            f"bot {name}"
            for name, script in self.scripts.items()
            if name in earlier.scripts and not script.is_same_bot(earlier.scripts[name])
        ]
        for players, before in earlier.fingerprints.items():
            now = self.fingerprints.get(players, before)
            names += [name for name in before | now if before.get(name) != now.get(name)]
        causes = ["the code of the rules" if name == "rules" else name for name in dict.fromkeys(names)]
        if not causes:
            return ""
        return f"{listing(causes)} {'has' if len(causes) == 1 else 'have'} changed"

    def scenario(self, source: str) -> Scenario:
        """The run's settings. Bots whose fingerprints have changed are today's, marked as `outdated`."""
        scenario = self._settings(source)
        if any(bot.retired for bot in scenario.bots):
            return scenario
        if changes := Manifest.of(scenario, self.tables).changes_since(self):
            return replace(scenario, bots=tuple(replace(bot, outdated=changes) for bot in scenario.bots))
        return scenario

    def _bot(self, game: Game, name: str, source: str) -> Bot:
        if name in self.scripts:
            return Bot(name, script=Script.remembered(**self.scripts[name].model_dump()))
        if name in self.specs:
            with suppress(InputError):  # the whole project may have moved, and then the name still finds the file
                return replace(read_built_in_bot(game, self.specs[name]), name=name)
        try:
            return read_built_in_bot(game, name)
        except InputError as error:
            return Bot(name, retired=f"the run in {source} has a bot that is not here ({str(error).removesuffix('.')})")

    def _settings(self, source: str) -> Scenario:
        game = get_game(self.game)
        preset = pick("preset", self.preset, game.presets)
        usual = self._rule_model()(**game.presets[preset]).model_dump()
        changes = {
            players: {name: value for name, value in rules.model_dump().items() if value != usual[name]}
            for players, rules in self.table_rules().items()
        }
        shared = dict(set.intersection(*(set(values.items()) for values in changes.values())))
        return Scenario(
            game,
            self.name,
            source,
            self.deck.for_game(game),
            tuple(self._bot(game, name, source) for name in self.bots),
            self.seed,
            preset,
            {name: shared[name] for name in usual if name in shared},
            {
                players: {name: values[name] for name in values if name not in shared}
                for players, values in changes.items()
            },
            tuple(sorted(self.rules)),
            rule_files=self._rule_files(),
        )


def _read_fields(folder: Path) -> dict[str, Any]:
    try:
        data = (folder / MANIFEST).read_bytes()
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        raise NotARun(f"{folder} is not a run folder: it has no {MANIFEST}.") from None
    except OSError as error:
        raise InputError(f"cannot read {folder / MANIFEST}: {error.strerror}.") from None
    if b'"package_version"' not in data and not any(folder.glob(f"games/{PART_FILES}")):
        raise NotARun(f"{folder} is not a run folder: its {MANIFEST} is not saladlab's.")
    try:
        fields = json.loads(data)
        is_newer = fields["format_version"] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            f"the run in {folder} is damaged: {MANIFEST} cannot be read. Restore that file, or simulate the run "
            "again with --force. Its tables still open with pandas.read_parquet."
        ) from None
    if is_newer:
        raise InputError(
            f"{folder} is in run format {fields['format_version']}, newer than this saladlab reads "
            f"({FORMAT}). Upgrade saladlab."
        )
    return fields


def _seal(fields: Mapping[str, Any]) -> str:
    digests = {name: script["digest"] for name, script in fields["scripts"].items()}  # a bot's file may move
    text = json.dumps([digests, *(fields.get(name) for name in SEALED)], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def changed(folder: object, sign: str) -> InputError:
    return InputError(
        f"the {MANIFEST} in {folder} was changed after the run was written: {sign}. Undo the edit. "
        "To try other settings, give them as options."
    )


def damaged(folder: object, cause: str) -> InputError:
    return InputError(
        f"the run in {folder} is damaged: {cause} To mend it, give the same simulate command again with --out {folder}."
    )
