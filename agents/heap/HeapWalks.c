#include <string.h>

#include "support/gate.h"
#include "support/heap_labels.h"

#define NEW_TAG 0x0123456789ABCDEFLL

// The user data of every walk.
typedef struct {
    const char *stop_at; // the label whose references are not followed
    bool aborts, retags;
    int calls;
} Plan;

static const char *or_none(const char *label) {
    return label ? label : "none";
}

static jint control(Plan *plan, jint flags) {
    plan->calls++;
    return plan->aborts ? JVMTI_VISIT_ABORT : flags;
}

static Text describe(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info) {
    const char *extra = info ? " with info" : "";
    switch (kind) {
    case JVMTI_HEAP_REFERENCE_FIELD: return text("field %d", info ? info->field.index : -1);
    case JVMTI_HEAP_REFERENCE_STATIC_FIELD: return text("static %d", info ? info->field.index : -1);
    case JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT:
        return text("element %d", info ? info->array.index : -1);
    case JVMTI_HEAP_REFERENCE_CLASS: return text("class%s", extra);
    case JVMTI_HEAP_REFERENCE_SUPERCLASS: return text("superclass%s", extra);
    case JVMTI_HEAP_REFERENCE_INTERFACE: return text("interface%s", extra);
    case JVMTI_HEAP_REFERENCE_CLASS_LOADER: return text("loader%s", extra);
    default: return text("kind %d", kind);
    }
}

static void note_object(const char *label, jlong class_tag, jlong size, jint length) {
    if (label) sighted("objects", "%s", label);
    if (!label || (strcmp(label, "root") != 0 && strcmp(label, "longs") != 0)) return;
    sighted("shapes", "%s of class %s and length %d", label, or_none(label_of(class_tag)), length);
    if (strcmp(label, "longs") == 0) sighted("size", "%lld", (long long)size);
}

static jint JNICALL on_reference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                                 jlong class_tag, jlong referrer_class_tag, jlong size, jlong *tag,
                                 jlong *referrer_tag, jint length, void *data) {
    Plan *plan = data;
    const char *to = label_of(*tag), *from = referrer_tag ? label_of(*referrer_tag) : NULL;
    if (kind == JVMTI_HEAP_REFERENCE_CONSTANT_POOL) {
        // Which classes are resolved is up to the VM.
        if (*tag == label_tag("constant"))
            sighted("pool", "%s %s", or_none(from),
                    info->constant_pool.index > 0 ? "indexed" : "no index");
    } else if (from && to) {
        sighted(from, "%s %s", describe(kind, info).s, to);
        note_object(to, class_tag, size, length);
        if (tag == referrer_tag)
            sighted("loops", "%s of class %s", from, or_none(label_of(referrer_class_tag)));
    }
    if (plan->retags && *tag == label_tag("deep") && referrer_tag) {
        *tag = NEW_TAG;
        *referrer_tag = 0;
    }
    bool follows =
        to && strcmp(to, "loader") != 0 && !(plan->stop_at && strcmp(to, plan->stop_at) == 0);
    return control(plan, follows ? JVMTI_VISIT_OBJECTS : 0);
}

static jint JNICALL on_object(jlong class_tag, jlong size, jlong *tag, jint length, void *data) {
    Plan *plan = data;
    note_object(label_of(*tag), class_tag, size, length);
    if (plan->retags && *tag == label_tag("deep")) *tag = NEW_TAG;
    return control(plan, 0);
}

static Text primitive_text(jvmtiPrimitiveType type, jvalue value) {
    switch (type) {
    case JVMTI_PRIMITIVE_TYPE_BOOLEAN: return text("%d", value.z);
    case JVMTI_PRIMITIVE_TYPE_BYTE: return text("%d", value.b);
    case JVMTI_PRIMITIVE_TYPE_CHAR: return text("%d", value.c);
    case JVMTI_PRIMITIVE_TYPE_SHORT: return text("%d", value.s);
    case JVMTI_PRIMITIVE_TYPE_INT: return text("%x", value.i);
    case JVMTI_PRIMITIVE_TYPE_LONG: return text("%llx", (long long)value.j);
    case JVMTI_PRIMITIVE_TYPE_FLOAT: return text("%.3f", value.f);
    default: return text("%.3f", value.d);
    }
}

