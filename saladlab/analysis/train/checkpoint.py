"""The model file that training writes: checked before any work, locked while in use, and resumed from."""

import hashlib
import json
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from saladlab.bots.learned.expert import Expert
from saladlab.bots.learned.model import Model
from saladlab.engine.game import Config
from saladlab.errors import InputError
from saladlab.paths import user_path
from saladlab.runs.folders import LOCK, check_usable, occupied, write_atomically
from saladlab.scenario.model import Scenario
from saladlab.words import player_counts, shorten
from saladlab.writable import discard_file

_MISREAD_BY_BOTS = re.compile(r",|:(?![\\/])|\.py$|^\s|\s$", re.IGNORECASE)
LONGEST_DESCRIPTION = 200


class History(BaseModel):
    """A trained model's notes: all that resuming needs besides the weights."""

    settings: str  # a hash
    trained_for: str  # the same in words
    seconds: float = Field(default=0, ge=0, allow_inf_nan=False)
    positions: dict[str, NonNegativeInt] = {}  # by network


def _settings_digest(configs: Sequence[Config]) -> str:
    settings = [
        [config.players, config.rules.changes(), config.deck.rows(), sorted(file.digest for file in config.rule_files)]
        for config in configs
    ]
    return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:16]


def _read_out(out: str | Path) -> Path:
    path = user_path(out)
    if _MISREAD_BY_BOTS.search(str(path)):
        raise InputError(
            f"--bots could not name '{path}'. Choose an --out without commas, colons, outer spaces or a final .py."
        )
    try:
        is_no_file = not stat.S_ISREG(path.stat().st_mode)  # `exists` would hide a name that the system forbids
    except (FileNotFoundError, NotADirectoryError):
        is_no_file = False
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}. Choose another --out.") from None
    if is_no_file or str(out).endswith(("/", "\\")):
        raise InputError(f"--out takes a file, such as my-expert.npz, and '{out}' is not one.")
    check_usable(path.parent)
    return path


class Checkpoint:
    def __init__(self, out: str | Path, scenario: Scenario, expert: Expert, force: bool) -> None:
        self.path = _read_out(out)
        self.game = scenario.game
        self.expert = expert
        self.force = force
        counts = player_counts(scenario.player_counts)
        self.blank = History(
            settings=_settings_digest(scenario.matches()),
            trained_for=f"{counts}, rules {scenario.describe_rules()}, deck {scenario.describe_deck()}",
        )

    def earlier(self) -> tuple[Model, History] | None:
        """What there is to resume, if anything. Whatever else the file holds is refused, unless forced."""
        if not self.path.exists() or not self.path.stat().st_size:
            return None
        try:
            model = self.expert.read_model(self.game, self.path)
            history = History.model_validate(model.notes)
        except (InputError, ValidationError):
            contents = f"something other than a {self.game.title} model that can be trained further"
        else:
            if history.settings == self.blank.settings:
                return model, history
            contents = f"a model trained for other settings ({shorten(history.trained_for, LONGEST_DESCRIPTION)})"
        if not self.force:
            raise occupied(self.path, contents)
        return None

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep other writers out. The system lets go if the process dies."""
        target = self.path.resolve()
        lock = FileLock(target.with_name(f".{target.name}{LOCK}"), timeout=0)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise InputError(
                f"another saladlab is training {self.path}. Wait for it, or choose another --out."
            ) from None
        except (OSError, NotImplementedError) as error:
            cause = error.strerror if isinstance(error, OSError) else "its file system cannot lock files"
            raise InputError(f"cannot write to {self.path}: {cause}. Choose another --out.") from None
        try:
            self.earlier()  # the file may have changed while this process was compiling
            yield
        finally:
            lock.release()
            discard_file(Path(lock.lock_file))

    def save(self, model: Model) -> None:
        write_atomically(self.path.resolve(), model.to_bytes(), durable=True)
