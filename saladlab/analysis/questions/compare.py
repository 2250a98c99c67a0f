"""What does my house rule change?"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Unpack

import numpy as np

from saladlab.analysis import robustness
from saladlab.analysis.answer import Answer, Row, new_answer
from saladlab.analysis.measures.sizing import affordable, new_job
from saladlab.analysis.wording.changes import LEAST_SHARE, largest_changes, sentences
from saladlab.errors import InputError
from saladlab.runs.chunks import Chunk, Measure
from saladlab.runs.lab import Job, Lab
from saladlab.runs.sources import Source, open_source
from saladlab.runs.tally import Tally
from saladlab.scenario.model import Scenario
from saladlab.scenario.settings import Settings
from saladlab.stats.fairness import seat_comparisons
from saladlab.stats.intervals import Means
from saladlab.stats.paired import Change, Paired, paired_products

HOUSE_RULE_SETTINGS = ("preset", "rules", "deck", "cards")
LEAST_FRACTION = 0.03  # of a length, score or margin


def _per_game(chunk: Chunk) -> np.ndarray:
    standing = chunk.by_seat(chunk.match.game.standing.column).mean(axis=1)
    finished, turns = chunk.finished, chunk.tables["games"]["turns"]
    return np.column_stack([chunk.by_seat("win"), finished, ~finished, turns, standing, chunk.margins * finished])


def tally_pair(baseline: Chunk, variant: Chunk) -> Tally:
    return {"pair": paired_products(_per_game(baseline), _per_game(variant))}


def _changes(tally: Tally, standing: str = "standing") -> dict[str, Change]:
    paired = Paired(Means.of(tally["pair"]))
    seats = len(paired.means.values) // 2 - 5
    finished, unfinished, turns, score, margin = range(seats, seats + 5)
    return {
        **{f"seat_{seat + 1}_share": paired.change(seat, finished, seat_comparisons(seats)) for seat in range(seats)},
        "gap": paired.gap_change(seats, finished),
        "length": paired.change(turns),
        "unfinished": paired.change(unfinished),
        standing: paired.change(score),
        "margin": paired.change(margin, finished),
    }


def _half_width(tally: Tally) -> float:
    return max(change.difference.half_width for name, change in _changes(tally).items() if name.startswith("seat"))


def compare(source: Source, *others: Source, check_with: str | None = None, **settings: Unpack[Settings]) -> Answer:
    """Variants against a baseline on the same deals. Table: `differences`.

    One source is held against itself plus `preset`, `rules`, `deck` and `cards`, and against its own
    variants. With several, the first is the baseline and those settings apply to all.
    """
    typed: Any = settings
    house_rules: Any = {name: typed[name] for name in HOUSE_RULE_SETTINGS if typed.get(name) and not others}
    common: Any = {name: value for name, value in settings.items() if name not in house_rules}
    given = [open_source(each, **common) for each in (source, *others)]
    scenarios = [variant for scenario in given for variant in (scenario, *scenario.variants.values())]
    asked = given[0].changed(**house_rules)
    if house_rules:
        words = [word for word in asked.flags[len(given[0].flags) :] if word not in ("--rule", "--card")]
        scenarios.append(
            replace(asked, name=", ".join(words).replace("--preset,", "preset").replace("--deck,", "deck"))
        )
    if len(scenarios) < 2:
        raise InputError(
            "there is nothing to compare. Add a house rule (--rule, --preset, --deck or --card), "
            "a second source, or [variants] in the scenario."
        )
    scenarios = aligned(scenarios)
    seconds = robustness.second_opinion(scenarios, check_with)
    with Lab(settings) as lab:
        answer = answer_comparison(lab, scenarios)
        if seconds:
            again = answer_comparison(lab, seconds)
            rows = answer.rows["differences"]
            robustness.mark_rows(rows, again.rows["differences"], "difference", _direction)
            answer.findings = sentences(rows)
            robustness.add_verdict(answer, seconds[0], (row["check"] for row in rows))
    answer.command = asked.command("compare", robustness.check_option(check_with), given[1:])
    return answer


def aligned(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """With distinct names, the same player counts, and the baseline's seed unless their games are stored."""
    baseline = scenarios[0]
    if any(scenario.game is not baseline.game for scenario in scenarios):
        raise InputError("these are different games, so there is nothing to compare deal by deal.")
    fixed = [set(counts) for scenario in scenarios if (counts := scenario.fixed_players)]
    players = tuple(sorted(set.intersection(*fixed))) if fixed else baseline.player_counts
    if not players:
        raise InputError("these have no player count in common. Choose one with --players.")
    names = [scenario.name for scenario in scenarios]
    names = [scenario.source if names.count(scenario.name) > 1 else scenario.name for scenario in scenarios]
    names = [f"{name} ({index + 1})" if name in names[:index] else name for index, name in enumerate(names)]
    return [
        replace(scenario, name=name, players=players, seed=scenario.seed if scenario.run else baseline.seed)
        for scenario, name in zip(scenarios, names, strict=True)
    ]


def answer_comparison(lab: Lab, scenarios: Sequence[Scenario]) -> Answer:
    baseline, *variants = scenarios
    baselines = baseline.matches()
    pairs = [(variant, pair) for variant in variants for pair in zip(baselines, variant.matches(), strict=True)]
    default = affordable([match for _, pair in pairs for match in pair])
    jobs = [new_job(baseline, pair, [Measure(tally_pair)], default, _half_width, [variant]) for variant, pair in pairs]
    lab.run(jobs)
    rows = [row for (variant, _), job in zip(pairs, jobs, strict=True) for row in _rows(variant, job)]
    answer = new_answer("compare", baseline, jobs, {"differences": rows}, others=variants)
    answer.findings = sentences(rows)
    answer.highlights = [f"{change}." for change in largest_changes(rows)] or answer.findings
    savings = [row["variance_saved"] for row in rows if row["metric"] == "seat_1_share" and row["variance_saved"] > 0]
    if any(variant.seed != baseline.seed for variant in variants):
        answer.notes.append("The runs have different seeds, so they share no deals and the intervals are wider.")
    elif savings:
        answer.notes.append(
            f"Variance saved: on win shares, shared deals were worth {np.median(savings):.1f} times as many games."
        )
    return answer


def _rows(variant: Scenario, job: Job) -> list[Row]:
    standing = variant.game.standing
    units = {"length": "turns", standing.column: standing.unit, "margin": standing.unit}
    rows = []
    for metric, change in _changes(job.tally, standing.column).items():
        least = LEAST_FRACTION * abs(change.before) if metric in units else LEAST_SHARE
        rows.append(
            {"players": job.match.players, "variant": variant.name, "metric": metric}
            | {"baseline": change.before, "value": change.after, **change.difference.named("difference", "")}
            | {"unit": units.get(metric, "share"), "variance_saved": change.variance_saved}
            | {"matters": change.difference.excludes_zero and abs(change.difference.value) >= least}
        )
    return rows


def _direction(row: Row) -> float:
    return math.copysign(row["matters"], row["difference"])
