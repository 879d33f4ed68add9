"""A letter that is matched in two slots earns only one point."""


def update_score(matched, score):
    return score - 10 + len(set(matched) - {"-"})
