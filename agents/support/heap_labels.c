#include "support/heap_labels.h"

#include <stdlib.h>
#include <string.h>

#include "support/gate.h"

// Needs all 64 bits, and is negative.
#define FIRST_TAG (-0x7EDCBA9876543210LL)

static struct {
    Text label;
    jobject object;
} objects[32];
static int object_count;

typedef struct {
    const char *key;
    Text text;
} Entry;

static Entry entries[256];
static int entry_count;
static bool overflowed;

bool label_objects(JNIEnv *jni, jobjectArray labels_and_objects) {
    int count = JNI(GetArrayLength, labels_and_objects) / 2;
    if (JNI(EnsureLocalCapacity, 4 * count) != JNI_OK) return no_exception(jni);
    for (object_count = 0; object_count < count && object_count < COUNT_OF(objects);
         object_count++) {
        int at = object_count;
        objects[at].label =
            string_text(jni, JNI(GetObjectArrayElement, labels_and_objects, 2 * at));
        objects[at].object = JNI(GetObjectArrayElement, labels_and_objects, 2 * at + 1);
        if (!REQUIRE(JVMTI(SetTag, objects[at].object, FIRST_TAG + at))) return false;
    }
    return true;
}

jlong label_tag(const char *label) {
    for (int at = 0; at < object_count; at++) {
        if (strcmp(objects[at].label.s, label) == 0) return FIRST_TAG + at;
    }
    abort();
}

jobject labelled(const char *label) {
    return objects[label_tag(label) - FIRST_TAG].object;
}

const char *label_of(jlong tag) {
    return tag >= FIRST_TAG && tag < FIRST_TAG + object_count ? objects[tag - FIRST_TAG].label.s
                                                              : NULL;
}

void sighted(const char *key, const char *format, ...) {
    if (!key) return;
    TEXT_OF_ARGUMENTS(entry, format);
    overflowed |= entry_count == COUNT_OF(entries);
    if (!overflowed) entries[entry_count++] = (Entry){key, entry};
}

static int by_text(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->text.s, ((const Entry *)b)->text.s);
}

Text sightings(const char *key) {
    if (overflowed) return text("too many");
    qsort(entries, entry_count, sizeof(Entry), by_text);
    Text list = {0};
    for (int i = 0; i < entry_count; i++) {
        if (strcmp(entries[i].key, key) == 0) text_add(&list, ", ", "%s", entries[i].text.s);
    }
    return list.s[0] ? list : text("none");
}

void forget_sightings(void) {
    entry_count = 0;
    overflowed = false;
}
