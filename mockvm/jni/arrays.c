// Arrays. Elements are lent as copies, which shows up native code that counts on sharing them.
#include "jni/entry.h"
#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/loader.h"

#define ANY_TYPE 0

static Object *array_argument(const JniCall *call, jarray reference, char element_type) {
    Object *array = object_argument(call, reference);
    const Class *class = array->class;
    if (!class->component) misuse(call, "an instance of %s is no array", class_java_name(class));
    if (element_type != ANY_TYPE && class->element_type != element_type)
        misuse(call, "the array is of the type %s", class_java_name(class));
    return array;
}

static jsize JNICALL GetArrayLength(JNIEnv *env, jarray array) {
    ENTER(env);
    return array_argument(call, array, ANY_TYPE)->length;
}

static bool can_store(const JniCall *call, const Class *component, const Object *element) {
    if (!element || is_instance(element, component)) return true;
    throw_new(call->context, "java/lang/ArrayStoreException", "%s",
              class_java_name(element->class));
    return false;
}

static jobjectArray JNICALL NewObjectArray(JNIEnv *env, jsize length, jclass clazz,
                                           jobject initial) {
    ENTER(env);
    Class *component = class_argument(call, clazz);
    if (component->primitive) misuse(call, "%s is a primitive type", component->name);
    Object *element = object_or_null(call, initial);
    HOLD(call->context, element);
    if (!initialize_class(call->context, component) || !can_store(call, component, element))
        return NULL;
    Object *array = allocate_array(call->context, array_class_of(component), length);
    for (jsize at = 0; array && at < length; at++)
        array_set(array, at, REF_VALUE(element));
    return new_local(call->self, array);
}

static bool has_index(const JniCall *call, const Object *array, jsize index) {
    if (index >= 0 && index < array->length) return true;
    throw_index_out_of_bounds(call->context, index, array->length);
    return false;
}

static jobject JNICALL GetObjectArrayElement(JNIEnv *env, jobjectArray reference, jsize index) {
    ENTER(env);
    const Object *array = array_argument(call, reference, 'L');
    return has_index(call, array, index) ? new_local(call->self, array_get(array, index).ref)
                                         : NULL;
}

static void JNICALL SetObjectArrayElement(JNIEnv *env, jobjectArray reference, jsize index,
                                          jobject value) {
    ENTER(env);
    Object *array = array_argument(call, reference, 'L');
    Object *element = object_or_null(call, value);
    if (has_index(call, array, index) && can_store(call, array->class->component, element))
        array_set(array, index, REF_VALUE(element));
}

static size_t size_of_elements(const Object *array, jsize count) {
    return (size_t)count * array->class->element_size;
}

static void *get_elements(const Object *array, jboolean *is_copy) {
    return lend(must_copy(array->fields, size_of_elements(array, array->length)), is_copy);
}

static void release_elements(const JniCall *call, Object *array, void *elements, jint mode) {
    if (mode != 0 && mode != JNI_COMMIT && mode != JNI_ABORT) misuse(call, "%d is no mode", mode);
    require_lent(call, elements);
    if (mode != JNI_ABORT) memcpy(array->fields, elements, size_of_elements(array, array->length));
    if (mode != JNI_COMMIT) take_back(call, elements);
}

// NULL if there is nothing to copy.
static char *region_of(const JniCall *call, Object *array, jsize start, jsize count,
                       const void *buffer) {
    if (!check_region(call, "java/lang/ArrayIndexOutOfBoundsException", start, count,
                      array->length) ||
        count == 0)
        return NULL;
    require_pointer(call, buffer, "the buffer");
    return ELEMENTS(char, array) + size_of_elements(array, start);
}

#define DEFINE_ARRAY_FUNCTIONS(Name, Type, member, type)                                          \
    static jarray JNICALL New##Name##Array(JNIEnv *env, jsize length) {                           \
        ENTER(env);                                                                               \
        Class *class = array_class_of(primitive_class(type));                                     \
        return new_local(call->self, allocate_array(call->context, class, length));               \
    }                                                                                             \
    static Type *JNICALL Get##Name##ArrayElements(JNIEnv *env, jarray array, jboolean *is_copy) { \
        ENTER(env);                                                                               \
        return get_elements(array_argument(call, array, type), is_copy);                          \
    }                                                                                             \
    static void JNICALL Release##Name##ArrayElements(JNIEnv *env, jarray array, Type *elements,   \
                                                     jint mode) {                                 \
        ENTER_ALLOWING_EXCEPTION(env);                                                            \
        release_elements(call, array_argument(call, array, type), elements, mode);                \
    }                                                                                             \
    static void JNICALL Get##Name##ArrayRegion(JNIEnv *env, jarray array, jsize start,            \
                                               jsize count, Type *buffer) {                       \
        ENTER(env);                                                                               \
        char *region = region_of(call, array_argument(call, array, type), start, count, buffer);  \
        if (region) memcpy(buffer, region, (size_t)count * sizeof(Type));                         \
    }                                                                                             \
    static void JNICALL Set##Name##ArrayRegion(JNIEnv *env, jarray array, jsize start,            \
                                               jsize count, const Type *buffer) {                 \
        ENTER(env);                                                                               \
        char *region = region_of(call, array_argument(call, array, type), start, count, buffer);  \
        if (region) memcpy(region, buffer, (size_t)count * sizeof(Type));                         \
    }

PRIMITIVE_TYPES(DEFINE_ARRAY_FUNCTIONS)

static Object *primitive_array_argument(const JniCall *call, jarray reference) {
    Object *array = array_argument(call, reference, ANY_TYPE);
    if (array->class->element_type == 'L') misuse(call, "the array holds references");
    return array;
}

// Objects never move, so a critical region needs no copy and holds nothing up.
static void *JNICALL GetPrimitiveArrayCritical(JNIEnv *env, jarray array, jboolean *is_copy) {
    ENTER(env);
    if (is_copy) *is_copy = JNI_FALSE;
    return primitive_array_argument(call, array)->fields;
}

static void JNICALL ReleasePrimitiveArrayCritical(JNIEnv *env, jarray array, UNUSED void *elements,
                                                  UNUSED jint mode) {
    ENTER_ALLOWING_EXCEPTION(env);
    primitive_array_argument(call, array);
}

#define INSTALL_ARRAY_FUNCTIONS(Name, ...) \
    INSTALL(New##Name##Array);             \
    INSTALL(Get##Name##ArrayElements);     \
    INSTALL(Release##Name##ArrayElements); \
    INSTALL(Get##Name##ArrayRegion);       \
    INSTALL(Set##Name##ArrayRegion);

void install_array_functions(JniTable *table) {
    INSTALL(GetArrayLength);
    INSTALL(NewObjectArray);
    INSTALL(GetObjectArrayElement);
    INSTALL(SetObjectArrayElement);
    INSTALL(GetPrimitiveArrayCritical);
    INSTALL(ReleasePrimitiveArrayCritical);
    PRIMITIVE_TYPES(INSTALL_ARRAY_FUNCTIONS)
}
