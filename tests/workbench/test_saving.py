"""The editor and the saving of work. None of it waits for Python, which never loads here."""

import zipfile

import pytest

from tests.workbench.driving import model

KEY = "hotletters-workbench /some%20course/hot-letters/ hot-letters"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No.') } })"
DEAF = "addEventListener('storage', (event) => event.stopImmediatePropagation())"


@pytest.fixture
def start(published, visit):
    return lambda **options: visit(published("hot-letters")[1], python=False, **options)


def stored(student):
    return student.page.evaluate("(key) => localStorage.getItem(key)", KEY)


def test_the_lesson_is_read_and_work_is_typed_saved_and_downloaded_before_python(start, tmp_path):
    student = start()
    assert student.page.locator("#lesson h2").first.is_visible()
    student.writes("hot.py", "# né <b>\n")
    student.page.keyboard.type("def f(x):\nreturn x")
    student.page.reload()
    assert student.status.inner_text() == "Loading Python…"
    with zipfile.ZipFile(student.downloads(tmp_path)) as archive:
        assert archive.namelist() == ["hot.py", "test_hot.py"]
        assert archive.read("hot.py").decode() == "# né <b>\ndef f(x):\n    return x"
    assert (
        stored(student) == '{"format":1,"files":{"hot.py":"# né <b>\\ndef f(x):\\n    return x"}}'
    )


def test_work_stored_in_format_1_opens(start):
    work = '{"format":1,"files":{"test_hot.py":"# kept"}}'
    version = '{"format":1,"time":86400000,"reason":"Checked","files":{"hot.py":"# older"}}'
    script = f"localStorage['{KEY}'] = '{work}'; localStorage['{KEY} version 1'] = '{version}'"
    student = start(script=script)
    assert student.text("test_hot.py") == "# kept"
    assert "YOUR NAME" in student.text("hot.py")
    student.goes_to("Versions")
    student.sees("#versions", "# older")


def test_what_is_typed_is_what_the_file_holds(start):
    student, text = start(), '"""Doc.""" + "{" + f(x[0])'
    student.editor("hot.py").press("ControlOrMeta+a")
    student.page.keyboard.type(text)
    assert student.text("hot.py") == text


def test_the_keyboard_can_leave_the_editor(start):
    student = start()
    student.writes("hot.py", "x")
    student.page.keyboard.press("Tab")
    assert student.text("hot.py") == "    x"
    student.editor("hot.py").press("Escape")
    student.page.keyboard.press("Shift+Tab")
    assert student.page.evaluate("document.activeElement.textContent") == "Check"


def test_going_back_to_a_version_keeps_what_it_replaces(start):
    student = start()
    student.writes("hot.py", model("hot-letters")["hot.py"].replace("Model", "Own"))
    student.writes("hot.py", "# all gone")
    student.goes_to("Versions")
    student.page.get_by_text("Before a large deletion").click()
    student.presses("Go back to this version")
    assert "Own" in student.text("hot.py")
    student.sees("#versions li:has-text('Before going back')", "# all gone")


def test_a_second_tab_follows_the_first_and_says_so(start):
    first = start()
    second = start(beside=first)
    first.writes("hot.py", "# from the first")
    second.sees("#notice", "another tab")
    assert second.text("hot.py") == "# from the first"


def test_a_tab_that_missed_the_news_keeps_the_other_tabs_work(start):
    first = start()
    second = start(beside=first, script=DEAF)
    first.writes("hot.py", "# from the first")
    while stored(second) is None:
        second.page.wait_for_timeout(20)
    second.writes("hot.py", "# from the second")
    second.sees("#notice", "Another tab had different work")
    second.goes_to("Versions")
    second.sees("#versions li:has-text('From another tab')", "# from the first")


@pytest.mark.parametrize("script", [FULL, BLOCKED], ids=["full", "blocked"])
def test_it_says_when_it_cannot_save(start, script, tmp_path):
    student = start(script=script)
    student.writes("hot.py", "# precious")
    assert student.page.get_by_text("cannot save your work").is_visible()
    student.goes_to("Versions")
    assert zipfile.ZipFile(student.downloads(tmp_path)).read("hot.py") == b"# precious"


def test_work_in_a_later_format_is_left_alone(start):
    student = start(script=f"""localStorage['{KEY}'] = '{{"format":2}}'""")
    student.writes("hot.py", "# new")
    assert student.page.get_by_text("cannot save your work").is_visible()
    assert stored(student) == '{"format":2}'


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768), (768, 1024), (320, 640)])
def test_the_page_fits(start, size):
    page = start(viewport=dict(zip(("width", "height"), size, strict=True))).page
    page.locator(".cm-content").first.wait_for()
    width, height = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert width <= size[0]
    assert height <= size[1] or size[0] < 600


def test_a_python_that_cannot_be_fetched_is_explained(published, visit):
    student = visit(published("hot-letters")[1], python=False)
    student.page.context.route("**/python.js", lambda route: route.abort())
    student.page.reload()
    student.sees("#notice", "Python could not be loaded")
    assert student.checks() == "The check did not finish."
