"""Finding the work to grade among the files that were handed in."""
