"""Dates and times, as course sites, spreadsheets and teachers write them."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone

# How each month's name begins, without accents, in the languages of most course sites.
_MONTHS = (
    "jan ene gen sty tammi oca янв січ",
    "feb fev lut helmi sub фев лют",
    "mar mrt maa mae мар бер",
    "apr avr abr kwi huhti nis апр кві",
    "may mai mei mag maj touko мая маи тра",
    "jun juin giu cze kesa haz июн чер",
    "jul juil lug lip heina tem июл лип",
    "aug aou ago sie elo agu авг сер",
    "sep set wrz syys eyl сен вер",
    "oct okt out ott paz loka eki окт жов",
    "nov lis marras kas ноя лис",
    "dec dez dic des gru joulu ara дек гру",
)
_STARTS = sorted(
    ((start, month) for month, row in enumerate(_MONTHS, 1) for start in row.split()),
    key=lambda pair: -len(pair[0]),
)
_WORD = r"([^\W\d_]{3,})\.?,?"
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?(\d\d?)")
_DAY_MONTH = re.compile(
    rf"(\d\d?)(?:\.|st|nd|rd|th|er)?[ -](?:de |d')?{_WORD}[ -](?:del? )?(\d{{4}})"
)
_MONTH_DAY = re.compile(rf"{_WORD} (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}})")
_NUMBERS = re.compile(r"(?<!\d)(\d\d?)([-/.])(\d\d?)\2(\d{4})")
_CLOCK = re.compile(
    r"\D*?(?P<hour>\d\d?)(?:[-:._h]? ?(?P<minute>\d\d)(?:[-:](?P<second>\d\d)(?:\.\d+)?)?)?"
    r" ?(?:(?P<half>[ap])\.? ?m\.?)? ?(?P<zone>z|utc|gmt|[+-]\d\d:?\d\d)?(?: uhr)?"
)


def read_time(text: str, *, last_moment: bool = False) -> datetime | None:
    """The time that `text` gives, or `None` if it gives none or could give two, as 01/02/2026 does.

    With `last_moment`, a day or a minute stands for its end, as it does in a deadline.

    >>> print(read_time("Donnerstag, 1. Oktober 2026, 09:30"), read_time("Oct 1, 2026 930 PM"))
    2026-10-01 09:30:00 2026-10-01 21:30:00
    """
    letters = unicodedata.normalize("NFKD", " ".join(text[:100].casefold().split()))
    plain = unicodedata.normalize(
        "NFC", "".join(c for c in letters if not unicodedata.combining(c))
    )
    try:
        day, rest = _day(plain)
        return _with_clock(day, rest, last_moment)
    except ValueError:
        return None


def _day(text: str) -> tuple[datetime, str]:
    """The date, and the text after it. Raises `ValueError`."""
    if found := _YEAR_FIRST.search(text):
        year, month, day = map(int, found.groups())
    elif found := _DAY_MONTH.search(text):
        day, month, year = int(found[1]), _month(found[2]), int(found[3])
    elif found := _MONTH_DAY.search(text):
        month, day, year = _month(found[1]), int(found[2]), int(found[3])
    elif found := _NUMBERS.search(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if found[2] != "." and day != month and max(day, month) <= 12:
            raise ValueError("Either number could be the month.")
        if month > 12:
            day, month = month, day
    if not found or not 1971 < year < 3000:
        raise ValueError("There is no date.")
    return datetime(year, month, day), text[found.end() :]


def _month(word: str) -> int:
    # Czech and Croatian use Polish names for other months.
    if word.startswith(("listopad", "lip")) and word not in ("listopada", "lipca"):
        raise ValueError("The month depends on the language.")
    return next((month for start, month in _STARTS if word.startswith(start)), 0)


def _with_clock(day: datetime, text: str, last_moment: bool) -> datetime:
    """Raises `ValueError`."""
    if not text.strip(" ,.日일"):
        return day.replace(hour=23, minute=59, second=59) if last_moment else day
    if not (found := _CLOCK.fullmatch(text)) or not (found["minute"] or found["half"]):
        raise ValueError("There is no time of day.")
    hour, zone = int(found["hour"]), None
    if found["half"]:
        if not 1 <= hour <= 12:
            raise ValueError("There is no such hour.")
        hour = hour % 12 + 12 * (found["half"] == "p")
    if offset := found["zone"]:
        digits = "0000" if offset.isalpha() else offset[1:].replace(":", "")
        shift = timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
        zone = timezone(-shift if offset[0] == "-" else shift)
    second = int(found["second"] or 59 * last_moment)
    return day.replace(hour=hour, minute=int(found["minute"] or 0), second=second, tzinfo=zone)
