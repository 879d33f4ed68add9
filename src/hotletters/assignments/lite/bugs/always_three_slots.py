"""It always makes three slots, whatever the length of the secret."""


def matching_slots(guess, secret):
    pairs = zip(guess.lower().ljust(3, "-"), secret.lower().ljust(3, "-")[:3])
    return "".join(s if s == g else "-" for g, s in pairs)
