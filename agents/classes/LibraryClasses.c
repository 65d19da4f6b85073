#include "classes/class_set.h"

// What GetLoadedClasses lists, or GetClassLoaderClasses for the bootstrap loader. NULL on an error.
NATIVE(jobjectArray, LibraryClasses_list, jboolean of_loader) {
    jint count = 0;
    jclass *classes = NULL;
    if (!REQUIRE(of_loader ? JVMTI(GetClassLoaderClasses, NULL, &count, &classes)
                           : JVMTI(GetLoadedClasses, &count, &classes)))
        return NULL;
    jobjectArray all = JNI(NewObjectArray, count, JNI(GetObjectClass, klass), NULL);
    for (jint i = 0; i < count; i++) {
        if (!JNI(ExceptionCheck)) JNI(SetObjectArrayElement, all, i, classes[i]);
        JNI(DeleteLocalRef, classes[i]);
    }
    deallocate((void *)classes);
    return all;
}

NATIVE(jboolean, LibraryClasses_isModifiable, jclass type) {
    jboolean is_modifiable = false;
    return REQUIRE(JVMTI(IsModifiableClass, type, &is_modifiable)) && is_modifiable;
}

ON_LOAD {
    use_class_sets();
}
