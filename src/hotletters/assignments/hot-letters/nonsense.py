"""Results of the right type that are never right. A test that accepts them checks nothing."""


def leftovers(guess, answer):
    return {"?": -1}


def score(guess, answer):
    return "?"
