#include "classes/describe.h"

NATIVE(jboolean, LinkingClasses_begin, jboolean retransforms) {
    return HOLDS("", .can_retransform_classes = retransforms,
                 .can_redefine_classes = !retransforms) &&
           check_begin("while-linking");
}

NATIVE(void, LinkingClasses_end, jstring outcome) {
    check_result("%s", string_text(jni, outcome).s);
}

static jvmtiError redefine(JNIEnv *jni, jclass type, jbyteArray file) {
    jvmtiClassDefinition definition = {.klass = type};
    definition.class_bytes = copy_bytes(jni, file, &definition.class_byte_count);
    jvmtiError error = JVMTI(RedefineClasses, 1, &definition);
    free((void *)definition.class_bytes);
    return error;
}

NATIVE(jstring, LinkingClasses_replace, jclass type, jbyteArray file) {
    jvmtiError error = file ? redefine(jni, type, file) : JVMTI(RetransformClasses, 1, &type);
    return JNI(NewStringUTF, error_name(error).s);
}

ON_LOAD {
    WANT(.can_redefine_classes = 1, .can_retransform_classes = 1);
}
