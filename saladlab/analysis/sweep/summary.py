"""The default answer of a sweep: what the varied settings move most, and between which of them."""

from collections.abc import Sequence
from functools import partial

from saladlab.analysis.metrics import GAP, MEAN_LENGTH, UNFINISHED, MetricInfo
from saladlab.analysis.search.rule_changes import AdjustableRule
from saladlab.analysis.sweep.charts import chart_of
from saladlab.analysis.sweep.ranges import MetricSpread, widest_spread
from saladlab.analysis.sweep.results import CARD_VALUE, AnyCell, PlayedCell, Sweep, cell_name, figure_of
from saladlab.analysis.wording import speech
from saladlab.analysis.wording.metric_words import topic_of
from saladlab.analysis.wording.phrases import NO_GAME_FINISHED
from saladlab.analysis.wording.settings import rule_in_words
from saladlab.analysis.wording.summary import Point, Summary
from saladlab.words import counted, listing

MOST_LEADING, MOST_BESIDES = 2, 2  # metrics
WORTH_A_WORD = 5  # times the smallest change that matters, for a metric that is not always watched


def sweep_summary(found: Sweep) -> Summary:
    wanted = [*found.asked, *(each for each in found.metrics if each.name == CARD_VALUE)]
    watched = list(dict.fromkeys([*wanted, UNFINISHED.info, GAP.info, MEAN_LENGTH.info]))
    spreads = {metric: spread for metric in found.metrics if (spread := widest_spread(found, metric))}
    others = sorted((spreads[each] for each in spreads if each not in watched), key=lambda spread: -spread.size)
    moving = [spreads[each] for each in watched if each in spreads and spreads[each].size >= 1]
    moving += [spread for spread in others if spread.size >= WORTH_A_WORD]
    leading, besides = moving[:MOST_LEADING], moving[MOST_LEADING:][:MOST_BESIDES]
    still = [each for each in watched if each != UNFINISHED.info and each in spreads and spreads[each] not in moving]
    told = partial(_sentence, found)
    finished = [cell for cell in found.played if figure_of(cell, UNFINISHED.name).value < 1]
    step, command = _next_step(found, finished)
    return Summary(
        points=[Point(_claim(found, leading, still), list(map(told, leading)))],
        background=[*(Point(told(spread)) for spread in besides), *_unmoved(leading, still), *_unplayed(found)],
        certainty=speech.sure_within(cell.first_seat.half_width for cell in finished) if finished else "",
        next_step=step,
        next_command=command,
        charts=[chart_of(found, spread.metric, spread.most.players) for spread in leading] or None,
    )


def _subject(found: Sweep) -> str:
    return f"varying {listing(map(rule_in_words, found.axes)) or 'the number of players'}"


def _claim(found: Sweep, leading: Sequence[MetricSpread], still: Sequence[MetricInfo]) -> str:
    if not found.played:
        return "None of these settings can be played."
    if leading:
        return speech.sentence(f"{_subject(found)} changes {listing(topic_of(each.metric) for each in leading)}")
    claim = speech.sentence(f"{_subject(found)} makes no clear difference to {listing(map(topic_of, still), 'or')}")
    return claim if GAP.info in still else f"{claim} {NO_GAME_FINISHED}."


def _unmoved(leading: Sequence[MetricSpread], still: Sequence[MetricInfo]) -> list[Point]:
    return (
        [Point(f"It makes no clear difference to {listing(map(topic_of, still), 'or')}.")] if leading and still else []
    )


def _unplayed(found: Sweep) -> list[Point]:
    count = len(found.cells) - len(found.played)
    return [Point(f"{counted(count, 'setting')} could not be played: --details says why.")] if count else []


def _sentence(found: Sweep, spread: MetricSpread) -> str:
    clause = spread.clause(partial(_read_out, found))
    is_one_table = len(found.groups) == 1
    return speech.sentence(clause if is_one_table else f"with {speech.table_sizes([spread.most.players])}, {clause}")


def _read_out(found: Sweep, cell: AnyCell) -> str:
    """The cell's rules as they are said at the table. Other settings are named."""
    if not found.varied:
        return speech.table_sizes([cell.players])
    if not all(axis.rule for axis in found.varied):
        return speech.quoted(cell_name(cell))
    changes = [
        change.words
        for axis, value in zip(found.varied, cell.values, strict=True)
        for change in AdjustableRule.named(found.scenario, axis.name).set_to(value, cell.players)
    ]
    return speech.quoted("; ".join(changes)) if changes else "today's rules"


def _next_step(found: Sweep, finished: Sequence[PlayedCell]) -> tuple[str, str]:
    rules = [AdjustableRule.named(found.scenario, axis.name) for axis in found.varied if axis.rule]
    if not finished:
        return "Try other values.", ""
    if not rules or not all(rule.lever.kind for rule in rules):
        return "Pick a setting from the table, which --details prints, and try it at a real table.", ""
    command = speech.next_command(found.scenario, "fix", "--only", ",".join(each.rule.name for each in rules))
    return "--details prints every setting. To search them for even seats, or with --goal for something else", command
