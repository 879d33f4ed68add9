"""Friendly texts, and new texts that are laid out as an example is."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from hotletters.grader.authoring.inputs.clues import Clues
from hotletters.grader.authoring.inputs.numbers import whole_number

WORDS = """
    a i at be go in on up we cat dog sun egg fox ice owl pop sky tea zoo book fish jump noon
    quiz rain tree wind apple bread chair happy lemon level music tiger water banana garden
    orange pencil rhythm yellow balloon kitchen morning elephant sandwich umbrella
    """.split()
_NAMES = "Ada Ben Cleo Dev Eve Finn Gia Hugo Ivy Omar Tess Yusuf".split()
_TOKEN = re.compile(r"\d{1,2}:\d\d|[^\W\d_]+|\d{1,12}(?:\.\d{1,4})?|.", re.DOTALL)
_MARKS = ("*", "#", "-", "+", "=", ",", ";", " ")
_SIGNS = ("+", "-", "*", "/")
_ALPHABETS = ("01", "ACGT", "ACGU", "IVXLCDM")


@dataclass
class Texts:
    """Makes the texts of one case. Those in `made` come back, so that arguments are related."""

    random: Random
    clues: Clues
    made: list[str]

    def like(self, examples: Sequence[str], length: int | None = None) -> str:
        """A text of the same sort as the examples."""
        example = self.random.choice(examples)
        if self._are_choices(examples) and self.random.random() < 0.9:
            return self._restyled(self.random.choice([*self.clues.wholes, example]))
        if alphabet := self._alphabet(examples):
            size = length or self.random.randint(1, max(map(len, examples)) + 2)
            return "".join(self.random.choices(alphabet, k=size))
        if all(len(each) == 1 for each in examples) and example.isalpha():
            return self._letter(example)
        if example in _MARKS and example not in (*self.clues.wholes, *self.clues.pieces):
            return self.random.choice([example, self.random.choice(_MARKS)])
        if (
            example.istitle()
            and example.isalpha()
            and length is None
            and self.random.random() < 0.6
        ):
            return self._restyled(self.random.choice(_NAMES))
        if example.isalpha() and not self._is_looked_for(example):
            return self._restyled(_in_case_of(example, self._word(length, examples)))
        return self._restyled(self.varied(example or self._word()))

    def named(self, name: str, length: int | None = None) -> str:
        """A text for a parameter that has no examples, going by its name."""
        if self.clues.wholes and self.random.random() < 0.5:
            return self._restyled(self.random.choice(self.clues.wholes))
        if re.search(r"(^|_)(c|ch|char|character|letter)s?$", name):
            return self._letter("a")
        if re.search("name|person|student|guest|player|author|passenger|owner", name):
            return self.random.choice(_NAMES[:6] if self.made else _NAMES)
        if self.clues.calls & {"int", "isdigit"} and self.random.random() < 0.5:
            return str(whole_number(self.random, (), self.clues))
        wordy = re.search("sentence|text|title|message|line|phrase|^s$|string", name)
        if wordy and length is None and self.random.random() < 0.7:
            return self._restyled(self.varied(" ".join(self.random.choices(WORDS, k=3))))
        return self._restyled(self._word(length))

    def _are_choices(self, examples: Sequence[str]) -> bool:
        wholes = {each.casefold() for each in self.clues.wholes}
        known = [each.strip().casefold() in wholes for each in examples]
        return all(known) or (bool(wholes) and self.random.random() < 0.3 and any(known))

    def _is_looked_for(self, word: str) -> bool:
        looked_for = (*self.clues.wholes, *self.clues.pieces)
        return len(word) > 1 and word.casefold() in map(str.casefold, looked_for)

    def _alphabet(self, examples: Sequence[str]) -> str:
        """The letters of a code, such as `ACGT` or brackets. Empty for ordinary text."""
        used = set("".join(examples))
        singles = [each for each in (*self.clues.wholes, *self.clues.pieces) if len(each) == 1]
        if max(map(len, examples)) < 3:
            return ""
        if used <= set(singles) or not any(letter.isalnum() for letter in used):
            return "".join(sorted({*used, *singles}))
        return next((each for each in _ALPHABETS if used <= set(each) and len(used) > 1), "")

    def _letter(self, example: str) -> str:
        used = [letter for letter in "".join(self.made) if letter.isalpha()]
        letter = self.random.choice(self.random.choice([used or "e", string.ascii_lowercase]))
        swapped = self.clues.minds_case and self.random.random() < 0.3
        return _in_case_of(example.swapcase() if swapped else example, letter)

    def _word(self, length: int | None = None, examples: Sequence[str] = ()) -> str:
        random = self.random
        fitting = [each for each in self.made if each.isalpha() and length in (None, len(each))]
        roll = random.random()
        if fitting and roll < 0.3:
            word = self._akin(random.choice(fitting).lower(), length is not None)
        elif roll < 0.45:
            word = "".join(random.choices(random.choice(("ab", "eat")), k=length or 3))
        else:
            known = [*WORDS, *(each.lower() for each in examples if each.isalpha())]
            words = [each for each in known if length in (None, len(each))]
            word = random.choice(words) if words else "".join(random.choices("abc", k=length or 1))
        if length is None:
            word = self._with_affix(word, examples)
        self.made.append(word)
        return word

    def _with_affix(self, word: str, examples: Sequence[str]) -> str:
        """Keeps an ending that every example has, such as the `ness` of `sadness`."""
        if len(set(examples)) < 2:
            return word
        for size in range(min(map(len, examples)) - 1, 2, -1):
            if len({each[-size:] for each in examples}) == 1:
                return word.removesuffix(examples[0][-size:]) + examples[0][-size:]
        return word

    def _akin(self, word: str, same_length: bool) -> str:
        """The word itself, or one that is easily taken for it."""
        random, spot = self.random, self.random.randrange(len(word))
        shuffled = "".join(random.sample(word, len(word)))
        altered = word[:spot] + random.choice(word + "s") + word[spot + 1 :]
        resized = [] if same_length else [word[: spot + 1], word + word[spot], word + word[::-1]]
        return random.choice([word, word, word[::-1], shuffled, altered, *resized])

    def varied(self, text: str, keep_length: bool = False) -> str:
        """Other words and numbers in the same layout, and perhaps a word more or fewer."""
        random, tokens = self.random, _TOKEN.findall(text)
        share = random.choice((0.3, 0.7, 1.0))
        varied = "".join(self._token(t) if random.random() < share else t for t in tokens)
        words = varied.split(" ")
        if (
            len(words) > 1
            and not keep_length
            and all(re.search(r"[^\W\d_]", word) for word in words)
        ):
            spot = random.randrange(len(words))
            if random.random() < 0.3:
                words.insert(spot, random.choice([random.choice(words), self._word()]))
            elif random.random() < 0.3:
                words = random.choice([words[:spot] + words[spot + 1 :], words[spot : spot + 1]])
        return " ".join(words)

    def _token(self, token: str) -> str:
        random = self.random
        if re.fullmatch(r"\d+:\d\d", token):
            hours = [int(number) for number in self.clues.numbers if 0 <= number < 24]
            hour = random.choice([*hours, *range(0, 24, 5), random.randrange(24)])
            width = 2 if token.startswith("0") else 1
            return f"{hour:0{width}}:{random.choice((0, 0, 0, 1, 15, 30, 45, 59)):02}"
        if token[0].isdecimal():
            whole, point, decimals = token.partition(".")
            number = str(whole_number(random, [int(whole)], self.clues))
            part = random.choice(("0", "5", "25", "75", "2")).ljust(4, "0")[: len(decimals)]
            return number.zfill(len(whole) if whole[0] == "0" else 0) + point + part
        alike = [
            each
            for each in (*self.clues.wholes, *(piece.strip(".") for piece in self.clues.pieces))
            if each.strip() and each.isalpha() == token.isalpha()
        ]
        if token in _SIGNS and len({*alike} & {*_SIGNS}) > 2:
            return random.choice([*alike, *_SIGNS])  # the last sign is often left to an `else`
        if token in alike or self._is_looked_for(token):
            return random.choice(alike or [token])
        return _in_case_of(token, self._word()) if token.isalpha() and len(token) > 1 else token

    def _restyled(self, text: str) -> str:
        """Adds what the solution takes trouble over: capitals, spaces and pieces of text."""
        random, clues = self.random, self.clues
        pieces = [each for each in clues.pieces if each.strip()]
        if pieces and not any(map(str.isdecimal, text)) and random.random() < 0.3:
            piece = random.choice(pieces)
            before = text.partition(piece)[0] or text
            text = random.choice([piece + text, text + piece, f"{text} {piece} {piece}", before])
        if clues.minds_case and random.random() < 0.3:
            text = random.choice([text.upper(), text.title(), text.lower()])
        if "strip" in clues.calls and random.random() < 0.15:
            text = random.choice([f" {text}", f"{text} ", f"  {text}  "])
        return text


def _in_case_of(example: str, word: str) -> str:
    if example.isupper():
        return word.upper()
    return word.capitalize() if example[0].isupper() else word.lower()
