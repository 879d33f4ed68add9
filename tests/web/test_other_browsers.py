import pytest

from tests import other_browsers
from tests.web.running import Server, sent


@pytest.mark.parametrize("name", other_browsers.NAMES)
def test_a_game_through_an_outage_and_a_reload(name, home):
    with other_browsers.launched(name) as browser, Server(home) as server:
        browser.open(sent(server.player(), "links", word="float")["url"])
        assert "ABIDE has one E" in browser.text(".first-visit")
        browser.type("bal←sx\ba\n")
        assert browser.text(".fresh .tiles") == "(B)[A][L](S)(A)"
        warm = browser.run(
            "return getComputedStyle(document.querySelector('.tile.warm')).backgroundColor"
        )
        assert warm == "rgb(245, 204, 61)"

        server.kill()
        browser.type("gloat\ngloat\n")
        assert "GLOAT is waiting" in browser.text("#connection")
        server.start()
        browser.reload()
        browser.wait("document.querySelectorAll('.board .fire').length === 4")

        for letter in "FLOAT":
            browser.click(f".key[aria-label^='{letter}']")
        browser.click(".key.enter")
        assert browser.text(".ending h2") == "You won: 3/6"
        browser.click("[value=square_share]")
        assert browser.text(".shared").splitlines()[1:] == ["⬜🟨🟨⬜⬜", "⬜🟩🟩🟩🟩", "🟩" * 5]
