#!/usr/bin/env bash
# ./run bench [NAME [ARGUMENT]...]: runs every benchmark, or only tests/bench/bench_NAME.c, and
# fails if one misses its target.
set -euo pipefail
source tools/releases.sh

names=("${1:-}")
if [ $# = 0 ]; then
    mapfile -t names < <(basename -s .c tests/bench/bench_*.c | sed 's/^bench_//')
fi

build release all "${names[@]/#/bench_}"
if [[ " ${names[*]} " == *" physics "* ]]; then
    build_release build/bench/0.1.0 0.1.0 -DCMAKE_BUILD_TYPE=Release -DHOIST_CLIENT=OFF -DHOIST_SERVER=OFF
fi
status=0
for name in "${names[@]}"; do
    printf '\n== %s\n' "$name"
    "build/release/tests/bench_$name" "${@:2}" || status=1
done
exit "$status"
