"""Game length in sentences."""

import math

from saladlab.analysis.answer import Words
from saladlab.analysis.length.results import Length, Lengths
from saladlab.analysis.length.summary import headline, is_rough
from saladlab.analysis.measures.wins import has_turn_log
from saladlab.analysis.wording.phrases import rare_percent
from saladlab.words import percent


def length_words(found: Lengths) -> Words:
    findings = [f"{headline(found)}."] if len(found.lengths) > 1 else []
    findings += [f"{each.players} players: {' '.join(_sentences(each))}" for each in found.lengths]
    findings += [
        f"{players} players: {rare_percent(share)} of games have a round that never finishes."
        for players, share in found.stalled_rounds.items()
        if share
    ]
    cautions = []
    if not has_turn_log(found.scenario):
        cautions.append("The run has no turn log, so turns without a choice are not counted.")
    rough = ["So few games give only a rough picture of the longest ones. Play more with -n."]
    return Words(findings, legend=rough if any(map(is_rough, found.lengths)) else [], cautions=cautions)


def _sentences(length: Length) -> list[str]:
    turns = length.turns
    sentences = [_typical_game(length)]
    if turns.unfinished.value:
        kinds = f"{percent(turns.stalemate)} stalemate, {percent(turns.capped)} capped"
        sentences.append(f"Unfinished: {rare_percent(turns.unfinished.value)} ({kinds}).")
    if not math.isnan(length.no_choice.value):
        sentences.append(f"{percent(length.no_choice.value, 0)} of turns offer no choice.")
    return sentences


def _typical_game(length: Length) -> str:
    median, long_game = length.turns.median, length.turns.p90.value
    if math.isinf(median.value):
        return "more than half of the games run to the turn cap."
    asides = [f"{length.laps(median):.1f} laps"]
    if length.seconds_per_turn:
        asides.append(f"about {length.minutes(median):.0f} minutes")
    tail = "the turn cap" if math.isinf(long_game) else f"{long_game:.0f} turns"
    return f"a typical game lasts {median.value:.0f} turns ({', '.join(asides)}), and one in ten reaches {tail}."
