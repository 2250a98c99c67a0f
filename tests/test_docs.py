"""The docs and --help say only what works."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest
from support import BOTH_GAMES, ROOT, write

import saladlab
from saladlab.cli import main

PAGES = [ROOT / "README.md", ROOT / "reports" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCENARIOS = sorted((ROOT / "scenarios").glob("*.toml"))
FEW_GAMES, GAMES_TO_FLAG_A_CARD = 20, 3000
FEW_MINUTES = 0.002


def commands(group=main, path=()):
    yield path, group
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


COMMANDS = dict(commands())


@pytest.fixture(autouse=True)
def in_a_clone(in_empty_folder):
    shutil.copytree(ROOT / "scenarios", "scenarios")
    shutil.copytree(ROOT / "tests" / "data", "tests/data")


def text_of(path):
    return path.read_text(encoding="utf-8")


def run_small(cli, text):
    """Run each saladlab command in the text, with few games; return how many there were."""
    lines = re.findall(r"(?:^[# ]*|\.venv/bin/)saladlab ([a-z].*)", text, re.MULTILINE)
    for line in lines:
        line, _, output = line.partition(" > ")
        words = shlex.split(re.sub(r" --precision \S+", "", line), comments=True)
        command = COMMANDS.get(tuple(words[:2])) or COMMANDS[(words[0],)]
        if any(parameter.name == "games" for parameter in command.params):
            words += ["-n", GAMES_TO_FLAG_A_CARD if "--cards" in words else FEW_GAMES]
        if any(parameter.name == "minutes" for parameter in command.params):
            words += ["--minutes", FEW_MINUTES]
        printed = cli(*words, typed="1\nh\nq\n").stdout
        assert printed
        if output:
            write(output, printed)
    return len(lines)


@pytest.mark.parametrize("page", [page for page in PAGES if "```sh" in text_of(page) or "```py" in text_of(page)])
@pytest.mark.slow
def test_the_examples_on_a_page_run(cli, page):
    examples = 0
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text_of(page), re.DOTALL):
        if file := re.match(r"# (\S+\.\w+)\n", block):
            write(file[1], block)
        elif language == "python":
            exec(block, {})
            examples += 1
        elif language == "csv":
            examples += run_small(cli, f"saladlab deck check greek-salad --deck {write('box.csv', block)}")
        elif language == "sh":
            examples += run_small(cli, block)
    assert examples


@pytest.mark.parametrize("path", COMMANDS, ids=lambda path: " ".join(("saladlab", *path)))
@pytest.mark.slow
def test_every_help_has_an_example_that_runs(cli, path):
    examples = cli(" ".join([*path, "--help"])).stdout.partition("Example")[2]
    assert " ".join(("saladlab", *path)) in examples
    assert run_small(cli, examples)


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.name)
def test_every_scenario_plays(path):
    scenario = saladlab.open_source(path)
    for each in (scenario, *scenario.variants.values()):
        assert len(saladlab.simulate(each, games=2).games) == 2 * len(each.player_counts)


@pytest.mark.parametrize(
    "path",
    [path for path in SCENARIOS if re.search("^# +saladlab ", text_of(path), re.MULTILINE)],
    ids=lambda path: path.name,
)
@pytest.mark.slow
def test_the_commands_in_a_scenarios_comments_run(cli, path):
    assert run_small(cli, text_of(path))


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_the_rule_reference_is_the_codes(game):
    rows = saladlab.rules(game).rows["rules"]
    expected = [f"| `{row['rule']}` | {row['default']} | {row['values']} | {row['help']} |" for row in rows]
    reference = text_of(ROOT / "docs" / f"{game}.md").partition("\n## House rules")[2]
    assert re.findall(r"^\| `.*", reference, re.MULTILINE) == expected


def test_the_plain_words_on_the_decks_page_mean_their_notation():
    forms = text_of(ROOT / "docs" / "decks.md").partition("### Plain words")[0]
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", forms, re.MULTILINE)
    read = [saladlab.open_source("point-salad", cards={"onion-01": words}).deck.card("onion-01") for _, words in rows]
    assert len(rows) == 22
    assert [card.text for card in read] == [notation for notation, _ in rows]


@pytest.mark.parametrize("game", BOTH_GAMES)
def test_every_command_and_column_is_documented(game):
    page, run = text_of(ROOT / "docs" / "python.md"), saladlab.simulate(game, players=2, games=1)
    assert [name for table in run.manifest.tables for name in run.table(table) if f"`{name}`" not in page] == []
    page = text_of(ROOT / "docs" / "commands.md")
    names = [" ".join(path) for path, command in COMMANDS.items() if not isinstance(command, click.Group)]
    assert [name for name in names if f"`{name} " not in page] == []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(Path(path)), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
