"""What Canvas and Moodle would do with an upload, written from the rules in their source.

Canvas: lib/gradebook_importer.rb, and `infer_comment_context_from_filename` in its assignment
model. Moodle: importgradeslib.php and locallib.php in mod/assign/feedback/offline, and
mod/assign/feedback/file/importziplib.php. A file that the site would refuse fails an assertion.
"""

import csv
import io
import re
import zipfile


def _rows(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8"), newline="")))


def canvas_grades(path, users, assignments):
    """The grades by assignment and user id. `assignments` maps ids to titles; others are new."""
    heading, *rows = _rows(path)
    assert len(heading) > 3
    assert "Student" in heading[0]
    assert "ID" in heading[1]
    first = 3
    if re.search(r"SIS\s+Login\s+ID", heading[2]):
        first += 1
    elif re.search(r"SIS\s+User\s+ID", heading[2]) and re.search(r"SIS\s+Login\s+ID", heading[3]):
        first += 2
    assert "Section" in heading[first - 1]
    grades = {}
    for column, title in enumerate(heading[first:], first):
        numbered = re.fullmatch(r".*\((\d+)\)", title)
        by_title = next(
            (key for key, each in assignments.items() if each == title), f"new: {title}"
        )
        found = grades[numbered[1] if numbered and numbered[1] in assignments else by_title] = {}
        for row in rows:
            if "Points Possible" in row[0]:
                found["points"] = row[column]
            else:
                assert row[1] in users, f"Canvas would ask who {row[0]} is"
                assert row[1] not in found
                assert re.fullmatch(r"(-?[0-9.]+|EX)?", row[column])
                found[row[1]] = row[column]
    return grades


def canvas_comments(path, attachments):
    """The comment for each user. `attachments` maps each user, or anonymous id, to theirs."""
    comments = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            parts = [part for part in name.rpartition("/")[2].split("_") if part != "LATE"]
            numbers = [part for part in parts if re.fullmatch("[0-9]+", part)]
            user, attachment = parts[1:3] if parts[0] == "anon" else numbers[:2]
            assert not parts[-1].startswith("link")
            assert attachment in attachments[user], f"Canvas would ignore {name}"
            comments[user] = archive.read(name).decode()
    return comments


ENGLISH = ("Identifier", "Grade", "Last modified (grade)", "Participant ")


def moodle_grades(path, participants, maximum, language=ENGLISH):
    """The grades that would be saved, by participant id."""
    heading, *rows = _rows(path)
    *required, hidden_user = language
    assert set(required) <= set(heading)
    identifier, grade, _ = map(heading.index, required)
    grades = {}
    for row in rows:
        assert len(row) == len(heading)
        participant = row[identifier].encode()[len(hidden_user.encode()) :].decode()
        if participant in participants and row[grade] and 0 <= float(row[grade]) <= maximum:
            grades[participant] = float(row[grade])
    return grades


def moodle_feedback(path, participants):
    """The feedback file for each participant."""
    files = {}
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            assert not name.rpartition("/")[2].startswith((".", "~"))
            splits = [part.split("_", 4) for part in name.split("/")]
            (info,) = [each for each in splits if len(each) >= 4 and each[1] in participants]
            assert info[2:4] == ["assignsubmission", "file"]
            files[info[1]] = archive.read(name).decode()
    return files
