#include <stdatomic.h>
#include <stdlib.h>

#include "support/gate.h"
#include "support/heap_labels.h"

// The protection domain and the signers. The array of signers has no label, so it gets this tag.

enum { SIGNERS_TAG = 1 };

static void sight_class_reference(bool is_domain, bool is_signers, jlong from, jlong *tag) {
    if (is_domain) sighted(label_of(from), "domain %s", label_of(*tag) ? label_of(*tag) : "other");
    if (is_signers) sighted(label_of(from), "signers");
    if (is_signers && label_of(from) && !*tag) *tag = SIGNERS_TAG;
    if (from == SIGNERS_TAG && label_of(*tag)) sighted("array", "%s", label_of(*tag));
}

static jint JNICALL on_class_reference(jvmtiHeapReferenceKind kind,
                                       const jvmtiHeapReferenceInfo *info UNUSED,
                                       jlong class_tag UNUSED, jlong from_class_tag UNUSED,
                                       jlong size UNUSED, jlong *tag, jlong *from_tag,
                                       jint length UNUSED, void *data UNUSED) {
    bool is_signers = kind == JVMTI_HEAP_REFERENCE_SIGNERS;
    sight_class_reference(kind == JVMTI_HEAP_REFERENCE_PROTECTION_DOMAIN, is_signers,
                          from_tag ? *from_tag : 0, tag);
    return is_signers ? JVMTI_VISIT_OBJECTS : 0;
}

static jvmtiIterationControl JNICALL on_old_reference(jvmtiObjectReferenceKind kind,
                                                      jlong class_tag UNUSED, jlong size UNUSED,
                                                      jlong *tag, jlong from_tag, jint index UNUSED,
                                                      void *data UNUSED) {
    bool is_signers = kind == JVMTI_REFERENCE_SIGNERS;
    sight_class_reference(kind == JVMTI_REFERENCE_PROTECTION_DOMAIN, is_signers, from_tag, tag);
    return is_signers ? JVMTI_ITERATION_CONTINUE : JVMTI_ITERATION_IGNORE;
}

NATIVE(void, HeapWalkOrder_followClasses, jobjectArray labels_and_objects) {
    if (!label_objects(jni, labels_and_objects)) return;
    static const char *const classes[] = {"signed", "unsigned"};
    jvmtiHeapCallbacks callbacks = {.heap_reference_callback = on_class_reference};
    for (int i = 0; i < COUNT_OF(classes); i++) {
        jobject start = labelled(classes[i]);
        forget_sightings();
        CHECK(ID("FollowReferences/%s", classes[i]),
              JVMTI(FollowReferences, 0, NULL, start, &callbacks, NULL), "%s; array of %s",
              sightings(classes[i]).s, sightings("array").s);
        forget_sightings();
        CHECK(ID("IterateOverObjectsReachableFromObject/%s", classes[i]),
              JVMTI(IterateOverObjectsReachableFromObject, start, on_old_reference, NULL),
              "%s; array of %s", sightings(classes[i]).s, sightings("array").s);
    }
}

// The order of a walk. An object gets a serial number as its tag when it is first reported, so one
// with no tag has not been visited.

typedef struct {
    jlong from;
    jint kind, index;
} Edge;

typedef struct {
    jvmtiEnv *env;
    jlong objects;
    int early_references, early_values, values, repeats, overlaps;
    atomic_int running;
    Edge *edges;
    size_t edge_count, edge_room;
} Walk;

static void visit(Walk *walk, jlong *tag) {
    walk->overlaps += walk->running++ > 0;
    if (!*tag) *tag = ++walk->objects;
    walk->running--;
}

// An object has only one reference of each of these kinds, or one for each index.
static void keep_edge(Walk *walk, jlong from, jvmtiHeapReferenceKind kind,
                      const jvmtiHeapReferenceInfo *info) {
    if (kind == JVMTI_HEAP_REFERENCE_INTERFACE) return;
    if (walk->edge_count == walk->edge_room) {
        walk->edge_room = 2 * walk->edge_room + 1024;
        Edge *grown = realloc(walk->edges, walk->edge_room * sizeof(Edge));
        if (!grown) abort();
        walk->edges = grown;
    }
    walk->edges[walk->edge_count++] = (Edge){from, kind, info ? info->field.index : 0};
}

