"""Logs of plays, as apps export them and as people keep them."""

import json

import openpyxl
import pytest
from support import DATA, write

import saladlab
from saladlab.analysis.playtests.usage import usable_plays
from saladlab.play_logs import files
from saladlab.play_logs.values import read_minutes, read_score

LOGS = DATA / "play-logs"
THREE_DUELS = [(27, 36), (34, 29), (38, 31)]  # in turn order


def usage(text, game="point-salad", names=(), columns=(), file="plays.txt", **settings):
    return usable_plays([str(write(file, text))], saladlab.open_source(game, **settings), names, columns)


def plays(text, game="point-salad", **settings):
    return [play for own in usage(text, game, **settings).plays.values() for play in own]


def causes(found):
    return {each.cause: each.plays for each in found.left_out}


def refusal(text, **settings):
    with pytest.raises(saladlab.InputError) as error:
        usage(text, **settings)
    return str(error.value)


def bg_stats(*logged, name="Point Salad", bgg_id=274960):
    games = [{"id": 1, "name": name, "bggId": bgg_id}, {"id": 2, "name": "Tiny Castles", "bggId": 900001}]
    return json.dumps({"games": games, "plays": [{"gameRefId": 1, **play} for play in logged]})


def scored(*scores, **by_player):
    players = [{name: values[index] for name, values in by_player.items()} for index in range(len(scores))]
    return {"playerScores": [{"score": score, **player} for score, player in zip(scores, players, strict=True)]}


def bgg_play(attributes="", item='name="Point Salad" objectid="274960"'):
    players = '<player name="Ada" startposition="2" score="29"/><player name="Bo" startposition="1" score="34"/>'
    return f"<play {attributes}><item {item}/><players>{players}</players></play>"


@pytest.mark.parametrize(
    ("file", "used", "wins", "scored_plays", "mean", "left_out"),
    [
        ("mixed-games.csv", 2, [2, 0], 2, 33, {"another game": 2}),
        ("zero-scores.csv", 4, [2, 2], 2, 32, {}),
        ("flagged-plays.csv", 1, [1, 0], 1, 33, {"unfinished": 1, "marked to be ignored": 1}),
        ("sum-scores.csv", 3, [2, 1], 3, 173 / 6, {}),
        ("no-seats.csv", 2, [], 2, 52, {}),
        ("start-flag.csv", 3, [2, 1], 3, 32, {}),
        ("player-is-seat.csv", 2, [1, 0, 1, 0], 2, 49.625, {}),
        ("column-per-player.csv", 3, [2, 1], 3, 32.5, {}),
        ("bgg-csv.csv", 2, [2, 0], 2, 32, {"another game": 1}),
        ("bgg-xml.xml", 2, [1, 1], 2, 35, {"another game": 1}),
        ("bgstats.json", 2, [2, 0], 2, 31, {"another game": 1}),
    ],
)
def test_each_kind_of_log(file, used, wins, scored_plays, mean, left_out):
    answer = saladlab.playtests(LOGS / file, "point-salad", games=100)
    assert answer.used.plays.tolist() == [used]
    assert [(row["plays"], row["wins"]) for row in answer.rows["playtests"]] == [(used, each) for each in wins]
    assert (answer.scores.plays[0], answer.scores["mean"][0]) == (scored_plays, pytest.approx(mean))
    assert {row["cause"]: row["plays"] for row in answer.rows["left_out"]} == left_out
    assert all(f"{cause} ({count})" in answer.findings[2] for cause, count in left_out.items())
    assert any("no verdict on seats" in finding for finding in answer.findings) == (not wins)


