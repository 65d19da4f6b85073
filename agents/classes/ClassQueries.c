#include "classes/describe.h"

enum { ACC_PUBLIC = 0x1, ACC_PRIVATE = 0x2, ACC_PROTECTED = 0x4, ACC_FINAL = 0x10 };
enum { ACC_INTERFACE = 0x200 };

// ACC_SUPER is hidden, because a VM takes it as set whatever the class file says.
static Text modifier_names(jint modifiers, bool has_class_file) {
    static const char *const names[] = {
        "public", "private",   "protected", "static", "final",     "",           "0x40", "0x80",
        "0x100",  "interface", "abstract",  "0x800",  "synthetic", "annotation", "enum", NULL};
    // Version 28 settles the other bits of arrays and primitives.
    if (!has_class_file && jvmti_version < 28)
        modifiers &= ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED | ACC_FINAL | ACC_INTERFACE;
    return bit_names(modifiers, names);
}

static bool has_class_file(jclass type) {
    Text name = class_name(type);
    return name.s[0] != '[' && name.s[1] != '\0';
}

static const char *loader_role(JNIEnv *jni, jobject loader, jobject written) {
    if (!loader) return "null";
    return JNI(IsSameObject, loader, written) ? "written" : "another";
}

NATIVE(void, ClassQueries_describe, jclass type, jobject written) {
    char *signature = not_set;
    char *generic = not_set;
    CHECK("GetClassSignature", JVMTI(GetClassSignature, type, &signature, &generic), "%s %s",
          returned_text(signature).s, returned_text(generic).s);
    jint bits = -1;
    CHECK("GetClassStatus", JVMTI(GetClassStatus, type, &bits), "%s", status_names(bits).s);
    bits = -1;
    CHECK("GetClassModifiers", JVMTI(GetClassModifiers, type, &bits), "%s",
          modifier_names(bits, has_class_file(type)).s);
    jboolean answer = UNSET;
    CHECK("IsInterface", JVMTI(IsInterface, type, &answer), "%s", boolean_name(answer));
    answer = UNSET;
    CHECK("IsArrayClass", JVMTI(IsArrayClass, type, &answer), "%s", boolean_name(answer));
    jobject loader = type;
    CHECK("GetClassLoader", JVMTI(GetClassLoader, type, &loader), "%s",
          loader_role(jni, loader, written));
}

static Text take_methods(jmethodID *methods, jint count) {
    Bag names = {0};
    for (jint i = 0; i < count; i++)
        bag_add(&names, method_with_descriptor(methods[i]));
    deallocate((void *)methods);
    return bag_sorted(&names);
}

static Text take_fields(jclass type, jfieldID *fields, jint count) {
    Bag names = {0};
    for (jint i = 0; i < count; i++) {
        char *name = not_set;
        jvmtiError error = JVMTI(GetFieldName, type, fields[i], &name, NULL, NULL);
        bag_add(&names, error ? error_name(error) : returned_text(name));
    }
    deallocate((void *)fields);
    return bag_in_order(&names);
}

static Text take_classes(jclass *classes, jint count) {
    Bag names = {0};
    for (jint i = 0; i < count; i++)
        bag_add(&names, class_name(classes[i]));
    deallocate((void *)classes);
    return bag_sorted(&names);
}

static void list_members(jclass type) {
    jint count = -1;
    jmethodID *methods = NULL;
    CHECK("GetClassMethods", JVMTI(GetClassMethods, type, &count, &methods), "%s",
          count < 0 ? not_set : take_methods(methods, count).s);
    count = -1;
    jfieldID *fields = NULL;
    CHECK("GetClassFields", JVMTI(GetClassFields, type, &count, &fields), "%s",
          count < 0 ? not_set : take_fields(type, fields, count).s);
    count = -1;
    jclass *interfaces = NULL;
    CHECK("GetImplementedInterfaces", JVMTI(GetImplementedInterfaces, type, &count, &interfaces),
          "%s", count < 0 ? not_set : take_classes(interfaces, count).s);
}

NATIVE(void, ClassQueries_listMembers, jclass type) {
    list_members(type);
}

NATIVE(void, ClassQueries_listIfUnprepared, jclass type) {
    jint status = 0;
    if (!REQUIRE(JVMTI(GetClassStatus, type, &status))) return;
    OBSERVE("GetClassStatus/initialized", "%s",
            status & JVMTI_CLASS_STATUS_INITIALIZED ? status_names(status).s : "not INITIALIZED");
    if (status & JVMTI_CLASS_STATUS_PREPARED)
        unsupported("", "the VM prepares a class as soon as it is defined");
    else
        list_members(type);
}

NATIVE(void, ClassQueries_readAttributes, jclass type) {
    jint minor = -1;
    jint major = -1;
    CHECK("GetClassVersionNumbers", JVMTI(GetClassVersionNumbers, type, &minor, &major), "%d.%d",
          major, minor);
    char *string = not_set;
    if (HOLDS("GetSourceFileName", .can_get_source_file_name = 1))
        CHECK("GetSourceFileName", JVMTI(GetSourceFileName, type, &string), "%s",
              returned_text(string).s);
    string = not_set;
    if (HOLDS("GetSourceDebugExtension", .can_get_source_debug_extension = 1))
        CHECK("GetSourceDebugExtension", JVMTI(GetSourceDebugExtension, type, &string), "%s",
              returned_text(string).s);
    jboolean modifiable = UNSET;
    if (!has_class_file(type) || HOLDS("IsModifiableClass", .can_redefine_any_class = 1))
        CHECK("IsModifiableClass", JVMTI(IsModifiableClass, type, &modifiable), "%s",
              boolean_name(modifiable));
}

