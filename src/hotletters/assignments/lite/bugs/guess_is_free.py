"""The 10 points that a guess costs are not taken off."""


def update_score(matched, score):
    return score + len(matched) - matched.count("-")
