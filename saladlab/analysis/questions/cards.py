"""Which cards are too strong or dead?"""

import math
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from saladlab.analysis import robustness
from saladlab.analysis.answer import Answer, Row, new_answer, points
from saladlab.analysis.measures.card_values import families, value_effects, valuing_jobs, win_effects
from saladlab.analysis.measures.sizing import USUAL_GAMES
from saladlab.analysis.measures.wins import has_turn_log
from saladlab.engine.game import Game
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.effects import averaged
from saladlab.words import counted, listing, player_counts

DESCRIPTIVE = "Pick rate, points and wins when held are descriptive: they show what happened, not what a card causes."


def tally_holdings(chunk: Chunk) -> Tally:
    cards, size = chunk.tables["cards"], len(chunk.match.deck.catalogue)
    wins = chunk.by_seat("win")[cards["game"] - chunk.first, cards["seat"] - 1]
    tally = {"held": np.bincount(cards["card"], minlength=size), "held_wins": np.bincount(cards["card"], wins, size)}
    if "points" in cards:
        tally["held_points"] = np.bincount(cards["card"], cards["points"], size)
    return tally


def tally_picks(chunk: Chunk) -> Tally:
    size = len(chunk.match.deck.catalogue)
    picks, chances = chunk.match.game.card_uses(chunk.tables["turns"], chunk.tables["cards"], size)
    return {"picks": picks, "chances": chances}


def descriptive_measures(scenario: Scenario) -> list[Measure]:
    holdings = Measure(tally_holdings, ("seats", "cards"))
    return [holdings, Measure(tally_picks, ("turns", "cards"))] if has_turn_log(scenario) else [holdings]


def cards(source: Source, *, check_with: str | None = None, **settings: Unpack[Settings]) -> Answer:
    """Each card's causal value, flagged strong or weak.

    Tables: `cards` and `families` by player count, and `overall` and `overall_families` averaged over them.
    """
    scenario = open_source(source, **settings)
    seconds = robustness.second_opinion([scenario], check_with)
    with Lab(settings) as lab:
        answer = _measure(lab, scenario)
        for second in seconds:
            again = _measure(lab, second)
            for name, rows in answer.rows.items():
                robustness.mark_rows(rows, again.rows[name], "value", lambda row: row["flag"])
            robustness.add_verdict(answer, second, (row["check"] for row in answer.rows["overall"]))
    answer.command = scenario.command("cards", robustness.check_option(check_with))
    return answer


def _measure(lab: Lab, scenario: Scenario) -> Answer:
    experiments = valuing_jobs(scenario)
    ordinary = []
    for experiment, match in zip(experiments, scenario.matches(), strict=True):
        measures = tuple(descriptive_measures(scenario))
        if experiment.match == match:
            experiment.measures += measures
            ordinary.append(experiment)
        else:
            games = experiment.games if scenario.games or scenario.run else min(experiment.games, USUAL_GAMES)
            ordinary.append(Job((match,), measures, games, experiment.runs))
    lab.run(list(dict.fromkeys([*experiments, *ordinary])))
    return answer_cards(scenario, experiments, ordinary)


def _descriptive(tallies: Sequence[Tally], members: np.ndarray) -> list[Row]:
    """For each row of `members`, which marks the cards of one group."""
    ratios = {
        "pick_rate": ("picks", "chances"),
        "points": ("held_points", "held"),
        "win_when_held": ("held_wins", "held"),
    }
    columns = {}
    for name, keys in ratios.items():
        if keys[0] in tallies[0]:
            part, whole = (members @ np.sum([tally[key] for tally in tallies], axis=0) for key in keys)
            columns[name] = np.where(whole > 0, part / np.maximum(whole, 1), math.nan).tolist()
    return [{name: values[group] for name, values in columns.items()} for group in range(len(members))]