@pytest.mark.parametrize(
    "text",
    [
        # A row for each player
        "play,player,first,score\n1,Ada,Ada,34\n1,Bo,Ada,29\n2,Ada,Bo,31\n2,Bo,Bo,38\n3,Ada,Bo,36\n3,Bo,,27\n",
        "play,name,started,points\n1,Ada,x,34\n,Bo,,29\n2,Ada,,31\n,Bo,x,38\n3,Ada,,36\n,Bo,x,27\n",
        "play,seat,score\n1,1,34\n1,,29\n2,,31\n2,start player,38\n3,2,36\n3,1,27\n",
        "date,player,seat,score\n1 May,A,1,34\n1 May,B,2,29\n1 May,B,1,38\n1 May,A,2,31\n2 May,B,1,27\n,A,2,36\n",
        "date,game,seat,score\n1 May,1,1,34\n1 May,1,2,29\n1 May,2,1,38\n1 May,2,2,31\n2 May,1,1,27\n2 May,1,2,36\n",
        "player,first,score\nAda,x,34\nBo,,29\n\nCy,,31\nDi,x,38\n\nAda,,36\nBo,x,27\n",
        "date,game,seat,score\n1/5,Punktesalat,1,34\n,,2,29\n1/5,Azul,1,70\n,,2,80\n"
        "2/5,point-salad,1,38\n,,2,31\n3/5,Point Salad (2019),1,27\n,,2,36\n",
        "play,timestamp,seat,score\n1,9:01,1,34\n1,9:02,2,29\n2,9:03,1,38\n2,9:04,2,31\n3,9:05,1,27\n3,9:06,2,36\n",
        "play id,game id,seat,score\n1,274960,1,34\n1,274960,2,29\n2,274960,1,38\n2,274960,2,31\n"
        "3,13,1,9\n3,13,2,10\n4,274960,1,27\n4,274960,2,36\n",
        "game,seat,score,place\nmon,1,34,Home\nmon,2,29,Home\ntue,1,38,\ntue,2,31,\nwed,1,27,\nwed,2,36,\n",
        "play,player,first,score\n1,Average Joe,x,34\n1,Bo,,29\n1,Total,,63\n2,A,,31\n2,B,x,38\n3,A,,36\n3,B,x,27\n",
        "play,seat,players,score,winner\n1,1,A,34,A\n1,2,B,29,\n2,1,B,38,B\n2,2,A,31,\n3,1,B,27,A\n3,2,A,36,\n",
        # A row for each play
        "Partie,Turn order,Ada,Bo,Winner\n1,Ada/Bo,34,29,Ada\n2,Bo/Ada,31,38,Bo\n3,Bo/Ada,36,27,Ada\n",
        "Club night;2025\n\nDate;Went first;Ada;Bo;Cy;Total;Notes\n"
        "1.5.2025;ada;34;29;;63;close\n1.5.2025;B;31;30+8;-;69;\n8.5.2025;Cy;36;;27;63;\nTotal;;101;67;27;195;\n",
        "#,Starter,Ada's score,Bo's score,Winner,Margin\n1,Ada,34,29,Ada,5\n2,Bo,31,38,Bo,7\n3,Bo,36,27,Ada,9\n",
        "Ada seat,Ada score,Bo seat,Bo score\n1,34,2,29\n2,31,1,38\n2,36,1,27\n",
        "Date,First,007,NA\n2025-11-12,007,34,29\n2025-11-12,NA,31,38\n2025-11-13,NA,36,27\n",
        "game,P1,P2,P3,winner\n1,34,29,,1\n2,38,31,,P1\n3,27,36,,2\n",
        "Seat 1,Score,Seat 2,Score\nAda,34,Bo,29\nBo,38,Ada,31\nBo,27,Ada,36\n",
        "First player,Points,Second player,Points\nAda,34,Bo,29\nBo,38,Ada,31\nBo,27,Ada,36\n",
        "player1,player2,player3,score1,score2,score3,first\nA,B,,34,29,0,A\nA,B,,31,38,0,B\nA,B,,36,27,0,2\n",
        # A column for each play
        "Player,Game 1,Game 2,Game 3,Best\nAda,34,31,36,36\nBo,29,38,27,38\nFirst,Ada,Bo,Bo,\n",
        ",2025-03-01,2025-03-02,2025-03-08\nSeat 1,34,38,27\nSeat 2,29,31,36\n",
    ],
)
def test_home_made_sheets(text):
    assert sorted((play.seats_known, play.scores) for play in plays(text)) == [(2, scores) for scores in THREE_DUELS]


@pytest.mark.parametrize(
    "text",
    [
        "Ada,Bo\n34,29\n",
        "Date,Where,Ada,Bo\n1 May,Home,,\n2 May,Club,dnf,dnf\n3 May,Home,34,29\n4 May,,30,\n",
        "Player 1,Score 1,Player 2,Score 2\nAda,34,Bo,29\n",
        "play,player,seat,score\n1,Ada,0,34\n1,Bo,0,29\n",
        "play,player,start,score\n1,Ada,19:00,34\n1,Bo,19:00,29\n",
        "play,player,first,score\n1,Ada,x,34\n1,Bo,x,29\n",
        "play,player,score\n1,17,34\n1,4,29\n",
        bg_stats(scored("34", "29", seatOrder=[1, 2])),
        bg_stats(scored("34", "29", startPosition=["1", "2"], startPlayer=[False, True])),
    ],
)
def test_no_seat_is_guessed(text):
    assert [(play.seats_known, play.scores) for play in plays(text)] == [(0, (34, 29))]


