#include "jni_functions.h"

#include <stddef.h>
#include <string.h>

#include "asking.h"
#include "findings.h"
#include "ids.h"
#include "jni_calls.h"
#include "locals.h"
#include "memory.h"
#include "model/items.h"
#include "text.h"

// What the items of jni_functions.def become in each part of a function.
#define PARAMETER_BEFORE(statement)
#define PARAMETER_AFTER(statement)
#define PARAMETER_LOCAL(type)
#define ARGUMENT_BEFORE(statement)
#define ARGUMENT_AFTER(statement)
#define ARGUMENT_LOCAL(type)
#define FIRST_ARG(type, name, check) CHECK_##check(name);
#define FIRST_BEFORE(statement) statement;
#define FIRST_AFTER(statement)
#define FIRST_LOCAL(type)
#define FIRST_NOTHING
#define LAST_ARG(type, name, check)
#define LAST_BEFORE(statement)
#define LAST_AFTER(statement) statement;
#define LAST_LOCAL(type) gives_local(call, result, type);
#define LAST_NOTHING

#define IS(name, type) check_reference(call, "the argument " #name, name, type, NOT_NULL)
#define IS_OR_NULL(name, type) check_reference(call, "the argument " #name, name, type, MAY_BE_NULL)
#define CHECK_FREE(name)
#define CHECK_OBJECT(name) IS(name, ANY_OBJECT)
#define CHECK_OBJECT_OR_NULL(name) IS_OR_NULL(name, ANY_OBJECT)
#define CHECK_CLASS(name) IS(name, A_CLASS)
#define CHECK_OBJECT_CLASS(name) check_object_class(call, "the argument " #name, name)
#define CHECK_LOADER(name) IS_OR_NULL(name, A_LOADER)
#define CHECK_STRING(name) IS(name, A_STRING)
#define CHECK_THROWABLE(name) IS(name, A_THROWABLE)
#define CHECK_REFLECTED_METHOD(name) IS(name, A_METHOD)
#define CHECK_REFLECTED_FIELD(name) IS(name, A_FIELD)
#define CHECK_ARRAY(name) IS(name, AN_ARRAY)
#define CHECK_OBJECT_ARRAY(name) IS(name, AN_OBJECT_ARRAY)
#define CHECK_PRIMITIVE_ARRAY(name) IS(name, A_PRIMITIVE_ARRAY)
#define CHECK_TEXT(name) check_text(call, "the " #name, name, NOT_NULL)
#define CHECK_TEXT_OR_NULL(name) check_text(call, "the " #name, name, MAY_BE_NULL)
#define CHECK_POINTER(name) check_pointer(call, "the argument " #name, (const void *)(name))
#define CHECK_RELEASE_MODE(name) check_release_mode(call, name)
#define CHECK_NOT_NEGATIVE(name) \
    if ((name) < 0) finding(call, BAD_ARGUMENT, "the " #name " is negative")

#define RELEASES (ALLOWS_EXCEPTION | FOLLOWED_IN_ALL_CODE)
// A wrong release is reported, and does not reach the VM.
#define TAKE_BACK(asset, memory, mode)                        \
    if (!((memory) = take_lent(call, asset, memory, mode))) { \
        call_close(call);                                     \
        return;                                               \
    }

// A function's body stands apart from it, so that a twin that takes "..." can share it.
#define BODY(Name, traits, declaration, result, has_succeeded, ...)      \
    AgentCall this_call, *const call = &this_call;                       \
    bool is_followed = jni_call_begin(call, env, name_, place_, traits); \
    if (is_followed) {                                                   \
        EACH_ITEM(FIRST_, __VA_ARGS__)                                   \
    }                                                                    \
    declaration vm_jni.Name(env ARGUMENTS(__VA_ARGS__));                 \
    if (is_followed) {                                                   \
        jni_call_returned(call, traits, has_succeeded);                  \
        EACH_ITEM(LAST_, __VA_ARGS__)                                    \
        call_close(call);                                                \
    }                                                                    \
    return result;

// A function that gives a reference or a text has not thrown.
#define SUCCEEDED_result _Generic(result, jobject: result, const char *: result, default: NULL)
#define SUCCEEDED_ false
#define DEFINE(type, Name, traits, declaration, result, ...)                       \
    static type body_##Name(const char *name_, const void *place_,                 \
                            JNIEnv *env PARAMETERS(__VA_ARGS__)) {                 \
        BODY(Name, traits, declaration, result, SUCCEEDED_##result, __VA_ARGS__)   \
    }                                                                              \
    static type JNICALL checked_##Name(JNIEnv *env PARAMETERS(__VA_ARGS__)) {      \
        declaration body_##Name(#Name, CALLING_PLACE, env ARGUMENTS(__VA_ARGS__)); \
        return result;                                                             \
    }

