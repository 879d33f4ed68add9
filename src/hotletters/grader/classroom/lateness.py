"""How late a piece of work is, and what that costs."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

DAY = timedelta(days=1)

Extension = datetime | timedelta
"""A student's own deadline, or how much later than the class's it is."""


@dataclass(frozen=True)
class LatePolicy:
    due: datetime | None = None
    percent: Fraction = Fraction(0)
    """The share of the possible points that each day, or part of one, costs."""

    def days_late(self, submitted: str, marked: bool, extension: Extension | None) -> int:
        """Work that the site has `marked` late, with no time to go by, is one day late."""
        due = extension if isinstance(extension, datetime) else self.due
        if not (due and submitted):
            return int(marked and extension is None)
        moment = datetime.fromisoformat(submitted)
        if moment.tzinfo and not due.tzinfo:
            due = due.astimezone()
        elif not moment.tzinfo:
            due = due.replace(tzinfo=None)  # both are on the course site's clock
        grace = extension if isinstance(extension, timedelta) else timedelta()
        return max(0, math.ceil((moment - due - grace) / DAY))

    def penalty(self, days: int, earned: Fraction, out_of: Fraction) -> Fraction:
        return min(earned, out_of * self.percent / 100 * days)
