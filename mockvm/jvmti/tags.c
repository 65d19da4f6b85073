#include "jvmti/tags.h"

#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"

// The map's order follows addresses, which no agent may see. So the tags are in a list as well.
typedef struct {
    Link link;
    Object *object;
    jlong value;
} Tag;

#define TAG_OF_LINK(at) CONTAINER_OF(at, Tag, link)

static void detach(Env *env, Tag *tag) {
    map_remove(&env->tags, tag->object);
    list_remove(&env->tag_list, &tag->link);
}

jlong tag_of(const Env *env, const Object *object) {
    const Tag *tag = object ? map_get(&env->tags, object) : NULL;
    return tag ? tag->value : 0;
}

void tag_set(Env *env, Object *object, jlong value) {
    Tag *tag = map_get(&env->tags, object);
    if (tag && value) {
        tag->value = value;
    } else if (tag) {
        detach(env, tag);
        free(tag);
    } else if (value) {
        tag = must_copy(&(Tag){.object = object, .value = value}, sizeof(Tag));
        map_put(&env->tags, object, tag);
        list_append(&env->tag_list, &tag->link);
    }
}

jvmtiError jvmti_GetTag(Env *env, jobject object, jlong *tag_ptr) {
    Object *tagged;
    TRY(get_object(object, &tagged));
    *tag_ptr = tag_of(env, tagged);
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_SetTag(Env *env, jobject object, jlong tag) {
    Object *tagged;
    TRY(get_object(object, &tagged));
    tag_set(env, tagged, tag);
    return JVMTI_ERROR_NONE;
}

// A tag is never 0, so it can be the key of a Map.
static const void *as_key(jlong value) {
    _Static_assert(sizeof(void *) == sizeof value, "a tag must fit a pointer");
    const void *key;
    memcpy((void *)&key, &value, sizeof key);
    return key;
}

static jvmtiError give_tags(const Vector *found, jobject **objects, jlong **values) {
    if (objects) TRY(give_memory(found->count * sizeof(jobject), objects));
    if (values) TRY(give_memory(found->count * sizeof(jlong), values));
    FOR_EACH(Tag, tag, found) {
        if (objects) (*objects)[tag_at] = give_reference(tag->object);
        if (values) (*values)[tag_at] = tag->value;
    }
    return JVMTI_ERROR_NONE;
}

jvmtiError jvmti_GetObjectsWithTags(Env *env, jint tag_count, const jlong *tags, jint *count_ptr,
                                    jobject **object_result_ptr, jlong **tag_result_ptr) {
    if (tag_count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    for (jint i = 0; i < tag_count; i++) {
        if (tags[i] == 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    }
    Map wanted = {0};
    map_reserve(&wanted, tag_count);
    for (jint i = 0; i < tag_count; i++)
        map_put(&wanted, as_key(tags[i]), &wanted);
    Vector found = {0};
    FOR_EACH_LINK(link, &env->tag_list) {
        Tag *tag = TAG_OF_LINK(link);
        if (map_get(&wanted, as_key(tag->value))) vector_push(&found, tag);
    }
    map_clear(&wanted);
    *count_ptr = found.count;
    jvmtiError error = give_tags(&found, object_result_ptr, tag_result_ptr);
    vector_clear(&found);
    return error;
}

static void free_dead_tags(Env *env, Thread *self) {
    Vector dead = {0};
    FOR_EACH_LINK(link, &env->tag_list) {
        if (!TAG_OF_LINK(link)->object->marked) vector_push(&dead, TAG_OF_LINK(link));
    }
    FOR_EACH(Tag, tag, &dead) detach(env, tag);
    FOR_EACH(Tag, tag, &dead) {
        if (event_enabled(env, JVMTI_EVENT_OBJECT_FREE, NULL)) {
            Delivery to;
            delivery_begin(&to, self, JVMTI_EVENT_OBJECT_FREE);
            DELIVER(&to, env, ObjectFree, tag->value);
        }
        free(tag);
    }
    vector_clear(&dead);
}

static void collection_marked(Context *context) {
    FOR_EACH(Env, env, &environments) free_dead_tags(env, thread_of_context(context));
}

static void listen(void) {
    vm_events.collection_marked = collection_marked;
}

static void dispose(Env *env) {
    FOR_EACH_ENTRY(entry, &env->tags) free(entry->value);
    map_clear(&env->tags);
    env->tag_list = (List){0};
}

const Group tag_group = {listen, dispose};
