# What all parts share: make's own settings, the C flags and the rule that compiles C.

ifneq ($(words $(BUILD)),1)
$(error BUILD must be one folder with no space in its name; a relative path will do)
endif
override BUILD := $(patsubst ./%,%,$(BUILD:%/=%))

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(shell nproc)
endif
ifneq ($(filter clean distclean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
ifndef V
.SILENT:
endif
.DELETE_ON_ERROR:
.PHONY: FORCE

TOOLS := .tools
STATE := $(BUILD)/state
JDK := $(STATE)/jdk

quote = '$(subst ','\'',$1)'
equal = $(and $(findstring x$1,x$2),$(findstring x$2,x$1))

# $(call find,FOLDERS,PATTERN): the files at any depth, without editors' hidden ones.
find = $(if $(wildcard $1),$(sort $(shell find $(wildcard $1) -name '$2' ! -name '.*' -type f)))
objects = $(1:%.c=$(BUILD)/obj/%.o)

# $(call step,VERB[,SUBJECT]): the first line of a recipe.
step = @printf '  %-8s %s\n' $1 $(call quote,$(or $2,$@)); mkdir -p $(@D)

# $(call remember,TEXT): a recipe that rewrites its target only when the text has changed.
# So $(STATE)/NAME.value is a prerequisite that stands for the value of the variable NAME.
remember = $(if $(and $(wildcard $@),$(call equal,$(strip $(file <$@)),$(strip $1))),,\
	mkdir -p $(@D) && printf '%s\n' $(call quote,$(strip $1)) >$@)
.PRECIOUS: $(STATE)/%.value
$(STATE)/%.value: FORCE
	@$(call remember,$($*))

C_DIALECT := -std=c11 -D_GNU_SOURCE -fPIC -fvisibility=hidden -fwrapv -pthread -Wall -Wextra
jdk-headers = -isystem $1/include -isystem $1/include/linux

# $(call includes,SOURCE): agents and embedders are outsiders, and cannot see the mock's headers.
inside-mock = $(filter-out mockvm/tests/agents/% mockvm/tests/embedders/%,$(filter mockvm/%,$1))
uses-libraries = $(call inside-mock,$1) $(filter agents/validator/%,$1)
includes = -I. $(if $(call inside-mock,$1),-Imockvm,-Iagents) \
	$(if $(strip $(call uses-libraries,$1)),$(file <$(STATE)/libraries.cflags))

SOURCE_FOLDERS := agents cases ci docs harness mockvm model
C_SOURCES := $(call find,$(SOURCE_FOLDERS),*.c)
$(call objects,$(call uses-libraries,$(C_SOURCES))): $(STATE)/libraries.ldflags

COMPILE = $(CC) $(C_DIALECT) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS)
SYSTEM_LIBRARIES := -Wl,--as-needed -lm -ldl
# A sanitizer's symbols stay undefined in a library until the program brings them.
comma := ,
NO_UNDEFINED = $(if $(findstring -fsanitize,$(LINK)),,-Wl$(comma)-z$(comma)defs)

$(BUILD)/obj/%.o: %.c $(STATE)/COMPILE.value $(JDK).id ci/make/common.mk
	$(call step,cc,$<)
	$(COMPILE) $(call includes,$<) $(call jdk-headers,$(JDK)) -MMD -MP -c $< -o $@

# In the C locale, the JDK cannot open a file below a folder with an accent in its name.
JDK_TOOL := LC_ALL=C.UTF-8 $(JDK)/bin
# The JDK's tools run for a second or two, which is too short for the optimizing compiler to pay.
SHORT_RUN := -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
JAVAC = $(JDK_TOOL)/javac $(SHORT_RUN:%=-J%)
JAVA_OPTIONS = -encoding UTF-8 -proc:none -Xlint:all,-options $(JAVACFLAGS)
JAVA_SETTINGS := $(JDK).id $(STATE)/JAVA_OPTIONS.value
