"""The misses earn the points, in place of the matched slots."""


def update_score(matched, score):
    return score - 10 + matched.count("-")
