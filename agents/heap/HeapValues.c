// Holds what the primitive callbacks get to what JNI reads. A sample's tag is its index plus one.
#include <stdlib.h>
#include <string.h>

#include "support/gate.h"

enum { MAX_SAMPLES = 32, STRING = 'T', UNBUILT = 0 };

typedef struct {
    Text name;
    char type; // a jvmtiPrimitiveType for an array, or STRING or UNBUILT
    jint length;
    size_t element_size;
    unsigned char *elements;
    int sightings, descriptions;
} Sample;

static Sample samples[MAX_SAMPLES];
static int sample_count;
static Text flaw; // the first

static Sample *sample_of(jlong tag) {
    return tag > 0 && tag <= sample_count ? &samples[tag - 1] : NULL;
}

static void blame(const Sample *sample, Text what) {
    if (!flaw.s[0]) flaw = text("%s: %s", sample->name.s, what.s);
}

static jint compare(jlong tag, char type, jint length, const void *elements) {
    Sample *sample = sample_of(tag);
    // A string that has no characters yet may be left out, or be described as empty.
    if (!sample || (sample->type == UNBUILT && type == STRING && length == 0))
        return JVMTI_VISIT_OBJECTS;
    sample->descriptions++;
    if (type != sample->type) {
        blame(sample, text("elements of another type"));
    } else if (length != sample->length) {
        blame(sample, text("%d elements, not %d", (int)length, (int)sample->length));
    } else {
        size_t size = sample->element_size;
        for (jint i = 0; i < length && !flaw.s[0]; i++) {
            if (memcmp((const char *)elements + i * size, sample->elements + i * size, size) != 0)
                blame(sample, text("element %d differs", (int)i));
        }
    }
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_string(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                              const jchar *value, jint length, void *data UNUSED) {
    return compare(*tag, STRING, length, value);
}

static jint JNICALL on_array(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag, jint length,
                             jvmtiPrimitiveType type, const void *elements, void *data UNUSED) {
    return compare(*tag, (char)type, length, elements);
}

static jint JNICALL on_object(jlong class_tag UNUSED, jlong size UNUSED, jlong *tag,
                              jint length UNUSED, void *data UNUSED) {
    Sample *sample = sample_of(*tag);
    if (sample) sample->sightings++;
    return JVMTI_VISIT_OBJECTS;
}

static jint JNICALL on_reference(jvmtiHeapReferenceKind kind UNUSED,
                                 const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag,
                                 jlong referrer_class_tag UNUSED, jlong size, jlong *tag,
                                 jlong *referrer_tag UNUSED, jint length, void *data) {
    return on_object(class_tag, size, tag, length, data);
}

// It is there to make the VM read the fields of the unbuilt objects.
static jint JNICALL on_field(jvmtiHeapReferenceKind kind UNUSED,
                             const jvmtiHeapReferenceInfo *info UNUSED, jlong class_tag UNUSED,
                             jlong *tag UNUSED, jvalue value UNUSED, jvmtiPrimitiveType type UNUSED,
                             void *data UNUSED) {
    return JVMTI_VISIT_OBJECTS;
}

static void *make_room(Sample *sample, jint length, size_t element_size) {
    sample->length = length;
    sample->element_size = element_size;
    sample->elements = calloc((size_t)length + 1, element_size);
    if (!sample->elements) abort();
    return sample->elements;
}

static void read_elements(JNIEnv *jni, Sample *sample, jobject object) {
    Text class = class_name(JNI(GetObjectClass, object));
    sample->type = (char)(class.s[0] == '[' ? class.s[1] : STRING);
    jint length =
        sample->type == STRING ? JNI(GetStringLength, object) : JNI(GetArrayLength, object);
#define READ(letter, Kind, Element)                                                            \
    case letter:                                                                               \
        JNI(Get##Kind##Region, object, 0, length, make_room(sample, length, sizeof(Element))); \
        break
    switch (sample->type) {
        READ(STRING, String, jchar);
        READ('Z', BooleanArray, jboolean);
        READ('B', ByteArray, jbyte);
        READ('C', CharArray, jchar);
        READ('S', ShortArray, jshort);
        READ('I', IntArray, jint);
        READ('J', LongArray, jlong);
        READ('F', FloatArray, jfloat);
        READ('D', DoubleArray, jdouble);
    default: abort();
    }
}

static bool take_sample(JNIEnv *jni, jobjectArray names, jobjectArray objects, bool is_built) {
    int index = sample_count++;
    if (sample_count > MAX_SAMPLES) abort();
    samples[index] = (Sample){.type = UNBUILT};
    if (JNI(PushLocalFrame, 4) != JNI_OK) return no_exception(jni);
    samples[index].name = string_text(jni, JNI(GetObjectArrayElement, names, index));
    jobject object = JNI(GetObjectArrayElement, objects, index);
    if (is_built) read_elements(jni, &samples[index], object);
    bool is_taken = no_exception(jni) && REQUIRE(JVMTI(SetTag, object, index + 1));
    JNI(PopLocalFrame, NULL);
    return is_taken;
}

static Text take_outcome(void) {
    for (Sample *sample = samples; sample < samples + sample_count; sample++) {
        if (!sample->sightings) blame(sample, text("not reported"));
        // An empty array has no values that a VM would have to describe.
        bool is_optional = sample->type == UNBUILT || (sample->type != STRING && !sample->length);
        if (sample->descriptions > 1 || (!sample->descriptions && !is_optional))
            blame(sample, text("described %d times", sample->descriptions));
        sample->sightings = sample->descriptions = 0;
    }
    Text outcome = flaw.s[0] ? flaw : text("%d objects, each as it is", sample_count);
    flaw = (Text){""};
    return outcome;
}

static void drop_samples(JNIEnv *jni, jobjectArray objects) {
    while (sample_count > 0) {
        jobject object = JNI(GetObjectArrayElement, objects, --sample_count);
        REQUIRE(JVMTI(SetTag, object, 0));
        JNI(DeleteLocalRef, object);
        free(samples[sample_count].elements);
    }
}

NATIVE(jobject, HeapValues_allocate, jclass type) {
    return JNI(AllocObject, type);
}

NATIVE(void, HeapValues_checkWalks, jobjectArray names, jobjectArray objects, jboolean are_built) {
    const jvmtiHeapCallbacks callbacks = {.heap_iteration_callback = on_object,
                                          .heap_reference_callback = on_reference,
                                          .primitive_field_callback = on_field,
                                          .array_primitive_value_callback = on_array,
                                          .string_primitive_value_callback = on_string};
    const jint filter = JVMTI_HEAP_FILTER_UNTAGGED;
    bool is_ready = true;
    while (is_ready && sample_count < JNI(GetArrayLength, objects))
        is_ready = take_sample(jni, names, objects, are_built);
    if (is_ready) {
        CHECK("IterateThroughHeap", JVMTI(IterateThroughHeap, filter, NULL, &callbacks, NULL), "%s",
              take_outcome().s);
        CHECK("FollowReferences", JVMTI(FollowReferences, filter, NULL, objects, &callbacks, NULL),
              "%s", take_outcome().s);
    }
    drop_samples(jni, objects);
}

ON_LOAD {
    NEED(.can_tag_objects = 1);
}
