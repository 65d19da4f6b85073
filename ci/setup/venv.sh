#!/bin/sh
# Usage: venv.sh FOLDER
# Makes an empty virtual environment with PYTHON, or else with the first Python that is new enough.
set -eu
. ci/setup/common.sh

for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11; do
    if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" -m venv --clear "$1"
    fi
done
fail "the driver needs Python 3.11 or later with venv (python3-venv on Debian): install it, or set PYTHON."