def _rows(scenario: Scenario, experiments: Sequence[Job], ordinary: Sequence[Job], by: str) -> list[Row]:
    """A row for each card or family in play, averaged over these jobs."""
    catalogue = scenario.deck.catalogue
    if by == "card":
        names = [{"card": card.id, "family": card.family, "text": card.text} for card in catalogue]
        members = np.eye(len(catalogue), dtype=int)
    else:
        names = [{"family": family} for family in families(scenario.deck)]
        members = np.array([[card.family == name["family"] for card in catalogue] for name in names], int)
    values = averaged([value_effects(job.tally, by) for job in experiments])
    wins = averaged([win_effects(job.tally, by) for job in experiments])
    flags = values.flags(scenario.game.valuing.least)
    described = _descriptive([job.tally for job in ordinary], members)
    in_play = np.zeros(len(catalogue), int)
    for job in experiments:
        setup = job.match.setup[0]
        in_play[setup.label[: setup.cards]] = 1
    return [
        {**names[group], **values.estimate(group).named("value", ""), "flag": flags[group]}
        | wins.estimate(group).named("win_change")
        | {"deals": int(values.deals[group]), **described[group]}
        for group in np.flatnonzero(members @ in_play).tolist()
    ]


def answer_cards(scenario: Scenario, experiments: Sequence[Job], ordinary: Sequence[Job]) -> Answer:
    tables: dict[str, list[Row]] = {}
    for name, by in (("cards", "card"), ("families", "family")):
        tables[name] = [
            {"players": experiment.match.players, **row}
            for experiment, plain in zip(experiments, ordinary, strict=True)
            for row in _rows(scenario, [experiment], [plain], by)
        ]
    tables["overall"] = _rows(scenario, experiments, ordinary, "card")
    tables["overall_families"] = _rows(scenario, experiments, ordinary, "family")
    answer = new_answer("cards", scenario, [*experiments, *ordinary], tables)
    _add_findings(answer)
    answer.notes[:0] = [scenario.game.valuing.meaning, DESCRIPTIVE]
    widths = [row["high"] - row["value"] for row in tables["overall"]]
    width = float(np.median(np.nan_to_num(widths, nan=math.inf)))
    if width > scenario.game.valuing.least:
        needed = max(answer.games.values()) * (1.5 * width / scenario.game.valuing.least) ** 2
        advice = f"about {float(f'{needed:.1g}'):,.0f}" if math.isfinite(needed) else "many more"
        answer.findings.append(f"These are too few games to show any but the largest differences: play {advice}.")
    return answer


def value_text(game: Game, value: float, signed: bool = True) -> str:
    return f"{value:{'+' if signed else ''}.1f} points" if game.valuing.by_margin else points(value, signed)


def card_name(row: Row) -> str:
    return row["card"] if row["card"] == row["text"] else f"{row['card']} [{row['text']}]"


def headline(rows: Sequence[Row]) -> str:
    strong, weak = (sum(row["flag"] == flag for row in rows) for flag in ("strong", "weak"))
    if not strong + weak:
        return f"None of the {counted(len(rows), 'card')} is clearly strong or weak"
    verb = "is" if strong == 1 else "are"
    return f"Of {counted(len(rows), 'card')}, {strong} {verb} clearly strong and {weak} clearly weak"


def _add_findings(answer: Answer) -> None:
    game, rows, counts = answer.scenario.game, answer.rows["overall"], answer.games
    opening = f"{headline(rows)}, {'averaged over' if len(counts) > 1 else 'with'} {player_counts(counts)}."
    answer.findings, answer.highlights = [opening], [opening]
    for flag in ("strong", "weak"):
        flagged, groups = (
            sorted((row for row in table if row["flag"] == flag), key=lambda row: -abs(row["value"]))
            for table in (rows, answer.rows["overall_families"])
        )
        if flagged:
            cards = listing(f"{card_name(row)} at {value_text(game, row['value'])}" for row in flagged[:3])
            extremes = f"{flag.capitalize()}est against the average card: {cards}."
            answer.findings.append(extremes)
            answer.highlights.append(extremes)
        if groups:
            names = listing(f"{row['family']} ({value_text(game, row['value'])})" for row in groups)
            answer.findings.append(f"{flag.capitalize()} as a family: {names}.")
