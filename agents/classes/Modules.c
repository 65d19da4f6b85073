#include <stdatomic.h>

#include "classes/describe.h"
#include "support/references.h"

static Text to_transform;
static unsigned char *replacement; // NULL to return a copy of the original bytes
static jint replacement_length;
static atomic_bool transformed;

NATIVE(jboolean, Modules_addReads, jstring id, jobject module, jobject other) {
    return CHECK_ERROR(string_text(jni, id).s, JVMTI(AddModuleReads, module, other));
}

NATIVE(jboolean, Modules_share, jstring id, jboolean open, jobject module, jstring package,
       jobject other) {
    Text name = string_text(jni, package);
    return CHECK_ERROR(string_text(jni, id).s,
                       open ? JVMTI(AddModuleOpens, module, package ? name.s : NULL, other)
                            : JVMTI(AddModuleExports, module, package ? name.s : NULL, other));
}

NATIVE(jboolean, Modules_addUses, jstring id, jobject module, jclass service) {
    return CHECK_ERROR(string_text(jni, id).s, JVMTI(AddModuleUses, module, service));
}

NATIVE(jboolean, Modules_addProvides, jstring id, jobject module, jclass service, jclass provider) {
    return CHECK_ERROR(string_text(jni, id).s, JVMTI(AddModuleProvides, module, service, provider));
}

NATIVE(void, Modules_askIfModifiable, jstring id, jobject module) {
    jboolean modifiable = UNSET;
    CHECK(string_text(jni, id).s, JVMTI(IsModifiableModule, module, &modifiable), "%s",
          boolean_name(modifiable));
}

NATIVE(jboolean, Modules_requireModifiable, jobject module) {
    IN_SEQUENCE(""); // The scope goes on to change a module, and to look at the change.
    jboolean modifiable = JNI_FALSE;
    if (REQUIRE(JVMTI(IsModifiableModule, module, &modifiable)) && !modifiable)
        unsupported("", "java.base is not modifiable");
    return modifiable;
}

NATIVE(void, Modules_countInAll, jstring id, jobject module) {
    References modules = {0};
    if (CHECK(string_text(jni, id).s, JVMTI(GetAllModules, &modules.count, &modules.items), "%d",
              occurrences(jni, modules, module)))
        release(jni, modules);
}

static const char *module_role(JNIEnv *jni, jobject module, jobject base) {
    if (!module) return "null";
    return JNI(IsSameObject, module, base) ? "java.base" : "something else";
}

NATIVE(void, Modules_findNamed, jstring id, jobject loader, jstring package, jobject base) {
    Text name = string_text(jni, package);
    jobject module = klass;
    CHECK(string_text(jni, id).s, JVMTI(GetNamedModule, loader, package ? name.s : NULL, &module),
          "%s", module_role(jni, module, base));
}

static void JNICALL on_hook(jvmtiEnv *env UNUSED, JNIEnv *jni UNUSED, jclass redefined UNUSED,
                            jobject loader UNUSED, const char *name, jobject domain UNUSED,
                            jint length, const unsigned char *bytes, jint *new_length,
                            unsigned char **new_bytes) {
    if (!name || strcmp(name, to_transform.s) != 0) return;
    if (replacement) {
        bytes = replacement;
        length = replacement_length;
    }
    if (!REQUIRE(JVMTI(Allocate, length, new_bytes))) return;
    memcpy(*new_bytes, bytes, (size_t)length);
    *new_length = length;
    transformed = true;
}

NATIVE(void, Modules_transform, jstring name, jbyteArray bytes) {
    to_transform = string_text(jni, name);
    replacement = bytes ? copy_bytes(jni, bytes, &replacement_length) : NULL;
    transformed = false;
    REQUIRE(enable_event(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL));
}

NATIVE(jboolean, Modules_endTransforming) {
    REQUIRE(disable_event(JVMTI_EVENT_CLASS_FILE_LOAD_HOOK, NULL));
    free(replacement);
    replacement = NULL;
    if (!transformed) unsupported("", "the hook is not sent for %s", to_transform.s);
    return transformed;
}

NATIVE(void, Modules_passNullOutputs, jobject module) {
    jint length = 0;
    jobject *modules = NULL;
    BAD("null-count", GetAllModules, NULL, &modules);
    BAD("null-result", GetAllModules, &length, NULL);
    BAD("null-result", GetNamedModule, NULL, "java/lang", NULL);
    BAD("null-result", IsModifiableModule, module, NULL);
}

ON_LOAD {
    WANT(.can_generate_all_class_hook_events = 1);
    ON_EVENT(ClassFileLoadHook, on_hook);
}
