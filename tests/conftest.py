import json
import shutil
from functools import partial

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings
from planting import plant_shares
from playwright.sync_api import sync_playwright

from saladlab.analysis.exploit import quick
from saladlab.cli import main
from saladlab.runs.progress import Listener, listener

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

pytest.register_assert_rewrite("support", "referees", "plain_language")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def quick_search():
    """Asked for by the tests of the quick search for exploits."""


@pytest.fixture(autouse=True)
def without_quick_search(request, monkeypatch):
    """Hundreds of tests plant a card or a rule for some other purpose, and the search would add seconds to each."""
    if "quick_search" not in request.fixturenames:
        monkeypatch.setattr(quick, "is_users_own", lambda scenario: False)


@pytest.fixture
def plant(monkeypatch):
    return partial(plant_shares, monkeypatch)


class Shell:
    def __call__(self, *words, code=0, typed=None):
        """The first argument is split at spaces; the others are passed whole."""
        result = CliRunner().invoke(main, [*words[0].split(), *map(str, words[1:])], typed, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def json(self, *words):
        return json.loads(self(*words, "--json").stdout)

    def refusal(self, *words):
        return self(*words, code=2).stderr


@pytest.fixture
def cli():
    return Shell()


@pytest.fixture
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("no Chromium or Chrome on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


class Totals(Listener):
    def __init__(self):
        self.totals = [0]

    def expect(self, work):
        if work:
            self.totals.append(self.totals[-1] + work)


@pytest.fixture
def totals():
    """Each total of work that progress is told to expect."""
    token = listener.set(Totals())
    yield listener.get().totals
    listener.reset(token)
