"""Each word keeps the line end that follows it in the file."""


def read_words(path):
    with open(path) as file:
        return [line.lower() for line in file if line.strip()]
