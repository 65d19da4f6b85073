#!/bin/sh
# Usage: libraries.sh STEM PLATFORM COMPILER [FLAG]...
# Finds or installs libffi and zlib, and writes the flags for them to STEM.cflags and STEM.ldflags.
# An archive that can go into a shared library is preferred, so that the mock runs on other machines.
# What is installed in the checkout is only ever linked that way. For a PLATFORM that is not empty,
# this machine's libraries are passed over. conda-forge's archives fit musl too.
set -eu
. ci/setup/common.sh
stem=$1 platform=$2
shift 2
all_cflags='' all_ldflags=''
# zig's linker always refuses them, and does not know the option.
no_text_relocations=$([ -n "$platform" ] || echo ,-z,text)

# links CFLAGS LDFLAGS COMPILER...: whether a library that uses $functions of $header builds so.
links() {
    cflags=$1 ldflags=$2
    shift 2
    printf '#include <%s>\nvoid *used[] = {%s};\n' "$header" "$functions" |
        "$@" -shared -fPIC -Wl,-z,defs$no_text_relocations $cflags -x c - -x none $ldflags \
            -o "$stem.probe" 2>>"$stem.log"
}

# Both set $cflags and $ldflags for lib$name, which pkg-config and conda-forge call $package.
find_library() {
    found_cflags=$(pkg-config --cflags "$package" 2>/dev/null || true)
    found_folders=$(pkg-config --libs-only-L "$package" 2>/dev/null || true)
    for library in "-l:lib${name}_pic.a" "-l:lib$name.a" "-l$name"; do
        if links "$found_cflags" "$found_folders $library" "$@"; then return; fi
    done
    return 1
}

install_library() {
    need="the mock needs $package and its headers: install $distribution_packages"
    processor=${platform%%-*} folder=$package subdir=''
    if [ -n "$platform" ]; then
        need="the mock and the validator need conda-forge's $package for $processor, unlike 'make suite'"
        folder=$package-$processor subdir=--platform=linux-${processor#x86_}
    fi
    conda_install "$folder" "$need" $subdir --no-deps "$conda_package"
    links "-isystem $TOOLS/$folder/include" "$TOOLS/$folder/lib/lib$name.a" "$@" ||
        fail "$need. The one from conda-forge does not link: see $stem.log."
}

add_library() {
    { [ -z "$platform" ] && find_library "$@"; } || install_library "$@"
    all_cflags="$all_cflags $cflags" all_ldflags="$all_ldflags $ldflags"
}

: >"$stem.log"
header=stdlib.h functions=malloc
links '' '' "$@" || fail "the C compiler ($*) does not work: see $stem.log."

name=ffi package=libffi conda_package=libffi=3.5.2 header=ffi.h functions='ffi_call, ffi_prep_cif'
distribution_packages='libffi-dev or libffi-devel'
add_library "$@"

name=z package=zlib conda_package=zlib=1.3.1 header=zlib.h functions='inflate, deflate, crc32'
distribution_packages='zlib1g-dev or zlib-devel'
add_library "$@"

rm -f "$stem.probe"
echo "$all_cflags" >"$stem.cflags"
echo "$all_ldflags" >"$stem.ldflags"
