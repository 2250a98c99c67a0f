"""Playing by a habit: a rule of thumb that narrows the moves among which a seat's bot chooses."""

from saladlab.bots.plans.following import add_penalties, clear_penalties, keep_least_penalized
from saladlab.bots.rollouts import fill_buffer, play
from saladlab.engine.jit import Record, compiled
from saladlab.engine.pointers import call
from saladlab.engine.streams import below


@compiled
def allowed_moves(rollout: Record, setup: Record, habit: Record) -> int:
    """Leave in the move buffer the moves that a habit allows, and return how many: at least one."""
    count = fill_buffer(rollout, setup)
    clear_penalties(rollout.buffer, count)
    add_penalties(rollout.state, setup, habit, rollout.buffer, count)
    return keep_least_penalized(rollout.buffer, count)


@compiled
def can_follow(rollout: Record, setup: Record, habit: Record) -> bool:
    """Whether the mover has a move to which the habit has no objection at all."""
    allowed_moves(rollout, setup, habit)
    return call(habit.objection, rollout.state, setup, habit, rollout.buffer.moves[0]) == 0


@compiled
def play_by_habit(rollout: Record, setup: Record, habit: Record) -> None:
    """Play the move that the mover's bot thinks best of those that the habit allows."""
    player = rollout.players[rollout.state.seat]
    count = allowed_moves(rollout, setup, habit)
    if player.decide:
        move = call(player.decide, rollout.state, setup, player, rollout.buffer, count)
    else:
        move = rollout.buffer.moves[below(player, count)]
    play(rollout, setup, move)
