#!/bin/sh
# Usage: hotspots.sh [DRIVER BUILD [OPTION]...]
# Installs the pinned HotSpots. Given the driver, gates each against its shipped baseline.
set -eu
. ci/setup/common.sh
driver=${1-} build=${2-}
if [ -n "$driver" ]; then shift 2; fi

status=0
for version in "$HOTSPOT_21" "$HOTSPOT_25"; do
    home=$(install_hotspot "$version" "this check needs conda-forge's openjdk $version")
    name=hotspot-${version%%.*}
    if [ -n "$driver" ]; then
        "$driver" run --vm "$home" --baseline "$name" --out "$build/$name-out" "$@" || status=1
    fi
done
exit $status
