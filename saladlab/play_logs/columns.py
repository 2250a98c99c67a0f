"""What each column of a sheet holds. The user states it with --columns, or it is guessed; the reader knows no more."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from saladlab.errors import InputError, pick, unknown
from saladlab.play_logs.values import UNITS, read_score
from saladlab.sheets.cells import column_letters
from saladlab.words import fold, printable, shorten

OF_A_PLAYER = ("player", "score", "seat", "rank", "won", "started")  # one column, or one for each player
OF_A_PLAY = ("players", "order", "first", "winner", "duration", "play", "date", "game")
FLAGS = ("unfinished", "finished", "status", "ignored")
SETTINGS = ("unit", "absent", "file")  # these name no column
SYNONYMS = {"name": "player", "names": "player", "scores": "score", "seats": "seat", "minutes": "duration"}
IN_ORDER = "columns"  # as the value of `order`
EXAMPLE = '--columns "players=Ada+Bo,first=Starter" or --columns "play=Game,player=Name,score=Points"'
Cells = tuple[int, ...]  # columns that give one value together: scores add up, and of the rest the first filled counts


@dataclass(frozen=True)
class Columns:
    roles: Mapping[str, Sequence[Cells]]
    settings: Mapping[str, str] = field(default_factory=dict)

    def __getitem__(self, role: str) -> list[int]:
        return [index for cells in self.roles.get(role, ()) for index in cells]

    def giving(self, **roles: Iterable[int]) -> Self:
        return replace(self, roles={**self.roles, **{role: [(each,) for each in own] for role, own in roles.items()}})

    def setting(self, **settings: str) -> Self:
        return replace(self, settings={**self.settings, **settings})

    @property
    def places(self) -> int:
        """How many players have columns of their own."""
        return max(len(self.roles.get(role, ())) for role in OF_A_PLAYER)

    @property
    def has_player_rows(self) -> bool:
        is_listed = (self["players"] or self["order"]) and not (self["player"] or self["seat"])
        return self.places == 1 and not is_listed

    def typed(self, header: Sequence[str]) -> str:
        """As --columns takes it. A heading that would not be read back gives way to its letter."""
        keys = [fold(heading) for heading in header]

        def name(index: int) -> str:
            is_plain = re.fullmatch(r"""[^+&=,@"$`\\!%]{1,40}""", heading := header[index])
            is_clear = is_plain and printable(heading) == heading and [*keys, IN_ORDER].count(keys[index]) == 1
            return heading if is_clear else f"@{column_letters(index)}"

        words = {"score": "players"} if self.places > 1 and not (self["players"] or self["player"]) else {}
        parts = [
            (words.get(role, role), "+".join("&".join(map(name, cells)) for cells in self.roles[role]))
            for role in (*OF_A_PLAYER, *OF_A_PLAY, *FLAGS)
            if self[role]
        ]
        return ",".join(f"{role}={value}" for role, value in [*parts, *self.settings.items()] if value)


def split_roles(typed: str) -> dict[str, str]:
    """'players=Ada+Bo,first=Starter' by role."""
    roles: dict[str, str] = {}
    for part in re.split(r",(?=[\w -]{1,40}=)", typed.strip(", ")):
        word, _, value = (each.strip() for each in part.partition("="))
        if not value:
            raise InputError(f"cannot read '{shorten(part)}'. Give each role its headings, as in {EXAMPLE}.")
        role = pick("role", SYNONYMS.get(fold(word), word), (*OF_A_PLAYER, *OF_A_PLAY, *FLAGS, *SETTINGS))
        if role in roles:
            raise InputError(f"{role} is given twice. Join its headings with +.")
        roles[role] = pick("unit", value, UNITS) if role == "unit" else value
    return roles


def find_columns(stated: Mapping[str, str], header: Sequence[str]) -> Columns:
    """The columns that are named, by heading or as @C."""
    keys = [fold(heading) for heading in header]
    letters = {f"@{column_letters(index).lower()}": index for index in range(len(header))}

    def index(name: str) -> int:
        if keys.count(key := fold(name)) > 1:
            raise InputError(f"two columns are headed '{shorten(name)}'. Name one by its letter, as in @C.")
        if key not in keys and key not in letters:
            raise unknown("heading", name.strip(), map(shorten, filter(None, header)))
        return letters[key] if key in letters else keys.index(key)

    def entries(value: str) -> list[Cells]:
        if fold(value) in keys:
            return [(index(value),)]
        return [tuple(index(name) for name in entry.split("&") if name.strip()) for entry in re.split("[+,]", value)]

    settings = {role: text for role, text in stated.items() if role in SETTINGS or (role, text) == ("order", IN_ORDER)}
    roles = {role: entries(value) for role, value in stated.items() if role not in settings}
    if len(roles.get("players", ())) > 1:
        roles["player" if "score" in roles else "score"] = roles.pop("players")
    columns = Columns(roles, settings)
    if uneven := [role for role in OF_A_PLAYER if 0 < len(roles.get(role, ())) < columns.places]:
        raise InputError(f"{uneven[0]} needs a heading for each of the {columns.places} players, joined with +.")
    if len(set(columns["score"])) < len(columns["score"]):
        raise InputError("a column of scores is named twice.")
    if all(read_score(heading) is not None for heading in header):
        raise InputError("the sheet needs a row of headings above its scores.")
    if not (columns.places > 1 or any(columns[role] for role in ("player", "seat", "play", "players", "order"))):
        raise InputError(f"it does not say who played. Name the players' columns, as in {EXAMPLE}.")
    return columns
