"""Builds the solver's C kernel. Everything else is declared in pyproject.toml."""

import os
import sysconfig
from glob import glob

from setuptools import Extension, setup

KERNEL = "src/hotletters/solver/kernel"
# Free-threaded Python has no stable ABI, so there the kernel is built for that version alone.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")

kernel = Extension(
    "hotletters.solver._kernel",
    sources=sorted(glob(f"{KERNEL}/*.c")),
    depends=sorted(glob(f"{KERNEL}/*.h")),
    define_macros=[("Py_LIMITED_API", "0x030A0000")] if STABLE_ABI else [],
    py_limited_api=STABLE_ABI,
    extra_compile_args=["-std=gnu11", "-O3", "-g0", "-fvisibility=hidden", "-pthread"],
    extra_link_args=["-pthread"],
    # Without a compiler the package still installs, and the coach gives estimates.
    optional=True,
)

# For a wheel that installs anywhere, and is marked so.
if os.environ.get("HOTLETTERS_NO_KERNEL"):
    setup()
else:
    setup(
        ext_modules=[kernel],
        options={"bdist_wheel": {"py_limited_api": "cp310"}} if STABLE_ABI else {},
    )
