// What several agents of this area share: symbolic forms, and optional capabilities.
#ifndef CLASSES_DESCRIBE_H
#define CLASSES_DESCRIBE_H

#include <stdlib.h>
#include <string.h>

#include "support/gate.h"

// Names the set bits. `names` has one for each bit from the lowest, and ends in NULL; "" hides one.
static inline Text bit_names(jint bits, const char *const *names) {
    Text list = {""};
    unsigned rest = (unsigned)bits;
    for (unsigned bit = 1; *names; names++, bit <<= 1) {
        if (rest & bit && **names) text_add(&list, " ", "%s", *names);
        rest &= ~bit;
    }
    if (rest) text_add(&list, " ", "0x%x", rest);
    return list.s[0] ? list : text("0");
}

static inline Text status_names(jint status) {
    static const char *const names[] = {"VERIFIED", "PREPARED",  "INITIALIZED", "ERROR",
                                        "ARRAY",    "PRIMITIVE", NULL};
    return bit_names(status, names);
}

// Stands for a string that a call must set, so that one left alone does not pass for NULL.
static char not_set[] = "not set";

// Copies and deallocates a string from the VM.
static inline Text returned_text(char *string) {
    Text copy = text("%s", string ? string : "null");
    if (string != not_set) deallocate(string);
    return copy;
}

// The same for a jboolean.
enum { UNSET = 77 };

static inline const char *boolean_name(jboolean value) {
    return value == UNSET ? "not set" : truth(value);
}

// A list whose order the specification leaves open. A zeroed one is empty.
typedef struct {
    int count;
    Text items[24];
} Bag;

static inline void bag_add(Bag *bag, Text item) {
    if (bag->count < COUNT_OF(bag->items)) bag->items[bag->count++] = item;
}

static inline int compare_texts(const void *first, const void *second) {
    return strcmp(((const Text *)first)->s, ((const Text *)second)->s);
}

// The items as they were added, joined by ", ", or "none".
static inline Text bag_in_order(const Bag *bag) {
    Text list = {""};
    for (int i = 0; i < bag->count; i++)
        text_add(&list, ", ", "%s", bag->items[i].s);
    return bag->count ? list : text("none");
}

static inline Text bag_sorted(Bag *bag) {
    qsort(bag->items, (size_t)bag->count, sizeof(Text), compare_texts);
    return bag_in_order(bag);
}

// "twice(I)V"
static inline Text method_with_descriptor(jmethodID method) {
    char *name = not_set;
    char *descriptor = not_set;
    jvmtiError error = JVMTI(GetMethodName, method, &name, &descriptor, NULL);
    if (error) return text("<%s>", error_name(error).s);
    return text("%s%s", returned_text(name).s, returned_text(descriptor).s);
}

// Sorts and deallocates a table: "0:10, 4:11".
static inline Text take_lines(jvmtiLineNumberEntry *table, jint count) {
    Bag lines = {0};
    for (jint i = 0; i < count; i++)
        bag_add(&lines, text("%lld:%d", (long long)table[i].start_location, table[i].line_number));
    deallocate(table);
    return bag_sorted(&lines);
}

// The topmost frames of a class's methods; false, with the scope blocked, if there are too few.
// They are found by class, because the name of an obsolete method is not specified.
static inline bool find_frames_of(JNIEnv *jni, jthread thread, jclass type, jvmtiFrameInfo *found,
                                  int wanted) {
    jvmtiFrameInfo frames[64];
    jint count = 0;
    if (!REQUIRE(JVMTI(GetStackTrace, thread, 0, COUNT_OF(frames), frames, &count))) return false;
    for (jint depth = 0; depth < count && wanted > 0; depth++) {
        jclass declaring = NULL;
        if (!REQUIRE(JVMTI(GetMethodDeclaringClass, frames[depth].method, &declaring)))
            return false;
        if (JNI(IsSameObject, declaring, type)) {
            *found++ = frames[depth];
            wanted--;
        }
        JNI(DeleteLocalRef, declaring);
    }
    if (wanted > 0) blocked("", "the stack lacks a frame of %s", class_name(type).s);
    return wanted == 0;
}

// An array for the caller to free. Never NULL, even for no elements.
static inline void *zeroed(jint count, size_t size) {
    void *memory = calloc((size_t)count + 1, size);
    if (!memory) abort();
    return memory;
}

static inline jobject element_at(JNIEnv *jni, jobjectArray array, jint index) {
    jobject element = JNI(GetObjectArrayElement, array, index);
    no_exception(jni);
    return element;
}

// NULL, with the scope blocked, if the heap is full.
static inline jbyteArray new_byte_array(JNIEnv *jni, const unsigned char *bytes, jint length) {
    jbyteArray array = JNI(NewByteArray, length);
    if (array) JNI(SetByteArrayRegion, array, 0, length, (const jbyte *)bytes);
    no_exception(jni);
    return array;
}

// The caller frees the copy.
static inline unsigned char *copy_bytes(JNIEnv *jni, jbyteArray array, jint *length) {
    *length = JNI(GetArrayLength, array);
    unsigned char *bytes = zeroed(*length, 1);
    JNI(GetByteArrayRegion, array, 0, *length, (jbyte *)bytes);
    no_exception(jni);
    return bytes;
}

// A call with one flaw: BAD("null-result", IsInterface, type, NULL) is IsInterface/null-result.
#define BAD(flaw, function, ...) \
    CHECK_ERROR(ID(#function "/%s", flaw), JVMTI(function, __VA_ARGS__))

#endif
