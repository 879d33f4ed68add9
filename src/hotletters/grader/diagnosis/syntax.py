"""Syntax errors in words that a beginner can use."""

import re
import warnings

_HEADING = r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b"
_PARTNERS = {"(": ")", "[": "]", "{": "}"}

_BY_LINE = (
    (r"\s*else\s*if\b", "Python writes `else if` as one word, `elif`."),
    (r"\s*else\s+[^:\s].*:", "`else` takes no condition. To ask another question, use `elif`."),
    (r"\s*elif\s*:", "`elif` needs a condition. For everything that remains, use `else`."),
    (
        r"\s*(If|Elif|Else|For|While|Def|Return|Class|Import)\b",
        "Python's own words have no capitals.",
    ),
    (r".*(&&|\|\|)", "Python joins conditions with the words `and` and `or`."),
    (r".*(=<|=>|<>|=!|[<>!=] =)", "The comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`."),
    (r".*\w(\+\+|--)\s*$", "Python has no `++` or `--`. Write `+= 1` or `-= 1`."),
    (r"\s*(>>>|```)", "This was copied along with the code, and is not Python. Take it out."),
    (r"\s*print\s+[^\s(=]", "`print` needs round brackets around what it prints."),
    (
        r"\s*(if|elif|while)\b[^(]*[^=!<>]=[^=]",
        "One `=` gives a variable a value. To ask whether two things are equal, write `==`.",
    ),
    (
        _HEADING + r"[^:]*[^:,(\[{\\\s]\s*$|\s*else\s*$",
        "This line opens a block, so it must end with `:`.",
    ),
    (
        r"\s*(else|elif)\b.*:\s*$",
        "An `else` or `elif` must line up with its `if`, and only indented lines may come between.",
    ),
)
_BY_MESSAGE = (
    (
        "expected an indented block",
        "A line that ends with `:` needs at least one line indented under it. `pass` will do.",
    ),
    (
        "unexpected indent",
        "This line is indented further than the one before, which opens no block.",
    ),
    ("unindent does not match", "This line does not line up with any line above it."),
    (
        "inconsistent use of tabs",
        "Some lines are indented with tabs and some with spaces. Use spaces.",
    ),
    ("unterminated triple", "Three quotes open a text here, and no three quotes close it."),
    ("unterminated", "A quote opens a text on this line, and no matching quote closes it."),
    ("unmatched|does not match opening", "This line closes a bracket that was not opened."),
    ("'return' outside", "`return` belongs inside a function. Indent it under its `def`."),
    ("outside loop|not properly in loop", "`break` and `continue` belong inside a loop."),
    (
        "f-string",
        "In an f-string each `{` needs its `}`, with a value between. Double a brace to show it.",
    ),
    (
        "character '[“”‘’]",
        "This line has curly quotes, as a word processor makes. Type them again.",
    ),
    (
        "non-printable|invalid character",
        "This line has a character that is not Python. Type it again.",
    ),
    ("invalid decimal literal", "A name cannot start with a digit. To multiply, write `*`."),
)
_LAST_RESORTS = (
    ("forgot a comma", "Two values stand side by side, with no comma or operator between them."),
    ("cannot assign to", "The left of `=` must be a variable. To compare, write `==`."),
    ("", "The slip may be just before this line. Look for a bracket, a quote or a `:` left out."),
)


def syntax_error(text: str) -> SyntaxError | None:
    """The error that Python raises on reading this text, if it is about its syntax."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(text, "<work>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        pass
    return None


def explain_syntax(error: SyntaxError, text: str) -> str:
    """What to look for, given the error that Python raised on reading `text`."""
    line = dict(enumerate(text.split("\n"), 1)).get(error.lineno or 0, "")[:300]
    if unclosed := re.match(r"'(.)' was never closed", error.msg):
        return f"This line opens a `{unclosed[1]}`, and no `{_PARTNERS[unclosed[1]]}` closes it."
    code = re.sub(r"""("[^"]*"|'[^']*')""", "''", line).partition("#")[0]
    sentences = [
        *(words for pattern, words in _BY_MESSAGE if re.search(pattern, error.msg)),
        *(words for pattern, words in _BY_LINE if re.match(pattern, code)),
        *(words for pattern, words in _LAST_RESORTS if pattern in error.msg),
    ]
    return sentences[0]
