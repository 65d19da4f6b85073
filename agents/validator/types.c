#include "types.h"

#include <string.h>

#include "asking.h"

static const struct {
    const char *signature, *title;
} types[] = {
#define ROW(constant, signature, title) {signature, title},
    OBJECT_TYPES(ROW)
#undef ROW
};

// FindClass would run a class loader. So a type's class is learnt from the first object that has
// it. The references are weak, or heap walks would show them as roots.
static _Atomic jclass learnt[OBJECT_TYPE_COUNT];

const char *type_title(ObjectType type) {
    return types[type].title;
}

static ObjectType type_with_signature(const char *signature) {
    for (ObjectType type = A_CLASS; type < OBJECT_TYPE_COUNT; type++)
        if (strcmp(signature, types[type].signature) == 0) return type;
    return *signature == '[' ? AN_OBJECT_ARRAY : ANY_OBJECT;
}

ObjectType type_of_instances(const AgentCall *call, jclass class, ObjectType wanted) {
    char *signature;
    if (!ASK(GetClassSignature, class, &signature, NULL)) return wanted;
    ObjectType type = type_with_signature(signature);
    forget_answer(signature);
    if (type >= A_CLASS && !learnt[type]) learnt[type] = vm_jni.NewWeakGlobalRef(call->jni, class);
    jclass superclass = type == ANY_OBJECT ? vm_jni.GetSuperclass(call->jni, class) : NULL;
    if (!superclass) return type;
    type = type_of_instances(call, superclass, wanted);
    vm_jni.DeleteLocalRef(call->jni, superclass);
    return type;
}

ObjectType type_of_object(const AgentCall *call, jobject object, ObjectType wanted) {
    jclass known = learnt[wanted];
    if (known && vm_jni.IsInstanceOf(call->jni, object, known)) return wanted;
    jclass class = vm_jni.GetObjectClass(call->jni, object);
    ObjectType type = type_of_instances(call, class, wanted);
    vm_jni.DeleteLocalRef(call->jni, class);
    return type;
}
