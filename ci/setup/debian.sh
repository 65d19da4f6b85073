#!/bin/sh
# As root on Debian or a relative, installs the packages that the checks need and that are missing.
# Anywhere else it leaves that to each target's own set-up.
set -eu
[ "$(id -u)" -eq 0 ] && command -v apt-get >/dev/null || exit 0

missing=''
# need PACKAGE TEST...
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

need binutils command -v addr2line
for program in make gcc g++ clang git valgrind lcov chromium; do need $program command -v $program; done
need jtreg7 command -v jtreg
need libc6-dev test -f /usr/include/stdio.h
need libffi-dev dpkg --status libffi-dev
need zlib1g-dev test -f /usr/include/zlib.h
need python3-venv python3 -c 'import ensurepip'
[ -n "$missing" ] || exit 0

echo "Installing$missing"
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -qq --no-install-recommends $missing >/dev/null
