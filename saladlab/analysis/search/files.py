"""The files from which a tuned scenario can be played again."""

from saladlab.analysis.answer import File
from saladlab.rule_files.file import check_trusted
from saladlab.scenario.file import write_scenario
from saladlab.scenario.model import Scenario
from saladlab.sheets.writer import to_csv

TUNED_SCENARIO, TUNED_DECK = "tuned.toml", "deck.csv"


def tuned_files(tuned: Scenario, name: str = TUNED_SCENARIO) -> list[File]:
    check_trusted(tuned.rule_files)  # opening the scenario would run them
    rule_files = [File(file.name, "Rule file", file.source) for file in tuned.rule_files]
    if tuned.deck == tuned.game.read_deck():
        return [File(name, "Scenario", write_scenario(tuned, None)), *rule_files]
    return [
        File(name, "Scenario", write_scenario(tuned, TUNED_DECK)),
        File(TUNED_DECK, "Deck", to_csv(tuned.deck.rows_as_written())),
        *rule_files,
    ]