@pytest.mark.parametrize(
    ("text", "seats_known", "first_scores"),
    [
        (bg_stats(scored(10, 20, 30, startPlayer=[False, True, False])), 1, (20,)),
        (bg_stats(scored("10", "20", "30", startPosition=["", "", "start player"])), 1, (30,)),
        (bg_stats(scored("10", "20", "30", startPosition=["3", "1", "2"])), 3, (20, 30, 10)),
        (bg_stats(scored(10, 20, 30, seatOrder=[1, 3, 2], startPlayer=[False, False, True])), 3, (30, 20, 10)),
        ("First,Ada,Bo,Cy\nBo,10,20,30\n", 1, (20,)),
        ("Order,Ada,Bo,Cy\nBo > Cy > Ada,10,20,30\n", 3, (20, 30, 10)),
    ],
)
def test_with_three_players_the_starter_gives_only_the_first_seat(text, seats_known, first_scores):
    [play] = plays(text)
    assert (play.seats_known, play.scores[:seats_known]) == (seats_known, first_scores)


@pytest.mark.parametrize(
    "text",
    [
        "Date,First,Ada,Bo,Cy\n2025-03-01,Bo,2,0,3\n",
        'Date,Players,First,Winner\n2025-03-01,"Ada, Bo and Cy",Bo,Bo\n',
        "play,players,winning seat\n1,3,1\n",
        "Seat 1,Seat 2,Seat 3,Winner\nBo,Cy,Ada,Bo\n",
        "play,seat,rank\n1,1,1st\n1,2,3rd\n1,3,2nd\n",
        "play,seat,player,winner\n1,1,X,x\n1,2,Y,\n1,3,1,\n",
        "play,seat,player,winner\n1,1,2,1\n1,2,1,0\n1,3,3,0\n",
        "play,game,seat,cards left\n1,Greek Salad,1,0\n1,,2,1\n1,,3,4\n2,Point Salad,1,30\n2,,2,0\n",
        bg_stats(scored(None, "", None, winner=[0, 1, 0], startPlayer=[0, 1, 0]), name="Greek Salad", bgg_id=0),
    ],
)
def test_greek_salad_plays_that_the_starter_won(text):
    [play] = plays(text, "greek-salad")
    assert (play.wins, play.seats_known > 0) == ((1, 0, 0), True)


def test_all_zeros_is_a_tie_only_where_everyone_can_go_out():
    text = "play,seat,cards left\n1,1,0\n1,2,0\n2,1,0\n2,2,2\n"
    assert causes(usage(text, "greek-salad")) == {"no result": 1}
    assert plays(text, "greek-salad", rules={"equal_turns": True})[0].wins == (0.5, 0.5)


def test_over_several_rounds_the_marked_winner_need_not_have_the_fewest_cards():
    text = "play,seat,cards left,winner\n1,1,5,x\n1,2,2,\n"
    assert "marked winner" in refusal(text, game="greek-salad")
    assert plays(text, "greek-salad", rules={"rounds": 3})[0].wins == (1, 0)


@pytest.mark.parametrize(
    ("text", "score"),
    {
        "12+9+7": 28, "12 + 9 - 3": 18, "-2+05": 3, "12+-3": 9, "=12+9": 21, "12+9=21": 21, "12+9+": 21, "13.5": 13.5,
        "21,7": 21.7, "3x4+(2*-1)": 10, "−4 pts": -4, "12+9=22": None, "1,234": None, "9**9**9": None, "1/0": None,
        "2025-11-12": None, "12 9": None, "inf": None, "1e999": None, "__import__('os')": None, "1+" * 500: None,
        "(" * 99 + "1": None, "()": None, "...": None, "9" * 150: None, "(1)(2)": None, "(2)": None,
    }.items(),
    ids=lambda value: str(value)[:12],
)  # fmt: skip
def test_scores_and_sums(text, score):
    assert read_score(text) == score


