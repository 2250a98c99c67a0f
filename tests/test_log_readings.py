"""Sheets with more than one reading, --columns, and several logs at once."""

import json
import re
import shlex
from statistics import mean

import pytest
from support import DATA, write

import saladlab
from saladlab.analysis.playtests.usage import usable_plays

LOGS = DATA / "play-logs"
DUELS = "date,first,Ada,Bo\n2025-03-01,Bo,34,29\n2025-03-02,Ada,41,38\n2025-03-03,Ada,20,38\n"


def usage(*logs, game="point-salad", columns=()):
    """Each log is a file of the test data, or a text."""
    files = [write(f"log{at}.csv", log) if "\n" in log else LOGS / log for at, log in enumerate(logs, 1)]
    return usable_plays(list(map(str, files)), saladlab.open_source(game), (), columns)


def plays(found):
    return [play for own in found.plays.values() for play in own]


def offered(*texts):
    """The values of the --columns in a question, as a shell would pass them on."""
    return [shlex.split(line)[1] for text in texts for line in re.findall(r"(?m)^  (--columns .*)$", text)]


def with_column(heading, *cells):
    return "".join(f"{row},{cell}\n" for row, cell in zip(DUELS.splitlines(), (heading, *cells), strict=True))


@pytest.mark.parametrize(
    ("log", "sizes", "points", "starter_wins", "readings"),
    [
        ("from-zero.csv", [3] * 4, 45.08, 4, 0),
        ("other-games.csv", [2] * 2, 35, 0, 0),
        ("listed-scores.csv", [2] * 4, 39.5, 0, 2),
        ("game-length.csv", [2] * 3, 33.33, 1, 0),
        (with_column("Time taken", 45, 50, 40), [2] * 3, 33.33, 1, 0),
        (with_column("Minuten", 45, 50, 40), [2] * 3, 33.33, 1, 0),
        (with_column("Stars", 4, 5, 3), [2] * 3, 33.33, 1, 0),
        ("surname.csv", [3] * 3, 40.56, 0, 2),
        ("rounds.csv", [2] * 2, 66, 1, 2),
        ("two-tables.csv", [2] * 2, 31.5, 0, 0),
        ("name-and-score.csv", [2] * 3, 36, 0, 0),
        ("ranks.bgsplay", [2] * 3, 38.5, 1, 0),
        ("pages.xml", [2] * 3, 35, 2, 0),
        ("game-column.csv", [2] * 2, 31.5, 1, 0),
        ("title-column.csv", [2] * 2, 31.5, 1, 0),
        ("play,seat,score\n1,0,34\n1,1,29\n2,1,30\n2,0,31\n", [2] * 2, 31, 2, 0),
        (re.sub("(?m)^(?=.)", ",", DUELS), [2] * 3, 33.33, 1, 0),
        (DUELS.replace("Bo", "Stars"), [2] * 3, 33.33, 1, 0),
        (DUELS.replace("date", "Tag").replace("29\n", "29\nPoint Salad\n"), [2] * 3, 33.33, 1, 0),
        (with_column("Cy", 36, 22, 31), [3] * 3, 32.11, 1, 0),
    ],
)
def test_the_likeliest_reading(log, sizes, points, starter_wins, readings):
    found = usage(log)
    assert [play.players for play in plays(found)] == sizes
    assert mean(score for play in plays(found) for score in play.scores) == pytest.approx(points, abs=0.01)
    assert sum(play.wins[0] for play in plays(found) if play.seats_known) == starter_wins
    assert len(offered(*found.remarks)) == readings


@pytest.mark.parametrize(
    ("log", "asked", "other_first_play"),
    [
        ("zero-sat-out.csv", "score of 0 sit out", "Ada 34, Bo 29; Bo started"),
        ("surname.csv", "Did 'Ann Best' play", "Ada 34, Bo 29; Bo started"),
        ("rounds.csv", "add up", "Ada R1 34, Ada R2 29, Bo R1 30, Bo R2 20"),
        (with_column("Czas", 47, 52, 43), "Did 'Czas' play", "Ada 34, Bo 29; Bo started"),
        (with_column('"a+b, ""c"" $x"', 2, 3, 1), "a+b", "Ada 34, Bo 29; Bo started"),
        (with_column("Kim Sum", 36, 22, 31), "Did 'Kim Sum' play", "Ada 34, Bo 29, Kim Sum 36; Bo started"),
        (with_column("Length", 900, 840, 960), "What unit", "Ada 34, Bo 29; Bo started; 15 minutes"),
        (with_column("Length", "2:30", "3:00", "1:45"), "What unit", "Ada 34, Bo 29; Bo started; 2.5 minutes"),
        ("Tisch,player,score\n1,Ada,30\n1,Bo,20\n2,Cy,31\n2,Di,45\n", "'Tisch' tell plays apart", "Ada 30, Bo 20"),
        ("Ada,Bo,Cy,minutes\n2,1,3,20\n1,3,2,25\n", "places", "Ada, Bo, Cy; Bo won; 20 minutes"),
        ("first,Ada,Bo\n" + "Ada,34,29\nBo,30,41\n" * 4, "starting, or about winning", "Ada 34, Bo 29"),
    ],
)
def test_a_question_gives_the_columns_for_each_reading(log, asked, other_first_play):
    found = usage(log)
    assert asked in found.remarks[0]
    own, other = (usage(log, columns=[columns]) for columns in offered(found.remarks[0]))
    assert plays(own) == plays(found) != plays(other)
    assert other.first_plays == [f"The first play is read as “{other_first_play}”."]
    assert own.remarks == other.remarks == []


