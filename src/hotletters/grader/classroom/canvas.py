"""Canvas's download: one flat folder of `<name>[_LATE]_<user id>_<attachment id>_<file name>`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median_low

from hotletters.common.phrases import quoted
from hotletters.grader.classroom.downloads import Folder
from hotletters.grader.classroom.roster import HandIn, Roster, Student, is_gradable
from hotletters.grader.files import Entry
from hotletters.grader.uploads.submission import EARLIER

_ID = "[0-9]{1,20}"
_ANONYMOUS = re.compile(rf"(LATE_)?anon_([A-Za-z0-9]+)_({_ID})_(.+)", re.DOTALL)
_IDS = re.compile(rf"(?=_({_ID})_({_ID})_(.+))", re.DOTALL)
# Text typed into Canvas's box, or a link, comes with no attachment id.
_TYPED = re.compile(rf"(.+)_({_ID})_((?:text|link)\.html)", re.DOTALL)
_COPY = re.compile(r"(?:-\d{1,9}| ?\(\d{1,9}\)){1,9}(?=\.[^.]*$)")
MAX_NAME = 1_000


@dataclass(frozen=True)
class Reading:
    """One way to take a file's name apart."""

    name: str
    late: bool
    user: str
    attachment: str
    file: str


def matches(folder: Folder) -> bool:
    named = sum(any(_readings(file.name)) for file in folder.files)
    return named > 0 and named >= len(folder.folders)


def read(folder: Folder, *, one_file: bool) -> Roster:
    """With `one_file`, a single file is the whole of a student's work."""
    roster = Roster("a Canvas download")
    options = [(file, [*_readings(file.name)]) for file in folder.files]
    judge = _Judge([readings[0] for _, readings in options if len(readings) == 1])
    by_user: dict[str, list[tuple[Reading, Entry]]] = defaultdict(list)
    for file, readings in options:
        if readings:
            reading = max(readings, key=judge.likelihood)
            by_user[reading.user].append((reading, file))
        else:
            roster.unused += folder.unused([file], "Its name is not in Canvas's pattern.")
    for inner in folder.folders.values():
        roster.unused += inner.unused(inner.all_files(), "A Canvas download has no folders.")
    for files in by_user.values():
        roster.hand_ins.append(_newest(files, folder, roster, one_file))
    return roster


def _readings(file_name: str) -> Iterator[Reading]:
    """Names and file names can both hold numbers, so there may be several."""
    if len(file_name) > MAX_NAME:
        return
    if found := _ANONYMOUS.fullmatch(file_name):
        late, user, attachment, file = found.groups()
        yield Reading(f"anon_{user}", bool(late), user, attachment, file)
        return
    splits = [(file_name[: found.start()], *found.groups()) for found in _IDS.finditer(file_name)]
    if not splits and (found := _TYPED.fullmatch(file_name)):
        splits = [(found[1], found[2], "0", found[3])]
    for name, user, attachment, file in splits:
        late = name.endswith("_LATE") or name == "LATE"
        yield Reading(name.removesuffix("_LATE"), late, user, attachment, file)


class _Judge:
    """Chooses between readings by the files of the class that have only one."""

    def __init__(self, certain: list[Reading]) -> None:
        self._students = {(reading.name, reading.user) for reading in certain}
        self._usual: tuple[int, ...] = ()
        if uploads := [reading for reading in certain if reading.attachment != "0"]:
            self._usual = tuple(map(median_low, zip(*map(_digits, uploads), strict=True)))

    def likelihood(self, reading: Reading) -> tuple[bool, bool, int, int, int]:
        digits = _digits(reading)
        oddness = sum(abs(a - b) for a, b in zip(digits, self._usual, strict=False))
        known = (reading.name, reading.user) in self._students
        return reading.late, known, -oddness, min(digits), len(reading.attachment)


def _digits(reading: Reading) -> tuple[int, int]:
    return len(reading.user), len(reading.attachment)


def _newest(
    files: list[tuple[Reading, Entry]], folder: Folder, roster: Roster, one_file: bool
) -> HandIn:
    """Attachment ids only grow, so of `hot.py` and `hot-1.py` the higher id is the newer."""
    counted: dict[str, tuple[Reading, Entry]] = {}
    for reading, file in sorted(files, key=lambda pair: _recency(pair[0]), reverse=True):
        _, newest = counted.setdefault(_COPY.sub("", reading.file).casefold(), (reading, file))
        if newest is not file:
            roster.replaced += folder.unused([file], f"{quoted(newest.name, 200)} is newer.")
    latest, _ = next(iter(counted.values()))
    team = (Student.of(latest.name, latest.user),)
    renamed = [replace(file, name=reading.file) for reading, file in counted.values()]
    work = [file for file in renamed if is_gradable(file.name)]
    if one_file or any(file.name.lower().endswith(".zip") for file in work):
        # Under another name, a file may be a resubmission or a companion. Its contents will tell.
        renamed = [replace(f, name=EARLIER + f.name) if f in work[1:] else f for f in renamed]
    return HandIn(team, team, renamed, late=any(reading.late for reading, _ in counted.values()))


def _recency(reading: Reading) -> tuple[int, int]:
    copy = _COPY.search(reading.file)
    return int(reading.attachment), max(map(int, re.findall(r"\d+", copy[0]))) if copy else 0
