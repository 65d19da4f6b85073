#include <stdio.h>

#include "classes/describe.h"

static bool to_bootstrap;

static void add(const char *id, const char *segment) {
    CHECK_ERROR(id, to_bootstrap ? JVMTI(AddToBootstrapClassLoaderSearch, segment)
                                 : JVMTI(AddToSystemClassLoaderSearch, segment));
}

NATIVE(void, LoaderSearch_add, jstring id, jstring segment) {
    // A path may be longer than a Text.
    const char *path = segment ? JNI(GetStringUTFChars, segment, NULL) : NULL;
    add(string_text(jni, id).s, path);
    if (path) JNI(ReleaseStringUTFChars, segment, path);
}

static void add_folder(void) {
    static const char folder[] = "/versions/LoaderSearch/onload";
    char *class_path = NULL;
    if (!REQUIRE(JVMTI(GetSystemProperty, "java.class.path", &class_path))) return;
    size_t size = strlen(class_path) + sizeof folder;
    char *path = malloc(size);
    if (!path) abort();
    (void)snprintf(path, size, "%s%s", class_path, folder);
    add("onload", path);
    free(path);
    deallocate(class_path);
}

ON_LOAD {
    IN_SEQUENCE("onload", "early", "resident");
    IN_SEQUENCE("first", "second", "twice", "late", "appended");
    to_bootstrap = strcmp(agent_options, "bootstrap") == 0;
    need_onload_phase("early");
    need_onload_phase("resident");
    if (*agent_options) add_folder();
}
