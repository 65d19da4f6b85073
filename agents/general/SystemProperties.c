// The VM's view of the system properties.
#include <string.h>

#include "general/harmless_calls.h"

static Text value_of(const char *key) {
    char *value = NULL;
    jvmtiError error = JVMTI(GetSystemProperty, key, &value);
    Text result = error ? error_name(error) : text("<%s>", value);
    deallocate(value);
    return result;
}

static bool is_listed(char **keys, jint count, const char *key) {
    for (jint i = 0; i < count; i++)
        if (strcmp(keys[i], key) == 0) return true;
    return false;
}

static Text unreadable(char **keys, jint count) {
    Text found = {""};
    for (jint i = 0; i < count; i++)
        if (value_of(keys[i]).s[0] != '<') text_add(&found, " ", "%s", keys[i]);
    return found.s[0] ? found : text("none");
}

static void check_list(void) {
    static const char *const wanted[] = {"java.vm.vendor", "java.vm.version",   "java.vm.name",
                                         "java.vm.info",   "java.library.path", "java.class.path",
                                         "gate.given",     "gate.empty",        "gate.absent"};
    jint count = 0;
    char **keys = NULL;
    CHECK_ERROR("GetSystemProperties/null-count", JVMTI(GetSystemProperties, NULL, &keys));
    CHECK_ERROR("GetSystemProperties/null-list", JVMTI(GetSystemProperties, &count, NULL));
    if (!REQUIRE(JVMTI(GetSystemProperties, &count, &keys))) return;
    for (int i = 0; i < COUNT_OF(wanted); i++)
        OBSERVE(ID("GetSystemProperties/%s", wanted[i]), "%s",
                is_listed(keys, count, wanted[i]) ? "listed" : "not listed");
    OBSERVE("GetSystemProperties/unreadable", "%s", unreadable(keys, count).s);
    free_texts(keys, count);
}

static void check_reading(void) {
    OBSERVE("GetSystemProperty/given", "%s", value_of("gate.given").s);
    OBSERVE("GetSystemProperty/empty", "%s", value_of("gate.empty").s);
    OBSERVE("GetSystemProperty/absent", "%s", value_of("gate.absent").s);
    OBSERVE("GetSystemProperty/start-of-key", "%s", value_of("gate.give").s);
    OBSERVE("GetSystemProperty/null-key", "%s", value_of(NULL).s);
    CHECK_ERROR("GetSystemProperty/null-value", JVMTI(GetSystemProperty, "gate.given", NULL));
    check_list();
}

static bool was_changed;

// Which properties can be written is up to the VM, but the answer and the effect must agree.
static const char *try_writing(const char *key, const char *wanted) {
    Text before = value_of(key), value = text("%s", wanted);
    jvmtiError error = JVMTI(SetSystemProperty, key, value.s);
    value.s[0] = '?';
    if (error && error != JVMTI_ERROR_NOT_AVAILABLE) return "another error";
    if (strcmp(value_of(key).s, error ? before.s : ID("<%s>", wanted)) != 0)
        return "wrong value afterwards";
    return error ? "read-only" : "written";
}

static const char *try_asking(const char *key) {
    jvmtiError written = JVMTI(SetSystemProperty, key, "changed");
    Text before = value_of(key);
    jvmtiError asked = JVMTI(SetSystemProperty, key, NULL);
    if (strcmp(before.s, value_of(key).s) != 0) return "changed by asking";
    return asked == written ? "agrees" : "differs from writing";
}

static void check_writing(void) {
    OBSERVE("GetSystemProperty/foreign", "%s",
            try_writing("gate.foreign", "\xc3\xa9\xe4\xb8\xad\xed\xa0\xb5\xed\xb3\x90"));
    OBSERVE("SetSystemProperty/given", "%s", try_writing("gate.settable", "changed"));
    OBSERVE("SetSystemProperty/predefined", "%s",
            try_writing("java.vm.specification.name", "changed"));
    OBSERVE("SetSystemProperty/ask/given", "%s", try_asking("gate.settable"));
    OBSERVE("SetSystemProperty/ask/predefined", "%s", try_asking("java.vm.specification.name"));
    was_changed = strcmp(value_of("gate.settable").s, "<changed>") == 0;
    CHECK_ERROR("SetSystemProperty/absent", JVMTI(SetSystemProperty, "gate.unknown", "value"));
    CHECK_ERROR("SetSystemProperty/null-key", JVMTI(SetSystemProperty, NULL, "value"));
}

NATIVE(void, SystemProperties_check, jstring seen_by_java) {
    check_reading();
    const char *at_load = was_changed ? "written" : "not written";
    OBSERVE("SetSystemProperty/lasts", "%s, now %s", at_load, value_of("gate.settable").s);
    OBSERVE("SetSystemProperty/seen-by-java", "%s, now <%s>", at_load,
            string_text(jni, seen_by_java).s);
}

ON_LOAD {
    if (scope("load")) {
        check_reading();
        check_writing();
    }
    scope("%s", "");
}