@pytest.mark.parametrize(
    ("text", "minutes"),
    {
        "25": 25, "25 min": 25, "12,5": 12.5, "1h 10m": 70, "1h10": 70, "0:25": 25, "0:24:30": 24.5, "24:30": 24.5,
        "0": None, "": None, "-5": None, "ages": None, "15-20": None,
    }.items(),
)  # fmt: skip
def test_durations(text, minutes):
    assert read_minutes(text) == minutes


@pytest.mark.parametrize(
    ("heading", "cell", "minutes"),
    [("Time", "20", 20), ("Time", "19:30", None), ("Duration (s)", "900", 15), ("Length (turns)", "24", None)],
)
def test_a_heading_can_say_that_a_length_is_not_minutes(heading, cell, minutes):
    assert plays(f"{heading},Ada,Bo\n{cell},34,29\n")[0].minutes == minutes


@pytest.mark.parametrize(
    "text",
    [
        bg_stats(scored(34, 29), scored(1, 2) | {"incomplete": True}, scored(1, 2) | {"ignored": True}),
        "<plays>" + bgg_play('incomplete="0"') + bgg_play('incomplete="1"') + bgg_play('nowinstats="1"') + "</plays>",
        "Finished?,Ignore,Ada,Bo\nyes,,34,29\nno,,1,2\nyes,x,1,2\n",
        "play,seat,score,status,ignored\n1,1,34,ok,FALSE\n1,2,29,,\n2,1,1,,\n2,2,,Abandoned,\n3,1,1,,TRUE\n3,2,2,,\n",
    ],
)
def test_flags_are_honoured(text):
    found = usage(text)
    assert [play.scores for play in found.plays[2]] == [(34, 29)]
    assert causes(found) == {"unfinished": 1, "marked to be ignored": 1}


def test_each_play_of_an_export_is_used_or_counted():
    logged = [scored(34, 29), {"durationMin": 12} | scored("", ""), scored(1, 2) | {"gameRefId": 2}, scored(9), {}]
    logged += [scored(1, 2) | {"usesTeams": True}, scored("lots", 2), scored(1, 2, winner=[True, False])]
    logged += [scored(0, 0, winner=[True, False]), scored(1, 2) | {"gameRefId": 9}, {"playerScores": [[], 7]}]
    found = usage(bg_stats(*logged, scored(1, 2, 3)), players=2)
    assert [(play.scores, play.minutes) for play in found.plays[2]] == [((34, 29), None), (None, 12)]
    assert [row.cause for row in found.skipped] == [
        *("another game", "player count", "no result", "played in teams", "unreadable score", "unclear winner"),
        *("only a winner", "no game named", "no result", "player count"),
    ]


def test_several_plays_logged_as_one_count_once():
    found = usage("""<plays total="250">""" + bgg_play('quantity="3" length="45"') + "</plays>")
    assert [(play.scores, play.minutes) for play in found.plays[2]] == [((34, 29), None)]
    assert "1 of 250" in found.remarks[0]


@pytest.mark.parametrize(("name", "bgg_id"), [("Салат", 274960), ("SALADE 2 POINTS", 0), ("PointSalad", None)])
def test_the_game_is_found_by_id_or_by_any_editions_name(name, bgg_id):
    assert len(plays(bg_stats(scored(34, 29), scored(1, 2) | {"gameRefId": 2}, name=name, bgg_id=bgg_id))) == 1


@pytest.mark.parametrize(
    "text",
    [
        bg_stats(scored(34, 29), name="Veg Draft", bgg_id=0),
        "<plays>" + bgg_play(item='name="Veg Draft" objectid="7"') + "</plays>",
        "Game,Ada,Bo\nVeg Draft,34,29\n",
        "date,game,player,score\n1 May,Veg Draft,Ada,34\n1 May,Veg Draft,Bo,29\n",
    ],
)
def test_a_log_of_other_games_is_refused_until_one_is_named(text):
    assert "no play of 'Point Salad', only of 'Veg Draft'" in refusal(text)
    assert len(plays(text, names=["veg draft"])) == 1


def test_a_title_that_may_be_a_slip_is_pointed_out():
    found = usage("Game,Ada,Bo\nPoint Salad,34,29\nPiont Salad,3,2\nPoint City,40,30\n")
    assert causes(found) == {"another game": 2}
    assert found.remarks[-1].endswith('--game "Point Salad" --game "Piont Salad"')


