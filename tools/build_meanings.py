"""Build the shipped meanings from Debian's wordnet-base and scowl.

    apt-get install scowl wordnet-base
    python tools/build_meanings.py [--check | --senses WORD...]

Each word gets its commonest sense that is fit for a classroom, with a lean towards things that a
child can picture. `wordlists/senses.txt` overrules that choice, and `wordlists/unfit-senses.txt`
says what makes a sense unfit.
"""

import argparse
import re
import sys
from collections import defaultdict
from dataclasses import dataclass

from build_words import DATA, EDITS, OFFENSIVE_USAGE, WORDNET, edits, scowl, synsets

from hotletters.words import english
from hotletters.words.glosses import LONG_WORDS

LONGEST = 110
EVERYDAY_LEVEL = 35
# WordNet's names for the parts of speech: in file names, in senses.txt, and in sense keys.
PARTS = {"noun": ("n", "1"), "verb": ("v", "2"), "adj": ("a", "35"), "adv": ("r", "4")}
# Its files of animals, artifacts, the body, food, natural objects, plants and substances.
ANIMALS, THINGS = 5, (5, 6, 8, 13, 17, 20, 27)


@dataclass(frozen=True)
class Sense:
    name: str
    """As senses.txt writes it: n1 is the first sense as a noun."""
    text: str
    weight: float
    fit: bool


def tagged_counts() -> dict[tuple[str, str, int], int]:
    """How often each sense occurs in the texts that WordNet's makers tagged."""
    counts = {}
    for line in (WORDNET / "cntlist.rev").read_text("utf-8").splitlines():
        key, number, count = line.split()
        word, _, rest = key.partition("%")
        part = next(part for part, (_, digits) in PARTS.items() if rest[0] in digits)
        counts[word, part, int(number)] = int(count)
    return counts


def shortened(gloss: str, part: str) -> str:
    """The definition without its examples and asides, or nothing if it is still too long."""
    definition = re.split(r'[;:,]? *(?:e\.g\.,? *)?"', gloss)[0]
    definition = " ".join(re.sub(r"\([^()]*\)", "", definition).split())
    text = re.split(r"[;:]|--", definition.lstrip(";:, "))[0].replace("`", "'").strip(" ,.")
    text = text.replace(" ,", ",")
    if len(text) > LONGEST:
        clauses = re.finditer(r",| (?:especially|usually|typically|often|used|and|having) ", text)
        cuts = [found.start() for found in clauses if LONGEST // 3 <= found.start() <= LONGEST]
        text = text[: cuts[-1]].rstrip(" ,") if cuts else text
        text = re.sub(r" (?:and|or|but|is|are|that|which)$", "", text)
    if len(text) > 1.5 * LONGEST or len(text) < 3:
        return ""
    return f"to {text}" if part == "verb" and not text.startswith("to ") else text


def senses_by_word(wanted: set[str]) -> dict[str, list[Sense]]:
    counts, found = tagged_counts(), defaultdict(list)
    unfit = edits("unfit-senses.txt") | english.withheld()
    for part, (letter, _) in PARTS.items():
        by_offset = {line[:8]: (names, line) for names, line in synsets(part)}
        for entry in (WORDNET / f"index.{part}").read_text("utf-8").splitlines():
            word, *fields = entry.split(" ")
            if word not in wanted:
                continue
            for number, offset in enumerate(entry.split()[-int(fields[1]) :], 1):
                names, line = by_offset[offset]
                if word not in names:  # It is spelled with a capital in this sense.
                    continue
                gloss, topic = line.partition(" | ")[2], int(line.split()[1])
                text = shortened(gloss, part)
                said = set(re.findall("[a-z]+", gloss.partition('"')[0].lower()))
                fit = bool(text) and not said & unfit and not OFFENSIVE_USAGE.search(line)
                weight = (counts.get((word, part, number), 0) + 1 / number) * lean(topic, number)
                # "To act as a host" tells nothing to somebody who does not know "host".
                weight *= 0.2 if re.search(rf"\b{word}\b", text) else 1
                found[word].append(Sense(f"{letter}{number}", text, weight, fit))
    return found


def lean(topic: int, number: int) -> float:
    if topic == ANIMALS and number == 1:
        return 8
    return 3 if topic in THINGS and number == 1 else 1


def overrulings() -> dict[str, str]:
    text = re.sub("#.*", "", (EDITS / "senses.txt").read_text("utf-8"))
    return dict(pair.split(":") for pair in text.split())


def chosen(word: str, senses: list[Sense], name: str | None) -> str | None:
    if name == "-":
        return None
    if name:
        return next(sense.text for sense in senses if sense.name == name)
    # What is left of a word whose main sense is unfit would only mislead.
    best = max(senses, key=lambda sense: sense.weight)
    fit = [sense for sense in senses if sense.fit and sense.weight >= best.weight / 4]
    return max(fit, key=lambda sense: sense.weight).text if fit else None


def build() -> dict[str, str]:
    """The text of each file: a word, a tab and its meaning on each line."""
    dealt = {word for length in english.LENGTHS for word in english.answers(length)}
    wanted = (scowl(EVERYDAY_LEVEL) | dealt) - english.offensive()
    files, named = defaultdict(str), overrulings()
    for word, senses in sorted(senses_by_word(wanted).items()):
        if len(word) >= english.LENGTHS[0] and (text := chosen(word, senses, named.get(word))):
            files[f"meanings-{min(len(word), LONG_WORDS)}.txt"] += f"{word}\t{text}\n"
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    parser.add_argument("--senses", nargs="+", metavar="WORD", help="list senses to choose from")
    options = parser.parse_args()
    if options.senses:
        for word, senses in sorted(senses_by_word(set(options.senses)).items()):
            for sense in senses:
                print(f"{word}:{sense.name}{'' if sense.fit else ' (unfit)'}\t{sense.text}")
        return
    files = build()
    if options.check:
        stale = [name for name, text in files.items() if (DATA / name).read_text("utf-8") != text]
        if stale:
            sys.exit(f"Run tools/build_meanings.py: {', '.join(stale)} would change.")
        print(f"All {len(files)} files of meanings are as the recipe builds them.")
        return
    for name, text in files.items():
        (DATA / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
