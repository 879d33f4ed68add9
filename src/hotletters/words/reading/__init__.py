"""Finding a list's words and meanings among its numbering, titles and other columns."""
