#include <string.h>

#include "support/gate.h"
#include "support/heap_labels.h"

// The user data of every walk.
typedef struct {
    const char *stop_at; // the label whose references are ignored
    bool aborts, untags;
    int calls, untagged, references, late_roots;
} Plan;

static jvmtiIterationControl control(Plan *plan, jlong *tag) {
    const char *label = label_of(*tag);
    plan->calls++;
    plan->untagged += !*tag;
    if (plan->untags && *tag == label_tag("deep")) *tag = 0;
    if (plan->aborts) return JVMTI_ITERATION_ABORT;
    bool ignores = plan->stop_at && label && strcmp(label, plan->stop_at) == 0;
    return ignores ? JVMTI_ITERATION_IGNORE : JVMTI_ITERATION_CONTINUE;
}

static jvmtiIterationControl JNICALL on_object(jlong class_tag, jlong size UNUSED, jlong *tag,
                                               void *plan) {
    const char *label = label_of(*tag);
    if (label && label_of(class_tag)) sighted("instances", "%s of %s", label, label_of(class_tag));
    return control(plan, tag);
}

static jvmtiIterationControl JNICALL on_reference(jvmtiObjectReferenceKind kind,
                                                  jlong class_tag UNUSED, jlong size UNUSED,
                                                  jlong *tag, jlong referrer_tag, jint index,
                                                  void *data) {
    static const char *const KINDS[] = {
        [JVMTI_REFERENCE_CLASS] = "class",           [JVMTI_REFERENCE_FIELD] = "field",
        [JVMTI_REFERENCE_ARRAY_ELEMENT] = "element", [JVMTI_REFERENCE_CLASS_LOADER] = "loader",
        [JVMTI_REFERENCE_INTERFACE] = "interface",   [JVMTI_REFERENCE_STATIC_FIELD] = "static"};
    Plan *plan = data;
    plan->references++;
    // These functions have no kind for a superclass.
    bool is_superclass = referrer_tag == label_tag("Node") && *tag == label_tag("Base");
    if (label_of(*tag) && !is_superclass && (int)kind < COUNT_OF(KINDS) && KINDS[kind]) {
        sighted(label_of(referrer_tag), "%s %d %s", KINDS[kind], index, label_of(*tag));
    }
    return control(plan, tag);
}

static jvmtiIterationControl JNICALL on_root(jvmtiHeapRootKind kind, jlong class_tag UNUSED,
                                             jlong size UNUSED, jlong *tag, void *data) {
    Plan *plan = data;
    plan->late_roots += plan->references > 0;
    if (kind == JVMTI_HEAP_ROOT_JNI_GLOBAL && *tag == label_tag("outsider"))
        sighted("globals", "outsider");
    return control(plan, tag);
}

static jvmtiIterationControl JNICALL on_stack(jvmtiHeapRootKind kind, jlong class_tag UNUSED,
                                              jlong size UNUSED, jlong *tag,
                                              jlong thread_tag UNUSED, jint depth,
                                              jmethodID method UNUSED, jint slot UNUSED,
                                              void *data) {
    Plan *plan = data;
    plan->late_roots += plan->references > 0;
    if (*tag == label_tag("deep"))
        sighted("stack", "%s at depth %d",
                kind == JVMTI_HEAP_ROOT_JNI_LOCAL ? "JNI local" : "other", depth);
    return control(plan, tag);
}

static Plan plan;

// Starts a walk afresh.
static Plan *with(Plan wanted) {
    forget_sightings();
    plan = wanted;
    return &plan;
}

static const char *take_deep_tag(void) {
    jlong tag = 0;
    JVMTI(GetTag, labelled("deep"), &tag);
    JVMTI(SetTag, labelled("deep"), label_tag("deep"));
    return tag ? "tagged" : "untagged";
}

static void check_from_object(jvmtiEnv *bare) {
    if (!scope("IterateOverObjectsReachableFromObject")) return;
    jobject root = labelled("root");
#define WALK(env, ...) CALL(env, IterateOverObjectsReachableFromObject, __VA_ARGS__)
    for (const char *const *label = (const char *[]){"root", "leaf", "array", "Node", NULL}; *label;
         label++) {
        CHECK(ID("references/%s", *label),
              WALK(jvmti, root, on_reference, with((Plan){.stop_at = "loader"})), "%s",
              sightings(*label).s);
    }
    CHECK("ignored", WALK(jvmti, root, on_reference, with((Plan){.stop_at = "leaf"})), "%s",
          sightings("leaf").s);
    CHECK("abort", WALK(jvmti, root, on_reference, with((Plan){.aborts = true})), "%d calls",
          plan.calls);
    CHECK("untag", WALK(jvmti, root, on_reference, with((Plan){.untags = true})), "%s",
          take_deep_tag());
    CHECK_ERROR("null-object", WALK(jvmti, NULL, on_reference, with((Plan){0})));
    CHECK_ERROR("null-callback", WALK(jvmti, root, NULL, NULL));
    CHECK_ERROR("no-capability", WALK(bare, root, on_reference, with((Plan){0})));
#undef WALK
}

