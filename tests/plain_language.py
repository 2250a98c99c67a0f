"""The rules for a default answer that can be measured: short sentences, few figures and the table's own words."""

import re

from saladlab.analysis.wording.summary import Priority

LONGEST_SENTENCE, FIGURES_IN_A_SENTENCE, SENTENCES_IN_AN_ANSWER = 30, 4, 3
TRADE_WORDS = ("pp", "seat gap", "verdicts?", "flagged", "patterns?", "intervals?", "percentage points?")
TEST_STATES = ("too close to call", "more games to check", "not yet shown", "in place of")
BANNED = re.compile(rf"\b({'|'.join(TRADE_WORDS + TEST_STATES)})\b", re.IGNORECASE)
VEGETABLE_LETTER = re.compile(r"(/|most |fewest )[ABC]\b|\b[ABC] [+=]")
QUOTATION = re.compile(r'“.*?”|".*?"|\[.*?\]')
COMMAND_OR_PATH = re.compile(r"saladlab .*|^[\w ]+: \S*[/\\.]\w\S*$")
TABLE_ROW = re.compile(r"─|\S {3}")


def sentences_in(text):
    prose = [COMMAND_OR_PATH.sub("", line).strip() for line in text.splitlines() if not TABLE_ROW.search(line)]
    unquoted = [QUOTATION.sub("That", re.sub(r"^\d+\. ", "", line)) for line in prose]
    return [sentence for line in unquoted for sentence in re.split(r"(?<=[.?!]) +(?=[A-Z])", line) if sentence]


def faults_in(text):
    """A quoted card or rule counts as one word. Tables, commands and paths are not prose."""
    faults = [f"a letter for a vegetable: {line}" for line in text.splitlines() if VEGETABLE_LETTER.search(line)]
    for sentence in sentences_in(text):
        if len(sentence.split()) > LONGEST_SENTENCE:
            faults.append(f"too long: {sentence}")
        if len(re.findall(r"\d+(?:[,.]\d+)*", sentence)) > FIGURES_IN_A_SENTENCE:
            faults.append(f"too many figures: {sentence}")
        faults += [f"'{word}': {sentence}" for word in BANNED.findall(sentence)]
    return faults


def assert_plain(text):
    assert sentences_in(text)
    assert faults_in(text) == []


def assert_well_made(summary, is_report=False):
    """It says what was played and what to do, and answers in three sentences besides any that must lead."""
    assert summary.played
    assert summary.points
    assert summary.next_line
    counts = {point.claim: len(sentences_in(" ".join(point.sentences))) for point in summary.points}
    assert max(counts.values()) <= SENTENCES_IN_AN_ANSWER, counts
    usual = [counts[point.claim] for point in summary.points if point.priority >= Priority.USUAL]
    assert is_report or sum(usual) <= SENTENCES_IN_AN_ANSWER, counts
