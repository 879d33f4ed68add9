"""The table of handout.md that works a guess slot by slot. It asks the solution for each row."""

from lite import matching_slots


def slot_by_slot(guess, secret):
    yield "slot", "secret", "guess", "result so far"
    matched = matching_slots(guess, secret)
    for slot, letter in enumerate(secret):
        guessed = f"`{guess[slot]}`" if slot < len(guess) else "(none)"
        yield slot + 1, f"`{letter}`", guessed, f"`{matched[: slot + 1]}`"
