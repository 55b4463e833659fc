#!/usr/bin/env bash
# ./run fuzz [SECONDS] [NAME]...: runs each libFuzzer target, from the seeds in tests/fuzz/seeds/NAME.
# With no time given, it makes a short run from a fixed seed, which is the one in the tests.
set -euo pipefail
source tools/build.sh

length="-seed=1 -runs=20000 -max_total_time=5"
if [[ "${1:-}" =~ ^[0-9]+$ ]]; then
    length="-max_total_time=$1"
    shift
fi
names=("$@")
if [ $# = 0 ]; then
    mapfile -t names < <(basename -s .c tests/fuzz/fuzz_*.c | sed 's/^fuzz_//')
fi

fuzz() {
    local name=$1 log="build/fuzz/$1.log"
    mkdir -p "build/fuzz/corpus/$name"
    if ! "build/fuzz/tests/fuzz_$name" "${@:2}" -timeout=60 -artifact_prefix=build/fuzz/ \
        "build/fuzz/corpus/$name" "tests/fuzz/seeds/$name" >"$log" 2>&1; then
        tail -n 60 "$log" >&2
        return 1
    fi
    echo "fuzz_$name: $(grep '^Done' "$log")"
}
export -f fuzz

build fuzz "${names[@]/#/fuzz_}"
printf '%s\n' "${names[@]}" | xargs -P "$jobs" -I '{}' bash -c "fuzz {} $length"
