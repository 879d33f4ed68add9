"""The checks: each module turns one kind of evidence into problems that a student can fix."""
