"""Correct solutions of hot-letters, each written in another way, and one-line slips in them.

The slips are made with regular expressions on the text, and owe nothing to the search's edits.
"""

import re
from collections.abc import Iterator

SCORERS = {
    "joined text": """\
def leftovers(guess, answer):
    counts = {}
    for i in range(len(answer)):
        if guess[i] != answer[i]:
            if answer[i] in counts:
                counts[answer[i]] += 1
            else:
                counts[answer[i]] = 1
    return counts


def score(guess, answer):
    left = leftovers(guess, answer)
    result = ""
    for i in range(len(guess)):
        if guess[i] == answer[i]:
            result += "{" + guess[i] + "}"
        elif guess[i] in left and left[guess[i]] > 0:
            result += "[" + guess[i] + "]"
            left[guess[i]] -= 1
        else:
            result += "(" + guess[i] + ")"
    return result
""",
    "f-strings": """\
def leftovers(guess, answer):
    extra = {}
    for mine, theirs in zip(guess, answer):
        if mine == theirs:
            continue
        if theirs not in extra:
            extra[theirs] = 0
        extra[theirs] = extra[theirs] + 1
    return extra


def score(guess, answer):
    extra = leftovers(guess, answer)
    row = ""
    for mine, theirs in zip(guess, answer):
        if mine == theirs:
            tile = f"{{{mine}}}"
        elif mine not in extra or extra[mine] == 0:
            tile = f"({mine})"
        else:
            extra[mine] = extra[mine] - 1
            tile = f"[{mine}]"
        row = row + tile
    return row
""",
    "two passes over a list": """\
def leftovers(guess, answer):
    unused = []
    for spot, letter in enumerate(answer):
        if letter != guess[spot]:
            unused.append(letter)
    table = {}
    for letter in unused:
        table[letter] = 0
    for letter in unused:
        table[letter] += 1
    return table


def score(guess, answer):
    tiles = []
    for letter in guess:
        tiles.append("(" + letter + ")")
    table = leftovers(guess, answer)
    for spot, letter in enumerate(guess):
        if letter == answer[spot]:
            tiles[spot] = "{" + letter + "}"
        elif letter in table:
            tiles[spot] = "[" + letter + "]"
            table[letter] -= 1
            if table[letter] == 0:
                del table[letter]
    return "".join(tiles)
""",
    "a counter of its own": """\
def leftovers(guess, answer):
    found = {}
    position = 0
    for char in answer:
        same = guess[position] == char
        if not same and char in found:
            found[char] += 1
        elif not same:
            found[char] = 1
        position += 1
    return found


def score(guess, answer):
    found = leftovers(guess, answer)
    text = ""
    position = 0
    for char in guess:
        opening = "("
        closing = ")"
        if char == answer[position]:
            opening = "{"
            closing = "}"
        elif char in found:
            if found[char] >= 1:
                found[char] -= 1
                opening = "["
                closing = "]"
        text += opening + char + closing
        position += 1
    return text
""",
    "helpers": """\
def add_one(counts, key):
    if key in counts:
        counts[key] += 1
    else:
        counts[key] = 1


def leftovers(guess, answer):
    counts = {}
    for index in range(0, len(guess)):
        if not guess[index] == answer[index]:
            add_one(counts, answer[index])
    return counts


def tile_for(letter, wanted, spare):
    if letter == wanted:
        return "{" + letter + "}"
    if letter in spare and spare[letter] != 0:
        spare[letter] -= 1
        return "[" + letter + "]"
    return "(" + letter + ")"


def score(guess, answer):
    spare = leftovers(guess, answer)
    pieces = []
    for index in range(0, len(guess)):
        pieces.append(tile_for(guess[index], answer[index], spare))
    return "".join(pieces)
""",
    "counting up": """\
def leftovers(guess, answer):
    result = {}
    for letter in answer:
        total = 0
        for n in range(len(answer)):
            if answer[n] == letter and guess[n] != letter:
                total = total + 1
        if total > 0:
            result[letter] = total
    return result


def score(guess, answer):
    supply = leftovers(guess, answer)
    used = {}
    for letter in supply:
        used[letter] = 0
    out = ""
    for n in range(len(guess)):
        letter = guess[n]
        if answer[n] == letter:
            out += "{" + letter + "}"
        elif letter in supply and used[letter] < supply[letter]:
            used[letter] += 1
            out += "[" + letter + "]"
        else:
            out += "(" + letter + ")"
    return out
""",
}

_SLIPS = [
    *[(" == ", " != "), (" != ", " == "), (" > ", " >= "), (" >= ", " > "), (" < ", " <= ")],
    *[(" and ", " or "), (" or ", " and "), (" not in ", " in "), (r"\bnot ", "")],
    *[(r" \+= ", " = "), (" -= ", " += "), (" -= ", " =- "), (" = ", " == ")],
    *[(r"\b0\b", "1"), (r"\b1\b", "0"), (r"\b1\b", "2"), (r" \+ 1", ""), (" - 1", " + 1")],
    *[(r"\bguess\b", "answer"), (r"\banswer\b", "guess"), ("guess, answer", "answer, guess")],
    *[(r"len\(\w+\)", r"\g<0> - 1"), (r"len\(\w+\)", "5"), (r"range\(len\((\w+)\)\)", r"\1")],
    *[(r"(\w+)\[(\w+)\]", r"\2"), (r"(\w+)\[(\w+)\]", r"\1"), (r"(\w+)\[(\w+)\]", r"\1(\2)")],
    *[(r'"\["', '"("'), (r'"\}"', '"]"'), (r'"\)"', '""'), (r"\{\{\{(\w+)\}\}\}", r"{{\1}}")],
    *[(' f"', ' "'), ('""', '" "'), (r"= \{\}", "= []"), (r" and .*:", ":"), (r"if .* and", "if")],
    *[("elif", "if"), ("continue", "break"), (r"(\w+)\.append", r"\1 = \g<0>")],
    *[("return (.*)", r"print(\1)"), ("return ", ""), (r"(\w{3})\w(\w+)$", r"\1\2")],
    *[("^    ", "        "), ("^        ", "    "), (r"^(\s+)\S.*[^:]$", r"\1pass")],
]


def slips(source: str) -> Iterator[tuple[int, str]]:
    """Each text that differs from `source` in one line and still compiles, with that line."""
    lines, seen = source.split("\n"), {source}
    for number, line in enumerate(lines, 1):
        for pattern, replacement in _SLIPS if not line.startswith("def ") else ():
            for found in re.finditer(pattern, line):
                changed = line[: found.start()] + found.expand(replacement) + line[found.end() :]
                text = "\n".join([*lines[: number - 1], changed, *lines[number:]])
                if text not in seen and _compiles(text):
                    seen.add(text)
                    yield number, text


def _compiles(text: str) -> bool:
    try:
        compile(text, "hot.py", "exec")
    except SyntaxError:
        return False
    return True
