"""The JSON routes, version 1. `docs/api.md` describes them."""
