"""The commands that answer one question each."""

from collections.abc import Sequence
from typing import Any

import click

import saladlab
from saladlab.cli import options
from saladlab.errors import InputError


def _ask(name: str, sources: Sequence[str], given: dict[str, Any], **how: Any) -> None:
    from saladlab.cli.running import ask

    ask(getattr(saladlab, name), sources, given, **how)


def question_command(name: str, text: str, *own_options: options.Decorator) -> click.Command:
    """The command for `saladlab.NAME(source, ...)`, with the options that every question takes."""

    @click.command(name, help=text)
    @options.stack(options.source(), *own_options, options.simulation)
    def command(source: str, **given: Any) -> None:
        _ask(name, [source], given)

    return command


seats = question_command(
    "seats",
    """Does going first matter?

    How often each seat wins, and whether that is even enough.

    \b
    Example:
      saladlab seats point-salad -p 2-4 --check-with greedy
    """,
    options.margin,
    options.check_with,
)


length = question_command(
    "length",
    """Will it drag or stall?

    \b
    Example:
      saladlab length greek-salad --rule step=2 --seconds-per-turn 8
    """,
    options.seconds_per_turn,
)


cards = question_command(
    "cards",
    """Which cards are too strong or dead?

    Each card's causal value against the average card, with descriptive figures beside it.

    \b
    Example:
      saladlab cards point-salad -p 4
    """,
    click.option(
        "--only",
        multiple=True,
        metavar="NAME",
        help="Show these cards, patterns or families, or the new cards: --only new. Repeatable.",
    ),
    options.check_with,
)


drama = question_command(
    "drama",
    """Is it decided by halfway?

    \b
    Example:
      saladlab drama point-salad -p 2,4
    """,
)


@click.command()
@options.source()
@options.source("others", nargs=-1)
@options.stack(options.metrics, options.margin, options.check_with, options.simulation)
def compare(source: str, others: tuple[str, ...], **given: Any) -> None:
    """What does my house rule change?

    One SOURCE is held against itself plus --preset, --rule, --deck and --card, and against its variants.
    With OTHERS, SOURCE is the baseline and those options apply to all.

    \b
    Examples:
      saladlab compare point-salad --rule turn_order=snake -p 4
      saladlab compare point-salad:printed --rule turn_order=snake -p 4
    """
    _ask("compare", [source, *others], given)


sweep = question_command(
    "sweep",
    """How does it change across values?

    \b
    Examples:
      saladlab sweep greek-salad --vary hand_size=4..8
      saladlab sweep point-salad --vary card.tomato-01.points=8..16 -p 4
    """,
    click.option(
        "--vary",
        multiple=True,
        required=True,
        metavar="NAME=VALUES",
        help="A rule, card.ID.points, players or bots, with 4..8, off,once or by-seat lists 0,2/0,4. Repeatable.",
    ),
    options.metrics,
    options.margin,
)


@click.command()
@options.source()
@click.option(
    "--vary",
    multiple=True,
    metavar="RULE[=VALUES]",
    help="A rule to search. seat_bonus and hand_size are searched by seat. Repeatable.",
)
@click.option("--length", metavar="LOW..HIGH", help="Also keep the median length in this window of turns.")
@click.option("--cards", "edit_cards", is_flag=True, help="Edit cards instead of rules: points, amounts or specials.")
@click.option("--edits", type=int, metavar="N", help="With --cards: the most edits to propose.  [default: 8]")
@click.option("--only", multiple=True, metavar="NAME", help="With --cards: edit only this card, pattern or family.")
@click.option("--lock", multiple=True, metavar="NAME", help="With --cards: leave this one and its twins alone.")
@options.stack(options.margin, options.check_with, options.simulation)
def tune(source: str, edit_cards: bool, **given: Any) -> None:
    """What is the smallest fix?

    Searches for fair seats, confirms the fix on fresh games (-n of them), and writes it as a scenario.

    \b
    Examples:
      saladlab tune point-salad --vary seat_bonus -p 2,4
      saladlab tune point-salad --cards --lock "A + B = 5" --lock parity -p 4
    """
    card_options = {name: value for name in ("edits", "only", "lock") if (value := given.pop(name)) not in (None, ())}
    if edit_cards:
        rule_options = [given.pop(name) for name in ("vary", "length", "margin", "check_with")]
        if any(rule_options):
            raise InputError("--cards tunes cards alone. Leave out --vary, --length, --margin and --check-with.")
        given |= card_options
    elif card_options:
        raise InputError(f"--{next(iter(card_options))} goes with --cards.")
    _ask("tune_cards" if edit_cards else "tune", [source], given, always_writes=True)


