"""`upload.csv` and `feedback.zip`, in the form that the course site imports."""

from collections import Counter

from hotletters.common.phrases import counted
from hotletters.grader.classroom.posting import canvas, moodle, others
from hotletters.grader.classroom.posting.parts import Course, Posting

_SITES = {
    "canvas": canvas.posting,
    "moodle": moodle.posting,
    "blackboard": others.blackboard,
    "brightspace": others.brightspace,
}


def posting(course: Course) -> Posting:
    """The site is the one that the roster came from, or else the one that most work came from."""
    layouts = Counter(record.layout for each in course.marked for record in each.member.records)
    sites = [name for name, _ in layouts.most_common() if name in _SITES]
    site = (course.roster and course.roster.site) or next(iter(sites), "")
    made = _SITES.get(site, others.plain)(course)
    blank = sum(not each.grade.final for each in course.marked)
    if blank and made.upload:
        made.notices.append(
            f"upload.csv has no score for {counted(blank, 'student')}, whose grade is not final."
        )
    return made


__all__ = ["Course", "Posting", "posting"]
