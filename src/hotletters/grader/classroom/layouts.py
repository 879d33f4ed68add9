"""Working out which kind of download a folder is. The plain kind, a folder each, is read here."""

from pathlib import PurePosixPath

from hotletters.common.errors import BadInput
from hotletters.common.phrases import listed, quoted
from hotletters.grader.assignment.settings import Settings
from hotletters.grader.classroom import canvas, gradescope
from hotletters.grader.classroom.downloads import Folder
from hotletters.grader.classroom.roster import HandIn, Roster, Student, is_gradable
from hotletters.grader.files import Entry

MAX_WRAPPERS = 5


def read_roster(top: Folder, settings: Settings) -> Roster:
    """Raises `BadInput` if no student's work can be told apart."""
    *wrappers, folder = _way_in(top, settings)
    roster = _read(folder, settings)
    if _holds_required(folder, settings) and not any(_has_work(h.files) for h in roster.hand_ins):
        raise BadInput("This is one submission, not a class. Use `hotletters grade` for it.")
    if not roster.hand_ins:
        raise BadInput(_nobody(folder))
    for wrapper in wrappers:
        roster.unused += wrapper.unused(wrapper.files, "It lies outside the class's folder.")
    # Among a student's own files, clutter is expected. Higher up it could be somebody's work.
    for each in (*wrappers, folder):
        roster.unused += each.unused_hidden()
    for each in top.tree():
        roster.unused += each.unused_links()
    return roster


def _read(folder: Folder, settings: Settings) -> Roster:
    if gradescope.matches(folder):
        return gradescope.read(folder)
    if canvas.matches(folder):
        return canvas.read(folder, one_file=len(settings.required) == 1)
    return _read_folders(folder, settings)


def _way_in(top: Folder, settings: Settings) -> list[Folder]:
    """The folders down to the class's own, which unzipping often wraps in one or two more."""
    way = [top]
    while len(way) <= MAX_WRAPPERS:
        folder = way[-1]
        if gradescope.matches(folder) or canvas.matches(folder):
            return way
        if len(way) > 1 and _holds_required(folder, settings):
            break
        if len(_read_folders(folder, settings).hand_ins) > 1 and not _is_unzipped(folder):
            return way
        if len(folder.folders) != 1:
            break
        way += folder.folders.values()
    return [top]


def _is_unzipped(folder: Folder) -> bool:
    """Whether there is only one folder, and beside it the zip that it may have come from."""
    zips = [file.name for file in folder.files if file.name.lower().endswith(".zip")]
    inner = [*folder.folders.values()]
    return len(zips) == len(inner) == 1 and (
        gradescope.matches(inner[0]) or canvas.matches(inner[0])
    )


def _holds_required(folder: Folder, settings: Settings) -> bool:
    """A starter may lie beside the students' folders, so those must be absent or hold no work."""
    here = any(file.name.lower() in settings.required for file in folder.files)
    return here and sum(_has_work(inner.all_files()) for inner in folder.folders.values()) < 2


def _has_work(files: list[Entry]) -> bool:
    return any(is_gradable(file.name) for file in files)


def _read_folders(folder: Folder, settings: Settings) -> Roster:
    """A student is a subfolder or a zip. Where one file is all the work, it can be that file."""
    work = {name: inner.hand_in(Student.of(name)) for name, inner in folder.folders.items()}
    roster = Roster("a folder for each student")
    file_each = not work and len(settings.required) == 1 and not _holds_required(folder, settings)
    for file in folder.files:
        path = PurePosixPath(file.name)
        if path.suffix.lower() == ".zip" or (file_each and is_gradable(file.name)):
            team = (Student.of(path.stem),)
            work.setdefault(path.stem, HandIn(team, team, [])).files.append(file)
        else:
            roster.unused += folder.unused([file], "It is not in a student's folder.")
    roster.hand_ins = [*work.values()]
    return roster


def _nobody(folder: Folder) -> str:
    names = [quoted(file.name) for file in folder.files[:5]]
    held = f"It holds only loose files, such as {listed(names)}" if names else "It holds no files"
    return (
        f"No student's work was found in the download. {held}. Give a Gradescope export, "
        "a Canvas download, or a folder with a subfolder for each student."
    )
