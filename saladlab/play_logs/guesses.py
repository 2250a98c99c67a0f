"""What a sheet's columns seem to hold, by their headings. Leave a new doubt to doubts.py, and guess no more here."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from saladlab.errors import InputError
from saladlab.limits import MAX_PLAYERS
from saladlab.play_logs.columns import IN_ORDER, OF_A_PLAYER, Columns
from saladlab.play_logs.headings import (
    NOT_A_NAME,
    PLAY_ROWS,
    ROLE_WORDS,
    SELDOM_A_NAME,
    owner,
    with_numbers_for_ordinals,
)
from saladlab.play_logs.row_groups import filled, group_rows
from saladlab.play_logs.sheet_plays import result_rows
from saladlab.play_logs.titles import Titles
from saladlab.play_logs.values import are_seats, is_blank, lowered, read_score, read_seat, unit_in
from saladlab.sheets.reader import Layout, Sheet
from saladlab.words import listing, shorten, whole_number

OWN_ROLES = (*OF_A_PLAYER, "players", "order", "first", "winner", "duration", "unfinished", "finished", "status")
IN_TURN = "The players are numbered and no seat is given, so the lowest number is taken to have gone first."
NOT_SEATS = "'Player 1' is not taken to have gone first. If so, head the columns 'Seat 1', 'Seat 2' and so on."
Place = dict[str, list[int]]  # one player's columns, by role


def guess_columns(sheet: Sheet, layout: Layout, titles: Titles) -> Columns:
    """What is taken for granted goes into the sheet's remarks."""
    header = with_numbers_for_ordinals(sheet.header) if layout is PLAY_ROWS else sheet.header
    claims = [(*named, index) for index, heading in enumerate(header) if (named := layout.column_for(heading))]
    known = {kind: index for kind, _, index in sorted(claims, reverse=True)}
    for index, heading in enumerate(header):
        if re.match("duration|length|(play ?)?time[ _]", lowered(heading)) and unit_in(heading):  # as in 'duration_ms'
            known.setdefault("duration", index)
    columns = Columns({kind: [(index,)] for kind, index in known.items() if kind in OWN_ROLES})
    columns = _with_labels(sheet, columns, known, titles, layout is PLAY_ROWS)
    if "duration" in known:
        heading, has_colon = lowered(header[known["duration"]]), ":" in "".join(filled(sheet.rows, columns["duration"]))
        if (heading == "time" and has_colon) or re.search("turn|round|lap", heading):
            columns = columns.giving(duration=[])
    if layout is not PLAY_ROWS:
        return _of_player_rows(sheet, columns)
    taken = {*(index for *_, index in claims), *columns["game"], *columns["duration"]}
    return _of_play_rows(sheet, columns, {at: text for at, text in enumerate(header) if text and at not in taken})


def _with_labels(sheet: Sheet, columns: Columns, known: Mapping[str, int], titles: Titles, by_play: bool) -> Columns:
    """Unless they name the game, `game` and `game id` number the plays. Its name is known under any heading."""

    def of(*kinds: str) -> list[int]:
        return [known[kind] for kind in kinds if kind in known and sheet.filled_cells(known[kind])]

    cells = filled(sheet.rows, of("game"))
    wordy = [cell for cell in cells if len(cell) > 2 and not cell[-1].isdigit()]
    cannot_number = by_play or known.keys() & {"game-id", "match", "date"} or len(wordy) > MAX_PLAYERS * len(set(wordy))
    has_titles = (wordy and "play" in known) or (2 * len(wordy) > len(cells) and cannot_number)
    games = of("game-name" if "game-name" in known or not has_titles else "game", "bgg-id")
    free = set(range(len(sheet.header))) - set(known.values()) | set(of("game", "game-id", "game-name", "bgg-id"))
    rows = [row for row in sheet.rows if sum(map(bool, row.cells)) > 1]  # and no title between them
    naming = [at for at in sorted(free) if any(cell in titles for cell in set(filled(rows, [at])))]
    naming = [at for at in naming if not re.search("note|comment", lowered(sheet.header[at]))]
    if naming and not set(naming) & set(games):
        games = naming
        if naming[0] not in known.values():
            sheet.remarks.append(f"Column {sheet.column_name(naming[0])} is read as the name of the game.")
    games += [at for at in of("game-id") if at in naming and at not in games]
    labels = [at for at in of("play", "game-id", "game", "match") if at not in games]
    dates = [at for at in of("date", "session", "table", "match", "game", "game-id") if at not in games + labels[:1]]
    return columns.giving(game=games, play=labels[:1], date=dates, ignored=of("ignored", "nowinstats"))


