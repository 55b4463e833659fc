#!/usr/bin/env bash
# The simulation gives the same bits from every compiler, at every optimisation, on x86 and Arm.
# If a change alters them on purpose, raise HOIST_PHYSICS_VERSION along with the pin.
set -euo pipefail

pinned="2 db4e872b9cb861fb 255a7400ccafc86e"

cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
sources=(shared/sim/*.c shared/base/{error,text}.c tests/physics/{busy,main_pinned_hash}.c)
status=0

# check RUNNER COMPILER FLAG...
check() {
    local got
    "${@:2}" -std=c11 -I. -Ishared/include "${sources[@]}" -o "$scratch/play"
    got=$("$1" "$scratch/play")
    echo "${*:2}: $got"
    if [ "$got" != "$pinned" ]; then
        echo "expected $pinned" >&2
        status=1
    fi
}

check env gcc -O0
check env gcc -O3
check env clang -O2
if [ "$(uname -m)" = aarch64 ]; then
    check qemu-aarch64 gcc -O2 -static
else
    check qemu-aarch64 aarch64-linux-gnu-gcc -O2 -static
fi
exit "$status"
