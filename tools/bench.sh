#!/usr/bin/env bash
# ./run bench [NAME [ARGUMENT]...]: runs every benchmark, or only tests/bench/bench_NAME.c, and
# fails if one misses its target.
set -euo pipefail
source tools/build.sh

names=("${1:-}")
if [ $# = 0 ]; then
    mapfile -t names < <(basename -s .c tests/bench/bench_*.c | sed 's/^bench_//')
fi

build release all "${names[@]/#/bench_}"
status=0
for name in "${names[@]}"; do
    printf '\n== %s\n' "$name"
    "build/release/tests/bench_$name" "${@:2}" || status=1
done
exit "$status"
