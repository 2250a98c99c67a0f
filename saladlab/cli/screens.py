"""What `play` shows: the moves since the person's last, above the game's table or its end, in one screenful."""

import shutil
import sys
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from saladlab.analysis.wording.outcomes import describe_outcome
from saladlab.cli.session import Session
from saladlab.engine.game import Game
from saladlab.games.terminal import Terminal
from saladlab.games.text_layout import GAP, Block, Lines, Need, always, clip, cut, fit, flow, rule, wrap

NARROWEST, WIDEST = 60, 110


class ScreenSize(NamedTuple):
    width: int
    height: float


def screen_size() -> ScreenSize:
    """Less the line of the prompt, and the last column, at which some consoles wrap."""
    columns, lines = shutil.get_terminal_size() if sys.stdout.isatty() else (80, 24)
    return ScreenSize(min(max(columns, NARROWEST), WIDEST) - 1, lines - 1)


def terminal_of(game: Game) -> Terminal:
    return game.terminal or Terminal()


def table_screen(session: Session, notes: Sequence[str], size: ScreenSize) -> Lines:
    position, terminal, width = session.position, terminal_of(session.sitting.match.game), size.width
    heading = rule(f"Turn {position.turn}", width, terminal.status(position))
    prompt = cut(wrap(terminal.prompt(position), width), 2, width)
    table = [*terminal.blocks(position, width), always(prompt)]
    return fit([GAP, _notes(notes, width), always([heading]), *_events(session, width), GAP, *table], size.height)


def end_screen(session: Session, notes: Sequence[str], size: ScreenSize) -> Lines:
    end, width = session.position, size.width
    parts: list[Lines] = []  # each a line, and the indented ones under it
    for line in end.config.game.describe_end(end.config, end.state):
        if not (parts and line.startswith(" ")):
            parts.append([])
        parts[-1].append(line)
    results = [_result(lines, index + 1 == session.sitting.seat, width) for index, lines in enumerate(parts)]
    seat = session.sitting.seat
    heading = rule("You win" if seat in end.winners else "Game over", width, f"you are seat {seat}")
    opening = [GAP, _notes(notes, width), always([heading]), *_events(session, width), GAP]
    return fit([*opening, *results, always(wrap(describe_outcome(end), width))], size.height)


def _notes(notes: Sequence[str], width: int) -> Block:
    return always([line for note in notes for line in wrap(note, width)])


def _result(lines: Lines, is_own: bool, width: int) -> Block:
    heading, details = wrap(lines[0], width, 4), lines[1:]
    packed = [f"  {line}" for line in flow((" ".join(line.split()) for line in details), width - 2, indent=0)]
    return [
        (Need.LEAST, cut(heading, 1, width)),
        (Need.CONTEXT, heading),
        (Need.CONTEXT if is_own else Need.DETAIL, [*heading, *packed]),
        (Need.COMFORT, [*heading, *(piece for line in details for piece in wrap(line, width, 8))]),
    ]


def _events(session: Session, width: int) -> list[Block]:
    match, seat, terminal = session.sitting.match, session.sitting.seat, terminal_of(session.sitting.match.game)
    last_own = max((index for index, step in enumerate(session.steps) if step.before.seat == seat), default=0)
    if not (steps := session.steps[last_own:]):
        return []
    told, brief = [], []
    for (mover, _), turn in groupby(steps, lambda step: (step.before.seat, step.before.turn)):
        moves = [step.before.describe(step.move) for step in turn]
        words, few = ("; ".join(filter(None, (terminal.tell(move, form) for move in moves))) for form in (False, True))
        if words:
            told.append(f"You: {words}" if mover == seat else f"Seat {mover} ({match.bots[mover - 1].name}): {words}")
            brief.append(f"You: {few}" if mover == seat else f"Seat {mover}: {few}")
    whole = [line for event in told for line in wrap(event, width, 4)]
    news = [line for sentence in terminal.news(steps, seat) for line in wrap(sentence, width, 4)]
    if not match.game.terminal:
        return [always([*whole, *news])]
    packed = flow((clip(each, width - 2) for each in brief), width)
    moves_block = [
        (Need.LEAST, packed[-1:]),
        (Need.CONTEXT, packed),
        (Need.DETAIL, [clip(each, width) for each in told]),
    ]
    return [[*moves_block, (Need.COMFORT, whole)], [(Need.LEAST, cut(news, 1, width)), (Need.CONTEXT, news)]]
