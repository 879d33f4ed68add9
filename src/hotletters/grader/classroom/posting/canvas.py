"""Canvas's gradebook import, and its re-upload of submissions as comments."""

from hotletters.common.phrases import counted, quoted
from hotletters.grader.classroom.marks import Marked
from hotletters.grader.classroom.matching import is_anonymous
from hotletters.grader.classroom.posting import parts
from hotletters.grader.classroom.posting.parts import Course, Posting
from hotletters.grader.classroom.records import Record
from hotletters.grader.report import number


def posting(course: Course) -> Posting:
    made, column = Posting(), course.column_of("canvas")
    title = column.heading if column else course.title
    maximum = (column and column.maximum) or course.out_of
    made.notices += parts.rescaling(course, maximum, "Canvas")
    users = [(each, _user(each, course)) for each in course.marked]
    # Only this assignment's column: Canvas would import any other too.
    rows = [
        [each.grade.student.name, user, "", parts.posted_score(each.grade, maximum, "EX")]
        for each, user in users
        if user and not course.would_clear(each)
    ]
    if rows:
        heading: list[list[object]] = [
            ["Student", "ID", "Section", title],
            ["Points Possible", "", "", number(maximum)],
        ]
        made.upload = parts.upload_table(*heading, *rows)
        made.steps.append(
            "In Canvas, open Grades, choose Import, and give it upload.csv. "
            + (
                f"It fills the column {quoted(title, 200)}."
                if column
                else f"If it does not know {quoted(title, 200)}, choose your assignment from its "
                f"list: the scores are out of {number(maximum)}."
            )
        )
        made.steps.append("Look over the changes that it shows, and choose Save Changes.")
    if unknown := [each for each, user in users if not user]:
        made.notices.append(
            f"The grades of {counted(len(unknown), 'student')} cannot be imported, for want of a "
            "Canvas id. Enter those scores in SpeedGrader, or pair the work with a student in "
            "Canvas's gradebook export."
        )
    if any(each.grade.penalty for each in course.marked):
        made.notices.append(
            "If Canvas has a late policy of its own, it will take points off again."
        )
    texts = {
        _comment_name(record): each.grade.feedback
        for each in course.marked
        if (record := each.member.record_from("canvas"))
        and record.handle
        and (parts.has_sure_owner(each) or is_anonymous(record))
    }
    made.notices += parts.left_out(course, len(texts), "Canvas")
    if texts:
        made.feedback = parts.zipped(texts)
        made.steps.append(
            "On the assignment's page, choose Re-Upload Submissions, and give it feedback.zip. "
            "Each student gets a comment, under the name of their own file."
        )
    return made


def _user(marked: Marked, course: Course) -> str:
    member = marked.member
    if member.person and course.roster and course.roster.site == "canvas":
        return member.person.student.id
    # A row from format 1 does not say its layout. Of the others, only Gradescope gave ids.
    record = member.record_from("canvas") or member.record_from("")
    if record is None or record.student.email or record.student.name.startswith("anon_"):
        return ""
    return record.student.id


def _comment_name(record: Record) -> str:
    """Canvas takes the first two parts that are numbers, so the name must not be one."""
    name = "".join(filter(str.isalpha, record.student.name))[:40].lower()
    if is_anonymous(record):
        name = "anon"
    elif name in ("", "anon"):
        name = "student"
    return f"{name}_{record.student.id}_{record.handle}_feedback.txt"
