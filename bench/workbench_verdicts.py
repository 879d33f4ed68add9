"""Whether every check's verdict in Chromium is the one that `grade` gives, on varied work.

Run it from the top of the checkout: python -m bench.workbench_verdicts
"""

import sys
import tempfile
from pathlib import Path

from hotletters.grader import load_assignment
from hotletters.grader.assignment import shipped
from tests.chromium import launched
from tests.workbench.driving import Student, publish, serving
from tests.workbench.submissions import disagreements, submissions


def main():
    differing = 0
    with tempfile.TemporaryDirectory() as top, serving(top) as url, launched() as browser:
        for name in shipped():
            works, with_solution = submissions(name), bool(load_assignment(name).settings.tests)
            publish(name, Path(top, name), with_solution)
            student = Student(browser.new_page(), f"{url}{name}/", search=False)
            found = disagreements(student, name, works)
            student.page.close()
            print(f"{name}: {len(works) - len(found)} of {len(works)} agree on every check")
            for kind, checks in found.items():
                print(f"  {kind} (grade, browser): {checks}")
            differing += len(found)
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
