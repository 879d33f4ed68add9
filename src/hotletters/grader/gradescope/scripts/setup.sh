#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

# The grader gets an environment of its own, since Gradescope's tools use the system's Python.
if ! python3 -c "import ensurepip, venv" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-venv
fi
python3 -m venv "$root/venv"
"$root/venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --only-binary :all: --requirement "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/hotletters"

# Fail now, where the teacher sees it, if the assignment does not work on this image.
cd "$root/source"
"$root/venv/bin/python" -m hotletters.grader.gradescope.autograder "$root" --check