static Text take_length_and_tail(char *string) {
    enum { TAIL = 6 };
    size_t length = strlen(string);
    Text summary =
        text("%zu bytes, ending in %s", length, string + (length > TAIL ? length - TAIL : 0));
    deallocate(string);
    return summary;
}

NATIVE(void, ClassQueries_readLongExtension, jclass type) {
    char *string = NULL;
    if (HOLDS("", .can_get_source_debug_extension = 1))
        CHECK("GetSourceDebugExtension", JVMTI(GetSourceDebugExtension, type, &string), "%s",
              string ? take_length_and_tail(string).s : "null");
}

// Class.getName has the same two parts, with the dots and slashes exchanged.
static Text hidden_form(Text signature, Text name) {
    for (char *c = name.s; *c; c++) {
        if (*c == '.' || *c == '/') *c = *c == '.' ? '/' : '.';
    }
    return strcmp(signature.s, text("L%s;", name.s).s) == 0 ? text("Lname.suffix;") : signature;
}

NATIVE(void, ClassQueries_describeHidden, jclass type, jstring name) {
    char *signature = not_set;
    CHECK("GetClassSignature", JVMTI(GetClassSignature, type, &signature, NULL), "%s",
          hidden_form(returned_text(signature), string_text(jni, name)).s);
    jint count = 0;
    jclass *interfaces = NULL;
    CHECK("GetImplementedInterfaces", JVMTI(GetImplementedInterfaces, type, &count, &interfaces),
          "%s", take_classes(interfaces, count).s);
}

// Outputs of calls that should fail. Nothing reads them.
static struct {
    char *string;
    jint number;
    jboolean answer;
    jobject object;
    jmethodID *methods;
    jfieldID *fields;
    jclass *classes;
} out;

static void pass_bad_class(const char *flaw, jclass bad) {
    BAD(flaw, GetClassSignature, bad, &out.string, NULL);
    BAD(flaw, GetClassStatus, bad, &out.number);
    BAD(flaw, GetClassModifiers, bad, &out.number);
    BAD(flaw, GetClassMethods, bad, &out.number, &out.methods);
    BAD(flaw, GetClassFields, bad, &out.number, &out.fields);
    BAD(flaw, GetImplementedInterfaces, bad, &out.number, &out.classes);
    BAD(flaw, GetClassVersionNumbers, bad, &out.number, &out.number);
    BAD(flaw, IsInterface, bad, &out.answer);
    BAD(flaw, IsArrayClass, bad, &out.answer);
    BAD(flaw, IsModifiableClass, bad, &out.answer);
    BAD(flaw, GetClassLoader, bad, &out.object);
}

static void pass_null_outputs(jclass type) {
    const char *flaw = "null-result";
    BAD(flaw, GetClassStatus, type, NULL);
    BAD(flaw, GetClassModifiers, type, NULL);
    BAD(flaw, GetClassMethods, type, &out.number, NULL);
    BAD(flaw, GetClassFields, type, &out.number, NULL);
    BAD(flaw, GetImplementedInterfaces, type, &out.number, NULL);
    BAD(flaw, IsInterface, type, NULL);
    BAD(flaw, IsArrayClass, type, NULL);
    BAD(flaw, IsModifiableClass, type, NULL);
    BAD(flaw, GetClassLoader, type, NULL);
    BAD("null-minor", GetClassVersionNumbers, type, NULL, &out.number);
    BAD("null-major", GetClassVersionNumbers, type, &out.number, NULL);
    BAD("null-count", GetClassMethods, type, NULL, &out.methods);
    BAD("null-count", GetClassFields, type, NULL, &out.fields);
    BAD("null-count", GetImplementedInterfaces, type, NULL, &out.classes);
}

static void leave_out_optional_outputs(jclass type) {
    char *string = not_set;
    CHECK("GetClassSignature/only-signature", JVMTI(GetClassSignature, type, &string, NULL), "%s",
          returned_text(string).s);
    string = not_set;
    CHECK("GetClassSignature/only-generic", JVMTI(GetClassSignature, type, NULL, &string), "%s",
          returned_text(string).s);
    CHECK_ERROR("GetClassSignature/neither", JVMTI(GetClassSignature, type, NULL, NULL));
}

NATIVE(void, ClassQueries_makeBadCalls, jclass type, jobject not_a_class) {
    leave_out_optional_outputs(type);
    pass_bad_class("null-class", NULL);
    pass_bad_class("not-a-class", not_a_class);
    pass_null_outputs(type);
    if (HOLDS("GetSourceFileName", .can_get_source_file_name = 1)) {
        BAD("null-class", GetSourceFileName, NULL, &out.string);
        BAD("not-a-class", GetSourceFileName, not_a_class, &out.string);
        BAD("null-result", GetSourceFileName, type, NULL);
    }
    if (HOLDS("GetSourceDebugExtension", .can_get_source_debug_extension = 1)) {
        BAD("null-class", GetSourceDebugExtension, NULL, &out.string);
        BAD("not-a-class", GetSourceDebugExtension, not_a_class, &out.string);
        BAD("null-result", GetSourceDebugExtension, type, NULL);
    }
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR("no-capability/GetSourceFileName",
                CALL(bare, GetSourceFileName, type, &out.string));
    CHECK_ERROR("no-capability/GetSourceDebugExtension",
                CALL(bare, GetSourceDebugExtension, type, &out.string));
    REQUIRE(CALL(bare, DisposeEnvironment));
}

ON_LOAD {
    WANT(.can_get_source_file_name = 1, .can_get_source_debug_extension = 1,
         .can_redefine_any_class = 1);
}
