// Picking objects and other plain arguments, and what an actor does through JNI.
#include "hunt/helpers.h"

char *prefixes[] = {"$$first$$", "$$second$$"};

bool pick_new_object(Round *r) {
    r->object = JNI(NewIntArray, 1);
    if (!r->object) JNI(ExceptionClear);
    return r->object != NULL;
}

bool pick_lock(Round *r, const char *field) {
    return (r->object = static_object(r, field, "Ljava/lang/Object;")) != NULL;
}

bool pick_event_object(Round *r) {
    return (r->object = r->event.object) != NULL;
}

bool pick_stop(Round *r) {
    return (r->object = static_object(r, "STOP", "Ljava/lang/Error;")) != NULL;
}

bool pick_loader(Round *r) {
    return !JVMTI(GetClassLoader, r->klass, &r->object);
}

// java.base and the program's unnamed module.
bool pick_modules(Round *r) {
    r->object = JNI(GetModule, JNI(GetSuperclass, work_class));
    r->other = JNI(GetModule, work_class);
    return r->object && r->other;
}

bool pick_service(Round *r) {
    r->service = JNI(FindClass, "java/lang/Runnable");
    r->provider = JNI(FindClass, "java/lang/Thread");
    return r->service && r->provider;
}

// An archive whose only entry is an empty file named "a". Of actors that race, only one writes it.
bool make_jar(Round *r UNUSED) {
    static const char entry[31] = {'P', 'K', 3, 4, 10, [26] = 1, [30] = 'a'};
    static const char listing[47] = {'P', 'K', 1, 2, 10, 0, 10, [28] = 1, [46] = 'a'};
    static const char end[22] = {'P', 'K', 5, 6, [8] = 1, [10] = 1, [12] = 47, [16] = 31};
    static atomic_bool is_begun, is_written;
    FILE *jar = atomic_exchange(&is_begun, true) ? NULL : fopen("hunt.jar", "wb");
    if (jar) {
        size_t parts = fwrite(entry, sizeof entry, 1, jar);
        parts += fwrite(listing, sizeof listing, 1, jar) + fwrite(end, sizeof end, 1, jar);
        is_written = fclose(jar) == 0 && parts == 3;
    }
    return is_written;
}

bool make_memory(Round *r) {
    return !ENV(Allocate, 64, (unsigned char **)&r->memory);
}

bool copy_jni_table(Round *r) {
    return !JVMTI(GetJNIFunctionTable, (jniNativeInterface **)&r->memory);
}

void free_memory(Round *r) {
    FREE(r->memory);
}

void call_java(Round *r, const char *method) {
    jclass calls = static_object(r, "CALLS", "Ljava/lang/Class;");
    JNI(CallStaticVoidMethod, calls, JNI(GetStaticMethodID, calls, method, "()V"));
    JNI(ExceptionClear);
}

void touch_field(Round *r) {
    jfieldID field = JNI(GetStaticFieldID, work_class, "touched", "I");
    JNI(SetStaticIntField, work_class, field, JNI(GetStaticIntField, work_class, field) ^ 1);
}

void pause_briefly(Round *r UNUSED) {
    usleep(below(200));
}
