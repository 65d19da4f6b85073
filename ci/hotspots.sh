#!/bin/sh
# Usage: hotspots.sh [DRIVER BUILD [OPTION]...]
# Installs the pinned HotSpots. Given the driver, gates each against its shipped baseline, and
# compares any profile of the same name with it. Options may select too few checks for that.
set -eu
. ci/setup/common.sh
driver=${1-} build=${2-}
if [ -n "$driver" ]; then shift 2; fi

LEAST_AGREEMENT=99

# compare_profile NAME
compare_profile() {
    # A profile has its VM's defects, so its own gate fails.
    "$driver" run --vm "mock:$1" --out "$build/mock-$1-out" >"$build/mock-$1.log" 2>&1 ||
        [ $? -eq 1 ] || { cat "$build/mock-$1.log"; return 1; }
    "$driver" diff "$build/$1-out" "$build/mock-$1-out" --agreement $LEAST_AGREEMENT
}

status=0
for version in "$HOTSPOT_11" "$HOTSPOT_21" "$HOTSPOT_25"; do
    home=$(install_hotspot "$version" "this check needs conda-forge's openjdk $version")
    name=hotspot-${version%%.*}
    if [ -n "$driver" ]; then
        "$driver" run --vm "$home" --baseline "$name" --out "$build/$name-out" "$@" || status=1
        if [ $# -eq 0 ] && [ -f "mockvm/profiles/$name.toml" ]; then compare_profile "$name" || status=1; fi
    fi
done
exit $status
