"""It reads the guess at every slot of the secret, even when the guess is too short to have that
slot.
"""


def matching_slots(guess, secret):
    return "".join(s if s == guess[i].lower() else "-" for i, s in enumerate(secret.lower()))
