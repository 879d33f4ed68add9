"""Text files as people save them: any common encoding, any line ends."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    r"""Read UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a mark. Lines end in `\n`.

    Never fails: bytes that make no sense become U+FFFD.
    """
    return with_plain_line_ends(data.decode(encoding_of(data), errors="replace"))


def with_plain_line_ends(text: str) -> str:
    r"""End every line in `\n`, and drop a byte order mark."""
    text = text.lstrip("\ufeff")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    """The name of the codec that `decode` uses for these bytes."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in the zero halves of its line ends and Latin letters.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        fallback, least = "cp1252", 1
    else:
        fallback, least = "utf-8", 2  # One zero in sound UTF-8 is a stray.
    if len(data) % 2 == 0 and abs(even - odd) >= least and abs(even - odd) * 50 > len(data):
        return "utf-16-be" if even > odd else "utf-16-le"
    return fallback
