"""Tests of proofs are left out, and say so, where there was no compiler to build the kernel."""

import pytest

from hotletters.solver import has_kernel

LEFT_OUT = "tests of proofs LEFT OUT: the C kernel was not built; install GCC or Clang"
needs_kernel = pytest.mark.skipif(not has_kernel(), reason=LEFT_OUT)
