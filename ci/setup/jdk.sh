#!/bin/sh
# Usage: jdk.sh LINK
# Finds or installs a JDK 21 or later, and points LINK at it. LINK.id is rewritten only when the JDK
# is another one than last time. Every make runs this, so it starts no JVM.
set -eu
. ci/setup/common.sh
link=$1
: "${JDK_FOLDERS=/usr/lib/jvm:/usr/lib64/jvm:/usr/java:/opt/java:/opt:${HOME-}/.sdkman/candidates/java:${HOME-}/.jdks}"

# Succeeds if the folder is a JDK that can build the project, and sets $version and $major.
usable() {
    [ -x "$1/bin/javac" ] && [ -f "$1/include/jvmti.h" ] && [ -f "$1/release" ] || return 1
    version=$(sed -n 's/^JAVA_VERSION="\([0-9][0-9.]*\).*/\1/p' "$1/release")
    major=${version%%.*}
    [ "${major:-0}" -ge 21 ]
}

home_on_path() {
    program=$(command -v "$1") && program=$(readlink -f "$program") && echo "${program%/bin/*}"
}

newest_in_usual_folders() {
    IFS=:
    for folder in $JDK_FOLDERS; do
        for candidate in "$folder"/*; do
            if usable "$candidate"; then printf '%s %s\n' "$version" "$candidate"; fi
        done
    done | sort -V | sed -n '$s/^[^ ]* //p'
}

home=${JAVA_HOME-}
usable "$home" || home=$(home_on_path javac || true)
usable "$home" || home=$(home_on_path java || true)
usable "$home" || home=$(newest_in_usual_folders)
usable "$home" || home=$(install_hotspot "$HOTSPOT_25" \
    "the build needs a JDK 21 or later: install one and set JAVA_HOME")
usable "$home" || fail "the JDK in $home is damaged: run make distclean."

home=$(readlink -f "$home")
if [ ! -e "$link" ] || [ ! -f "$link.id" ] || [ "$(cat "$link.id")" != "$version $home" ]; then
    printf '  %-8s %s in %s\n' jdk "$version" "$home"
    mkdir -p "${link%/*}"
    ln -sfn "$home" "$link"
    printf '%s\n' "$version $home" >"$link.id"
fi
