"""manifest.json: what a run folder holds, and the settings that made it."""

import json
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from saladlab.bots.bot import Bot
from saladlab.bots.python_bots import Script
from saladlab.bots.spec import read_built_in_bot
from saladlab.errors import InputError, invalid, pick
from saladlab.games import get_game
from saladlab.scenario.model import Scenario
from saladlab.version import __version__

FORMAT = 1
MANIFEST = "manifest.json"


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


class StoredScript(BaseModel):
    path: str
    class_name: str
    digest: str


class Manifest(BaseModel):
    format_version: int = FORMAT
    package_version: str = __version__
    game: str
    name: str
    seed: int = Field(ge=0, lt=2**63)
    bots: list[str] = Field(min_length=1)
    scripts: dict[str, StoredScript]
    preset: str
    rules: dict[int, dict[str, Any]] = Field(min_length=1)  # every rule, for each player count
    tables: list[Literal["games", "seats", "turns", "cards"]]
    unused_columns: list[str]
    complete: bool = False
    asked: dict[int, int] = {}  # games wanted for each player count; empty when playing to a precision
    games: dict[int, int] = {}  # stored so far, for each player count
    deck: StoredDeck
    parts: list[Part] = []

    @classmethod
    def of(cls, scenario: Scenario, tables: Any) -> Self:
        deck, matches = scenario.deck, scenario.matches()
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
            preset=scenario.preset,
            rules={match.players: match.rules.model_dump(mode="json") for match in matches},
            tables=tables,
            unused_columns=sorted(scenario.game.unused_columns([match.rules for match in matches])),
            deck=StoredDeck(name=deck.name, stand_in=deck.stand_in, edited=list(deck.edited), rows=deck.rows()),
        )

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            fields = json.loads((folder / MANIFEST).read_bytes())
            if fields["format_version"] > FORMAT:
                raise InputError(
                    f"{folder} is in run format {fields['format_version']}, newer than this saladlab reads "
                    f"({FORMAT}). Upgrade saladlab."
                )
            manifest = cls.model_validate(fields)
        except (FileNotFoundError, NotADirectoryError):
            raise InputError(f"{folder} is not a run folder: it has no {MANIFEST}.") from None
        except InputError:
            raise
        except ValidationError as error:
            raise damaged(folder, f"in {MANIFEST}, {invalid(error.errors())}") from None
        except (OSError, ValueError, KeyError, TypeError):
            raise damaged(folder, f"{MANIFEST} cannot be read.") from None
        if not manifest._adds_up():
            raise damaged(folder, f"the parts in {MANIFEST} do not add up to its games.")
        return manifest

    def _adds_up(self) -> bool:
        stored: dict[int, int] = {}
        for part in self.parts:
            if part.first != stored.get(part.players, 0) + 1 or set(part.files) != set(self.tables):
                return False
            stored[part.players] = part.first + part.games - 1
        return stored == self.games and (set(stored) == set(self.rules) or not self.complete)

    def extends(self, earlier: "Manifest") -> bool:
        """Whether every game of the earlier run is one of this run's too."""

        def essence(manifest: Manifest) -> list[Any]:
            digests = {name: script.digest for name, script in manifest.scripts.items()}
            fields = {"package_version", "game", "seed", "bots", "tables", "unused_columns"}
            return [manifest.model_dump(include=fields), manifest.deck.rows, digests]

        same_rules = all(self.rules.get(players) == rules for players, rules in earlier.rules.items())
        return same_rules and essence(self) == essence(earlier)

    def scenario(self, source: str) -> Scenario:
        game = get_game(self.game)
        deck = game.deck_from_rows(self.deck.rows, self.deck.name)
        preset = pick("preset", self.preset, game.presets)
        usual = game.rules(**game.presets[preset]).model_dump()
        changes = {
            players: {name: value for name, value in game.rules.read(rules).items() if value != usual[name]}
            for players, rules in self.rules.items()
        }
        shared = dict(set.intersection(*(set(values.items()) for values in changes.values())))
        return Scenario(
            game,
            self.name,
            source,
            replace(deck, stand_in=self.deck.stand_in, edited=tuple(self.deck.edited)),
            tuple(
                Bot(name, script=Script.remembered(**self.scripts[name].model_dump()))
                if name in self.scripts
                else read_built_in_bot(game, name)
                for name in self.bots
            ),
            self.seed,
            preset,
            {name: shared[name] for name in usual if name in shared},
            {
                players: {name: values[name] for name in values if name not in shared}
                for players, values in changes.items()
            },
            tuple(sorted(self.rules)),
        )


def damaged(folder: object, cause: str) -> InputError:
    return InputError(f"the run in {folder} is damaged: {cause} Simulate it again with --force.")
