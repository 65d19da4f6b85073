#!/bin/sh
# Usage: valgrind.sh DRIVER [OPTION]...
# Runs every case on the mock under Memcheck. An error or a definite leak makes the VM exit with a
# status that is not zero, which fails the gate.
set -eu
. ci/setup/common.sh
driver=$1
shift
require_tool valgrind valgrind
memcheck='valgrind --quiet --error-exitcode=99 --fair-sched=yes --num-callers=30 --max-threads=2000'
memcheck="$memcheck --leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

# Valgrind reaches a program through LD_PRELOAD, where a path cannot have a space.
if [ "$(command -v valgrind)" = "$PWD/$TOOLS/valgrind/bin/valgrind" ]; then
    ln -s "$PWD/$TOOLS/valgrind/libexec/valgrind" "$scratch/lib"
    export VALGRIND_LIB="$scratch/lib"
fi

# A Valgrind that has not replaced malloc passes everything, so it must first find a planted leak.
echo '#include <stdlib.h>
void *volatile last;
int main(void) { for (int i = 0; i < 9; i++) last = malloc(9); }' |
    ${CC:-cc} -x c - -o "$scratch/leak"
status=0
$memcheck "$scratch/leak" 2>"$scratch/log" || status=$?
[ $status -eq 99 ] || fail "Valgrind does not find a planted leak. It may lack glibc's symbols \
(libc6-dbg or glibc-debuginfo). It said: $(cat "$scratch/log")"

# Native code is so slow here that, within the usual grace time, the mock would take it for blocked.
"$driver" run --strict --vm-wrapper "$memcheck" --timeout-scale 20 \
    --vm-arg=-XX:NativeGraceMillis=60000 "$@"
