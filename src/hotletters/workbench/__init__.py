"""An assignment as static files, in which a student does all of it. See `docs/workbench.md`.

`page` and `worker` hold the JavaScript, and `inside` the Python that runs in the browser. This
file imports nothing, because it is loaded there too.
"""
