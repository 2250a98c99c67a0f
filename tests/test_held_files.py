"""Files that another program holds open, as scanners and sync clients do on Windows, and folders that deny writing."""

import errno
import os
import re
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, WINDOWS, assert_same_tables, files_in, write

import saladlab
from saladlab import writable
from saladlab.engine.code_cache import CodeCache, cache_folder
from saladlab.runs.folders import check_usable, write_atomically

GAMES = "greek-salad -p 2 -n 5 --bots random"


@pytest.fixture
def hold(monkeypatch):
    """Has each change to a matching file refused so many times before it goes through; gives the files that were."""
    monkeypatch.setattr(writable, "PAUSES", (0, 0, 0))

    def hold(pattern="*", refusals=3):
        tries = Counter()

        def guarded(change):
            def guard(*paths, **options):
                path = Path(paths[-1])
                if path.match(pattern) and Path(paths[0]).exists():
                    tries[path] += 1
                    if tries[path] % (refusals + 1):
                        raise PermissionError(errno.EACCES, "Access is denied", str(paths[0]))
                return change(*paths, **options)

            return guard

        for name in ("replace", "unlink"):
            monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
        return tries

    return hold


def test_a_run_is_written_and_overwritten_under_a_scanner(cli, hold):
    held = hold()
    cli(f"simulate {GAMES} --out run")
    cli(f"simulate {GAMES} -p 3 --out run --force")
    assert {Path("run/manifest.json"), Path("run/games/p2-000000000001.parquet")} <= set(held)
    assert [path.name for path in Path("run/games").iterdir()] == ["p3-000000000001.parquet"]
    assert not list(Path().rglob("*.partial"))
    assert_same_tables(saladlab.load("run"), saladlab.simulate("greek-salad", players=3, games=5, bots="random"))


def test_a_page_is_written_and_overwritten_under_a_scanner(cli, hold):
    hold()
    cli(f"seats {GAMES} --brief --out out")
    assert Path("out/brief.html").exists()
    cli(f"seats {GAMES} --out out --force")
    assert not Path("out/brief.html").exists()


def test_compiled_code_is_kept_under_a_scanner(hold):
    hold()
    cache = CodeCache(write, Path())
    cache.write([], "target", b"code")
    assert cache.read([], "target") == b"code"


def test_a_file_that_stays_open_is_named_and_kept(cli, hold):
    write("deck.csv", "mine")
    hold("deck.csv", refusals=100)
    message = cli("deck export greek-salad --out deck.csv --force", code=1).stderr
    assert "open in another program. Close it there (deck.csv)" in message
    assert files_in() == {Path("deck.csv"): b"mine"}


def test_litter_that_stays_open_stops_nothing(cli, hold):
    hold(".*.partial", refusals=100)
    cli(f"simulate {GAMES} --out run")
    assert saladlab.load("run").sizes == {2: 5}


@pytest.mark.skipif(not WINDOWS, reason="only Windows refuses to replace an open file")
def test_a_file_that_is_really_open_is_replaced_once_closed(monkeypatch):
    with write("file", "old").open() as reader:
        monkeypatch.setattr(writable.time, "sleep", lambda _: reader.close())
        write_atomically(Path("file"), b"new")
        assert reader.closed
    assert files_in() == {Path("file"): b"new"}


def test_only_writable_removes_files_and_nothing_uses_tempfile():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "saladlab").rglob("*.py")}
    direct = re.compile(r"\.unlink\(|\.rename\(\w+\)|os\.(remove|replace|rename)\(|(import|from) tempfile")
    assert [path.name for path, source in sources.items() if direct.search(source)] == ["writable.py"]


def test_a_drive_that_is_not_there_is_named(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(saladlab.InputError, match="there is no drive"):
        patch.setattr(Path, "exists", lambda _: False)
        check_usable(Path("out"))


def test_a_folder_that_denies_writing_is_tried_once(cli, monkeypatch):
    Path("denied").mkdir()
    attempts, really_open = [], os.open

    def deny(path, *arguments, **options):
        if "denied" in Path(path).parts:
            attempts.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        return really_open(path, *arguments, **options)

    monkeypatch.setattr(os, "open", deny)
    assert "cannot write to denied: Access is denied" in cli.refusal(f"simulate {GAMES} --out denied")
    monkeypatch.setenv("SALADLAB_CACHE", "denied")
    assert cache_folder.__wrapped__() is None
    assert len(attempts) == 2
