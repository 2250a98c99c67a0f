"""A replayed game to step through, beside an onlooker's chances."""

from saladlab.analysis.win_chances.calibration import WinChances
from saladlab.analysis.win_chances.onlooker import chances_by_turn
from saladlab.analysis.wording.chance_lines import ChanceLines
from saladlab.analysis.wording.diagrams import Frame, Playback, seat_label, turn_diagrams
from saladlab.engine.features import Feature
from saladlab.runs.played import PlayedGame

KEY = "Each seat's chance to win, for an onlooker who sees every hand, if all go on to play like the expert bot."


def playback_of(played: PlayedGame) -> Playback:
    """Only a page asks for this, so a replay in the terminal never waits for the chances to be fitted."""
    config = played.opening.config
    diagrams = dict(enumerate(turn_diagrams(played), played.opening.turn - 1))
    if Feature.ADVICE not in config.game.features:
        return Playback([Frame(diagram, moment, {}) for moment, diagram in diagrams.items()])
    chances = chances_by_turn(played, WinChances.fitted(config))
    lines = ChanceLines(
        name="chances",
        finding="Chance to win",
        key=KEY,
        entries=(),
        labels=[seat_label(seat, played.names) for seat in range(1, config.players + 1)],
        turns=list(diagrams),
        chances=chances.T.tolist(),
        flags=(),
    )
    frames = [
        Frame(diagram, moment, dict(enumerate(by_seat, 1)))
        for (moment, diagram), by_seat in zip(diagrams.items(), chances.tolist(), strict=True)
    ]
    return Playback(frames, lines)
