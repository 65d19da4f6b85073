// Mistakes with references and ids.
#include "mistakes.h"

static jobject kept;

// The second run's own references may well be where the first run's were.
MISTAKE(keep_local) {
    static jobject text;
    jobject fresh = JNI(NewStringUTF, "text");
    if (text) DO(GetStringLength, text);
    if (text && !wrong) DO(DeleteGlobalRef, text);
    if (!text) text = wrong ? fresh : JNI(NewGlobalRef, fresh);
}

static void JNICALL use_earlier_class(UNUSED jvmtiEnv *env, JNIEnv *jni, UNUSED jthread thread,
                                      jclass class) {
    static jclass earlier;
    jint status;
    if (earlier) JVMTI(GetClassStatus, earlier, &status);
    if (earlier && kept) DO(DeleteGlobalRef, earlier);
    earlier = earlier ? NULL : kept ? JNI(NewGlobalRef, class) : class;
}

MISTAKE(keep_argument_of_event) {
    kept = wrong ? NULL : own;
    jmethodID define = JNI(GetStaticMethodID, own, "definePassing", "()Ljava/lang/Class;");
    callbacks.ClassLoad = use_earlier_class;
    // The first two load the classes that the program needs, so that the others make one event
    // each.
    for (int round = 0; round < 4 && !JNI(ExceptionCheck); round++) {
        if (round == 2) listen_to(JVMTI_EVENT_CLASS_LOAD, JVMTI_ENABLE);
        JNI(CallStaticObjectMethod, own, define);
    }
    listen_to(JVMTI_EVENT_CLASS_LOAD, JVMTI_DISABLE);
    DO(ExceptionCheck);
}

MISTAKE(use_deleted_local) {
    jobject first = JNI(NewLocalRef, own), second = JNI(NewLocalRef, own);
    jint hash;
    DO(DeleteLocalRef, first);
    JVMTI(GetObjectHashCode, wrong ? first : second, &hash);
}

MISTAKE(return_popped_local) {
    DO(PushLocalFrame, 1);
    jstring text = JNI(NewStringUTF, "text"), saved = JNI(PopLocalFrame, text);
    result = wrong ? text : saved;
}

static void use_kept(JNIEnv *jni) {
    DO(GetSuperclass, kept);
}

MISTAKE(share_local) {
    kept = wrong ? JNI(NewLocalRef, own) : JNI(NewGlobalRef, own);
    on_attached_thread(use_kept);
    if (!wrong) DO(DeleteGlobalRef, kept);
}

MISTAKE(use_deleted_global) {
    jint hash;
    jobject global = JNI(NewGlobalRef, own);
    if (wrong) DO(DeleteGlobalRef, global);
    JVMTI(GetObjectHashCode, global, &hash);
    if (!wrong) DO(DeleteGlobalRef, global);
}

MISTAKE(pass_pointer_as_object) {
    static jlong no_object[2];
    DO(GetObjectClass, wrong ? (jobject)no_object : own);
}

MISTAKE(delete_local_as_global) {
    jobject local = JNI(NewLocalRef, own);
    DO(DeleteGlobalRef, wrong ? local : JNI(NewGlobalRef, local));
}

MISTAKE(tag_through_weak) {
    jweak weak = JNI(NewWeakGlobalRef, own);
    JVMTI(SetTag, wrong ? weak : JNI(NewLocalRef, weak), 0);
    DO(DeleteWeakGlobalRef, weak);
}

MISTAKE(use_cleared_weak) {
    jobject object = JNI(AllocObject, own);
    jweak weak = JNI(NewWeakGlobalRef, object);
    if (wrong) DO(DeleteLocalRef, object);
    JVMTI_ALONE(ForceGarbageCollection);
    DO(GetObjectClass, weak);
    DO(DeleteWeakGlobalRef, weak);
}

MISTAKE(pass_string_as_class) {
    jstring text = JNI(NewStringUTF, "text");
    DO(GetSuperclass, wrong ? text : JNI(GetObjectClass, text));
}

MISTAKE(pass_class_as_thread) {
    jthread thread;
    jint state;
    JVMTI(GetCurrentThread, &thread);
    JVMTI(GetThreadState, wrong ? own : thread, &state);
}

MISTAKE(read_bytes_as_ints) {
    jint value;
    DO(GetIntArrayRegion, wrong ? JNI(NewByteArray, 8) : JNI(NewIntArray, 2), 0, 1, &value);
}

MISTAKE(throw_a_string) {
    DO(ThrowNew, JNI(FindClass, wrong ? "java/lang/String" : "java/io/IOException"), "text");
    DO(ExceptionClear);
}