@pytest.mark.parametrize("winner", ["", "Winner"])
@pytest.mark.parametrize("names", ["Players", "Turn order"])
def test_scores_listed_beside_their_players_are_read_under_a_question(names, winner):
    rows = [
        ["When", names, "Scores", "Time", winner],
        ["3/1/26", "Ada, Bo, Cy", "61, 48, 54", "25", winner and "Ada"],
        ["4/1/26", "Bo, Cy, Ada", "40, 49, 41", "20", winner and "Cy"],
    ]
    found = usage("\n".join(map(";".join, rows)))
    assert [sorted(play.scores) for play in found.plays[3]] == [[48, 54, 61], [40, 41, 49]]
    assert "Does 'Scores' list the scores?" in found.remarks[0]


def test_a_workbook_with_a_sheet_for_each_game():
    book = openpyxl.Workbook()
    for title, scores in (("Azul", [70, 80]), ("Point Salad", [34, 29])):
        sheet = book.create_sheet(title)
        sheet.append(["Ada", "Bo"])
        sheet.append(scores)
    book.save("plays.xlsx")
    assert usable_plays(["plays.xlsx"], saladlab.open_source("point-salad"), ()).plays[2][0].scores == (34, 29)
    with pytest.raises(saladlab.InputError, match="Name one"):
        usable_plays(["plays.xlsx"], saladlab.open_source("greek-salad"), ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("file", ["bgstats.json", "bgg-xml.xml"])
def test_an_export_is_known_by_its_contents(file, encoding):
    path = write("saved.txt", "\r\n" + (LOGS / file).read_text(encoding="utf-8"), encoding)
    assert len(usable_plays([str(path)], saladlab.open_source("point-salad"), ()).plays[2]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE plays [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><plays>&b;</plays>', "entities"),
        ('<!DOCTYPE plays [<!ENTITY a SYSTEM "plays.txt">]><plays>&a;</plays>', "entities"),
        ("<plays>" + "<a>" * 100_000, "nested too deeply"),
        ('{"plays":' + "[" * 100_000, "nested too deeply"),
        ('{"plays":' + "[]," * 1_100_000, "more than the limit"),
        ("a,b\n" * 1_100_000, "more than the limit"),
        ("a," * 5000 + "\n1,2" * 5000, "more than the limit"),
        ('{"plays": ' + "9" * 5000 + "}", "number too long"),
        ("<plays><play>", "not valid XML"),
        ("<?xml version='1.0'?><items/>", "no <play>"),
        ('{"plays": [', "line 1 is not valid JSON"),
        ('{"plays": 3, "games": []}', "not a BG Stats export"),
        ('{"plays": [], "games": []}', "lists none"),
        ("play,seat,scoer\n1,1,3\n", "'scoer' meant to be 'score'"),
        ("play,seat,hue\n1,1,3\n1,2,5\n2,1,4\n2,2,9\n", "no header of a play log"),
        ("Round,Ada\n1,34\n2,29\n", "a column of scores for each player"),
        ("Ada,Bo,Ada\n1,2,3\n", "two columns are headed 'Ada'"),
        ("Player,Game 1,Game 2\n", "no header of a play log"),
        ("First,Ada,Bo,Cy\nCy,34,29,\nAda,3,,lots\nAda,,,4\n", "'Cy' started it, but has no score"),
        ("play,game,name,score\n1,Flip 7,A,3\n1,Flip 7,B,4\n2,Azul,A,5\n2,Azul,B,6\n", "no play of 'Point Salad'"),
        ("\n", "empty"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_no_log_is_refused_with_the_cause(text, cause):
    assert cause in refusal(text)


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_LOG_BYTES", 2**20)
    assert "larger than the limit" in refusal(bg_stats({"comments": "x" * 2**20}))


@pytest.mark.parametrize("kind", ["json", "xml", "csv"])
@pytest.mark.slow
def test_twenty_thousand_plays(kind):
    comment = "x" * 300
    texts = {
        "json": bg_stats(*[scored("30+4", "29") | {"comments": comment}] * 20_000),
        "xml": "<plays>" + bgg_play(f'location="{comment}"') * 20_000 + "</plays>",
        "csv": "comments,player 1 score,player 2 score\n" + f"{comment},34,29\n" * 20_000,
    }
    assert len(texts[kind]) > 5 * 2**20
    assert [play.scores for play in plays(texts[kind])] == [(34, 29)] * 20_000
