#include "classes/describe.h"
#include "support/references.h"

NATIVE(void, LoadedClasses_countInAll, jstring id, jclass type) {
    References classes = {0};
    if (CHECK(ID("GetLoadedClasses/%s", string_text(jni, id).s),
              JVMTI(GetLoadedClasses, &classes.count, &classes.items), "%d",
              occurrences(jni, classes, type)))
        release(jni, classes);
}

NATIVE(void, LoadedClasses_countInLoader, jstring id, jobject loader, jclass type) {
    References classes = {0};
    if (CHECK(ID("GetClassLoaderClasses/%s", string_text(jni, id).s),
              JVMTI(GetClassLoaderClasses, loader, &classes.count, &classes.items), "%d",
              occurrences(jni, classes, type)))
        release(jni, classes);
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
