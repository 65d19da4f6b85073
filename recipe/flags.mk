# How a suite is compiled. make includes this file, and jvmti_gate/recipe.py reads it for
# `jvmti-gate build` and for the scripts of exports. So a line is only NAME := words.
C_DIALECT := -std=c11 -D_GNU_SOURCE -fPIC -fvisibility=hidden -fwrapv -pthread
C_WARNINGS := -Wall -Wextra
C_LIBRARIES := -lm -ldl
# Those that `make PLATFORM=` can build for.
PROCESSORS := x86_64 aarch64 ppc64le s390x
JAVA_DIALECT := -encoding UTF-8 -proc:none -Xlint:all,-options
# The JDK's tools run for a second or two, which is too short for the optimizing compiler to pay.
SHORT_RUN := -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
# The release that a fixture is compiled for, unless its first line says "// Needs Java N."
SHIPPED_RELEASE := 8
USERS_RELEASE := 17