static jint JNICALL on_field(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                             jlong class_tag, jlong *tag, jvalue value, jvmtiPrimitiveType type,
                             void *data) {
    sighted(label_of(*tag) && *tag != label_tag("text") && *tag != label_tag("constant")
                ? label_of(*tag)
                : NULL,
            "%s %c %s%s", describe(kind, info).s, type, primitive_text(type, value).s,
            class_tag == label_tag("Node") ? " of a Node" : "");
    return control(data, 0);
}

static jint JNICALL on_array(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag, jint count,
                             jvmtiPrimitiveType type, const void *elements, void *data) {
    Text list = text("%c", type);
    for (jint i = 0; label_of(*tag) && i < count; i++) {
        jvalue value = type == JVMTI_PRIMITIVE_TYPE_LONG
                           ? (jvalue){.j = ((const jlong *)elements)[i]}
                           : (jvalue){.b = ((const jbyte *)elements)[i]};
        text_add(&list, " ", "%s", primitive_text(type, value).s);
    }
    sighted(label_of(*tag), "%s", list.s);
    return control(data, 0);
}

static jint JNICALL on_string(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                              const jchar *chars, jint length, void *data) {
    Text list = text("string");
    for (jint i = 0; label_of(*tag) && i < length; i++)
        text_add(&list, " ", "%x", chars[i]);
    sighted(label_of(*tag), "%s", list.s);
    return control(data, 0);
}

static const jvmtiHeapCallbacks OBJECTS = {.heap_iteration_callback = on_object,
                                           .heap_reference_callback = on_reference};
static const jvmtiHeapCallbacks PRIMITIVES = {.primitive_field_callback = on_field,
                                              .array_primitive_value_callback = on_array,
                                              .string_primitive_value_callback = on_string};

typedef jvmtiError Walk(jvmtiEnv *env, jint filter, jclass klass,
                        const jvmtiHeapCallbacks *callbacks, Plan *plan);

static jvmtiError follow(jvmtiEnv *env, jint filter, jclass klass,
                         const jvmtiHeapCallbacks *callbacks, Plan *plan) {
    forget_sightings();
    return CALL(env, FollowReferences, filter, klass, labelled("root"), callbacks, plan);
}

static jvmtiError iterate(jvmtiEnv *env, jint filter, jclass klass,
                          const jvmtiHeapCallbacks *callbacks, Plan *plan) {
    forget_sightings();
    return CALL(env, IterateThroughHeap, filter, klass, callbacks, plan);
}

static void observe_each(bool walked, const char *group, const char *const *keys) {
    for (; walked && *keys; keys++)
        OBSERVE(ID("%s/%s", group, *keys), "%s", sightings(*keys).s);
    if (!walked) blocked(group, "the walk failed");
}

static Text reported_size(void) {
    jlong size = 0;
    JVMTI(GetObjectSize, labelled("longs"), &size);
    Text reported = sightings("size");
    if (strcmp(reported.s, text("%lld", (long long)size).s) == 0)
        return text("as GetObjectSize gives");
    return text("%s, but GetObjectSize gives %lld", reported.s, (long long)size);
}

// Prints the tags of the two objects that a callback may have changed, and puts them back.
static Text take_new_tags(void) {
    jlong deep = 0, leaf = 0;
    JVMTI(GetTag, labelled("deep"), &deep);
    JVMTI(GetTag, labelled("leaf"), &leaf);
    JVMTI(SetTag, labelled("deep"), label_tag("deep"));
    JVMTI(SetTag, labelled("leaf"), label_tag("leaf"));
    return text("deep %s, leaf %s", deep == NEW_TAG ? "retagged" : "not retagged",
                leaf ? "tagged" : "untagged");
}

