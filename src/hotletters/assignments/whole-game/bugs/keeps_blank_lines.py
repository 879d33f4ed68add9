"""A blank line becomes an empty word in the list."""


def read_words(path):
    with open(path) as file:
        return [line.strip().lower() for line in file]