def test_several_doubts_are_also_offered_together():
    log = "Ada,Bo,Cy,Spielzeit\n38,31,0,25\n29,42,44,20\n51,48,40,15\n"
    found = usage(log, columns=offered(usage(log).remarks[0])[-1:])
    assert [play.scores for play in plays(found)] == [(38, 31), (29, 42, 44), (51, 48, 40)]


def test_a_sheet_with_no_usable_play_as_it_stands_is_refused_with_its_other_reading():
    log = "Ada,Bo,Czas,Winner\n34,29,47,Ada\n30,41,52,Bo\n"
    with pytest.raises(saladlab.InputError, match="Did 'Czas' play") as error:
        usage(log)
    assert len(plays(usage(log, columns=offered(str(error.value))[1:]))) == 2


@pytest.mark.parametrize("log", sorted(path.name for path in LOGS.iterdir() if path.suffix in (".csv", ".xlsx")))
def test_the_guessed_columns_can_be_stated(log):
    game = "greek-salad" if log == "minutes-seconds.csv" else "point-salad"
    found = usage(log, game=game)
    assert plays(usage(log, game=game, columns=shlex.split(found.guessed_columns[0])[1:])) == plays(found)


@pytest.mark.parametrize(
    ("log", "columns"),
    [
        (
            "Club,2025\nSpiel,Wer,Ada,Bo,Cy\nAzul,Bo,7,8,1\nPoint Salad,Bo,34,29,63\n",
            "players=Ada+Bo,first=Wer,game=Spiel",
        ),
        ("Partie;Wer;Punkte;Platz\n1;Ada;34;2\n1;Bo;29;1\n", "play=partie, name=Wer, score=Punkte, seat=Platz"),
        ("a,b,x,x\nBo,Ada,29,34\n", "players=a+b,score=@C+@D,order=columns"),
        ("Who,Mon\nAda,34\nBo,29\nStarter,Bo\n", "players=Ada,Bo,first=Starter"),
        ("Player,Game 1,Game 2\nAda,34,\nBo,29,\nFirst,Bo,Ada\n", "players=Ada+Bo,first=First"),
        ('Who,Points\n"Bo, Ada",29-34\n', "order=Who,score=Points"),
        ("s,Ada,Bo,Cy\nBo,34,29,dnp\n", "players=Ada+Bo+Cy,first=s,absent=DNP"),
    ],
)
def test_stated_columns_are_read_whatever_their_headings(log, columns):
    assert [(play.seats_known, play.scores) for play in plays(usage(log, columns=[columns]))] == [(2, (29, 34))]


def test_with_stated_columns_no_other_is_read():
    [play, *_] = plays(usage(with_column("minutes", 20, 21, 22), columns=["players=Ada+Bo"]))
    assert (play.seats_known, play.minutes) == (0, None)


@pytest.mark.parametrize(
    ("log", "columns", "cause"),
    [
        (DUELS, "players=Ada+Boo", "unknown heading 'Boo'. Did you mean 'Bo'"),
        (DUELS, "players=Ada+Bo,frist=first", "Did you mean 'first'"),
        (DUELS, "Ada+Bo", "Give each role its headings"),
        (DUELS, "players=Ada+Bo,players=Ada", "given twice"),
        (DUELS, "players=Ada+Bo,seat=first", "seat needs a heading for each of the 2 players"),
        (DUELS, "players=Ada+Ada", "twice"),
        (DUELS, "first=first", "who played"),
        (DUELS, "players=Ada+Bo,unit=days", "unknown unit"),
        (DUELS, "file=other.csv,players=Ada+Bo", "not one of the files"),
        ("x,x\n1,2\n", "players=x+x", "by its letter"),
        ("34,29\n30,31\n", "players=@A+@B", "row of headings"),
        ("pages.xml", "players=Ada+Bo", "is an export"),
    ],
)
def test_faulty_columns_are_refused_with_the_cause(log, columns, cause):
    with pytest.raises(saladlab.InputError, match=cause):
        usage(log, columns=[columns])


