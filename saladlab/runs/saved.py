"""The file of `play --save`: one game with its rules and deck, its deal, and each move in words."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from saladlab.bots.match import Match
from saladlab.engine.game import Config
from saladlab.engine.position import Position
from saladlab.errors import InputError, invalid, located, unknown
from saladlab.games import get_game
from saladlab.limits import MAX_PLAYERS
from saladlab.paths import command_line
from saladlab.rule_files.file import RuleFile
from saladlab.runs.folders import write_atomically
from saladlab.runs.manifest import StoredDeck, StoredRuleFile
from saladlab.runs.played import PlayedGame
from saladlab.runs.stored_rules import edited_files, have_been_edited, how_to_export
from saladlab.scenario.model import Scenario
from saladlab.scenario.positions import position_from_fields
from saladlab.scenario.settings import MAX_GAMES, Settings
from saladlab.version import __version__
from saladlab.words import listing, plain

FORMAT = 1
FORMAT_FIELD = "saved_format"  # tells a saved game from one recorded at a table
RECORD_SUFFIXES = (".jsonl", ".json", ".ndjson", ".txt")
YOU = "you"
SEEDS = 2**63
_CARD_TEXT = re.compile(r" \[.*\]")


class SavedTurn(BaseModel):
    seat: int
    moves: list[str] = Field(min_length=1)


class SavedGame(BaseModel):
    model_config = ConfigDict(extra="allow")  # so that a user's own notes in the file outlast a resumed game

    saved_format: int = FORMAT
    package_version: str = __version__
    game: str
    revision: int  # of the game's rules
    players: int = Field(ge=2, le=MAX_PLAYERS)
    names: list[str] = []  # by seat
    bot_fingerprints: list[str] = []  # by seat; the earliest files lack them
    seed: int = Field(ge=0, lt=SEEDS)
    deal: int = Field(ge=1, le=MAX_GAMES)
    start: dict[str, Any] | None = None  # as in a position file; the seed and deal then settle what is hidden
    unfinished: bool = True
    winners: list[int] | None = None  # of a finished game; the earliest files lack it
    turns: list[SavedTurn] = []
    preset: str
    rules: dict[str, Any]
    rule_files: list[StoredRuleFile] = []
    deck: StoredDeck

    @classmethod
    def of(cls, scenario: Scenario, config: Config, deal: int, start: dict[str, Any] | None) -> Self:
        """Before its first move."""
        return cls(
            game=scenario.game.name,
            revision=scenario.game.revision,
            players=config.players,
            seed=scenario.seed,
            deal=deal,
            start=start,
            preset=scenario.preset,
            rules=config.rules.model_dump(mode="json"),
            rule_files=[StoredRuleFile(name=file.name, source=file.source) for file in scenario.rule_files],
            deck=StoredDeck.of(scenario.deck),
        )

    @classmethod
    def read(cls, record: Mapping[str, Any]) -> Self:
        if isinstance(record[FORMAT_FIELD], int) and record[FORMAT_FIELD] > FORMAT:
            raise InputError(f"it was saved in a newer format than this saladlab reads ({FORMAT}). Upgrade saladlab.")
        try:
            return cls.model_validate(record)
        except ValidationError as error:
            raise invalid(error.errors()) from None

    def seated(self, match: Match, own_seat: int) -> Self:
        """A copy that names the match's bots, around a person in this seat."""
        names = [YOU if seat == own_seat else bot.name for seat, bot in enumerate(match.bots, 1)]
        fingerprints = [match.fingerprint[f"bot {bot.name}"] for bot in match.bots]
        return self.model_copy(update={"names": names, "bot_fingerprints": fingerprints})

    def add(self, before: Position, move: int, after: Position) -> None:
        words = str(before.describe(move))
        if before.state.mid_turn and self.turns:
            self.turns[-1].moves.append(words)
        else:
            self.turns.append(SavedTurn(seat=before.seat, moves=[words]))
        self.unfinished = not after.over
        self.winners = list(after.winners) if after.over else None

    def stored_scenario(self, source: str) -> Scenario:
        """Its own settings, with rule files that will not be run."""
        game = get_game(self.game)
        if self.revision != game.revision:
            raise InputError(f"the code of the rules has changed since saladlab {self.package_version} saved it.")
        with located("the deck that it holds"):
            deck = self.deck.for_game(game)
        own = replace(Scenario.of_game(game.name), deck=deck, rule_files=self.stored_files())
        own = own.changed(preset=self.preset, rules=self.rules)
        return replace(own, name=Path(source).stem, source=source, seed=self.seed, players=(self.players,), flags=())

    def stored_files(self) -> tuple[RuleFile, ...]:
        return tuple(RuleFile.of(file.name, file.source, trusted=False) for file in self.rule_files)

    def scenario(self, source: str, settings: Settings) -> Scenario:
        """Its own settings, with these laid over them. A rule file must be named there before it is run."""
        scenario = self.stored_scenario(source).changed(**settings)
        if untrusted := [file.name for file in scenario.rule_files if not file.trusted]:
            options = command_line(word for name in untrusted for word in ("--rule-file", name))
            raise InputError(
                f"it needs the code of {listing(untrusted)}, and a rule file is never run just because a saved game "
                f"holds it. If you trust it, add {options}. {how_to_export(source)}"
            )
        return scenario

    def changes(self, scenario: Scenario) -> str:
        """How these settings would make it another game, as sentences; or ''."""
        own = self.stored_scenario(scenario.source)
        edited = edited_files(own.rule_files, scenario.rule_files, beyond_numbers=True)
        names = {file.name.lower() for file in own.rule_files}
        added = [each for each in scenario.rule_files if each not in own.rule_files and each.name.lower() not in names]
        before, now = (vars(each.table_rules(self.players)) for each in (own, scenario))
        causes = [f"{have_been_edited(edited)} since it was saved"] if edited else []
        causes += [f"{file.name} was no part of it" for file in added]
        causes += [
            f"{name} was {own.rule_model.rule(name).show(value)}"
            for name, value in before.items()
            if now.get(name, value) != value
        ]
        if own.deck.rows() != scenario.deck.rows():
            causes.append("it had other cards, which the file holds")
        if not causes:
            return ""
        way_back = how_to_export(scenario.source) if edited else "Leave that option out to see it as it was."
        return f"This is not the game as it was played: {listing(causes)}.{self._result()} {way_back}"

    def _result(self) -> str:
        if self.winners is None:
            return ""
        seats = f"seat{'s' * (len(self.winners) > 1)} {listing(self.winners)}" if self.winners else "nobody"
        return f" As played, {seats} won."

    def opening(self, config: Config) -> Position:
        if self.start is None:
            return Position.dealt(config, self.seed, self.deal)
        with located("start"):
            return position_from_fields(config, self.start, (self.seed + self.deal - 1) % SEEDS)

    def played(self, config: Config, scenario: Scenario, number: int) -> PlayedGame:
        changes = self.changes(scenario)
        try:
            opening, moves, end = self._play_through(config)
        except InputError as error:
            raise InputError(f"{error} {changes}".strip()) from error.__cause__
        warnings = [changes] if changes else self._doubts(scenario, end)
        names = self.names if len(self.names) == self.players else ()
        return PlayedGame(scenario, number, opening, moves, end, names, warnings, from_position=self.start is not None)

    def _play_through(self, config: Config) -> tuple[Position, list[int], Position]:
        opening = position = self.opening(config)
        moves = []
        for turn in self.turns:
            with located(f"turn {position.turn}"):
                for words in turn.moves:
                    moves.append(_find_move(position, turn.seat, words))
                    position = position.after(moves[-1])
        return opening, moves, position

    def _doubts(self, scenario: Scenario, end: Position) -> list[str]:
        doubts = []
        if renumbered := edited_files(self.stored_files(), scenario.rule_files):
            doubts.append(f"The numbers in {listing(renumbered)} have been edited since. The game keeps its own.")
        if self.winners is not None and tuple(self.winners) != end.winners:
            doubts.append(f"The game now ends otherwise: its file, or saladlab, has changed.{self._result()}")
        return doubts


