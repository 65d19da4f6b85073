#!/bin/sh
# Usage: run.sh [TARGET]...
# All of the project's checks, or those named. A step that fails does not stop the later ones.
set -u
if [ $# -eq 0 ]; then
    set -- test lint valgrind coverage test-collecting test-asan test-tsan test-install test-hotspot \
        test-validator test-some-mutants
fi
# test-validator runs the validator's tests on both pinned HotSpots, so the other steps keep to the mock.
export VALIDATED_JDKS=mock_java
summary='' status=0 first_start=$(date +%s)

# step NAME COMMAND...
step() {
    name=$1 start=$(date +%s) verdict=ok
    shift
    printf '\n=== %s\n' "$name"
    "$@" || verdict=FAILED status=1
    line=$(printf '%-14s %4d s  %s' "$name" $(($(date +%s) - start)) $verdict)
    printf -- '--- %s\n' "$line"
    summary="$summary$line\n"
}

step packages ci/setup/debian.sh
# Early, because lint compiles against their headers too.
step hotspots ci/hotspots.sh
step build make
for target; do step "$target" make "$target"; done

printf '\n%b%-14s %4d s\n' "$summary" total $(($(date +%s) - first_start))
exit $status
