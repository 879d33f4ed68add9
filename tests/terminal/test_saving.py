import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hotletters.play.local import LocalGames
from hotletters.play.setup import Setup
from hotletters.terminal.classic_session import ClassicSession


def guess(child, word, reply):
    child.sendline(word)
    child.expect_exact(reply)


def test_a_killed_game_resumes_with_its_hard_mode(terminal, hotletters):
    child = terminal("play", "--plain", "--word", "cynic", "--hard")
    guess(child, "cecum", "Guess 1:")
    child.kill(9)
    child.wait()
    resumed = hotletters("play", "--word", "cynic", input="candy\ncynic\n").stdout
    assert "needs two Cs" in resumed
    assert "You won: 2/6" in resumed


def test_killed_lite_resumes(terminal):
    child = terminal("lite", "--plain", "--secret", "love")
    guess(child, "like", "l--e")
    child.kill(9)
    child.wait()
    child = terminal("lite", "--plain")
    child.expect("Go on with it")
    guess(child, "y", "l--e")
    guess(child, "love", "Final score: 92/100")
    assert child.before.count("like") == 1


def test_two_terminals_share_the_daily_puzzle(terminal, hotletters):
    arguments = ("play", "--plain", "--date", "2026-01-01")
    one, two = terminal(*arguments), terminal(*arguments)
    two.expect("Try 1")
    guess(one, "xylyl", "Guess 1:")
    guess(two, "fuzzy", "Guess 2:")
    assert "Guess 1:" in two.before
    assert "Resumed after 2 guesses" in hotletters(*arguments).stdout


def test_a_look_from_another_terminal_leaves_the_rules_alone(terminal, hotletters):
    child = terminal("play", "--plain", "--date", "2026-01-01", "--tries", "8")
    child.expect("Try 1 of 8")
    hotletters("play", "--date", "2026-01-01")
    guess(child, "xylyl", "Try 2 of 8")


def test_games_started_at_once_in_a_new_home_are_all_kept(hotletters):
    words = ("geese", "float", "cynic", "apple")
    with ThreadPoolExecutor() as pool:
        runs = pool.map(lambda word: hotletters("play", "--word", word, input=word), words)
    assert [done.stderr for done in runs] == [""] * 4
    assert json.loads(hotletters("stats", "--json").stdout)["won"] == 4


def newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (newer, "newer"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 999), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
    ],
)
def test_an_unreadable_database_is_reported_and_left_alone(hotletters, home, spoil, cause):
    hotletters("play", "--word", "geese", input="geese\n")
    path = home / "games.sqlite3"
    spoil(path)
    before = path.read_bytes()
    played, stats = hotletters("play", "--word", "geese", input="geese\n"), hotletters("stats")
    assert "1/6" in played.stdout
    assert cause in played.stderr
    assert (stats.returncode, cause in stats.stderr) == (1, True)
    assert path.read_bytes() == before


def unprivileged(*arguments, input=""):
    """Root may read and write anywhere until it gives those rights up."""
    humble = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0)
    command = [*humble, sys.executable, "-m", "hotletters", *arguments]
    return subprocess.run(command, input=input, capture_output=True, text=True)


@pytest.mark.parametrize(("mode", "status", "told"), [(0o555, 0, "Played 1"), (0, 1, "Cannot")])
def test_statistics_are_right_or_refused(hotletters, home, mode, status, told):
    hotletters("play", "--word", "geese", input="geese\n")
    (home / "games.sqlite3").chmod(mode)
    home.chmod(0o555)
    done = unprivileged("stats")
    assert (done.returncode, told in done.stdout + done.stderr) == (status, True), done


def test_a_read_only_home_still_plays(hotletters, home):
    hotletters("play", "--word", "geese", input="sheep\n")
    for path in [*home.iterdir(), home]:
        path.chmod(0o555)
    done = unprivileged("play", "--word", "geese", input="geese\n")
    assert "will not be saved" in done.stderr
    assert "You won: 2/6" in done.stdout


def test_a_game_outlives_its_storage():
    with LocalGames() as local:
        session = ClassicSession(local, Setup(words=("кот",)))
        session.guess("ток")
        with closing(sqlite3.connect(local.path)) as connection:
            connection.execute("DROP TABLE classic")
        session.guess("кот")
        assert session.game.result == "2/6"
        assert "will not be saved" in local.warnings()[0]
