#include "classes/describe.h"

NATIVE(void, LoadedClasses_countInAll, jstring id, jclass type) {
    jint length = 0;
    jclass *classes = NULL;
    CHECK(ID("GetLoadedClasses/%s", string_text(jni, id).s),
          JVMTI(GetLoadedClasses, &length, &classes), "%d",
          take_and_count(jni, classes, length, type));
}

NATIVE(void, LoadedClasses_countInLoader, jstring id, jobject loader, jclass type) {
    jint length = 0;
    jclass *classes = NULL;
    CHECK(ID("GetClassLoaderClasses/%s", string_text(jni, id).s),
          JVMTI(GetClassLoaderClasses, loader, &length, &classes), "%d",
          take_and_count(jni, classes, length, type));
}

NATIVE(void, LoadedClasses_makeBadCalls) {
    jint length = 0;
    jclass *classes = NULL;
    BAD("null-count", GetLoadedClasses, NULL, &classes);
    BAD("null-result", GetLoadedClasses, &length, NULL);
    BAD("null-count", GetClassLoaderClasses, NULL, NULL, &classes);
    BAD("null-result", GetClassLoaderClasses, NULL, &length, NULL);
}

ON_LOAD {
}
