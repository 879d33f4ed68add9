"""Build the shipped English lists from Debian's scowl and wordnet-base, and npm's cuss.

    apt-get install scowl wordnet-base
    npm install --prefix /tmp/cuss cuss@2.2.0
    python tools/build_words.py --cuss /tmp/cuss/node_modules/cuss [--check]

The daily schedules are written only where there is none, so no edit moves a date's word.
"""

import argparse
import hashlib
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")
DOC = Path("/usr/share/doc")
EDITS = Path(__file__).parent / "wordlists"
DATA = Path(__file__).parent.parent / "src/hotletters/words/data"

LENGTHS = range(4, 9)
PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")
# WordNet's usage labels: disparagement, ethnic slur, obscenity.
OFFENSIVE_USAGE = re.compile(r";u (06717170|06718862|07124340) n (..)..")
SCHEDULE_HEADER = "hotletters daily schedule, format 1"


def scowl(level: int, dialects: str = "*", *, strip_accents: bool = False) -> set[str]:
    """Words of a to z, up to a level. The higher the level, the rarer the word."""
    text = "\n".join(
        path.read_text("utf-8")
        for dialect in dialects.split()
        for path in SCOWL.glob(f"{dialect}-words.*")
        if int(path.suffix[1:]) <= level
    )
    if strip_accents:
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return set(re.findall("^[a-z]+$", text, re.MULTILINE))


def synsets(part: str) -> Iterator[tuple[list[str], str]]:
    """The words of each of WordNet's meanings, with its whole line."""
    for line in (WORDNET / f"data.{part}").read_text("utf-8").splitlines():
        if not line.startswith(" "):
            fields = line.split()
            names = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            yield [name.partition("(")[0] for name in names], line


def edits(name: str) -> set[str]:
    return set(re.sub("#.*", "", (EDITS / name).read_text("utf-8")).split())


def stems(word: str, ending: str) -> set[str]:
    """What `word` would be without `ending`, under English spelling's usual changes."""
    if not word.endswith(ending):
        return set()
    stem = word.removesuffix(ending)
    if ending == "s":
        return set() if stem.endswith("s") else {stem}
    found = {stem, stem + "e"}
    if stem.endswith("i"):
        found.add(stem[:-1] + "y")
    if stem.endswith("y"):
        found.add(stem[:-1] + "ie")
    if stem[-1:] == stem[-2:-1]:
        found.add(stem[:-1])
    return {base for base in found if len(base) > 2}


def is_inflected(word: str, lemmas: dict[str, set[str]]) -> bool:
    """Whether this is a plural, a past tense, an -ing form or a comparative."""
    endings = {"noun": ("s", "es"), "verb": ("s", "es", "ed", "ing"), "adj": ("er", "est")}
    return any(
        stems(word, ending) & lemmas[part]
        for part in endings
        for ending in endings[part]
        # A noun in -er, such as "owner", is a word in its own right.
        if not (part == "adj" and word in lemmas["noun"])
    )


def flagged(cuss: Path) -> set[str]:
    words = set(re.findall(r"^  (\w+): \d", (cuss / "index.js").read_text("utf-8"), re.MULTILINE))
    for part in PARTS_OF_SPEECH:
        for names, line in synsets(part):
            for _, source in OFFENSIVE_USAGE.findall(line):
                # A label belongs to one word of the meaning, or to all if it is numbered zero.
                words.update(names if source == "00" else [names[int(source, 16) - 1]])
    return {word.lower() for word in words}


def offensive(cuss: Path, accepted: set[str], innocent: set[str]) -> set[str]:
    """Flagged words and their inflections, unless those are everyday words themselves."""
    allowed = edits("allow.txt")
    roots = ((flagged(cuss) - allowed) | edits("deny.txt")) & accepted
    return {
        word
        for word in accepted - allowed
        if word in roots
        or (
            word not in innocent
            and any(stems(word, ending) & roots for ending in ("s", "es", "ed", "ing"))
        )
    }


def lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)


def of_length(words: set[str], *lengths: int) -> list[str]:
    return sorted(word for word in words if len(word) in lengths)


def notices(cuss: Path) -> str:
    sources = {
        "SCOWL, with UKACD": DOC / "scowl/copyright",
        "WordNet": DOC / "wordnet-base/copyright",
        "cuss": cuss / "license",
    }
    return "The word lists in this folder are derived from these works.\n" + "".join(
        f"\n===== {title} =====\n\n{path.read_text('utf-8')}" for title, path in sources.items()
    )


def build(cuss: Path) -> dict[str, str]:
    """The text of each shipped file but the schedules."""
    lemmas = {
        part: {name for names, _ in synsets(part) for name in names} for part in PARTS_OF_SPEECH
    }
    accepted = scowl(80, strip_accents=True)
    everyday = scowl(35, "english american")
    headwords = set().union(*lemmas.values(), scowl(10, "english american"))
    plain = {word for word in everyday & headwords if not is_inflected(word, lemmas)}
    withheld = offensive(cuss, accepted, innocent=plain)
    answers = plain - withheld - edits("not-answers.txt")
    easy = answers & scowl(20, "english american")
    files = {
        "NOTICES.txt": notices(cuss),
        "offensive.txt": lines(of_length(withheld, 2, 3, *LENGTHS)),
        "short.txt": lines(of_length(easy, 2, 3)),
        "short-guesses.txt": lines(of_length(accepted, 2, 3)),
    }
    for length in LENGTHS:
        for name, words in (("answers", answers), ("easy", easy), ("guesses", accepted)):
            files[f"{name}-{length}.txt"] = lines(of_length(words, length))
    return files


def schedule(name: str, words: str) -> str:
    # Ordered by hash, because `random.shuffle` may change between Python versions.
    order = sorted(
        words.split(), key=lambda word: hashlib.sha256(f"{name} {word}".encode()).digest()
    )
    return lines([SCHEDULE_HEADER, *order])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cuss", type=Path, required=True, help="the unpacked cuss package")
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    options = parser.parse_args()
    files = build(options.cuss)
    if options.check:
        stale = [name for name, text in files.items() if (DATA / name).read_text("utf-8") != text]
        if stale:
            sys.exit(f"Not as the recipe builds them: {', '.join(stale)}")
        print(f"All {len(files)} word files are as the recipe builds them.")
        return
    for name, text in files.items():
        (DATA / name).write_text(text, "utf-8", newline="\n")
        daily = DATA / f"daily-{name}"
        if name.startswith(("answers", "easy")) and not daily.exists():
            daily.write_text(schedule(name, text), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
