"""The settings of a run: a game, its rules, deck, bots and seed, for one or more player counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, Unpack

from saladlab.bots.bot import DEFAULT_BOT, Bot
from saladlab.bots.match import Match
from saladlab.bots.plans.binding import check_plans
from saladlab.bots.registry import default_bot
from saladlab.bots.spec import read_bots
from saladlab.engine.deck import Deck
from saladlab.engine.features import Feature
from saladlab.engine.game import Game
from saladlab.engine.options import Rules, show_value
from saladlab.errors import InputError, located, pick, unknown
from saladlab.games import get_game
from saladlab.games.decks import SheetGame
from saladlab.limits import MAX_PLAYERS
from saladlab.paths import command_line, user_path
from saladlab.rule_files.file import RuleFile, combined
from saladlab.rule_files.numbers import with_numbers
from saladlab.scenario.progressions import Progression, at_table, read_rules
from saladlab.scenario.settings import (
    DEFAULT_SEED,
    Settings,
    read_amount,
    read_assignments,
    read_games,
    read_paths,
    read_players,
    read_seed,
)
from saladlab.words import listing, player_counts

USUAL_PLAYERS = (2, 3, 4, 5, 6)
MOST_NAMED_EDITS = 4
STAND_IN_NOTICE = "The deck is a stand-in, not the published cards, so results for the real box may differ."


@dataclass(frozen=True)
class Scenario:
    game: Game
    name: str
    source: str  # as the user would type it
    deck: Deck
    bots: tuple[Bot, ...] = (Bot(DEFAULT_BOT),)
    seed: int = DEFAULT_SEED
    preset: str = "base"
    rules: Mapping[str, Any] = field(default_factory=dict)
    rules_by_players: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    players: tuple[int, ...] | None = None
    games: int | None = None
    precision: float | None = None  # percentage points
    variants: Mapping[str, "Scenario"] = field(default_factory=dict)
    run: Any = None  # the stored run that these settings came from
    flags: tuple[str, ...] = ()  # what has been changed since `source`, as options
    rule_files: tuple[RuleFile, ...] = ()
    goals: tuple[str, ...] = ()  # for `fix`, each as METRIC=LOW..HIGH

    @classmethod
    def of_game(cls, name: object) -> Self:
        """'point-salad' or 'point-salad:printed'. Such a preset is part of the source, and no change to it."""
        game_name, colon, typed = str(name).partition(":")
        game = get_game(game_name)
        preset = pick("preset", typed, game.presets) if colon else "base"
        source = f"{game.name}:{preset}" if colon else game.name
        return cls(game, game.name, source, game.read_deck(), (default_bot(game),), preset=preset)

    def changed(self, folder: Path = Path(), /, **settings: Unpack[Settings]) -> Self:
        """These settings laid over this scenario and its variants. Paths are relative to `folder`."""
        for name in settings:
            if name not in Settings.__annotations__:
                raise unknown("setting", name, Settings.__annotations__)
        scenario = self._resized(settings).with_rule_files(folder, settings.get("rule_files"))
        scenario = scenario._with_rules(settings)._with_deck(folder, settings)
        if (typed := settings.get("bots")) is not None:
            bots = read_bots(self.game, typed, folder)
            names = typed if isinstance(typed, str) else ",".join(bot.spec for bot in bots)
            scenario = scenario._noting(["--bots", names], bots=bots)
        variants = {name: variant.changed(folder, **settings) for name, variant in self.variants.items()}
        return replace(scenario, variants=variants)

    def without_flags(self, *options: str) -> Self:
        """For a suggested command that gives these options anew."""
        pairs = zip(self.flags[::2], self.flags[1::2], strict=True)
        return replace(self, flags=tuple(word for pair in pairs if pair[0] not in options for word in pair))

    def _noting(self, flags: Sequence[str], **changes: Any) -> Self:
        return replace(self, flags=(*self.flags, *flags), **changes)

    def _resized(self, settings: Settings) -> Self:
        scenario = self
        games, precision = settings.get("games"), settings.get("precision")
        if games is not None and precision is not None:
            raise InputError("give a number of games or a precision, not both.")
        if games is not None:
            scenario = replace(scenario, games=read_games(games), precision=None)
        if precision is not None:
            points = read_amount("precision", precision, 0.01, 50, "percentage points")
            scenario = replace(scenario, games=None, precision=points)
        if settings.get("players") is not None:
            players = read_players(settings["players"])
            scenario = scenario._noting(["-p", show_value(players)], players=players)
        if settings.get("seed") is not None:
            scenario = replace(scenario, seed=read_seed(settings["seed"]))
        return scenario

    def with_rule_files(self, folder: Path, typed: object) -> Self:
        """A copy with these rule files added. If one replaces a stored run's, settings that it lacks are dropped."""
        if typed is None:
            return self
        paths = read_paths("rule_files", typed)
        if paths:
            self.game.require(Feature.RULE_FILES)
        files = combined(self.rule_files, [RuleFile.read(folder / user_path(path)) for path in paths])
        known = with_numbers(self.game.rules, files).model_fields

        def kept(values: Mapping[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in values.items() if name in known}

        flags = [word for path in paths for word in ("--rule-file", path)]
        by_players = {players: kept(values) for players, values in self.rules_by_players.items()}
        return self._noting(flags, rule_files=files, rules=kept(self.rules), rules_by_players=by_players)

    def trusting(self, other: "Scenario") -> Self:
        """A copy that may run those of its stored rule files which the user has named, and so trusted, for `other`."""
        named = [file for file in other.rule_files if file.trusted and file in self.rule_files]
        return replace(self, rule_files=combined(self.rule_files, named))

    @property
    def rule_model(self) -> type[Rules]:
        """The game's house rules, and the numbers of the rule files."""
        return with_numbers(self.game.rules, self.rule_files)

    def _with_rules(self, settings: Settings) -> Self:
        scenario = self
        if settings.get("preset") is not None:
            preset = pick("preset", settings["preset"], self.game.presets)
            scenario = scenario._noting(["--preset", preset], preset=preset)
        rules = read_rules(self.rule_model, read_assignments(settings.get("rules"), "--rule NAME=VALUE"))
        by_players = {
            players: {name: value for name, value in values.items() if name not in rules}
            for players, values in self.rules_by_players.items()
        }
        shown = {name: self.rule_model.rule(name).show(value) for name, value in rules.items()}
        flags = [word for name, value in shown.items() for word in ("--rule", f"{name}={value}")]
        return scenario._noting(flags, rules={**self.rules, **rules}, rules_by_players=by_players)

    def _with_deck(self, folder: Path, settings: Settings) -> Self:
        deck, flags = self.deck, []
        if (path := settings.get("deck")) is not None:
            self.game.require(Feature.DECK)
            deck = self.game.read_deck(folder / user_path(path))
            flags += ["--deck", str(path)]
        added = settings.get("add_cards")
        for path in [] if added is None else read_paths("add_cards", added):
            if not isinstance(self.game, SheetGame):
                raise InputError(f"{self.game.title} has no spreadsheet of cards to add to.")
            deck = self.game.add_cards(deck, folder / user_path(path))
            flags += ["--add-cards", path]
        for card_id, text in read_assignments(settings.get("cards"), "--card 'ID=CONDITION'").items():
            self.game.require(Feature.DECK)
            card = deck.card(card_id)
            with located(f"card {card.id}"):
                card = deck.rewritten(card, str(text))
            deck = deck.with_cards([card])
            flags += ["--card", f"{card.id}={card.own_text}"]
        return self._noting(flags, deck=deck)

    def rule_values(self, players: int | None = None) -> dict[str, Any]:
        """Every rule that is set: by the preset, the scenario, or for this player count.

        Without a count, the rules that depend on it are left out, `progressions` among them.
        """
        values = self._rules_as_set(players)
        if players:
            return {name: at_table(value, players) for name, value in values.items()}
        return {name: value for name, value in values.items() if not isinstance(value, Progression)}

    def progressions(self, players: int | None = None) -> dict[str, Progression]:
        """The by-seat rules that end in dots."""
        return {name: value for name, value in self._rules_as_set(players).items() if isinstance(value, Progression)}

    def _rules_as_set(self, players: int | None) -> dict[str, Any]:
        return {**self.game.presets[self.preset], **self.rules, **self.rules_by_players.get(players or 0, {})}

    def table_rules(self, players: int) -> Rules:
        """The rules at one player count, with a number for each seat where they go by seat."""
        for name, progression in self.progressions(players).items():
            progression.check(self.rule_model.rule(name), players)
        return self.rule_model.for_table(self.rule_values(players), players)

    @property
    def fixed_players(self) -> tuple[int, ...] | None:
        """The player counts that were given, or that a by-seat list implies."""
        if self.players:
            return self.players
        lists = [value for name, value in self.rules.items() if self.rule_model.rule(name).form == "by-seat"]
        length = next(
            (len(values) for values in [*lists, self.bots] if isinstance(values, Sequence) and len(values) > 1), None
        )
        if length and length > MAX_PLAYERS:
            raise InputError(f"a by-seat list has {length} entries; the limit is {MAX_PLAYERS} players.")
        return (length,) if length else None

    @property
    def player_counts(self) -> tuple[int, ...]:
        allowed = tuple(self.game.player_counts)
        return self.fixed_players or tuple(count for count in allowed if count in USUAL_PLAYERS) or allowed

    def match(self, players: int) -> Match:
        """The match for one player count, checked to be playable."""
        with located(f"{players} players"):
            if players not in self.game.player_counts:
                raise InputError(f"{self.game.title} is for {player_counts(self.game.player_counts)}.")
            if len(self.bots) not in (1, players):
                raise InputError(f"the list of bots has {len(self.bots)}. Name one for each seat, or one for all.")
            rules = self.table_rules(players)
            bots = self.bots * players if len(self.bots) == 1 else self.bots
            match = Match(self.game, players, rules, self.deck, bots, self.seed, rule_files=self.rule_files)
            _ = match.setup  # building it is the check
            check_plans(match, self.bots)
        return match

    def matches(self) -> list[Match]:
        return [self.match(players) for players in self.player_counts]

    @property
    def identity(self) -> list[Any]:
        """The same for scenarios that give the same results."""
        rules = [self.rule_values(players) for players in range(MAX_PLAYERS + 1)]
        bots = [bot.name for bot in self.bots]
        stored = self.run.manifest.fingerprints if self.run else None
        variants = {name: variant.identity for name, variant in self.variants.items()}
        sizes = [self.players, self.games, self.precision, self.run.sizes if self.run else None]
        played = [self.game.name, rules, self.deck.rows(), bots, self.seed, sizes, variants, self._fingerprints()]
        return [*played, stored, *self.goals]

    def _fingerprints(self) -> list[dict[str, str]]:
        """Each player count's fingerprint. It avoids `matches`, which refuses settings that a later flag may mend."""
        fingerprints = []
        for players in self.players or range(2, MAX_PLAYERS + 1):
            rules = self.rule_model(**self.rule_values(players))
            match = Match(self.game, players, rules, self.deck, self.bots, self.seed, rule_files=self.rule_files)
            fingerprints.append(match.fingerprint)
        return fingerprints

    def describe_rules(self) -> str:
        """The rules that differ from the default."""

        def differences(values: Mapping[str, Any]) -> list[str]:
            return [f"{name}={show_value(value)}" for name, value in values.items()]

        changes = self.rule_model(**self.rule_values()).changes() | self.progressions()
        named = [*(file.name for file in self.rule_files), *differences(changes)]
        words = [", ".join(named)] if named else []
        for players, values in sorted(self.rules_by_players.items()):
            if values and players in self.player_counts:
                words.append(f"with {players} players {', '.join(differences(values))}")
        text = "; ".join(words) or "base"
        return text if self.preset == "base" else f"{text} (preset {self.preset})"

    def describe_deck(self) -> str:
        edited = self.deck.edited
        name = f"{self.deck.name} (stand-in)" if self.deck.stand_in else self.deck.name
        if not edited:
            return name
        edits = f"{len(edited)} cards" if len(edited) > MOST_NAMED_EDITS else listing(edited)
        return f"{name}, {edits} edited"

    def describe_bots(self) -> str:
        return ", ".join(bot.name for bot in self.bots)

    def command(
        self,
        verb: str,
        options: Sequence[str] = (),
        others: Sequence["Scenario"] = (),
        before_source: Sequence[str] = (),
    ) -> str:
        """The command line that asks the same question again."""
        sources = [self.source, *(other.source for other in others)]
        words = ["saladlab", verb, *before_source, *sources, *self.flags, *options]
        if self.precision:
            words += ["--precision", f"{self.precision:g}"]
        elif self.games:
            words += ["-n", str(self.games)]
        return command_line([*words, "--seed", str(self.seed)])
