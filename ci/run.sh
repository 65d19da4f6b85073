#!/bin/sh
# Usage: run.sh [TARGET]...
# All of the project's checks, or those named. A step that fails does not stop the later ones.
set -u
is_whole=false
if [ $# -eq 0 ]; then
    is_whole=true
    set -- test valgrind coverage test-collecting test-asan test-tsan test-install test-hotspot \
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

# Lint has no time limit to miss, so it runs beside the other steps, on the CPU that they leave idle.
start_lint() {
    # First, because pip changes the environment that the other steps run in.
    make .tools/venv/dev.done .tools/venv/release.done
    tools_status=$?
    nice -n 19 make lint >build/lint.log 2>&1 &
    lint=$!
    # A script's background job ignores Ctrl-C.
    trap 'kill $lint 2>/dev/null; exit 130' INT TERM
    return $tools_status
}

finish_lint() {
    wait $lint
    lint_status=$?
    cat build/lint.log
    return $lint_status
}

step packages ci/setup/debian.sh
# Early, because lint compiles against their headers too.
step hotspots ci/hotspots.sh
step build make
if $is_whole; then step tools start_lint; fi
for target; do step "$target" make "$target"; done
if $is_whole; then step lint finish_lint; fi

printf '\n%b%-14s %4d s\n' "$summary" total $(($(date +%s) - first_start))
exit $status
