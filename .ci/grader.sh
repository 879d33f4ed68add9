#!/usr/bin/env bash
# Run the Gradescope bundles end to end, as Gradescope's default image would: the real setup.sh and
# run_autograder, in its folder layout, as root, under Python 3.10 and 768 MB.
set -euo pipefail
repo="$PWD"
dev_python="$(command -v python)"
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
chmod 755 "$work"  # as /autograder is, so that students' code can run as another user

micromamba create --yes --quiet --prefix "$work/system" --channel conda-forge python=3.10 >/dev/null
export AUTOGRADER_ROOT="$work/autograder"
root="$AUTOGRADER_ROOT"

on_gradescope() {
    (ulimit -v $((768 * 1024)) && cd "$root" && PATH="$work/system/bin:/usr/bin:/bin" "$@")
}

upload() {
    rm -rf "$root/source"
    hotletters assignment bundle "$1" "$work/$1.zip"
    python -m zipfile --extract "$work/$1.zip" "$root/source"
    install --mode 755 "$root/source/run_autograder" "$root/run_autograder"
    on_gradescope bash source/setup.sh
    "$root/venv/bin/python" -c "import sys; assert sys.version_info[:2] == (3, 10)"
}

submit() {
    rm -rf "$root/submission" "$root/results"
    mkdir "$root/submission" "$root/results"
    echo '{"users": []}' > "$root/submission_metadata.json"
    cp "$@" "$root/submission"
}

# expect SCORE TEXT [WRAPPER...]: grade the submission, and find this score and text in the results.
expect() {
    on_gradescope "${@:3}" ./run_autograder
    python - "$root/results/results.json" "$1" "$2" <<'PYTHON'
import json, sys
results = json.load(open(sys.argv[1]))
text = " ".join(" ".join(each["output"] for each in [results, *results["tests"]]).split())
assert results["extra_data"]["complete"], text
assert results["score"] == float(sys.argv[2]), (results["score"], text)
assert sys.argv[3] in text, text
print("Gradescope layout:", results["score"], "points;", sys.argv[3])
PYTHON
}

hot="$repo/src/hotletters/assignments/hot-letters"
upload hot-letters
submit "$hot"/solution/*.py
expect 100 "no network, no files but its own and an unprivileged user"

submit "$hot"/solution/*.py
printf '\n\ndef score(guess, answer):\n    return "x" * 10**9\n' >> "$root/submission/hot.py"
expect 68 "ran out of memory"

lite="$repo/src/hotletters/assignments/lite"
upload lite
submit "$lite/starter/lite.xml"
expect 0 "no script is attached"

submit "$lite/solution/lite.py"
expect 10 '{"score": 1}'

# Where the kernel has no Landlock, the closed folders and the other user must hold by themselves.
for attempt in "'$root/source/assignment/solution/lite.py'" "'$root/results/results.json', 'w'"; do
    submit "$lite/solution/lite.py"
    echo "open($attempt)" >> "$root/submission/lite.py"
    expect 0 "PermissionError" "$dev_python" "$repo/tests/grader/without_landlock.py"
done
