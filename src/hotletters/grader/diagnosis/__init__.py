"""Help with wrong code: the line at fault, a table of the run, and errors in plain words."""
