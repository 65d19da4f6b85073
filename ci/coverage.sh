#!/bin/sh
# Usage: coverage.sh BUILD
# Runs the mock's tests and the suite on an instrumented build, and holds the result to the floors.
set -eu
. ci/setup/common.sh
build=$1
require_tool gcc gcc
require_tool lcov lcov

if [ -d "$build" ]; then find "$build" -name '*.gcda' -delete; fi
# These tests take long, and reach little C that the others do not.
left_out=$(printf -- '--ignore=mockvm/tests/test_%s.py ' damaged_classes dependent_checks hunt \
    lacking_capabilities library)
make test BUILD="$build" CC=gcc CFLAGS='-Og -g --coverage' CPPFLAGS=-DCHECK_INVARIANTS \
    PYTEST_FOLDERS=mockvm/tests ARGS="$left_out" SUITE_OPTIONS='--timeout-scale 4'

# lcov 2 stops at things that lcov 1 passes over, and lcov 1 does not know their names: functions
# that one macro defines on one line, and counters that two threads raced for.
case $(lcov --help) in
*--parallel*) lenient='--ignore-errors=inconsistent,mismatch,negative,unused' ;;
*) lenient='' ;;
esac

capture() {
    lcov --quiet $lenient --capture --no-external --base-directory . \
        --directory "$build/obj/mockvm" --directory "$build/obj/agents" "$@"
}
# The initial counts bring in the files that no test has loaded.
capture --initial --output-file "$build/initial.info"
capture --output-file "$build/run.info"
lcov --quiet $lenient --add-tracefile "$build/initial.info" --add-tracefile "$build/run.info" \
    --output-file "$build/all.info"
lcov --quiet $lenient --remove "$build/all.info" '*/mockvm/tests/*' '*/state/jdk/*' \
    --output-file "$build/coverage.info"

rm -rf "$build/html"
genhtml --quiet $lenient --title jvmti-gate --prefix "$(pwd -P)" --output-directory "$build/html" \
    "$build/coverage.info"
echo "Report: $build/html/index.html"
exec "$TOOLS/venv/bin/python" ci/check_coverage.py "$build/coverage.info" ci/coverage-floors.toml