static jint JNICALL on_reference(jvmtiHeapReferenceKind kind, const jvmtiHeapReferenceInfo *info,
                                 jlong class_tag UNUSED, jlong from_class_tag UNUSED,
                                 jlong size UNUSED, jlong *tag, jlong *from_tag, jint length UNUSED,
                                 void *data) {
    Walk *walk = data;
    if (from_tag && *from_tag) keep_edge(walk, *from_tag, kind, info);
    walk->early_references += from_tag && !*from_tag;
    visit(walk, tag);
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_object(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                              jint length UNUSED, void *data) {
    ((Walk *)data)->repeats += *tag != 0;
    visit(data, tag);
    return 0;
}

static jint count_value(Walk *walk, const jlong *tag) {
    walk->values++;
    walk->early_values += !*tag;
    return 0;
}

static jint JNICALL on_field(jvmtiHeapReferenceKind kind UNUSED,
                             const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag UNUSED,
                             jlong *tag, jvalue value UNUSED, jvmtiPrimitiveType type UNUSED,
                             void *data) {
    return count_value(data, tag);
}

static jint JNICALL on_array(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                             jint length UNUSED, jvmtiPrimitiveType type UNUSED,
                             const void *elements UNUSED, void *data) {
    return count_value(data, tag);
}

static jint JNICALL on_string(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                              const jchar *characters UNUSED, jint length UNUSED, void *data) {
    return count_value(data, tag);
}

static int compare_edges(const void *first, const void *second) {
    const Edge *a = first, *b = second;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    if (a->kind != b->kind) return a->kind < b->kind ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static int count_repeated_edges(Walk *walk) {
    int repeats = 0;
    if (walk->edges) qsort(walk->edges, walk->edge_count, sizeof(Edge), compare_edges);
    for (size_t i = 1; walk->edges && i < walk->edge_count; i++)
        repeats += compare_edges(&walk->edges[i - 1], &walk->edges[i]) == 0;
    return repeats;
}

// A count of flaws would differ from run to run.
static const char *none_or_some(int count) {
    return count ? "some" : "none";
}

// Each walk has an environment of its own, in which no object has a tag.
static void check_order(const char *function, bool follows) {
    Walk walk = {.env = new_environment()};
    if (!walk.env) return;
    jvmtiHeapCallbacks callbacks = {on_object, on_reference, on_field, on_array,
                                    .string_primitive_value_callback = on_string};
    if (add_for_checks(function, walk.env, CAPABILITIES(.can_tag_objects = 1)) &&
        CHECK(function,
              follows ? CALL(walk.env, FollowReferences, 0, NULL, NULL, &callbacks, &walk)
                      : CALL(walk.env, IterateThroughHeap, 0, NULL, &callbacks, &walk),
              "%s objects, %s values", none_or_some(walk.objects > 0), none_or_some(walk.values))) {
        if (follows)
            OBSERVE(ID("%s/early-references", function), "%s", none_or_some(walk.early_references));
        OBSERVE(ID("%s/early-values", function), "%s", none_or_some(walk.early_values));
        OBSERVE(ID("%s/repeats", function), "%s",
                none_or_some(follows ? count_repeated_edges(&walk) : walk.repeats));
        OBSERVE(ID("%s/overlapping-callbacks", function), "%s", none_or_some(walk.overlaps));
    }
    free(walk.edges);
    CALL(walk.env, DisposeEnvironment);
}

NATIVE(void, HeapWalkOrder_walkWholeHeap) {
    check_order("FollowReferences", true);
    check_order("IterateThroughHeap", false);
}

// A still heap. The callback dawdles after each counter, so a writer that ran on would part them.

typedef struct {
    int count;
    jlong values[2];
} Readings;

static jint JNICALL on_counter(jvmtiHeapReferenceKind kind UNUSED,
                               const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag UNUSED,
                               jlong *tag UNUSED, jvalue value, jvmtiPrimitiveType type UNUSED,
                               void *data) {
    Readings *readings = data;
    if (readings->count < COUNT_OF(readings->values)) readings->values[readings->count] = value.j;
    if (readings->count++ == 0) let_others_run();
    return 0;
}

static Text readings_text(const Readings *readings) {
    bool is_one_moment = llabs((long long)(readings->values[0] - readings->values[1])) <= 1;
    return text("%d counters, %s", readings->count, is_one_moment ? "in step" : "far apart");
}

static jint JNICALL follow_elements(jvmtiHeapReferenceKind kind,
                                    const jvmtiHeapReferenceInfo *info UNUSED,
                                    jlong class_tag UNUSED, jlong from_class_tag UNUSED,
                                    jlong size UNUSED, jlong *tag UNUSED, jlong *from_tag UNUSED,
                                    jint length UNUSED, void *data UNUSED) {
    return kind == JVMTI_HEAP_REFERENCE_ARRAY_ELEMENT ? JVMTI_VISIT_OBJECTS : 0;
}

NATIVE(void, HeapWalkOrder_readCounters, jobjectArray counters, jclass type) {
    jvmtiHeapCallbacks callbacks = {.heap_reference_callback = follow_elements,
                                    .primitive_field_callback = on_counter};
    Readings followed = {0}, iterated = {0};
    CHECK("FollowReferences", JVMTI(FollowReferences, 0, NULL, counters, &callbacks, &followed),
          "%s", readings_text(&followed).s);
    CHECK("IterateThroughHeap", JVMTI(IterateThroughHeap, 0, type, &callbacks, &iterated), "%s",
          readings_text(&iterated).s);
}

NATIVE(void, HeapWalkOrder_pause) {
    wait_pause(0);
}

ON_LOAD {
    NEED(.can_tag_objects = 1);
}
