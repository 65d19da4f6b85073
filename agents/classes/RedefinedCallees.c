#include "classes/replacer.h"

static jmethodID inherited;

NATIVE(void, RedefinedCallees_lookUp, jclass type) {
    inherited = JNI(GetMethodID, type, "inherited", "()Ljava/lang/String;");
}

NATIVE(jstring, RedefinedCallees_callThroughJni, jobject receiver) {
    return JNI(CallObjectMethod, receiver, inherited);
}

ON_LOAD {
    use_replacer();
}
