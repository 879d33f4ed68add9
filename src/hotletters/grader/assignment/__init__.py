"""An assignment: a folder of data, and the settings in its `assignment.toml`."""

from hotletters.grader.assignment.folder import (
    NONSENSE,
    SETTINGS,
    SHIPPED,
    Assignment,
    Bug,
    load_assignment,
    shipped,
)

__all__ = ["NONSENSE", "SETTINGS", "SHIPPED", "Assignment", "Bug", "load_assignment", "shipped"]
