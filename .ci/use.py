"""Play, coach and grade with an installed command: `python .ci/use.py PATH/TO/hotletters`."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import openpyxl
import pexpect

COMMAND = str(Path(sys.argv[1]).absolute())


def run(*arguments: str) -> str:
    return subprocess.run([COMMAND, *arguments], stdout=subprocess.PIPE, check=True).stdout.decode()


def play_full_screen() -> None:
    game = pexpect.spawn(COMMAND, ["play", "--word", "geese"], dimensions=(40, 100), timeout=60)
    game.expect("5 letters")
    game.send("sheep\r")
    game.expect_exact("{E}")
    game.send("geese\r")
    game.expect("2/6")
    game.close(force=True)
    assert json.loads(run("stats", "--json"))["won"] == 1


def play_on_the_site() -> None:
    server = subprocess.Popen([COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        url = server.stdout.readline().split()[-1]
        with httpx.Client(base_url=f"{url}api/v1", trust_env=False, timeout=60) as site:

            def post(path: str, **body: object) -> dict:
                return site.post(path, json=body).raise_for_status().json()

            game = post(f"/links/{post('/links', word='geese')['id']}/games")["id"]
            assert post(f"/games/{game}/guesses", guess="geese", turn=1)["end"]["won"]
            code = post("/races", list="geese")["code"]
            post(f"/races/{code}/start")
            site.get(f"/races/{code}/results.csv").raise_for_status()
    finally:
        server.terminate()
        server.communicate()


def read_lists() -> None:
    book = openpyxl.Workbook()
    book.active.append(["perro"])
    book.save("list.xlsx")
    Path("list.txt").write_bytes("řeka".encode("windows-1250"))
    assert (run("words", "list.xlsx"), run("words", "list.txt")) == ("perro\n", "řeka\n")


def coach() -> None:
    assert "expected (proven" in run("hint", "salet:bbbyy", "--seconds", "30")


def grade() -> None:
    run("assignment", "copy", "hot-letters", "mine")
    run("assignment", "starter", "mine", "handout")
    assert json.loads(run("grade", "mine", "mine/solution", "--json"))["score"] == 100


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOTLETTERS_HOME=folder, TERM="xterm-256color", PYTHONUTF8="1")
        for use in (play_full_screen, play_on_the_site, read_lists, coach, grade):
            use()
            print(f"{sys.argv[1]}: {use.__name__.replace('_', ' ')}")