@pytest.mark.parametrize(
    ("log", "game", "minutes"),
    [
        ("minutes-seconds.csv", "greek-salad", [2.5, 3, 3.5]),
        ("long-plays.xlsx", "point-salad", [18, 26, 27, 29, 31]),
        (with_column("Duration (ms)", 150000, 180000, 210000), "point-salad", [2.5, 3, 3.5]),
        (with_column("Time [sec]", 150, 180, 210), "point-salad", [2.5, 3, 3.5]),
        (with_column("playtime_ms", 150000, 180000, 210000), "point-salad", [2.5, 3, 3.5]),
        (with_column("duration_seconds", 150, 180, 210), "point-salad", [2.5, 3, 3.5]),
        (with_column("Duration (mm:ss)", "00:02:30", "03:00:00", "0:30"), "point-salad", [2.5, 3, 0.5]),
        (with_column("Duration", "2:30", "4:30", "6:00"), "point-salad", [2.5, 4.5, 6]),
        (with_column("Duration", "0:45", "1:05", "0:30"), "point-salad", [45, 65, 30]),
    ],
)
def test_durations_are_read_in_their_unit(log, game, minutes):
    assert [play.minutes for play in plays(usage(log, game=game))] == pytest.approx(minutes)


def test_a_duration_that_cannot_be_read_is_pointed_out():
    assert "'ages'" in usage(with_column("Duration", 20, "ages", 0)).remarks[0]


def test_start_positions_may_count_from_zero_in_an_export():
    text = (LOGS / "pages.xml").read_text(encoding="utf-8")
    found = usage(re.sub(r'startposition="(\d)"', lambda seat: f'startposition="{int(seat[1]) - 1}"', text))
    assert plays(found) == plays(usage("pages.xml"))
    assert "numbered from 0" in found.remarks[0]


def test_pages_may_be_one_file_each_and_may_overlap():
    text = (LOGS / "pages.xml").read_text(encoding="utf-8")
    first, second = re.split(r"(?=<\?xml)", text)[1:]
    assert "2 of 3" in usage(first).remarks[0]
    assert (plays(usage(first, second)), usage(first, second).remarks) == (plays(usage(text)), [])
    assert plays(usage(text, second)) == plays(usage(text + second)) == plays(usage(text))
    assert len(plays(usage(second, second.replace('id="200"', 'id="201"')))) == 2


def test_a_play_that_two_files_hold_counts_once():
    later = DUELS.replace("2025-03-01,Bo,34,29", "4.3.2025,Bo,34,29").replace("2025-03-02", "2.3.2025")
    export = {
        "games": [{"id": 1, "name": "Point Salad"}],
        "players": [{"id": 1, "name": "Ada"}, {"id": 2, "name": "Bo"}],
        "plays": [
            {
                "gameRefId": 1,
                "playDate": "2025-03-01 20:00:00",
                "playerScores": [{"playerRefId": 2, "score": 29}, {"playerRefId": 1, "score": 34}],
            }
        ],
    }
    found = usage(DUELS, later, json.dumps(export) + "\n")
    assert len(plays(found)) == 4
    assert [(row.file, row.row) for row in found.skipped] == [("log2.csv", 3), ("log2.csv", 4), ("log3.csv", 1)]
    assert found.remarks == ["3 plays logged twice are counted once."]


@pytest.mark.parametrize("day", ["01.03.2025", "3/1/25", "1 Mar 2025", '"Saturday, March 1, 2025"', "45717"])
def test_a_repeat_is_known_however_its_day_is_written(day):
    log = "date,Ada,Bo\n{},34,29\n"
    assert len(plays(usage(log.format("2025-03-01"), log.format(day)))) == 1
    assert len(plays(usage(log.format("2025-04-01"), log.format(day)))) == 2


def test_without_dates_only_a_copy_is_taken_for_one():
    evening, other = "Ada,Bo\n0,3\n2,0\n0,1\n", "Ada,Bo\n0,3\n4,0\n0,2\n"
    assert len(plays(usage(evening, evening + "5,0\n", game="greek-salad"))) == 4
    found = usage(evening, other, game="greek-salad")
    assert (len(plays(found)), "may repeat 1 play" in found.remarks[0]) == (6, True)


def test_each_of_several_files_has_its_own_columns_and_may_hold_other_games():
    logs = with_column("Czas", 47, 52, 43), "Cy,Di\n30,20\n", "play,game,seat,score\n1,Azul,1,70\n1,Azul,2,80\n"
    found = usage(*logs)
    assert "log3.csv has no play of 'Point Salad'" in found.remarks[1]
    assert [play.players for play in plays(usage(*logs, columns=offered(found.remarks[0])[1:]))] == [2] * 4


def test_the_default_answer_shows_the_first_play_and_then_any_question(cli):
    write("a.csv", with_column("Czas", 47, 52, 43))
    write("b.csv", "Cy,Di\n30,20\n")
    line = "playtests a.csv b.csv --against point-salad -n 100"
    printed = cli(line).stdout
    places = [printed.index(text) for text in ("Ada 34, Bo 29, Czas 47; Bo started", "Did 'Czas' play", "simulation")]
    assert places == sorted(places)
    stated = cli(f"{line} --columns", offered(printed)[1]).stdout
    assert ("Ada 34, Bo 29; Bo started" in stated, "Czas" in stated) == (True, False)
    answer = saladlab.playtests(["a.csv"], "point-salad", columns={"players": ["Ada", "Bo"]}, games=100)
    assert (answer.used.players.tolist(), "--columns players=Ada+Bo" in answer.command) == ([2], True)
