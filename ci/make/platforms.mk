# Building for a PLATFORM that is named on the command line, with zig as the C compiler. It brings the
# headers and the symbol versions of each C library, so the result does not depend on this machine's.

PLATFORMS := $(foreach processor,$(PROCESSORS),$(processor)-linux-gnu $(processor)-linux-musl)
ZIG := $(TOOLS)/zig
# $(call glibc-of,PLATFORM): 2.17 is the glibc of manylinux2014. zig has none before 2.19 for ppc64le.
glibc-of = $(if $(filter ppc64le-%,$1),2.19,2.17)

ifneq ($(PLATFORM),)
ifeq ($(filter $(PLATFORMS),$(firstword $(PLATFORM))),)
$(error PLATFORM must be one of $(PLATFORMS))
endif

CC := $(ZIG) cc -target $(patsubst %-gnu,%-gnu.$(call glibc-of,$(PLATFORM)),$(PLATFORM:ppc64le-%=powerpc64le-%))
ifeq ($(origin CC),file)
$(STATE)/COMPILE.value: | $(ZIG)
# Unlike gcc, zig links no unwinder unless it is asked to.
UNWINDER := -lunwind
# Its linker passes over --disable-new-dtags.
force-rpath = && $(VENV)/bin/patchelf --force-rpath --set-rpath $1 $@
endif
endif

$(ZIG): $(VENV)/release.done
	ln -sfn "$$($(VENV)/bin/python -c 'import ziglang; print(ziglang.__path__[0])')/zig" $@
	touch $@
