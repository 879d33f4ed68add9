"""Grade a whole class's download, and write the gradebook, the feedback and a report.

results = grade_class(load_assignment("lite"), Path("submissions.zip"), Path("grades"))
for grade in results.grades:
    print(grade.student.name, grade.report.score)
"""

from hotletters.grader.classroom.grading import grade_class
from hotletters.grader.classroom.results import Grade, Results
from hotletters.grader.classroom.roster import Student, Unused

__all__ = ["Grade", "Results", "Student", "Unused", "grade_class"]
