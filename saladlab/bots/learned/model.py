"""Model files: a game's networks, as a NumPy .npz of plain arrays. Reading one runs no code."""

import hashlib
import io
import json
import stat
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from tokenize import TokenError
from typing import Any, Self

import numpy as np

from saladlab.bots.learned.policy_weights import policy_arrays
from saladlab.bots.learned.weights import InputShape, Weights
from saladlab.errors import InputError
from saladlab.limits import MAX_FILE_BYTES, MAX_PLAYERS
from saladlab.words import shorten

FORMAT = 1  # a change in what any feature means is a new format, since users keep the models that they train
NETWORKS = {"duel": 2, "few": 4, "crowd": MAX_PLAYERS}  # a model's value networks, and the most players for each
ABOUT = "about"
LARGEST_WEIGHT = 1e4
REMEDY = "`saladlab train` makes a new one."
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError)
_UNREADABLE = (*_BAD_ARCHIVE, ValueError, KeyError, TypeError, SyntaxError, TokenError)


def network_for(players: int) -> str:
    return next(network for network, most in NETWORKS.items() if players <= most)


def policy_of(network: str) -> str:
    """The name of the policy network that goes with a value network."""
    return f"{network}_policy"


def is_sound(weights: Weights) -> bool:
    return all((np.abs(values) < LARGEST_WEIGHT).all() for values in weights.values())


@dataclass(frozen=True, eq=False)
class Model:
    game: str
    networks: Mapping[str, Weights]  # any of its value networks may lack a policy network
    notes: Mapping[str, Any] = field(default_factory=dict)  # how it was trained; no part of how it plays

    def digest(self, network: str) -> str:
        return self._digests[network]

    @cached_property
    def _digests(self) -> dict[str, str]:
        return {
            network: hashlib.sha256(b"".join(weights[name].tobytes() for name in sorted(weights))).hexdigest()[:16]
            for network, weights in self.networks.items()
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Model) and self._digests == other._digests

    def __hash__(self) -> int:
        return hash(tuple(self._digests.values()))

    def to_bytes(self) -> bytes:
        with_policy = [network for network in NETWORKS if policy_of(network) in self.networks]
        about = json.dumps({"format": FORMAT, "game": self.game, "notes": self.notes, "with_policy": with_policy})
        arrays = {ABOUT: np.frombuffer(about.encode(), np.uint8)}
        for network, weights in self.networks.items():
            arrays |= {f"{network}.{name}": values.astype("<f4", "C") for name, values in weights.items()}
        buffer = io.BytesIO()
        np.savez(buffer, **arrays)  # type: ignore[arg-type]
        return buffer.getvalue()

    @classmethod
    def read(cls, path: Path, game: str, shape: InputShape) -> Self:
        data = _read_bytes(path)
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                about = json.loads(_array(archive, ABOUT, "u1").tobytes())
                _check_about(path, about, game)
                notes = dict(about["notes"])
                arrays = dict.fromkeys(NETWORKS, shape.arrays)
                arrays |= dict.fromkeys(map(policy_of, about.get("with_policy", ())), policy_arrays(shape))
                networks = {
                    network: {name: _array(archive, f"{network}.{name}", "<f4") for name in names}
                    for network, names in arrays.items()
                }
        except InputError:
            raise
        except _UNREADABLE:
            raise InputError(f"{path} is damaged, or is no model file. {REMEDY}") from None
        for network, weights in networks.items():
            _check_weights(path, weights, arrays[network])
        return cls(game, networks, notes)


def _read_bytes(path: Path) -> bytes:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(f"{path} is not a file. Name a model file that `saladlab train` wrote.")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read the model file {path}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is too large to be a model file: the limit is {MAX_FILE_BYTES // 2**20} MB.")
    return data


def _check_about(path: Path, about: Mapping[str, Any], game: str) -> None:
    if about["format"] > FORMAT:
        raise InputError(f"{path} was made by a newer saladlab. Upgrade saladlab.")
    if about["game"] != game:
        raise InputError(f"{path} is a model for {shorten(str(about['game']))}, not {game}.")


def _array(archive: zipfile.ZipFile, name: str, dtype: str) -> np.ndarray:
    """Sized by its bytes, so that a header cannot ask for more memory than the file has."""
    entry = archive.getinfo(f"{name}.npy")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.file_size > MAX_FILE_BYTES:
        raise ValueError(name)
    with archive.open(entry) as member:
        contents = io.BytesIO(member.read(MAX_FILE_BYTES))  # to its end, where the checksum is tested
    np.lib.format.read_magic(contents)
    size, by_columns, stored = np.lib.format.read_array_header_1_0(contents)
    if by_columns or stored != dtype:
        raise ValueError(name)
    return np.frombuffer(contents.read(), dtype).reshape(size)


def _check_weights(path: Path, weights: Weights, arrays: Mapping[str, tuple[int, ...]]) -> None:
    if {name: values.shape for name, values in weights.items()} != arrays:
        raise InputError(f"{path} has networks of another shape than this version of saladlab plays. {REMEDY}")
    if not is_sound(weights):
        raise InputError(f"{path} is damaged: some of its weights are not usable numbers. {REMEDY}")
