#!/usr/bin/env bash
# The solver's own checks: the kernel loaded, it is clean under sanitizers, and it finds the
# published optima. Usage: bash .ci/solver.sh DATA_FOLDER
set -euo pipefail
data=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# An optional extension that fails to build is silent.
python -c 'from hotletters.solver import _kernel; print("Vector paths:", *_kernel.vector_paths())'
python tools/build_openings.py --check
python tools/build_first_words.py --check
python tools/build_second_moves.py --check

# SIMDe lets a processor without AVX-512 run that path.
if [ ! -e /usr/include/simde ]; then
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 \
    install -y -qq --no-install-recommends libsimde-dev >/dev/null
fi
emulation=-DEMULATE_AVX512
if grep -q "avx512vbmi .*avx512_bitalg" /proc/cpuinfo; then emulation=; fi

cp -r src/hotletters "$scratch"
rm -f "$scratch"/hotletters/solver/*.so
gcc -std=gnu11 -O1 -g -shared -fPIC -pthread $emulation \
  -Wall -Wextra -Wno-unused-parameter -Wno-psabi -Werror \
  -fsanitize=address,undefined -fno-sanitize-recover=all -DPy_LIMITED_API=0x030A0000 \
  -isystem "$(python -c 'import sysconfig; print(sysconfig.get_path("include"))')" \
  src/hotletters/solver/kernel/*.c -o "$scratch/hotletters/solver/_kernel.abi3.so"

# Python itself does not free everything at exit, so leaks are left to a test of their own.
sanitized() {
  LD_PRELOAD=$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 \
    PYTHONPATH=$scratch python "$@"
}
sanitized - "$scratch" <<'EOF'
import platform, sys
from hotletters.solver import _kernel
print("Under sanitizers:", *_kernel.vector_paths())
assert _kernel.__file__.startswith(sys.argv[1]), _kernel.__file__
assert platform.machine() != "x86_64" or "avx512" in _kernel.vector_paths()
EOF
# A sanitizer writes its report straight to the descriptor, which must not be captured.
sanitized -m pytest -q --capture=sys -p no:cacheprovider tests/solver/test_kernel.py

if [ ! -d "$data" ]; then
  echo "There is no $data, so the published totals are not checked."
  exit 0
fi

total() { # ANSWERS GUESSES FIRST WANTED [OPTION...]
  hotletters solve --answers "$data/answers_$1.txt" --guesses "$data/guesses_$2.txt" \
    --first "$3" --json "${@:5}" 2>/dev/null | tee "$scratch/result"
  grep -q "\"total\": $4, \"proven\": true" "$scratch/result" ||
    { echo "Wanted $4 from $3 ${*:5}, for $1 answers."; exit 1; }
}
total 2315 12972 salet 7920
total 2315 12972 salet 8122 --hard
total 2315 12972 reast 7923
total 2315 12972 crate 7926
total 2315 12972 palet 8206 --hard --tries 5
total 2309 14855 tarse 7883
total 2309 14855 tarse 8123 --hard
total 2309 14855 salet 7894
total 2309 14855 salet 8097 --hard
total 3158 14855 tarse 11219
total 3158 14855 tarse 11627 --hard
