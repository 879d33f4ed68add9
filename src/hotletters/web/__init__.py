"""The site: one page, and the JSON routes that it plays through."""