static void check_filters(Walk *walk) {
    const jint tagged = JVMTI_HEAP_FILTER_UNTAGGED;
    CHECK("filter/untagged-only", walk(jvmti, JVMTI_HEAP_FILTER_TAGGED, NULL, &OBJECTS, &(Plan){0}),
          "%s", sightings("objects").s);
    CHECK("filter/class-tagged-only",
          walk(jvmti, JVMTI_HEAP_FILTER_CLASS_UNTAGGED, NULL, &OBJECTS, &(Plan){0}), "%s",
          sightings("objects").s);
    CHECK("filter/class-untagged-only",
          walk(jvmti, tagged | JVMTI_HEAP_FILTER_CLASS_TAGGED, NULL, &OBJECTS, &(Plan){0}), "%s",
          sightings("shapes").s);
    Plan plan = {0};
    CHECK("filter/nothing", walk(jvmti, tagged | JVMTI_HEAP_FILTER_TAGGED, NULL, &OBJECTS, &plan),
          "%d calls", plan.calls);
    CHECK("class/exact", walk(jvmti, 0, labelled("Base"), &OBJECTS, &(Plan){0}), "%s",
          sightings("objects").s);
    plan = (Plan){0};
    CHECK("class/interface", walk(jvmti, 0, labelled("Marker"), &OBJECTS, &plan), "%d calls",
          plan.calls);
    CHECK("class/primitives", walk(jvmti, 0, labelled("Base"), &PRIMITIVES, &(Plan){0}),
          "leaf: %s; values: %s", sightings("leaf").s, sightings("values").s);
}

static void check_walk(Walk *walk) {
    CHECK("shapes", walk(jvmti, 0, NULL, &OBJECTS, &(Plan){0}), "%s", sightings("shapes").s);
    CHECK("size", walk(jvmti, 0, NULL, &OBJECTS, &(Plan){0}), "%s", reported_size().s);
    bool walked = CHECK_ERROR(
        "with-primitives", walk(jvmti, JVMTI_HEAP_FILTER_UNTAGGED, NULL, &PRIMITIVES, &(Plan){0}));
    observe_each(walked, "primitives",
                 (const char *[]){"root", "leaf", "values", "longs", "bytes", "text", "Node",
                                  "Marker", NULL});
    check_filters(walk);

    Plan plan = {.aborts = true};
    CHECK("abort/objects", walk(jvmti, 0, NULL, &OBJECTS, &plan), "%d calls", plan.calls);
    plan = (Plan){.aborts = true};
    CHECK("abort/primitives", walk(jvmti, 0, NULL, &PRIMITIVES, &plan), "%d calls", plan.calls);
    CHECK("retag", walk(jvmti, 0, NULL, &OBJECTS, &(Plan){.retags = true}), "%s",
          take_new_tags().s);
    CHECK_ERROR("no-callback", walk(jvmti, 0, NULL, &(jvmtiHeapCallbacks){0}, NULL));

    CHECK_ERROR("null-callbacks", walk(jvmti, 0, NULL, NULL, NULL));
    CHECK_ERROR("not-a-class", walk(jvmti, 0, labelled("root"), &OBJECTS, &(Plan){0}));
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR("no-capability", walk(bare, 0, NULL, &OBJECTS, &(Plan){0}));
    CALL(bare, DisposeEnvironment);
}

NATIVE(void, HeapWalks_walk, jobjectArray graph) {
    if (!label_objects(jni, graph)) return;
    if (scope("FollowReferences")) {
        observe_each(CHECK_ERROR("from-root", follow(jvmti, 0, NULL, &OBJECTS, &(Plan){0})),
                     "references",
                     (const char *[]){"root", "leaf", "array", "outsider", "Node", "Base", "Shape",
                                      "loops", "pool", NULL});
        CHECK("not-followed", follow(jvmti, 0, NULL, &OBJECTS, &(Plan){.stop_at = "leaf"}),
              "leaf: %s; array: %s", sightings("leaf").s, sightings("array").s);
        check_walk(follow);
    }
    if (scope("IterateThroughHeap")) {
        CHECK("every-object", iterate(jvmti, 0, NULL, &OBJECTS, &(Plan){0}), "%s",
              sightings("objects").s);
        check_walk(iterate);
    }
    scope("%s", "");
}

ON_LOAD {
    NEED(.can_tag_objects = 1);
}
