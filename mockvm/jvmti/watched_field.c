// The Watched Field functions and their two events. Each environment has watches of its own.
#include "jvmti/watched_field.h"

#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"
#include "threads/fault_points.h"

static jvmtiError set_watch(Vector *watches, Field *field, uint16_t *count) {
    if (vector_contains(watches, field)) return JVMTI_ERROR_DUPLICATE;
    vector_push(watches, field);
    ++*count;
    return JVMTI_ERROR_NONE;
}

static jvmtiError clear_watch(Vector *watches, const Field *field, uint16_t *count) {
    if (!vector_remove(watches, field)) return JVMTI_ERROR_NOT_FOUND;
    --*count;
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetFieldAccessWatch(Env *env, jclass klass, jfieldID field) {
    Field *target = NULL;
    TRY(get_field(klass, field, &target));
    return set_watch(&env->access_watches, target, &target->access_watches);
}

jvmtiError jvmti_ClearFieldAccessWatch(Env *env, jclass klass, jfieldID field) {
    Field *target = NULL;
    TRY(get_field(klass, field, &target));
    return clear_watch(&env->access_watches, target, &target->access_watches);
}

jvmtiError jvmti_SetFieldModificationWatch(Env *env, jclass klass, jfieldID field) {
    Field *target = NULL;
    TRY(get_field(klass, field, &target));
    return set_watch(&env->modification_watches, target, &target->modification_watches);
}

jvmtiError jvmti_ClearFieldModificationWatch(Env *env, jclass klass, jfieldID field) {
    Field *target = NULL;
    TRY(get_field(klass, field, &target));
    return clear_watch(&env->modification_watches, target, &target->modification_watches);
}

void watches_clear_class(const Class *class) {
    FOR_EACH(Field, field, &class->fields) {
        FOR_EACH(Env, env, &environments) {
            clear_watch(&env->access_watches, field, &field->access_watches);
            clear_watch(&env->modification_watches, field, &field->modification_watches);
        }
    }
}

// Both events name a method, so JNI calls of a thread with no frame send neither.
static void send_access(Context *context, Field *field, Object *holder) {
    Thread *self = thread_of_context(context);
    const Frame *frame = context->top;
    if (!frame) return;
    int64_t location = frame->pc;
    fault_points.locates_field_use(frame, field, &location);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_FIELD_ACCESS, self) {
        if (!vector_contains(&env->access_watches, field)) continue;
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_FIELD_ACCESS);
        jmethodID method = method_id(frame->method);
        jclass klass = new_local(self, field->class->mirror);
        jobject object = new_local(self, holder);
        jfieldID id = field_id(field);
        DELIVER(&to, env, FieldAccess, to.jni, to.thread, method, location, klass, object, id);
    }
}

static void send_modification(Context *context, Field *field, Object *holder, Value value) {
    Thread *self = thread_of_context(context);
    const Frame *frame = context->top;
    if (!frame) return;
    int64_t location = frame->pc;
    fault_points.locates_field_use(frame, field, &location);
    char type = field->type;
    if (type == '[') type = 'L';
    FOR_EACH_LISTENER(env, JVMTI_EVENT_FIELD_MODIFICATION, self) {
        if (!vector_contains(&env->modification_watches, field)) continue;
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_FIELD_MODIFICATION);
        jmethodID method = method_id(frame->method);
        jclass klass = new_local(self, field->class->mirror);
        jobject object = new_local(self, holder);
        jfieldID id = field_id(field);
        jvalue new_value = to_jvalue(self, value, type);
        DELIVER(&to, env, FieldModification, to.jni, to.thread, method, location, klass, object, id,
                type, new_value);
    }
}

static void listen(void) {
    vm_events.field_access = event_wanted(JVMTI_EVENT_FIELD_ACCESS) ? send_access : NULL;
    vm_events.field_modification =
        event_wanted(JVMTI_EVENT_FIELD_MODIFICATION) ? send_modification : NULL;
}

static void dispose(Env *env) {
    FOR_EACH(Field, field, &env->access_watches) field->access_watches--;
    FOR_EACH(Field, field, &env->modification_watches) field->modification_watches--;
    vector_clear(&env->access_watches);
    vector_clear(&env->modification_watches);
}

const Group watched_field_group = {listen, dispose};
