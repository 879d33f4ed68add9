import json

import pytest


def test_score_and_replay(hotletters):
    assert hotletters("score", "SHEEP", "geese").stdout == "[s](h){e}[e](p)\n"
    assert hotletters("replay", "geese", "eerie", "sheep", "these", "geese").stdout == (
        "Guess 1: [e]{e}(r)(i){e}\n"
        "Guess 2: [s](h){e}[e](p)\n"
        "Guess 3: (t)(h){e}{s}{e}\n"
        "Guess 4: {g}{e}{e}{s}{e}\n"
    )
    explained = hotletters("score", "speed", "abide", "--explain").stdout
    assert "the answer has only one E, and spot 3 used it" in explained


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score cat geese", "3 letters"),
        ("replay geese sheep cat", "3 letters"),
        ("play --length 2", "3 to 8"),
        ("play --tries 0", "1 to 20"),
        ("play --word a1b", "letters only"),
        ("play --word geese --random", "just one"),
        ("play --hard --strict", "not both"),
        ("play --date 2026-02-30", "2026-02-30"),
        ("play --date 9999-01-01", "not out yet"),
        ("play --challenge nonsense", "not a challenge code"),
        ("play --words no-such-file", "no-such-file"),
        ("lite --secret a-b", "missed slot"),
        ("stats --export no/such/folder.json", "Cannot write"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(hotletters, arguments, cause):
    done = hotletters(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_challenge_carries_its_rules(hotletters):
    code = hotletters("challenge", "geese", "--tries", "3", "--hard").stdout.strip()
    played = hotletters("play", "--challenge", code, input="sheep\ncrane\ngeese\n").stdout
    assert "Hard mode: spot 3 must be E." in played
    assert "You won: 2/3" in played


def test_statistics_move_to_a_new_machine(hotletters, tmp_path):
    hotletters("play", "--word", "geese", input="sheep\ngeese\n")
    before = json.loads(hotletters("stats", "--json", "--export", tmp_path / "games.json").stdout)
    assert (before["played"], before["won"], before["distribution"]["2"]) == (1, 1, 1)
    new = {"HOTLETTERS_HOME": str(tmp_path / "new")}
    for _ in range(2):
        done = hotletters("stats", "--json", "--import", tmp_path / "games.json", env=new)
        assert json.loads(done.stdout) == before


def test_an_export_replaces_only_an_older_export_of_the_same_games(hotletters, tmp_path):
    essay, export = tmp_path / "essay.txt", tmp_path / "games.json"
    essay.write_text("mine")
    assert hotletters("stats", "--export", essay).returncode == 2
    assert essay.read_text() == "mine"
    hotletters("play", "--word", "geese", input="geese\n")
    assert [hotletters("stats", "--export", export).returncode for _ in range(2)] == [0, 0]
    elsewhere = hotletters("stats", "--export", export, env={"HOTLETTERS_HOME": str(tmp_path)})
    assert "Import it first" in elsewhere.stderr
    assert "geese" in export.read_text()
