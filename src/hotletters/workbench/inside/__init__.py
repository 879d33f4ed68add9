"""The Python that runs in the student's browser. `requests` is what the page talks to."""
