"""The score is never allowed below 0, but the rules let it go negative."""


def update_score(matched, score):
    return max(0, score - 10 + len(matched) - matched.count("-"))
