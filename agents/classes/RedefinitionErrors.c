#include "classes/replacer.h"

static void redefine_badly(jvmtiEnv *bare, jvmtiClassDefinition good, jobject not_a_class) {
    CHECK_ERROR("negative-count", JVMTI(RedefineClasses, -1, &good));
    CHECK_ERROR("null-array", JVMTI(RedefineClasses, 1, NULL));
    jvmtiClassDefinition bad = good;
    bad.klass = NULL;
    CHECK_ERROR("null-class", JVMTI(RedefineClasses, 1, &bad));
    bad.klass = not_a_class;
    CHECK_ERROR("not-a-class", JVMTI(RedefineClasses, 1, &bad));
    bad = good;
    bad.class_bytes = NULL;
    CHECK_ERROR("null-bytes", JVMTI(RedefineClasses, 1, &bad));
    bad = good;
    bad.class_byte_count = 0;
    CHECK_ERROR("no-bytes", JVMTI(RedefineClasses, 1, &bad));
    CHECK_ERROR("no-capability", CALL(bare, RedefineClasses, 1, &good));
}

static void retransform_badly(jvmtiEnv *bare, jclass good, jobject not_a_class) {
    CHECK_ERROR("negative-count", JVMTI(RetransformClasses, -1, &good));
    CHECK_ERROR("null-array", JVMTI(RetransformClasses, 1, NULL));
    CHECK_ERROR("null-class", JVMTI(RetransformClasses, 1, (jclass[]){NULL}));
    CHECK_ERROR("not-a-class", JVMTI(RetransformClasses, 1, &not_a_class));
    CHECK_ERROR("no-capability", CALL(bare, RetransformClasses, 1, &good));
}

NATIVE(void, RedefinitionErrors_makeBadCalls, jboolean retransform, jclass type, jbyteArray bytes,
       jobject not_a_class) {
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    jvmtiClassDefinition good = copy_definition(jni, type, bytes);
    if (retransform)
        retransform_badly(bare, type, not_a_class);
    else
        redefine_badly(bare, good, not_a_class);
    JNI(DeleteGlobalRef, good.klass);
    free((void *)good.class_bytes);
    REQUIRE(CALL(bare, DisposeEnvironment));
}

// An exception goes on to the caller.
NATIVE(jclass, RedefinitionErrors_defineInBootLoader, jstring name, jbyteArray array) {
    jint length = 0;
    unsigned char *bytes = copy_bytes(jni, array, &length);
    jclass type = JNI(DefineClass, string_text(jni, name).s, NULL, (const jbyte *)bytes, length);
    free(bytes);
    return type;
}

ON_LOAD {
    use_replacer();
}
