#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

# The grader gets an environment of its own, since Gradescope's tools use the system's Python.
if ! python3 -c "import ensurepip, venv" 2>/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3-venv
fi
install_into() {
    "$1/bin/python" -m pip install --quiet --disable-pip-version-check --only-binary :all: "${@:2}"
}

python=python3
present="$(python3 -c 'import sys; print("3.%d" % sys.version_info[1])')"
wanted="$(cat "$root/source/python.txt" 2>/dev/null || echo "$present")"
if [ "$wanted" != "$present" ]; then
    echo "This image has Python $present. Installing Python $wanted beside it, from conda-forge."
    python3 -m venv "$root/fetcher"
    install_into "$root/fetcher" py-rattler==0.28.0
    "$root/fetcher/bin/python" "$root/source/fetch_python.py" "$wanted" "$root/python"
    rm -rf "$root/fetcher"
    python="$root/python/bin/python"
fi
"$python" -m venv "$root/venv"
install_into "$root/venv" --requirement "$root/source/requirements.txt"
"$root/venv/bin/python" -m compileall -q "$root/source/hotletters"

# Fail now, where the teacher sees it, if the assignment does not work on this image.
cd "$root/source"
"$root/venv/bin/python" -m hotletters.grader.gradescope.autograder "$root" --check
