#!/usr/bin/env bash
# ./run fuzz [SECONDS] [NAME]...: runs each libFuzzer target, from the seeds in tests/fuzz/seeds/NAME.
# With no time given, it makes a short run from a fixed seed, which is the one in the tests.
set -euo pipefail
source scripts/build.sh

length=(-seed=1 -runs=20000 -max_total_time=8)
if [[ "${1:-}" =~ ^[0-9]+$ ]]; then
    length=("-max_total_time=$1")
    shift
fi
names=("$@")
if [ $# = 0 ]; then
    mapfile -t names < <(basename -s .c tests/fuzz/fuzz_*.c | sed 's/^fuzz_//')
fi

build fuzz "${names[@]/#/fuzz_}"
for name in "${names[@]}"; do
    corpus=("build/fuzz/corpus/$name")
    mkdir -p "${corpus[0]}"
    if [ -d "tests/fuzz/seeds/$name" ]; then
        corpus+=("tests/fuzz/seeds/$name")
    fi
    log="build/fuzz/$name.log"
    if ! "build/fuzz/tests/fuzz_$name" "${length[@]}" -timeout=60 -artifact_prefix=build/fuzz/ \
        "${corpus[@]}" >"$log" 2>&1; then
        tail -n 60 "$log" >&2
        exit 1
    fi
    echo "fuzz_$name: $(grep '^Done' "$log")"
done
