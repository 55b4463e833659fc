#!/usr/bin/env bash
# ./run compat: builds each release from the git history, and checks the present code against it.
# ./run compat store VERSION: has that release write the files that the tests keep opening.
set -euo pipefail
source tools/build.sh

fail() {
    echo "./run compat: $*" >&2
    exit 1
}

# need_commit VERSION COMMIT
need_commit() {
    if [ ! -e .git ]; then
        fail "this builds Hoist $1 from the git history, and this copy has none. Use a git clone."
    elif git cat-file -e "$2^{commit}" 2>/dev/null; then
        return
    elif [ "$(git rev-parse --is-shallow-repository)" = true ]; then
        fail "this clone is shallow, and lacks Hoist $1. Run \`git fetch --unshallow\` first."
    fi
    fail "the git history lacks commit $2, which is Hoist $1."
}

# build_release VERSION COMMIT leaves source/, build/ and prefix/ in build/compat/VERSION. It is
# not optimised, since it takes longer to build than to check.
build_release() {
    local folder=build/compat/$1
    if [ "$(cat "$folder/commit" 2>/dev/null)" = "$2" ]; then
        return
    fi
    need_commit "$1" "$2"
    echo "Building Hoist $1" >&2
    rm -rf "$folder"
    mkdir -p "$folder/source"
    git archive "$2" | tar -x -C "$folder/source"
    quietly cmake -S "$folder/source" -B "$folder/build" -DCMAKE_BUILD_TYPE=None
    quietly cmake --build "$folder/build" -j "$jobs"
    quietly cmake --install "$folder/build" --prefix "$folder/prefix"
    echo "$2" >"$folder/commit"
}

if [ $# != 0 ] && { [ $# != 2 ] || [ "$1" != store ]; }; then
    echo "Usage: ./run compat [store VERSION]" >&2
    exit 2
fi

versions=()
while read -r -u 3 version commit; do
    build_release "$version" "$commit"
    versions+=("$version")
done 3< <(grep '^[0-9]' tests/compat/releases.txt)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export SOURCE_DIR=$PWD BUILD_DIR=$PWD/build/release XDG_STATE_HOME=$scratch/state
export PYTHONDONTWRITEBYTECODE=1

if [ $# != 0 ]; then
    [[ " ${versions[*]} " == *" $2 "* ]] || fail "tests/compat/releases.txt has no release $2."
    tests/compat/store.py "$2"
    exit
fi

build release all
quietly cmake --install build/release --prefix "$scratch/prefix"
for version in "${versions[@]}"; do
    printf '\n== Against Hoist %s\n' "$version"
    RELEASE=$version PREFIX=$scratch/prefix tests/compat/against_release.py --verbose
done
