"""Check the scorer and the word lists against public data that is not part of the project."""

import csv
import sys
from pathlib import Path

from hotletters import score
from hotletters.words import english

BRACKETS = {"G": "{}", "Y": "[]", "-": "()"}


def check_vectors(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    if not rows:
        sys.exit(f"{path} has no rows.")
    for row in rows:
        marks = zip(row["guess"], row["pattern"], strict=True)
        wanted = "".join(letter.join(BRACKETS[mark]) for letter, mark in marks)
        if (actual := score(row["guess"], row["answer"])) != wanted:
            sys.exit(f"{row} scores {actual}.")
    print(f"All {len(rows):,} score vectors agree.")


def check_coverage(path: Path) -> None:
    answers = set(path.read_text("utf-8").split())
    share = len(answers & english.accepted(5)) / len(answers)
    print(f"{share:.2%} of the original game's answers are accepted as guesses.")
    if share < 0.995:
        sys.exit("That is under 99.5%.")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    if folder.is_dir():
        check_vectors(folder / "score-vectors.tsv")
        check_coverage(folder / "answers_2315.txt")
    else:
        print(f"There is no folder {folder}, so the checks against public data are left out.")
