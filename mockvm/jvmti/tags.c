#include "jvmti/tags.h"

#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"

typedef struct {
    Object *object;
    jlong value;
} Tag;

jlong tag_of(const Env *env, const Object *object) {
    const Tag *tag = object ? map_get(&env->tags, object) : NULL;
    return tag ? tag->value : 0;
}

void tag_set(Env *env, Object *object, jlong value) {
    Tag *tag = map_get(&env->tags, object);
    if (!value) {
        free(map_remove(&env->tags, object));
    } else if (tag) {
        tag->value = value;
    } else {
        map_put(&env->tags, object, must_copy(&(Tag){object, value}, sizeof(Tag)));
    }
}

// The map's order follows addresses, which no agent may see.
static int by_age(const void *a, const void *b) {
    return (*(Tag *const *)a)->object->serial - (*(Tag *const *)b)->object->serial;
}

static void sort_tags(Vector *tags) {
    if (tags->count) qsort(tags->items, tags->count, sizeof(Tag *), by_age);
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
    for (jint i = 0; i < tag_count; i++)
        map_put(&wanted, as_key(tags[i]), &wanted);
    Vector found = {0};
    FOR_EACH_ENTRY(entry, &env->tags) {
        if (map_get(&wanted, as_key(((Tag *)entry->value)->value)))
            vector_push(&found, entry->value);
    }
    map_clear(&wanted);
    sort_tags(&found);
    *count_ptr = found.count;
    jvmtiError error = give_tags(&found, object_result_ptr, tag_result_ptr);
    vector_clear(&found);
    return error;
}

static void free_dead_tags(Env *env, Thread *self) {
    Vector dead = {0};
    FOR_EACH_ENTRY(entry, &env->tags) {
        if (!((const Object *)entry->key)->marked) vector_push(&dead, entry->value);
    }
    sort_tags(&dead);
    FOR_EACH(Tag, tag, &dead) map_remove(&env->tags, tag->object);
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
}

const Group tag_group = {listen, dispose};
