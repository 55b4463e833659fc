#!/usr/bin/env bash
# ./run soak [OPTION]...: a long load with churn and loss, which fails if the server grows.
set -euo pipefail
source tools/build.sh

build release hoist-server main_soak
exec build/release/tests/main_soak "$@"
