#include "recorder/identity.h"

#include "runtime/library.h"
#include "runtime/members.h"
#include "runtime/strings.h"

uint64_t recording_epoch;

static Vector identities;
// By the object's serial number, since a collected group's address is used again.
static Map groups;

static Object *group_part(Object *group, const char *name, const char *descriptor) {
    return field_value(library_field(library.thread_group, name, descriptor), group)->ref;
}

static GroupIdentity *identity_of_group(Object *object) {
    GroupIdentity *innermost = NULL;
    for (GroupIdentity **link = &innermost; object; link = &(*link)->parent) {
        const void *serial = (const void *)((uintptr_t)object->serial + 1);
        if ((*link = map_get(&groups, serial))) break;
        map_put(&groups, serial, *link = NEW(GroupIdentity));
        const Object *name = group_part(object, "name", STRING_TYPE);
        char *text = name ? string_to_text(name) : NULL;
        (*link)->name = text ? symbol(text) : NULL;
        free(text);
        object = group_part(object, "parent", GROUP_TYPE);
    }
    return innermost;
}

static Identity *kept_identity(Thread *thread) {
    if (!thread->recorded) vector_push(&identities, thread->recorded = NEW(Identity));
    return thread->recorded;
}

Identity *identity_of(Thread *thread) {
    if (!thread || !thread->object || (thread->life == THREAD_NEW && thread->task)) return NULL;
    Identity *identity = kept_identity(thread);
    // A name can change, and each chunk has the one that it finds.
    if (identity->constant.epoch == recording_epoch) return identity;
    free(identity->name);
    identity->name = thread_name(thread);
    identity->java_id = thread_id(thread);
    identity->is_virtual = thread->is_virtual;
    identity->group =
        identity_of_group(field_value(library.thread_group_field, thread->object)->ref);
    return identity;
}

Identity *current_identity(void) {
    return identity_of(thread_current());
}

void identity_set_parent(Thread *thread, Identity *parent) {
    kept_identity(thread)->parent = parent;
}
