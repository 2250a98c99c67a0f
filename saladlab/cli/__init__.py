"""The command line: parse, call, print. Heavy imports wait inside the commands, to keep --help quick."""

import click

from saladlab.cli import advice, files, games, questions, training
from saladlab.cli.errors import FriendlyGroup
from saladlab.version import __version__

# What users come to do, and the commands for it. A command that is not named here is listed last.
TASKS = {
    "See how a game plays": ("report", "seats", "length", "cards", "drama", "skill"),
    "Test a change": ("compare", "sweep", "exploit", "playtests"),
    "Find a remedy": ("fix", "tune", "handicap"),
    "Write rules and cards": ("rules", "deck", "score"),
    "Play, and play better": ("play", "advise", "review", "strategy"),
    "Work with bots and logs": ("simulate", "replay", "tournament", "train"),
}


class TaskGroup(FriendlyGroup):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        listed = {name for names in TASKS.values() for name in names}
        width = max(map(len, self.commands))
        for task, names in {**TASKS, "More": sorted(self.commands.keys() - listed)}.items():
            if rows := [
                (name.ljust(width), self.commands[name].get_short_help_str(70))
                for name in names
                if name in self.commands
            ]:
                with formatter.section(task):
                    formatter.write_dl(rows)


@click.group(cls=TaskGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="saladlab")
def main() -> None:
    """Simulate and balance Point Salad and Greek Salad.

    A SOURCE is a game (point-salad, greek-salad or an installed plug-in), a scenario file or a run folder.
    point-salad is played without the flip; point-salad:printed is the game as it is printed.

    \b
    Example:
      saladlab report point-salad
    """


for module in (games, questions, advice, training, files):
    for command in module.COMMANDS:
        main.add_command(command)
