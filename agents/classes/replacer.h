// The native half of classfiles.Replacer. An agent includes it once and calls use_replacer.
#ifndef CLASSES_REPLACER_H
#define CLASSES_REPLACER_H

#include "classes/describe.h"

enum { MAX_REPLACED = 4 };

// The call that is under way. Its references are global, as the hook has a frame of its own.
static jvmtiClassDefinition replaced[MAX_REPLACED];
static int replaced_count;

static void JNICALL supply_new_bytes(jvmtiEnv *env UNUSED, JNIEnv *jni, jclass redefined,
                                     jobject loader UNUSED, const char *name UNUSED,
                                     jobject domain UNUSED, jint length UNUSED,
                                     const unsigned char *bytes UNUSED, jint *new_length,
                                     unsigned char **new_bytes) {
    for (int i = 0; redefined && i < replaced_count; i++) {
        if (!JNI(IsSameObject, redefined, replaced[i].klass)) continue;
        if (!REQUIRE(JVMTI(Allocate, replaced[i].class_byte_count, new_bytes))) return;
        *new_length = replaced[i].class_byte_count;
        memcpy(*new_bytes, replaced[i].class_bytes, (size_t)*new_length);
    }
}

static jvmtiError retransform_replaced(void) {
    jclass classes[MAX_REPLACED];
    for (int i = 0; i < replaced_count; i++)
        classes[i] = replaced[i].klass;
    jvmtiError error = enable_event(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
    if (!error) error = JVMTI(RetransformClasses, replaced_count, classes);
    disable_event(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
    return error;
}

// The caller frees the bytes.
static jvmtiClassDefinition copy_definition(JNIEnv *jni, jclass type, jbyteArray array) {
    jint length = 0;
    unsigned char *bytes = copy_bytes(jni, array, &length);
    return (jvmtiClassDefinition){JNI(NewGlobalRef, type), length, bytes};
}

NATIVE(jboolean, classfiles_Replacer_replace, jboolean retransform, jstring id,
       jobjectArray classes, jobjectArray files) {
    int count = JNI(GetArrayLength, classes);
    for (replaced_count = 0; replaced_count < count && replaced_count < MAX_REPLACED;) {
        jclass type = JNI(GetObjectArrayElement, classes, replaced_count);
        if (!no_exception(jni)) return false;
        jbyteArray file = JNI(GetObjectArrayElement, files, replaced_count);
        if (!no_exception(jni)) return false;
        replaced[replaced_count++] = copy_definition(jni, type, file);
    }
    Text check = string_text(jni, id);
    bool succeeded = false;
    IN_SEQUENCE(""); // What follows in the scope looks at the effect.
    if (check_begin("%s", check.s)) {
        jvmtiError error =
            retransform ? retransform_replaced() : JVMTI(RedefineClasses, replaced_count, replaced);
        // A function reports through its result alone.
        bool threw = JNI(ExceptionCheck);
        JNI(ExceptionClear);
        check_result("%s%s", error_name(error).s, threw ? " with an exception pending" : "");
        succeeded = error == JVMTI_ERROR_NONE;
    }
    while (replaced_count > 0) {
        jvmtiClassDefinition *done = &replaced[--replaced_count];
        if (done->klass) JNI(DeleteGlobalRef, done->klass);
        free((void *)done->class_bytes);
    }
    return succeeded;
}

NATIVE(jboolean, classfiles_Replacer_available, jboolean retransform) {
    return retransform ? HOLDS("", .can_retransform_classes = 1)
                       : HOLDS("", .can_redefine_classes = 1);
}

static void use_replacer(void) {
    WANT(.can_redefine_classes = 1, .can_redefine_any_class = 1, .can_retransform_classes = 1,
         .can_retransform_any_class = 1);
    ON_EVENT(ClassFileLoadHook, supply_new_bytes);
}

#endif
