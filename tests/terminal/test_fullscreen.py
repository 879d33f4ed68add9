import asyncio
import functools
import re

import pexpect
import pytest
from rich.color import Color, ColorSystem

from hotletters.play.local import LocalGames
from hotletters.play.setup import Setup
from hotletters.terminal.classic_session import ClassicSession
from hotletters.terminal.fullscreen import ClassicApp
from hotletters.terminal.fullscreen_lite import LiteApp
from hotletters.terminal.lite_session import LiteSession
from hotletters.terminal.palette import PALETTES


@pytest.fixture
def local():
    with LocalGames() as games:
        yield games


def driven(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def lines(pilot):
    """What is really on the 80 by 24 screen."""
    return [strip.text for strip in pilot.app.screen._compositor.render_strips()]


async def after(pilot, *keys):
    await pilot.press(*keys)
    await asyncio.gather(*(worker.wait() for worker in pilot.app.workers), return_exceptions=True)
    await pilot.pause()
    return re.sub(" +", " ", "\n".join(lines(pilot)))


def classic(local, **setup):
    return ClassicApp(ClassicSession(local, Setup(**setup))).run_test(size=(80, 24))


@driven
async def test_a_win_with_every_key(local):
    async with classic(local, word="float") as pilot:
        assert "not in the word list" in await after(pilot, *"qqqqq", "enter")
        screen = await after(pilot, *["backspace"] * 5, *"BALSA", "enter")
        assert "(B) [A] [L] (S) (A)" in screen
        assert "[A] (S) D F" in screen
        assert "A in spot 5 is cold" in screen
        assert "Cold: B and S." in await after(pilot, "=")
        assert "Best guess" in await after(pilot, "!", "!", "!")
        assert "How to play" in await after(pilot, "?")
        screen = await after(pilot, "escape", *"float", "enter")
        assert "You won: 2/6" in screen
        await pilot.press("b")
        assert pilot.app.clipboard.splitlines()[:2] == [
            "Hot Letters challenge 2/6, 3 hints",
            "(-)[+][+](-)(-)",
        ]
        assert re.search(r"2 │▇+ 1 this game", await after(pilot, "#"))
        assert re.search(r"Skill \d+, luck \d+", await after(pilot, "escape", "r"))
        assert "practice, 5 letters" in await after(pilot, "escape", "n")


@driven
async def test_a_loss_by_a_word_that_is_played_again_after_a_warning(local):
    async with classic(local, word="float", tries=2) as pilot:
        assert "played 'crane' already" in await after(pilot, *[*"crane", "enter"] * 2)
        assert "played 'crane' already" in await after(pilot, "backspace", "e", "enter")
        assert "X/2. The answer was float." in await after(pilot, "enter")


@driven
async def test_the_mouse_types_on_an_own_alphabet(local):
    async with classic(local, words=("ёж",)) as pilot:
        for label in ("Ё", "Ж", "Enter"):
            y, line = next((y, line) for y, line in enumerate(lines(pilot)) if label in line)
            await pilot.click(offset=(line.index(label), y))
        assert "You won: 1/6" in await after(pilot)


@pytest.mark.parametrize(
    ("word", "miss", "tries"),
    [("absolute", "reaction", 6), ("cold", "warm", 20), ("ab" * 10, "c" * 20, 6)],
)
@driven
async def test_every_size_of_game_fits(local, word, miss, tries):
    session = ClassicSession(local, Setup(word=word, tries=tries))
    for _ in range(tries):
        session.guess(miss)
    async with ClassicApp(session).run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        tiles = re.findall(r"[(\[{][A-Z][)\]}]", "\n".join(lines(pilot)[1:]))
        assert len(tiles) == len(word) * tries


@driven
async def test_lite_to_a_win_and_then_a_loss(local):
    async with LiteApp(local, None).run_test(size=(80, 24)) as pilot:
        assert "missed slot" in await after(pilot, *"a-b", "enter")
        assert "love" not in await after(pilot, *"love")
        screen = await after(pilot, "enter", *"like", "enter", *"[b]", "enter", *"love", "enter")
        assert "like l--e 92" in screen
        assert "[b] ---- 82" in screen
        assert "Final score: 82/100" in screen
        screen = await after(pilot, "enter", *"joy", "enter", *["x", "enter"] * 10)
        assert "The secret was: joy" in screen


@pytest.mark.parametrize(("typed", "letters"), [("", 4), ("banana", 6)])
@driven
async def test_an_unfinished_lite_game_is_only_offered(local, typed, letters):
    LiteSession.start(local, "love").guess("like")
    async with LiteApp(local, None).run_test(size=(80, 24)) as pilot:
        assert "banana" not in await after(pilot, *typed)
        assert f"The secret has {letters} letters" in await after(pilot, "enter")


def test_lite_on_a_real_terminal_keeps_fast_typing_in_order(terminal):
    child = terminal("lite")
    child.expect("stays hidden")
    child.send("love\rlike\rlosx\x7fe\rlove\r")
    child.expect_exact("Final score: 85/100")
    child.sendcontrol("c")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


@pytest.mark.parametrize("no_color", ["", "1"])
def test_the_classic_game_on_a_real_terminal(terminal, no_color):
    child = terminal("play", "--word", "float", **({"NO_COLOR": "1"} if no_color else {}))
    child.expect("press Enter")
    child.send("crane\rfloat\r")
    child.expect_exact("You won: 2/6")
    assert bool(re.search(r"\x1b\[[\d;]*[34]8;[25];", child.before)) != bool(no_color)
    child.sendcontrol("c")
    child.expect_exact("hotletters play --challenge")
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("pair", [*PALETTES["green"].values(), *PALETTES["flame"].values()])
def test_tiles_have_enough_contrast(pair):
    dark, light = sorted(map(luminance, pair))
    assert (light + 0.05) / (dark + 0.05) >= 4.5


@driven
async def test_a_first_game_shows_the_rule_and_a_later_one_does_not(local):
    async with classic(local, word="float") as pilot:
        screen = await after(pilot)
        assert "(S)(P)[E](E)[D]" in screen
        assert "{A} on fire" in screen
        await after(pilot, *"crane", "enter")
    async with classic(local, word="sheep") as pilot:
        assert "on fire" not in await after(pilot)


@driven
async def test_hints_come_back_and_an_unfinished_game_can_be_given_up(local):
    async with classic(local, random=True) as pilot:
        await after(pilot, *"xylyl", "enter", "!")
    async with classic(local, random=True) as pilot:
        screen = await after(pilot)
        assert "You left this game unfinished." in screen
        assert "Hint 1:" in screen
        assert "again to give up" in await after(pilot, "/", "a", "/")
        assert "You gave up: X/6" in await after(pilot, "/")
        await after(pilot, "s")
        assert set(pilot.app.clipboard.splitlines()[1]) <= set("⬜🟨🟩")


@driven
async def test_the_colours_are_green_until_others_are_chosen(local, hotletters, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)

    async def fill_of_the_title(*keys):
        async with classic(local, word="float") as pilot:
            await after(pilot, *keys)
            title = pilot.app.screen._compositor.render_strips()[0]
            return next(part.style.bgcolor.name for part in title if part.text == "{H}")

    assert await fill_of_the_title() == "#117a17"
    assert await fill_of_the_title("%") == "#cc3311"
    assert await fill_of_the_title() == "#cc3311"
    hotletters("lite", "--colours", "green")
    assert await fill_of_the_title() == "#117a17"


@driven
async def test_a_hebrew_board_runs_from_right_to_left(local):
    async with classic(local, word="שלום") as pilot:
        assert "{ם} {ו} {ל} {ש}" in await after(pilot, *"שלומ", "enter")


@driven
async def test_lite_can_be_given_up(local):
    async with LiteApp(local, LiteSession.start(local, "love")).run_test(size=(80, 24)) as pilot:
        assert "love" not in await after(pilot, "f3")
        assert "Given up. The secret was: love" in await after(pilot, "f3")


@pytest.mark.parametrize("system", [ColorSystem.STANDARD, ColorSystem.EIGHT_BIT])
def test_green_yellow_and_gray_stay_apart_on_a_terminal_with_few_colours(system):
    fills = {Color.parse(fill).downgrade(system).number for _, fill in PALETTES["green"].values()}
    assert len(fills) == 3