static void check_from_roots(JNIEnv *jni, jvmtiEnv *bare) {
    if (!scope("IterateOverReachableObjects")) return;
    jobject global = JNI(NewGlobalRef, labelled("outsider"));
#define WALK(env, ...) CALL(env, IterateOverReachableObjects, __VA_ARGS__)
    CHECK("references/root", WALK(jvmti, on_root, on_stack, on_reference, with((Plan){0})), "%s",
          sightings("root").s);
    CHECK("roots-first", WALK(jvmti, on_root, on_stack, on_reference, with((Plan){0})), "%d late",
          plan.late_roots);
    CHECK("global", WALK(jvmti, on_root, NULL, NULL, with((Plan){0})), "%s; stack: %s",
          sightings("globals").s, sightings("stack").s);
    CHECK("local", WALK(jvmti, NULL, on_stack, NULL, with((Plan){0})), "%s; globals: %s",
          sightings("stack").s, sightings("globals").s);
    CHECK("references-only", WALK(jvmti, NULL, NULL, on_reference, with((Plan){0})), "%s",
          sightings("leaf").s);
    CHECK("abort", WALK(jvmti, on_root, on_stack, on_reference, with((Plan){.aborts = true})),
          "%d calls", plan.calls);
    CHECK_ERROR("no-capability", WALK(bare, on_root, on_stack, on_reference, with((Plan){0})));
#undef WALK
    JNI(DeleteGlobalRef, global);
}

// With a NULL class, the whole heap.
static jvmtiError iterate(jvmtiEnv *env, jclass klass, int filter, jvmtiHeapObjectCallback callback,
                          Plan wanted) {
    if (klass)
        return CALL(env, IterateOverInstancesOfClass, klass, (jvmtiHeapObjectFilter)filter,
                    callback, with(wanted));
    return CALL(env, IterateOverHeap, (jvmtiHeapObjectFilter)filter, callback, with(wanted));
}

static void check_iteration(const char *function, jclass klass, jvmtiEnv *bare) {
    static const char *const FILTERS[] = {"filter-0", "tagged", "untagged", "either", "filter-4"};
    if (!scope("%s", function)) return;
    for (int filter = 0; filter < COUNT_OF(FILTERS); filter++) {
        CHECK(FILTERS[filter], iterate(jvmti, klass, filter, on_object, (Plan){0}),
              "%s; %s untagged", sightings("instances").s, plan.untagged ? "some" : "no");
    }
    CHECK("abort",
          iterate(jvmti, klass, JVMTI_HEAP_OBJECT_EITHER, on_object, (Plan){.aborts = true}),
          "%d calls", plan.calls);
    CHECK("untag",
          iterate(jvmti, klass, JVMTI_HEAP_OBJECT_TAGGED, on_object, (Plan){.untags = true}), "%s",
          take_deep_tag());
    CHECK_ERROR("null-callback", iterate(jvmti, klass, JVMTI_HEAP_OBJECT_EITHER, NULL, (Plan){0}));
    CHECK_ERROR("no-capability",
                iterate(bare, klass, JVMTI_HEAP_OBJECT_EITHER, on_object, (Plan){0}));
    if (!klass) return;
    CHECK("interface",
          iterate(jvmti, labelled("Shape"), JVMTI_HEAP_OBJECT_EITHER, on_object, (Plan){0}), "%s",
          sightings("instances").s);
    CHECK_ERROR("not-a-class",
                iterate(jvmti, labelled("root"), JVMTI_HEAP_OBJECT_EITHER, on_object, (Plan){0}));
}

NATIVE(void, OldHeapWalks_walk, jobjectArray graph) {
    jvmtiEnv *bare = label_objects(jni, graph) ? new_environment() : NULL;
    if (!bare) return;
    check_from_object(bare);
    check_from_roots(jni, bare);
    check_iteration("IterateOverHeap", NULL, bare);
    check_iteration("IterateOverInstancesOfClass", labelled("Base"), bare);
    scope("%s", "");
    CALL(bare, DisposeEnvironment);
}

ON_LOAD {
    NEED(.can_tag_objects = 1);
}
