// Strings, as UTF-16 and as modified UTF-8.
#include "runtime/strings.h"

#include "jni/entry.h"
#include "runtime/heap.h"
#include "runtime/library.h"
#include "runtime/members.h"

static Object *chars_argument(const JniCall *call, jstring string) {
    return string_chars(instance_argument(call, string, library.string));
}

static jstring give_string(const JniCall *call, const jchar *units, jsize length) {
    Object *chars = allocate_array(call->context, array_class_of(primitive_class('C')), length);
    if (!chars) return NULL;
    if (length) memcpy(chars->fields, units, (size_t)length * sizeof(jchar));
    HOLD(call->context, chars);
    Object *string = allocate_object(call->context, library.string);
    if (string) field_value(library.string_value, string)->ref = chars;
    return new_local(call->self, string);
}

static jstring JNICALL NewString(JNIEnv *env, const jchar *units, jsize length) {
    ENTER(env);
    if (length > 0) require_pointer(call, units, "the text");
    return give_string(call, units, length);
}

static jstring JNICALL NewStringUTF(JNIEnv *env, const char *text) {
    ENTER(env);
    if (!text) return NULL;
    jsize length;
    jchar *units = text_to_chars(text, &length);
    jstring string = give_string(call, units, length);
    free(units);
    return string;
}

static jsize JNICALL GetStringLength(JNIEnv *env, jstring string) {
    ENTER(env);
    return chars_argument(call, string)->length;
}

static jlong utf_length(const Object *chars) {
    jlong length = 0;
    for (jsize at = 0; at < chars->length; at++) {
        jchar unit = ELEMENTS(const jchar, chars)[at];
        length += unit >= 0x800 ? 3 : unit >= 0x80 || unit == 0 ? 2 : 1;
    }
    return length;
}

static jsize JNICALL GetStringUTFLength(JNIEnv *env, jstring string) {
    ENTER(env);
    jlong length = utf_length(chars_argument(call, string));
    return length < INT32_MAX ? (jsize)length : INT32_MAX - 1;
}

jlong JNICALL GetStringUTFLengthAsLong(JNIEnv *env, jstring string) {
    ENTER(env);
    return utf_length(chars_argument(call, string));
}

static const jchar *JNICALL GetStringChars(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER(env);
    const Object *chars = chars_argument(call, string);
    jchar *copy = NEW_ARRAY(jchar, (size_t)chars->length + 1);
    memcpy(copy, chars->fields, (size_t)chars->length * sizeof(jchar));
    return lend(copy, is_copy);
}

static const char *JNICALL GetStringUTFChars(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER(env);
    return lend(string_to_text(instance_argument(call, string, library.string)), is_copy);
}

static void JNICALL ReleaseStringChars(JNIEnv *env, jstring string, const jchar *units) {
    ENTER_ALLOWING_EXCEPTION(env);
    object_or_null(call, string);
    if (units) take_back(call, units);
}

static void JNICALL ReleaseStringUTFChars(JNIEnv *env, jstring string, const char *text) {
    ENTER_ALLOWING_EXCEPTION(env);
    object_or_null(call, string);
    if (text) take_back(call, text);
}

// NULL with an exception pending.
static const jchar *region_of(const JniCall *call, jstring string, jsize start, jsize count) {
    const Object *chars = chars_argument(call, string);
    if (!check_region(call, "java/lang/StringIndexOutOfBoundsException", start, count,
                      chars->length))
        return NULL;
    return ELEMENTS(const jchar, chars) + start;
}

static void JNICALL GetStringRegion(JNIEnv *env, jstring string, jsize start, jsize count,
                                    jchar *buffer) {
    ENTER(env);
    const jchar *units = region_of(call, string, start, count);
    if (!units || count == 0) return;
    require_pointer(call, buffer, "the buffer");
    memcpy(buffer, units, (size_t)count * sizeof(jchar));
}

static void JNICALL GetStringUTFRegion(JNIEnv *env, jstring string, jsize start, jsize count,
                                       char *buffer) {
    ENTER(env);
    const jchar *units = region_of(call, string, start, count);
    if (!units || (count == 0 && !buffer)) return;
    require_pointer(call, buffer, "the buffer");
    char *text = chars_to_text(units, count);
    // No zero is promised at the end, but real VMs write one and native code relies on it.
    memcpy(buffer, text, strlen(text) + 1);
    free(text);
}

// Objects never move, so a critical region needs no copy and holds nothing up.
static const jchar *JNICALL GetStringCritical(JNIEnv *env, jstring string, jboolean *is_copy) {
    ENTER(env);
    if (is_copy) *is_copy = JNI_FALSE;
    return ELEMENTS(jchar, chars_argument(call, string));
}

static void JNICALL ReleaseStringCritical(JNIEnv *env, jstring string, UNUSED const jchar *units) {
    ENTER_ALLOWING_EXCEPTION(env);
    instance_argument(call, string, library.string);
}

void install_string_functions(JniTable *table) {
    INSTALL(NewString);
    INSTALL(NewStringUTF);
    INSTALL(GetStringLength);
    INSTALL(GetStringUTFLength);
    INSTALL(GetStringChars);
    INSTALL(GetStringUTFChars);
    INSTALL(ReleaseStringChars);
    INSTALL(ReleaseStringUTFChars);
    INSTALL(GetStringRegion);
    INSTALL(GetStringUTFRegion);
    INSTALL(GetStringCritical);
    INSTALL(ReleaseStringCritical);
}
