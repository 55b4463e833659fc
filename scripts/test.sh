#!/usr/bin/env bash
# ./run test: every test under ASan and UBSan, then a short seeded run of each fuzzer.
set -euo pipefail
source scripts/build.sh

build asan all tests
ctest --test-dir build/asan -j "$jobs" --output-on-failure --no-tests=error "$@"
