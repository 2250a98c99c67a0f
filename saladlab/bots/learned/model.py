"""Model files: a game's two networks, as a NumPy .npz of plain arrays. Reading one runs no code."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from saladlab.bots.learned.weights import Shape, Weights
from saladlab.errors import InputError
from saladlab.limits import MAX_FILE_BYTES

FORMAT = 1
NETWORKS = ("duel", "crowd")
ABOUT = "about"
LARGEST_WEIGHT = 1e4
_UNREADABLE = (ValueError, KeyError, TypeError, EOFError, OSError, RuntimeError, zipfile.BadZipFile, zlib.error)


def network_for(players: int) -> str:
    return NETWORKS[0] if players == 2 else NETWORKS[1]


@dataclass(frozen=True, eq=False)
class Model:
    game: str
    networks: Mapping[str, Weights]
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
        about = json.dumps({"format": FORMAT, "game": self.game, "notes": self.notes})
        arrays = {ABOUT: np.frombuffer(about.encode(), np.uint8)}
        for network, weights in self.networks.items():
            arrays |= {f"{network}.{name}": values.astype("<f4") for name, values in weights.items()}
        buffer = io.BytesIO()
        np.savez(buffer, **arrays)  # type: ignore[arg-type]
        return buffer.getvalue()

    @classmethod
    def read(cls, path: Path, game: str, shape: Shape) -> Self:
        try:
            with path.open("rb") as file:
                data = file.read(MAX_FILE_BYTES)
        except OSError as error:
            raise InputError(f"cannot read the model file {path}: {error.strerror}.") from None
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                about = json.loads(_array(archive, ABOUT, "u1").tobytes())
                _check_about(path, about, game)
                networks = {network: _read_network(archive, network, shape) for network in NETWORKS}
                return cls(game, networks, dict(about["notes"]))
        except InputError:
            raise
        except _UNREADABLE:
            raise InputError(f"{path} is damaged, or is no model file. `saladlab train` makes a new one.") from None


def _check_about(path: Path, about: Mapping[str, Any], game: str) -> None:
    if about["format"] > FORMAT:
        raise InputError(f"{path} was made by a newer saladlab. Upgrade saladlab.")
    if about["game"] != game:
        raise InputError(f"{path} is a model for {about['game']}, not {game}.")


def _array(archive: zipfile.ZipFile, name: str, dtype: str) -> np.ndarray:
    """Flat, and sized by its bytes, so that a header cannot ask for more memory than the file has."""
    with archive.open(f"{name}.npy") as member:
        np.lib.format.read_magic(member)
        _, by_columns, stored = np.lib.format.read_array_header_1_0(member)
        if by_columns or stored != dtype:
            raise ValueError(name)
        return np.frombuffer(member.read(MAX_FILE_BYTES), dtype)


def _read_network(archive: zipfile.ZipFile, network: str, shape: Shape) -> Weights:
    weights = {name: _array(archive, f"{network}.{name}", "<f4").reshape(size) for name, size in shape.arrays.items()}
    if not all((np.abs(values) < LARGEST_WEIGHT).all() for values in weights.values()):
        raise ValueError(network)
    return weights