fix = question_command(
    "fix",
    """Which rules would make it fair, shorter, livelier or less lucky?

    Searches every rule, alone and together, for a menu of remedies with their prices. They even the seats, or else
    meet each --goal. It takes a minute or two for each player count. With --out it resumes, and writes the menu as a
    scenario.

    \b
    Examples:
      saladlab fix greek-salad -p 4 --lock rounds --out reports/menu
      saladlab fix point-salad -p 3 --goal length=..0.8x
    """,
    click.option(
        "--goal",
        "goals",
        multiple=True,
        metavar="METRIC=LOW..HIGH",
        help="Such as length=..28, idle=..12% or skill=1.1x.. (times today's). Repeatable. "
        "gap and unfinished must then get no worse, unless they are named.",
    ),
    options.metrics,
    click.option("--only", multiple=True, metavar="RULES", help="Search just these rules, with commas between."),
    click.option("--lock", multiple=True, metavar="RULES", help="Leave these rules as they are."),
    options.margin,
    options.usual_check_with,
)


handicap = question_command(
    "handicap",
    """What would give my child an even game?

    Finds handicaps that follow the player whoever starts, with a step down and a step up. Say who plays with
    --record, or with --bots STRONG,WEAK. With a larger -p, the spare seats go to more players like the first.

    \b
    Examples:
      saladlab handicap point-salad --record 8-2
      saladlab handicap greek-salad --bots expert,casual,random
    """,
    click.option("--record", metavar="WINS", help="In place of --bots: each player's wins so far, as 8-2 or 6-3-1."),
)


exploit = question_command(
    "exploit",
    """Can my variant be broken?

    Races hundreds of simple plans, such as "end with at least 10 point cards", and confirms the best on fresh deals
    against careful and expert bots. It takes about a minute for one player count, and two for more. -n is how many
    games each of the best plans gets.

    \b
    Example:
      saladlab exploit point-salad --rule-file scenarios/carrot_race_rule.py -p 3
    """,
    click.option("--effort", metavar="N", help="Search N times as long, to find smaller edges.  [default: 1]"),
)


tournament = question_command(
    "tournament",
    """Which strategy wins?

    Rotates --bots through the seats on shared deals; a short list is repeated to fill the table.

    \b
    Example:
      saladlab tournament point-salad --bots planner,planner:deny=1,greedy -p 3
    """,
)


skill = question_command(
    "skill",
    """Is it just luck at six players?

    Each of --bots, weakest first, plays alone at a table of the one before. The usual ladder is
    random,greedy,planner,ismcts:100.

    \b
    Example:
      saladlab skill greek-salad -p 2,4,6
    """,
)


strategy = question_command(
    "strategy",
    """How should one play?

    A guide from about a minute of experiments: what each card is worth early, in the middle and late, which
    cards help or hurt each other, and what each rule of thumb costs. It is for 2 and 4 players unless -p says
    otherwise. Point Salad's habits are tried by the expert and all else by the planner, unless --bots says
    otherwise. -n is how many games are forked to value the cards; the other experiments scale with it.

    \b
    Example:
      saladlab strategy point-salad --preset printed -p 3
    """,
)


@click.command()
@click.argument("file", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--against", required=True, metavar="SOURCE", help="The game, scenario or run to compare with.")
@click.option(
    "--game",
    multiple=True,
    metavar="NAME",
    help="The name or BoardGameGeek id under which the log has the game, if not the usual one. Repeatable.",
)
@click.option(
    "--columns",
    multiple=True,
    metavar="ROLE=HEADING,...",
    help='What a sheet holds where, so that nothing is guessed: "players=Ada+Bo,first=Starter,game=Spiel", or '
    '"play=Game,player=Name,score=Points,seat=Order". Other roles: winner, rank, order, date, duration, unit, absent.',
)
@options.simulation
def playtests(file: tuple[str, ...], against: str, **given: Any) -> None:
    """Does it match our table?

    FILE is a BG Stats export (JSON), BoardGameGeek plays (XML or CSV), or your own sheet with a row or a column
    for each player. Seats, the starter, scores and durations are each used where a play has them. Of several
    files, a play that two hold counts once.

    \b
    Example:
      saladlab playtests scenarios/example-plays.csv --against point-salad
    """
    from saladlab.analysis.playtests.usage import read_plays
    from saladlab.cli.running import ask

    def playtests(source: str, **settings: Any) -> Any:
        return saladlab.playtests(file, source, **settings)

    def logged() -> object:
        return read_plays(file, saladlab.open_source(against).game, given["game"], given["columns"])

    ask(playtests, [against], given, identity=logged)


COMMANDS = (
    seats,
    length,
    cards,
    drama,
    compare,
    sweep,
    tune,
    fix,
    handicap,
    exploit,
    tournament,
    skill,
    strategy,
    playtests,
)
