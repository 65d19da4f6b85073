// Reads the caller's locals as the right type and as wrong ones.
#include "support/gate.h"

enum { INT = 1, LONG = 2, FLOAT = 4, DOUBLE = 8, OBJECT = 16, ALL = 31 };

typedef struct {
    const char *name;
    jint slot;
    int type;
    int reads;
} Local;

static const Local locals[] = {
    {"byte", 0, INT, ALL},
    {"object", 1, OBJECT, ALL},
    {"double", 2, DOUBLE, ALL},
    {"int", 4, INT, INT | FLOAT | OBJECT},
    {"unassigned", 5, 0, ALL & ~OBJECT},
};

// What an ill-typed read yields is undefined, so only its error code is printed.
#define READ(as, function, result, ...)                                                        \
    if (local->reads & (as))                                                                   \
    CHECK(ID("%s/" #function, local->name), JVMTI(function, NULL, depth, local->slot, result), \
          "%s", local->type == (as) ? text(__VA_ARGS__).s : "NONE")

static void read_local(JNIEnv *jni, const Local *local, jint depth) {
    jvalue value = {0};
    READ(INT, GetLocalInt, &value.i, "%d", (int)value.i);
    READ(LONG, GetLocalLong, &value.j, "%lld", (long long)value.j);
    READ(FLOAT, GetLocalFloat, &value.f, "%.9g", value.f);
    READ(DOUBLE, GetLocalDouble, &value.d, "%.17g", value.d);
    READ(OBJECT, GetLocalObject, &value.l, "%s", object_name(jni, value.l).s);
}

NATIVE(void, GetLocalVars_readLocals) {
    jint depth = find_frame(NULL, "m");
    if (depth < 0) return;
    for (int i = 0; i < COUNT_OF(locals); i++)
        read_local(jni, &locals[i], depth);
}

ON_LOAD {
    NEED(.can_access_local_variables = 1);
}
