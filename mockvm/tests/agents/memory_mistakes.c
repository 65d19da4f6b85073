// Mistakes with the memory that JVMTI and JNI hand out.
#include "mistakes.h"

// NOLINTBEGIN(clang-analyzer-unix.Malloc): that is what these are for.

static unsigned char *allocate(jlong size) {
    unsigned char *memory = NULL;
    JVMTI(Allocate, size, &memory);
    return memory;
}

MISTAKE(leak_signature) {
    MANY_TIMES {
        char *signature;
        JVMTI(GetClassSignature, own, &signature, NULL);
        if (!wrong) JVMTI(Deallocate, (unsigned char *)signature);
    }
}

static void deallocate_events(jvmtiExtensionEventInfo *events, jint count) {
    for (jvmtiExtensionEventInfo *event = events; event < events + count; event++) {
        for (jint i = 0; i < event->param_count; i++)
            JVMTI(Deallocate, (unsigned char *)event->params[i].name);
        JVMTI(Deallocate, (unsigned char *)event->params);
        JVMTI(Deallocate, (unsigned char *)event->id);
        JVMTI(Deallocate, (unsigned char *)event->short_description);
    }
}

MISTAKE(leak_inner_block) {
    MANY_TIMES {
        jint count;
        jvmtiExtensionEventInfo *events;
        JVMTI(GetExtensionEvents, &count, &events);
        if (!wrong) deallocate_events(events, count);
        JVMTI(Deallocate, (unsigned char *)events);
    }
}

MISTAKE(leak_characters) {
    jstring text = JNI(NewStringUTF, "text");
    MANY_TIMES {
        const char *characters = JNI(GetStringUTFChars, text, NULL);
        if (!wrong) DO(ReleaseStringUTFChars, text, characters);
    }
}

MISTAKE(leak_committed_elements) {
    jintArray array = JNI(NewIntArray, 3);
    MANY_TIMES {
        jint *elements = JNI(GetIntArrayElements, array, NULL), stored;
        elements[2] = round;
        DO(ReleaseIntArrayElements, array, elements, JNI_COMMIT);
        DO(GetIntArrayRegion, array, 2, 1, &stored);
        if (stored != round) abort();
        if (!wrong) DO(ReleaseIntArrayElements, array, elements, JNI_ABORT);
    }
}

MISTAKE(deallocate_twice) {
    unsigned char *memory = allocate(8);
    JVMTI(Deallocate, memory);
    // From malloc alone, this would be the same block again.
    unsigned char *next = allocate(8);
    JVMTI(Deallocate, wrong ? memory : NULL);
    JVMTI(Deallocate, next);
}

MISTAKE(deallocate_malloced) {
    unsigned char *memory = wrong ? malloc(8) : allocate(8);
    JVMTI(Deallocate, memory);
    if (wrong) free(memory);
}

MISTAKE(release_other_elements) {
    jbyteArray array = JNI(NewByteArray, 4);
    jbyte *elements = JNI(GetByteArrayElements, array, NULL);
    if (wrong) DO(ReleaseByteArrayElements, array, elements + 1, 0);
    DO(ReleaseByteArrayElements, array, elements, 0);
}

MISTAKE(free_signature) {
    char *signature;
    JVMTI(GetClassSignature, own, &signature, NULL);
    char *volatile copy = strdup(signature);
    if (!wrong) JVMTI(Deallocate, (unsigned char *)signature);
    if (wrong) free(signature);
    free(copy);
}

MISTAKE(deallocate_characters) {
    jstring text = JNI(NewStringUTF, "text");
    const jchar *characters = JNI(GetStringChars, text, NULL);
    if (wrong) JVMTI(Deallocate, (unsigned char *)characters);
    if (!wrong) DO(ReleaseStringChars, text, characters);
}

MISTAKE(overrun_signature) {
    char *signature;
    JVMTI(GetClassSignature, own, &signature, NULL);
    signature[strlen(signature) + wrong] = 0;
    JVMTI(Deallocate, (unsigned char *)signature);
}

MISTAKE(overrun_elements) {
    jlongArray array = JNI(NewLongArray, 4);
    jlong *elements = JNI(GetLongArrayElements, array, NULL);
    elements[3 + wrong] = 1;
    DO(ReleaseLongArrayElements, array, elements, 0);
}

MISTAKE(write_after_deallocate) {
    volatile unsigned char *memory = allocate(8);
    if (!wrong) memory[3] = 1;
    JVMTI(Deallocate, (unsigned char *)memory);
    if (wrong) memory[3] = 1;
}

MISTAKE(pass_deallocated_text) {
    char *signature;
    JVMTI(GetClassSignature, own, &signature, NULL);
    if (wrong) JVMTI(Deallocate, (unsigned char *)signature);
    DO(NewStringUTF, signature);
    if (!wrong) JVMTI(Deallocate, (unsigned char *)signature);
}

MISTAKE(read_deallocated_list) {
    jint count, hash;
    jthread *threads;
    JVMTI(GetAllThreads, &count, &threads);
    jthread first = threads[0];
    JVMTI(Deallocate, (unsigned char *)threads);
    JVMTI(GetObjectHashCode, wrong ? threads[0] : first, &hash);
}

static enum { COPIES, RETURNS_OWN_BUFFER, WRITES_IN_PLACE } hook_manner;

static void JNICALL on_class_file(UNUSED jvmtiEnv *env, UNUSED JNIEnv *jni, UNUSED jclass old,
                                  UNUSED jobject loader, const char *name, UNUSED jobject domain,
                                  jint length, const unsigned char *data, jint *new_length,
                                  unsigned char **new_data) {
    enum { MINOR_VERSION_AT = 5 };
    if (!name || strcmp(name, "Mistakes$Passing") != 0) return;
    if (hook_manner == WRITES_IN_PLACE) {
        ((unsigned char *)data)[MINOR_VERSION_AT] ^= 1;
        return;
    }
    static unsigned char own_buffer[1 << 12];
    *new_length = length;
    *new_data = memcpy(hook_manner == COPIES ? allocate(length) : own_buffer, data, length);
}

static void define_with_hook(JNIEnv *jni, jclass own) {
    callbacks.ClassFileLoadHook = on_class_file;
    listen_to(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, JVMTI_ENABLE);
    JNI(CallStaticObjectMethod, own,
        JNI(GetStaticMethodID, own, "definePassing", "()Ljava/lang/Class;"));
    DO(ExceptionClear);
    listen_to(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, JVMTI_DISABLE);
}

MISTAKE(hook_without_allocate) {
    hook_manner = wrong ? RETURNS_OWN_BUFFER : COPIES;
    define_with_hook(jni, own);
}

MISTAKE(hook_in_place) {
    hook_manner = wrong ? WRITES_IN_PLACE : COPIES;
    define_with_hook(jni, own);
}

// NOLINTEND(clang-analyzer-unix.Malloc)
