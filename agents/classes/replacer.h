// The native half of classfiles.Replacer. An agent includes it once and calls use_replacer.
#ifndef CLASSES_REPLACER_H
#define CLASSES_REPLACER_H

#include "classes/describe.h"

// The call that is under way. Its references are global, as the hook has a frame of its own. In a
// retransformation a class may have no new bytes, and the hook then changes nothing.
static jvmtiClassDefinition *replaced;
static int replaced_count;
// If set, an array of byte arrays that takes what the hook gets for each of those classes.
static jobjectArray received_files;

// -1 if it is none of them. Hooks tend to come in order, so the search starts at the last match.
static int index_of_replaced(JNIEnv *jni, jclass type) {
    static int last;
    for (int tried = 0; tried < replaced_count; tried++) {
        int index = (last + tried) % replaced_count;
        if (JNI(IsSameObject, type, replaced[index].klass)) return last = index;
    }
    return -1;
}

static void JNICALL supply_new_bytes(jvmtiEnv *env UNUSED, JNIEnv *jni, jclass redefined,
                                     jobject loader UNUSED, const char *name UNUSED,
                                     jobject domain UNUSED, jint length, const unsigned char *bytes,
                                     jint *new_length, unsigned char **new_bytes) {
    int index = redefined ? index_of_replaced(jni, redefined) : -1;
    if (index < 0) return;
    if (received_files) {
        jbyteArray file = new_byte_array(jni, bytes, length);
        JNI(SetObjectArrayElement, received_files, index, file);
        no_exception(jni);
        JNI(DeleteLocalRef, file);
    }
    const jvmtiClassDefinition *supplied = &replaced[index];
    if (!supplied->class_bytes) return;
    if (!REQUIRE(JVMTI(Allocate, supplied->class_byte_count, new_bytes))) return;
    *new_length = supplied->class_byte_count;
    memcpy(*new_bytes, supplied->class_bytes, (size_t)*new_length);
}

static jvmtiError retransform_replaced(void) {
    jclass *classes = zeroed(replaced_count, sizeof(jclass));
    for (int i = 0; i < replaced_count; i++)
        classes[i] = replaced[i].klass;
    jvmtiError error = enable_event(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
    if (!error) error = JVMTI(RetransformClasses, replaced_count, classes);
    disable_event(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL);
    free((void *)classes);
    return error;
}

// The caller frees the bytes.
static jvmtiClassDefinition copy_definition(JNIEnv *jni, jclass type, jbyteArray array) {
    jint length = 0;
    unsigned char *bytes = array ? copy_bytes(jni, array, &length) : NULL;
    return (jvmtiClassDefinition){JNI(NewGlobalRef, type), length, bytes};
}

// Makes the call, and names its result.
static Text replace_classes(JNIEnv *jni, bool retransform, jobjectArray classes,
                            jobjectArray files) {
    int count = JNI(GetArrayLength, classes);
    replaced = zeroed(count, sizeof *replaced);
    while (replaced_count < count) {
        jclass type = element_at(jni, classes, replaced_count);
        jbyteArray file = element_at(jni, files, replaced_count);
        replaced[replaced_count++] = copy_definition(jni, type, file);
        JNI(DeleteLocalRef, type);
        JNI(DeleteLocalRef, file);
    }
    jvmtiError error =
        retransform ? retransform_replaced() : JVMTI(RedefineClasses, replaced_count, replaced);
    // A function reports through its result alone.
    bool threw = JNI(ExceptionCheck);
    JNI(ExceptionClear);
    while (replaced_count > 0) {
        jvmtiClassDefinition *done = &replaced[--replaced_count];
        if (done->klass) JNI(DeleteGlobalRef, done->klass);
        free((void *)done->class_bytes);
    }
    free(replaced);
    return text("%s%s", error_name(error).s, threw ? " with an exception pending" : "");
}

NATIVE(jboolean, classfiles_Replacer_replace, jboolean retransform, jstring id,
       jobjectArray classes, jobjectArray files) {
    IN_SEQUENCE(""); // What follows in the scope looks at the effect.
    if (!check_begin("%s", string_text(jni, id).s)) return false;
    Text result = replace_classes(jni, retransform, classes, files);
    check_result("%s", result.s);
    return strncmp(result.s, "NONE", strlen("NONE")) == 0;
}

NATIVE(jstring, classfiles_Replacer_replaceQuietly, jboolean retransform, jobjectArray classes,
       jobjectArray files, jobjectArray received) {
    received_files = JNI(NewGlobalRef, received);
    Text result = replace_classes(jni, retransform, classes, files);
    JNI(DeleteGlobalRef, received_files);
    received_files = NULL;
    return JNI(NewStringUTF, result.s);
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