def _of_player_rows(sheet: Sheet, columns: Columns) -> Columns:
    if (counts := filled(sheet.rows, columns["players"])) and whole_number(counts[0]) is None:  # names, then
        columns = columns.giving(player=columns["player"] or columns["players"], players=[])
    if not (columns["seat"] or columns["first"]):
        groups, _ = group_rows(result_rows(sheet, columns), columns)
        numbered = sum(are_seats([row.at(columns["player"][0]) for row in rows]) for rows in groups)
        numbers = {read_seat(row.at(columns["player"][0])) for row in sheet.rows}
        if 2 * numbered > len(groups) and numbers <= set(range(MAX_PLAYERS + 1)):
            columns = columns.giving(seat=columns["player"])
            sheet.remarks.append(IN_TURN)
    return columns


def _of_play_rows(sheet: Sheet, columns: Columns, headings: Mapping[int, str]) -> Columns:
    numbered = _numbered_players(sheet, headings)
    places = numbered or _named_players(sheet, headings)
    if len(places) == 1 or not (places or columns["players"] or columns["order"]):
        raise InputError(f"{sheet.name}: needs a column of scores for each player, headed with the name.")
    roles = {role: [tuple(place.get(role, ())) for place in places] for role in OF_A_PLAYER}
    columns = Columns({**columns.roles, **{role: own for role, own in roles.items() if any(own)}})
    if not numbered:
        return columns
    if any(owner(heading).is_seat for heading in headings.values()):
        return columns.giving(order=[]).setting(order=IN_ORDER)
    if any(columns[role] for role in ("seat", "started", "first", "order")):
        return columns
    sheet.remarks.append(NOT_SEATS if columns["player"] else IN_TURN)
    return columns if columns["player"] else columns.setting(order=IN_ORDER)


def holds_scores(sheet: Sheet, index: int) -> bool:
    """Mostly numbers, and not 1, 2, 3 and so on, which count the plays."""
    cells = [cell for cell in sheet.filled_cells(index) if not is_blank(cell)]
    counts_plays = len(cells) > 2 and all(cell == str(number) for number, cell in enumerate(cells, 1))
    return bool(cells) and not counts_plays and 2 * sum(read_score(cell) is not None for cell in cells) >= len(cells)


def _settle(sheet: Sheet, place: Place) -> Place:
    """A column headed with the player alone holds the scores, or else the names."""
    for index in place.pop("", ()):
        if "score" not in place and holds_scores(sheet, index):
            place["score"] = [index]
        elif "score" in place or not all(map(is_blank, sheet.filled_cells(index))):
            place.setdefault("player", [index])
    names = sorted(place.get("player", ()), key=lambda index: "username" in lowered(sheet.header[index]))
    return {role: own[:1] for role, own in place.items()} | {"player": names}


def _numbered_players(sheet: Sheet, headings: Mapping[int, str]) -> Sequence[Place]:
    places: dict[int, Place] = {}
    latest = None
    for index, heading in headings.items():
        whose = owner(heading)
        if whose.number is not None:
            latest = places.setdefault(whose.number, defaultdict(list))
            latest[ROLE_WORDS.get(whose.word, whose.word)].append(index)
        elif latest is not None and lowered(heading) in ROLE_WORDS:  # as in 'Player 1, Score, Player 2, Score'
            latest[ROLE_WORDS[lowered(heading)]].append(index)
    return [_settle(sheet, places[number]) for number in sorted(places)] if len(places) > 1 else []


def _named_players(sheet: Sheet, headings: Mapping[int, str]) -> Sequence[Place]:
    """'Ada' or 'Ada's score' over scores, perhaps with 'Ada seat' beside it."""
    places: dict[str, Place] = {}
    for index, heading in headings.items():
        name = lowered(owner(heading).name)
        if not NOT_A_NAME.search(name.replace("_", " ")) and name not in ROLE_WORDS:
            places.setdefault(name, defaultdict(list))[ROLE_WORDS.get(owner(heading).word, "")].append(index)
    for name, place in places.items():
        if len(scores := [at for at in place.get("", []) + place.get("score", []) if holds_scores(sheet, at)]) > 1:
            both = listing(dict.fromkeys(map(sheet.column_name, scores)))
            raise InputError(f"{sheet.name}: two columns are headed {both}, for '{shorten(name)}'.")
    settled = {name: _settle(sheet, place) for name, place in places.items()}
    scored = {name: own for name, own in settled.items() if "score" in own and holds_scores(sheet, own["score"][0])}
    likely = [place for name, place in scored.items() if not SELDOM_A_NAME.search(name.replace("_", " "))]
    return likely if len(likely) > 1 else list(scored.values())
