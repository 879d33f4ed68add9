"""The script that starts a child. Its one argument is the set-up, as JSON."""

import json
import os
import sys
from importlib import import_module
from types import ModuleType

ALIAS = "_grader"

if __name__ == "__main__":
    setup = json.loads(sys.argv[1])
    del sys.argv[1:]
    package = ModuleType(ALIAS)
    package.__path__ = [os.path.dirname(os.path.abspath(__file__))]
    sys.modules[ALIAS] = package
    sys.modules["hotletters"] = None  # type: ignore[assignment]
    sys.path[:] = [*sys.path[1:], *setup["packages"]]
    import_module(f"{ALIAS}.start").main(setup)
