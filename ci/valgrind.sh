#!/bin/sh
# Usage: valgrind.sh DRIVER [OPTION]...
# Runs every case on the mock under Memcheck. An error or a definite leak makes the VM exit with a
# status that is not zero, which fails the gate.
set -eu
. ci/setup/common.sh
driver=$1
shift
require_tool valgrind valgrind
valgrind --quiet true ||
    fail "Valgrind cannot run a program here. It needs glibc's symbols: libc6-dbg or glibc-debuginfo."

memcheck='valgrind --quiet --error-exitcode=99 --fair-sched=yes --num-callers=30'
leaks='--leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite'

# Native code is so slow here that, within the usual grace time, the mock would take it for blocked.
exec "$driver" run --strict --vm-wrapper "$memcheck $leaks" --timeout-scale 20 \
    --vm-arg=-XX:NativeGraceMillis=60000 "$@"
