"""Classes, tried by sequences of steps."""

from tests.grader.kinds import assignment, grades, task, told

STACK = """
class Empty(Exception):
    pass

class Stack:
    made = 0

    def __init__(self, name):
        Stack.made += 1
        self.name, self._items = name, []

    def push(self, item):
        self._items.append(item)

    def pop(self):
        if not self._items:
            raise Empty("nothing there")
        return self._items.pop()

    def __len__(self):
        return len(self._items)

    def __add__(self, other):
        both = Stack(self.name + other.name)
        both._items = self._items + other._items
        return both

    def __eq__(self, other):
        return isinstance(other, Stack) and self._items == other._items

    def __str__(self):
        return f"{self.name}: {self._items}"
"""
CASES = """
def walks(random):
    moves = ["s.push(1)", "s.push(2)", "s.push(3)", "s.pop()", "len(s)", "s.name", "str(s + s)"]
    for _ in range(30):
        yield ["s = Stack('a')", *random.choices(moves, k=20), "Stack.made"]
"""
EXAMPLE = """["s = Stack('a'); s.name; s.push(1); s.pop()"]"""
MADE = assignment(task("classes.Stack", EXAMPLE, row=', cases = ["walks"]'), STACK, cases_py=CASES)


def test_a_class_with_other_insides_is_right_and_an_empty_one_is_not():
    idle = "class Stack:\n    def __init__(self, name):\n        pass"
    right, empty, missing = grades(MADE, STACK.replace("_items", "things"), idle, "")
    assert (right.score, empty.score, missing.score) == (10, 0, 0)
    assert "  s = Stack('a')\n  s.name\n    wanted  'a'\n    but the last step raised" in told(
        empty
    )
    assert "work.py has no class named Stack." in told(missing)


def test_a_failing_sequence_is_shortened_to_the_steps_that_it_needs():
    queue, lenient, miscounting = grades(
        MADE,
        STACK.replace("_items.pop()", "_items.pop(0)"),
        STACK.replace('raise Empty("nothing there")', "return None"),
        STACK.replace("made += 1", "made = 1"),
    )
    steps = [report.checks[-1].case_text.split("\n") for report in (queue, lenient, miscounting)]
    assert [step.partition("(")[0] for step in steps[0]] == [
        "s = Stack",
        "s.push",
        "s.push",
        "s.pop",
    ]
    assert steps[1] == ["s = Stack('a')", "s.pop()"]
    assert steps[2] == ["s = Stack('a')", "str(s + s)", "Stack.made"]
    assert "wanted  raises Empty\n    got     no error" in told(lenient)


def test_state_that_objects_share_by_mistake_is_found():
    made = assignment(
        task("classes.Stack", """["a, b = Stack('a'), Stack('b'); a.push(1); len(a); len(b)"]"""),
        STACK,
    )
    shared = STACK.replace("(self, name)", "(self, name, x=[])").replace("name, []", "name, x")
    assert "a.push(1)\n  len(b)\n    wanted  0\n    got     1" in told(grades(made, shared)[0])


def test_a_loop_in_a_method_shows_the_steps_and_the_line():
    made = assignment(task("classes.Stack", EXAMPLE), STACK, top="limits = {call_seconds = 0.1}")
    [report] = grades(made, STACK.replace("self._items.append(item)", "while True: pass"))
    assert "This case did not finish within the time limit" in told(report)
    assert "s.push(1)" in told(report)


def test_steps_can_pass_the_works_own_values_and_see_its_variables_change():
    solution = """
        from enum import Enum
        Level = Enum("Level", "LOW HIGH")
        calls = 0
        def f(level):
            global calls
            calls += 1
            return lambda: level.name
    """
    made = assignment(task("functions.f", "['[f(x)() for x in Level]; calls']"), solution)
    reports = grades(made, solution, solution.replace("+= 1", "= 1"))
    assert [report.score for report in reports] == [10, 0]