#define RETURNS(type, Name, traits, ...) \
    DEFINE(type, Name, traits, type result =, result, __VA_ARGS__)
#define VOID(Name, traits, ...) DEFINE(void, Name, traits, , , __VA_ARGS__)
#define VOID_FORM(type, Name, traits, ...) VOID(Name, traits, __VA_ARGS__)
#define DECLARE_RETURNS(type) type result =
#define DECLARE_VOID_FORM(type)
#define RESULT_RETURNS result
#define RESULT_VOID_FORM

// The checks read a copy of the list, which leaves the list itself to the VM.
#define CHECK_LIST(style, letter, receiver, class)                                             \
    va_list copy;                                                                              \
    va_copy(copy, list);                                                                       \
    check_invocation(call, (Invocation){style, letter, receiver, class, method, &copy, NULL}); \
    va_end(copy)
#define CHECK_ARRAY_OF_ARGUMENTS(style, letter, receiver, class) \
    check_invocation(call, (Invocation){style, letter, receiver, class, method, NULL, array})

// An item like BEFORE, for those two.
#define PARAMETER_INVOKES(...)
#define ARGUMENT_INVOKES(...)
#define FIRST_INVOKES(check, ...) check(__VA_ARGS__);
#define LAST_INVOKES(...)

#define CALLS(FORM, type, Name, traits, style, letter, gives, receiver, class, ...)            \
    FORM(type, Name##V, traits, __VA_ARGS__, ARG(jmethodID, method, FREE),                     \
         ARG(va_list, list, FREE), INVOKES(CHECK_LIST, style, letter, receiver, class), gives) \
    FORM(type, Name##A, traits, __VA_ARGS__, ARG(jmethodID, method, FREE),                     \
         ARG(const jvalue *, array, FREE),                                                     \
         INVOKES(CHECK_ARRAY_OF_ARGUMENTS, style, letter, receiver, class), gives)             \
    static type JNICALL checked_##Name(JNIEnv *env PARAMETERS(__VA_ARGS__), jmethodID method,  \
                                       ...) {                                                  \
        va_list list;                                                                          \
        va_start(list, method);                                                                \
        DECLARE_##FORM(type)                                                                   \
            body_##Name##V(#Name, CALLING_PLACE, env ARGUMENTS(__VA_ARGS__), method, list);    \
        va_end(list);                                                                          \
        return RESULT_##FORM;                                                                  \
    }

#include "jni_functions.def"
#undef RETURNS
#undef VOID
#undef VOID_FORM
#undef CALLS

static const struct JNINativeInterface_ checked = {
#define RETURNS(type, Name, ...) .Name = checked_##Name,
#define VOID(Name, ...) .Name = checked_##Name,
#define CALLS(FORM, type, Name, ...) \
    .Name = checked_##Name, .Name##V = checked_##Name##V, .Name##A = checked_##Name##A,
#include "jni_functions.def"
};

static atomic_flag is_being_changed = ATOMIC_FLAG_INIT;
static atomic_bool is_watched, is_left;

bool jni_is_watched(void) {
    return is_watched;
}

void leave_jni_table(void) {
    is_left = true;
}

// The VM's table may be shorter than the header's, or longer.
static size_t slots_in_table(jint version) {
    enum { JNI_9 = 0x90000, JNI_19 = 0x130000 };
    size_t last = version < JNI_9    ? offsetof(struct JNINativeInterface_, GetObjectRefType)
                  : version < JNI_19 ? offsetof(struct JNINativeInterface_, GetModule)
                                     : offsetof(struct JNINativeInterface_, IsVirtualThread);
    return last / sizeof(void *) + 1;
}

void watch_jni_again(jvmtiEnv *real, JNIEnv *jni) {
    jniNativeInterface *table;
    if (is_left || atomic_flag_test_and_set(&is_being_changed)) return;
    if ((*real)->GetJNIFunctionTable(real, &table) == JVMTI_ERROR_NONE) {
        void **theirs = (void **)table, **below = (void **)&vm_jni;
        void *const *ours = (void *const *)&checked;
        size_t count = slots_in_table((vm_jni.GetVersion ? &vm_jni : table)->GetVersion(jni));
        for (size_t slot = 0; slot < count; slot++) {
            if (!ours[slot] || theirs[slot] == ours[slot]) continue;
            below[slot] = theirs[slot];
            theirs[slot] = ours[slot];
        }
        if ((*real)->SetJNIFunctionTable(real, table) == JVMTI_ERROR_NONE) is_watched = true;
        (*real)->Deallocate(real, (unsigned char *)table);
    }
    atomic_flag_clear(&is_being_changed);
}

void watch_jni(jvmtiEnv *real, JNIEnv *jni) {
    if (jni && !is_watched) watch_jni_again(real, jni);
}
