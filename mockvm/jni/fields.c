// Reading and writing fields, which a debugger may be watching.
#include "jni/entry.h"
#include "runtime/hooks.h"
#include "runtime/members.h"
#include "threads/fault_points.h"

static Field *accessed_field(const JniCall *call, jfieldID id, bool wants_static, char type) {
    Field *field = field_argument(call, id);
    bool is_static = field->access & ACC_STATIC;
    if (is_static != wants_static)
        misuse(call, "the field %s.%s is %s", class_java_name(field->class), field->name,
               is_static ? "static" : "not static");
    if (kind_of(type) != field->kind)
        misuse(call, "the field %s.%s has the type %s", class_java_name(field->class), field->name,
               field->descriptor);
    return field;
}

static Object *holder_of(const JniCall *call, jobject reference, const Field *field) {
    if (!(field->access & ACC_STATIC)) return instance_argument(call, reference, field->class);
    // The class adds nothing to the id, so only a reference that is not valid is refused.
    object_or_null(call, reference);
    return NULL;
}

static jvalue get(const JniCall *call, jobject reference, jfieldID id, bool is_static, char type) {
    Field *field = accessed_field(call, id, is_static, type);
    Object *holder = holder_of(call, reference, field);
    HOLD(call->context, holder);
    if (field->access_watches) NOTIFY(field_access, call->context, field, holder);
    return to_jvalue(call->self, *field_value(field, holder), type);
}

static void set(const JniCall *call, jobject reference, jfieldID id, bool is_static, char type,
                jvalue given) {
    Field *field = accessed_field(call, id, is_static, type);
    Object *holder = holder_of(call, reference, field);
    Value value = value_narrow(from_jvalue(call, given, type), field->type);
    Object *stored = field->kind == KIND_REFERENCE ? value.ref : NULL;
    HOLD(call->context, holder);
    HOLD(call->context, stored);
    bool stores_first = field->modification_watches && fault_points.stores_before_event(field);
    if (stores_first) *field_value(field, holder) = value;
    if (field->modification_watches)
        NOTIFY(field_modification, call->context, field, holder, value);
    if (!stores_first) *field_value(field, holder) = value;
}

#define DEFINE_PAIR(Name, is_static, Type, member, type)                                         \
    static Type JNICALL Get##Name##Field(JNIEnv *env, jobject holder, jfieldID id) {             \
        ENTER(env);                                                                              \
        return get(call, holder, id, is_static, type).member;                                    \
    }                                                                                            \
    static void JNICALL Set##Name##Field(JNIEnv *env, jobject holder, jfieldID id, Type value) { \
        ENTER(env);                                                                              \
        set(call, holder, id, is_static, type, (jvalue){.member = value});                       \
    }
#define DEFINE_ACCESSORS(Name, Type, member, type) \
    DEFINE_PAIR(Name, false, Type, member, type)   \
    DEFINE_PAIR(Static##Name, true, Type, member, type)

VALUE_TYPES(DEFINE_ACCESSORS)

#define INSTALL_ACCESSORS(Name, ...) \
    INSTALL(Get##Name##Field);       \
    INSTALL(Set##Name##Field);       \
    INSTALL(GetStatic##Name##Field); \
    INSTALL(SetStatic##Name##Field);

void install_field_functions(JniTable *table) {
    VALUE_TYPES(INSTALL_ACCESSORS)
}