def _find_move(position: Position, seat: int, words: str) -> int:
    """Moves that read alike play copies of one card, so any will do. A card's id outlasts its name and wording."""
    if position.over:
        raise InputError("illegal: the game was already over.")
    if seat != position.seat:
        raise InputError(f"it is recorded as seat {seat}'s, but seat {position.seat} is to move.")
    for key in (plain, _without_card_text):
        for code, move in zip(position.codes(), position.moves(), strict=True):
            if key(str(move)) == key(words):
                return code
    raise InputError(f"illegal: {unknown('move', words, map(str, position.moves()))}")


def _without_card_text(words: str) -> str:
    return _CARD_TEXT.sub("", plain(words))


def claim_save_file(path: Path) -> None:
    """Make the file, or take over an empty one."""
    if path.suffix.lower() not in RECORD_SUFFIXES:
        raise InputError(f"cannot save to {path}: a saved game's name ends in .jsonl.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            is_empty = file.tell() == 0
    except OSError as error:
        raise InputError(f"cannot save to {path}: {error.strerror}. Choose another --save.") from None
    if not is_empty:
        raise InputError(
            f"{path} already exists, and a saved game never replaces a file. Choose another --save; or, to go on with "
            f"a game that it holds: {command_line(['saladlab', 'play', str(path)])}"
        )


def write_saved_game(path: Path, saved: SavedGame) -> None:
    write_atomically(path, f"{saved.model_dump_json()}\n".encode())
