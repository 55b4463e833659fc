# shellcheck shell=bash
# What the check_*.sh scripts share. Each takes a configured release build, and works in a scratch
# folder. When it ends, the folder is deleted and the servers that it started are stopped.

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build_dir=$(cd "${1:?the release build folder is needed}" && pwd)
# shellcheck source=tools/build.sh
source "$source_dir/tools/build.sh"
quietly cmake --build "$build_dir" -j "$jobs"

scratch=$(mktemp -d)
servers=()
clean_up() {
    if [ "${#servers[@]}" != 0 ]; then
        kill -INT "${servers[@]}" 2>/dev/null || true
    fi
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
cd "$scratch" || exit

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# check FUNCTION runs one check, which is named for what it shows.
check() {
    "$1"
    echo "ok: ${1//_/ }"
}

# expect FILE PATTERN
expect() {
    grep -Eq -- "$2" "$1" || fail "no '$2' in $1:"$'\n'"$(cat "$1")"
}

# await FILE PATTERN is like expect, but waits up to three minutes for the text.
await() {
    local deadline=$((SECONDS + 180))
    until grep -Eq -- "$2" "$1" || ((SECONDS > deadline)); do
        sleep 0.1
    done
    expect "$@"
}

# make_project SOURCE BUILD [CMAKE_OPTION]...
make_project() {
    quietly cmake -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2" -j "$jobs"
}

# Prints the libraries that a file loads, directly or not, without their versions.
loads() {
    ldd "$1" | sed -n 's/^\s*\(lib[^.]*\)\..* => .*/\1/p' | sed 's/^libmsgpack.*/libmsgpack/' |
        LC_ALL=C sort | xargs
}

# expect_loads FILE LIBRARY... takes the libraries in alphabetical order.
expect_loads() {
    [ "$(loads "$1")" = "${*:2}" ] || fail "$1 loads $(loads "$1"), and not ${*:2}"
}

# serve PROGRAM [OPTION]... starts a server on loopback, and sets `address`.
serve() {
    local log="server${#servers[@]}.log"
    : >"$log"
    "$@" --bind 127.0.0.1 --port 0 --key-file none >"$log" 2>&1 &
    servers+=($!)
    await "$log" '^public key'
    address=$(sed -n 's/^listening on //p' "$log")
}

# plays CLIENT PATTERN runs an example on the last server that was started, and expects its output
# to match. It plays for real seconds, which a busy machine may use up, or in which the server may
# be overloaded. Then it gets a longer run. Any other fault fails at once.
plays() {
    local seconds
    for seconds in 1 2 4 8 16; do
        if timeout 120 "$1" "$address" "$seconds" >client.log 2>&1; then
            expect client.log ' 0 desyncs$'
            grep -Eq -- "$2" client.log && return
        else
            expect client.log 'is overloaded'
            sleep "$seconds"
        fi
    done
    expect client.log "$2"
}

# bot_plays BOT, on the last server that was started, with the default rules.
bot_plays() {
    plays "$1" '^ran [1-9][0-9]* pixels, predicted; [1-9][0-9]* ticks verified, 0 desyncs'
}
