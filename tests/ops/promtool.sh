#!/usr/bin/env bash
# Prints the path of promtool. Debian has it only in the prometheus package, which starts a service
# when it is installed, so the one program is unpacked into the build folder.
set -euo pipefail

command -v promtool && exit
folder="$BUILD_DIR/promtool"
if [ ! -x "$folder/promtool" ]; then
    mkdir -p "$folder/lists/partial"
    cd "$folder"
    apt=(apt-get -qq -o "APT::Sandbox::User=$(id -un)" -o Acquire::Retries=3)
    if ! "${apt[@]}" download prometheus >&2; then
        # The system's package lists are missing or stale, and only root may renew them.
        apt+=(-o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder")
        "${apt[@]}" update >&2
        "${apt[@]}" download prometheus >&2
    fi
    dpkg-deb --fsys-tarfile prometheus_*.deb | tar -xO ./usr/bin/promtool >unpacked
    chmod +x unpacked
    mv unpacked promtool
    rm prometheus_*.deb
fi
echo "$folder/promtool"
