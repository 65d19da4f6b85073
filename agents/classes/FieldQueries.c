#include "classes/describe.h"

static const char *const modifier_names[] = {
    "public", "private", "protected", "static", "final",     "0x20",   "volatile", "transient",
    "0x100",  "0x200",   "0x400",     "0x800",  "synthetic", "0x2000", "enum",     NULL};

static void check_synthetic(jclass type, jfieldID field) {
    jboolean synthetic = UNSET;
    if (HOLDS("IsFieldSynthetic", .can_get_synthetic_attribute = 1))
        CHECK("IsFieldSynthetic", JVMTI(IsFieldSynthetic, type, field, &synthetic), "%s",
              boolean_name(synthetic));
}

NATIVE(void, FieldQueries_describe, jclass type, jstring wanted, jstring wanted_descriptor,
       jboolean is_static) {
    Text key = string_text(jni, wanted);
    Text key_descriptor = string_text(jni, wanted_descriptor);
    jfieldID field = is_static ? JNI(GetStaticFieldID, type, key.s, key_descriptor.s)
                               : JNI(GetFieldID, type, key.s, key_descriptor.s);
    if (!no_exception(jni)) return;

    char *name = not_set;
    char *descriptor = not_set;
    char *generic = not_set;
    CHECK("GetFieldName", JVMTI(GetFieldName, type, field, &name, &descriptor, &generic),
          "%s %s %s", returned_text(name).s, returned_text(descriptor).s, returned_text(generic).s);
    jclass declaring = NULL;
    CHECK("GetFieldDeclaringClass", JVMTI(GetFieldDeclaringClass, type, field, &declaring), "%s",
          class_name(declaring).s);
    jint modifiers = -1;
    CHECK("GetFieldModifiers", JVMTI(GetFieldModifiers, type, field, &modifiers), "%s",
          bit_names(modifiers, modifier_names).s);
    check_synthetic(type, field);
}

NATIVE(void, FieldQueries_askIfSynthetic, jclass type, jstring name) {
    jfieldID field = JNI(GetFieldID, type, string_text(jni, name).s, "I");
    if (no_exception(jni)) check_synthetic(type, field);
}

NATIVE(void, FieldQueries_readThroughListedId, jclass type) {
    // The look-up initializes the interface, which the read alone need not do.
    JNI(GetStaticFieldID, type, "LIMIT", "I");
    if (!no_exception(jni)) return;
    jint count = 0;
    jfieldID *fields = NULL;
    CHECK("GetClassFields", JVMTI(GetClassFields, type, &count, &fields), "%x",
          count == 1 ? JNI(GetStaticIntField, type, fields[0]) : -1);
    deallocate((void *)fields);
}

static void leave_out_optional_outputs(jclass type, jfieldID field) {
    static const char *const outputs[] = {"name", "descriptor", "generic"};
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        char *string = not_set;
        CHECK(ID("GetFieldName/only-%s", outputs[i]),
              JVMTI(GetFieldName, type, field, i == 0 ? &string : NULL, i == 1 ? &string : NULL,
                    i == 2 ? &string : NULL),
              "%s", returned_text(string).s);
    }
}

static void pass_bad_field(const char *flaw, jclass type, jfieldID field) {
    char *name = NULL;
    jclass declaring = NULL;
    jint modifiers = 0;
    jboolean synthetic = JNI_FALSE;
    BAD(flaw, GetFieldName, type, field, &name, NULL, NULL);
    BAD(flaw, GetFieldDeclaringClass, type, field, &declaring);
    BAD(flaw, GetFieldModifiers, type, field, &modifiers);
    if (HOLDS(ID("IsFieldSynthetic/%s", flaw), .can_get_synthetic_attribute = 1))
        BAD(flaw, IsFieldSynthetic, type, field, &synthetic);
}

NATIVE(void, FieldQueries_makeBadCalls, jclass type, jobject not_a_class) {
    jfieldID field = JNI(GetFieldID, type, "items", "Ljava/util/List;");
    if (!no_exception(jni)) return;
    leave_out_optional_outputs(type, field);
    pass_bad_field("null-class", NULL, field);
    pass_bad_field("not-a-class", not_a_class, field);
    pass_bad_field("null-field", type, NULL);
    BAD("null-result", GetFieldDeclaringClass, type, field, NULL);
    BAD("null-result", GetFieldModifiers, type, field, NULL);
    if (HOLDS("IsFieldSynthetic/null-result", .can_get_synthetic_attribute = 1))
        BAD("null-result", IsFieldSynthetic, type, field, NULL);

    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    jboolean synthetic = JNI_FALSE;
    CHECK_ERROR("no-capability/IsFieldSynthetic",
                CALL(bare, IsFieldSynthetic, type, field, &synthetic));
    REQUIRE(CALL(bare, DisposeEnvironment));
}

ON_LOAD {
    WANT(.can_get_synthetic_attribute = 1);
}