MISTAKE(leak_global) {
    MANY_TIMES {
        kept = JNI(NewGlobalRef, own);
        if (!wrong) DO(DeleteGlobalRef, kept);
    }
}

MISTAKE(leak_weak) {
    MANY_TIMES {
        kept = JNI(NewWeakGlobalRef, own);
        if (!wrong) DO(DeleteWeakGlobalRef, kept);
    }
}

static bool tidies;

static void poll_threads(JNIEnv *jni) {
    for (int round = 0; round < 1000; round++) {
        jint count;
        jthread *threads;
        if (tidies) DO(PushLocalFrame, 16);
        JVMTI(GetAllThreads, &count, &threads);
        JVMTI(Deallocate, (unsigned char *)threads);
        if (tidies) DO(PopLocalFrame, NULL);
    }
}

MISTAKE(pile_up_threads) {
    tidies = !wrong;
    on_attached_thread(poll_threads);
}

MISTAKE(pile_up_strings) {
    DO(PushLocalFrame, wrong ? 16 : 2000);
    for (int round = 0; round < 2000; round++)
        DO(NewStringUTF, "text");
    DO(PopLocalFrame, NULL);
}

MISTAKE(call_unloaded_method) {
    jclass class = JNI(CallStaticObjectMethod, own,
                       JNI(GetStaticMethodID, own, "definePassing", "()Ljava/lang/Class;"));
    if (JNI(ExceptionCheck)) return;
    jmethodID method = JNI(GetStaticMethodID, class, "run", "()V");
    jweak weak = JNI(NewWeakGlobalRef, class);
    if (wrong) DO(DeleteLocalRef, class);
    jclass system = JNI(FindClass, "java/lang/System");
    for (int round = 0; round < (wrong ? 20 : 1) && !JNI(IsSameObject, weak, NULL); round++) {
        DO(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
        DO(ExceptionCheck);
    }
    DO(DeleteWeakGlobalRef, weak);
    JVMTI(GetMethodModifiers, method, &(jint){0});
}

MISTAKE(call_static_as_instance) {
    jobject object = JNI(AllocObject, own);
    jmethodID method = JNI(GetStaticMethodID, own, "mix", "(JDLjava/lang/Object;)I");
    if (wrong) DO(CallIntMethod, object, method, (jlong)1, 2.0, object);
    if (!wrong) DO(CallStaticIntMethod, own, method, (jlong)1, 2.0, object);
    DO(ExceptionCheck);
}

MISTAKE(call_for_other_result) {
    jmethodID method = JNI(GetStaticMethodID, own, "mix", "(JDLjava/lang/Object;)I");
    jvalue arguments[] = {{.j = 1}, {.d = 2}, {.l = own}};
    if (wrong) DO(CallStaticLongMethodA, own, method, arguments);
    if (!wrong) DO(CallStaticIntMethodA, own, method, arguments);
    DO(ExceptionCheck);
}

MISTAKE(pass_stale_argument) {
    jobject object = JNI(AllocObject, own);
    if (wrong) DO(DeleteLocalRef, object);
    DO(CallStaticIntMethod, own, JNI(GetStaticMethodID, own, "mix", "(JDLjava/lang/Object;)I"),
       (jlong)1, 2.0, object);
    DO(ExceptionCheck);
}

MISTAKE(read_field_of_other_class) {
    jfieldID field = JNI(GetFieldID, own, "number", "I");
    DO(GetIntField, wrong ? JNI(NewStringUTF, "text") : JNI(AllocObject, own), field);
}

MISTAKE(read_field_as_other_type) {
    jint count;
    jfieldID *fields;
    JVMTI(GetClassFields, own, &count, &fields);
    if (wrong) DO(GetShortField, JNI(AllocObject, own), fields[0]);
    if (!wrong) DO(GetIntField, JNI(AllocObject, own), fields[0]);
    JVMTI(Deallocate, (unsigned char *)fields);
}

// The validator has another way into a native method that takes a floating-point number.
JNIEXPORT jobject JNICALL Java_Mistakes_weigh(JNIEnv *jni, UNUSED jclass own, jdouble fraction,
                                              jobject first, jobject second) {
    DO(DeleteLocalRef, second);
    DO(GetObjectClass, fraction > 1 ? second : first);
    return first;
}

MISTAKE(use_deleted_argument) {
    jmethodID weigh = JNI(GetStaticMethodID, own, "weigh",
                          "(DLjava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;");
    jobject given_back = JNI(CallStaticObjectMethod, own, weigh, wrong ? 1.5 : 0.5, own, own);
    if (JNI(ExceptionCheck) || !JNI(IsSameObject, given_back, own)) abort();
}
