// An agent that keeps things to the end. The option says how, and only "hoard" is a leak.
#include "mistakes.h"

enum { TABLE_SIZE = 1000, ROUNDS = 5000 };

// In memory that only malloc knows of, as a container of C++ would have them.
MISTAKE(table) {
    static jobject *volatile tables[2];
    tables[is_again] = calloc(TABLE_SIZE, sizeof(jobject));
    for (int i = 0; wrong && i < TABLE_SIZE; i++)
        tables[is_again][i] = JNI(NewGlobalRef, own);
}

MISTAKE(few) {
    char *signature;
    if (wrong) JVMTI(GetClassSignature, own, &signature, NULL);
}

static char *volatile signatures[ROUNDS];
static bool tags_them;

JNIEXPORT void JNICALL Java_Mistakes_round(JNIEnv *jni, jclass own, jint round) {
    char *signature;
    JVMTI(GetClassSignature, own, &signature, NULL);
    signatures[round] = signature;
    if (tags_them) JVMTI(SetTag, JNI(AllocObject, own), (jlong)signature);
}

static void work_in_rounds(JNIEnv *jni, jclass own) {
    jmethodID method = JNI(GetStaticMethodID, own, "round", "(I)V");
    for (int round = 0; round < ROUNDS && !is_again && !JNI(ExceptionCheck); round++)
        DO(CallStaticVoidMethod, own, method, round);
}

MISTAKE(hoard) {
    if (wrong) work_in_rounds(jni, own);
}

MISTAKE(tags) {
    tags_them = true;
    if (wrong) work_in_rounds(jni, own);
}
