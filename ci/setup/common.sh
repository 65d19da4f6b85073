# Sourced by the set-up scripts, which run at the root of the checkout.

TOOLS=.tools
HOTSPOT_11=11.0.30
HOTSPOT_21=21.0.10
HOTSPOT_25=25.0.2

fail() {
    printf 'jvmti-gate: %s\n' "$*" >&2
    exit 1
}

# conda_install FOLDER NEED ARGUMENT...
# Installs conda-forge packages in $TOOLS/FOLDER, unless they are there. If that cannot be done,
# it stops with one message, which starts with NEED.
conda_install() (
    prefix=$TOOLS/$1 need=$2
    shift 2
    mkdir -p "$TOOLS"
    # Parallel jobs share conda's package cache, and may want the same folder.
    exec 9>"$TOOLS/conda.lock"
    flock 9
    request="$PWD $*"
    if [ -f "$prefix/request" ] && [ "$(cat "$prefix/request")" = "$request" ]; then exit 0; fi

    rm -f "$prefix.log"
    for tool in micromamba mamba conda; do
        command -v "$tool" >/dev/null || continue
        printf '  %-8s %s, with %s\n' install "$prefix" "$tool" >&2
        rm -rf "$prefix"
        if "$tool" create --yes --prefix "$PWD/$prefix" --override-channels --channel conda-forge \
            "$@" >>"$prefix.log" 2>&1; then
            printf '%s\n' "$request" >"$prefix/request"
            exit 0
        fi
    done
    if [ -f "$prefix.log" ]; then
        fail "$need. Installing it from conda-forge failed: see $prefix.log."
    fi
    fail "$need. Or put micromamba, mamba or conda on PATH, and make will install it in $TOOLS/."
)

# install_hotspot VERSION NEED: prints the JDK's home. Of the package's dependencies, most of which
# serve the desktop, the VM and its tools need only these three.
install_hotspot() {
    conda_install "hotspot-$1" "$2" --no-deps "openjdk=$1" libzlib libstdcxx libgcc &&
        printf '%s\n' "$PWD/$TOOLS/hotspot-$1/lib/jvm"
}

# require_tool PROGRAM PACKAGE: leaves PROGRAM on PATH, from conda-forge's PACKAGE if need be.
require_tool() {
    command -v "$1" >/dev/null && return
    conda_install "$1" "this target needs $1: install it" "$2" || exit
    export PATH="$PWD/$TOOLS/$1/bin:$PATH"
}
