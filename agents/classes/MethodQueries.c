#include "classes/describe.h"

enum { ACC_ABSTRACT = 0x400 };

static const char *const modifier_names[] = {
    "public",  "private", "protected", "static",   "final",  "synchronized", "bridge",
    "varargs", "native",  "0x200",     "abstract", "strict", "synthetic",    NULL};

// "slot name descriptor generic start+length"
static Text take_variables(jvmtiLocalVariableEntry *table, jint count) {
    Bag variables = {0};
    for (jint i = 0; i < count; i++) {
        bag_add(&variables,
                text("%d %s %s %s %lld+%d", table[i].slot, returned_text(table[i].name).s,
                     returned_text(table[i].signature).s,
                     returned_text(table[i].generic_signature).s,
                     (long long)table[i].start_location, table[i].length));
    }
    deallocate(table);
    return bag_sorted(&variables);
}

static void check_synthetic(jmethodID method) {
    jboolean synthetic = UNSET;
    if (HOLDS("IsMethodSynthetic", .can_get_synthetic_attribute = 1))
        CHECK("IsMethodSynthetic", JVMTI(IsMethodSynthetic, method, &synthetic), "%s",
              boolean_name(synthetic));
}

static void check_declaring_class(jmethodID method) {
    jclass declaring = NULL;
    CHECK("GetMethodDeclaringClass", JVMTI(GetMethodDeclaringClass, method, &declaring), "%s",
          class_name(declaring).s);
}

static void check_tables(jmethodID method) {
    jint count = 0;
    jvmtiLineNumberEntry *lines = NULL;
    if (HOLDS("GetLineNumberTable", .can_get_line_numbers = 1))
        CHECK("GetLineNumberTable", JVMTI(GetLineNumberTable, method, &count, &lines), "%s",
              take_lines(lines, count).s);
    jvmtiLocalVariableEntry *variables = NULL;
    if (HOLDS("GetLocalVariableTable", .can_access_local_variables = 1))
        CHECK("GetLocalVariableTable", JVMTI(GetLocalVariableTable, method, &count, &variables),
              "%s", take_variables(variables, count).s);
}

static void check_code(jmethodID method) {
    jint number = -1;
    CHECK("GetArgumentsSize", JVMTI(GetArgumentsSize, method, &number), "%d", number);
    jlocation start = UNSET;
    jlocation end = UNSET;
    CHECK("GetMethodLocation", JVMTI(GetMethodLocation, method, &start, &end), "%lld to %lld",
          (long long)start, (long long)end);

    // The specification does not say what the others give for an abstract method.
    if (!REQUIRE(JVMTI(GetMethodModifiers, method, &number)) || number & ACC_ABSTRACT) return;
    number = -1;
    CHECK("GetMaxLocals", JVMTI(GetMaxLocals, method, &number), "%d", number);
    check_tables(method);
}

NATIVE(void, MethodQueries_describe, jclass type, jstring wanted) {
    jmethodID method = find_method(type, string_text(jni, wanted).s);
    if (!method) return;
    char *name = not_set;
    char *descriptor = not_set;
    char *generic = not_set;
    CHECK("GetMethodName", JVMTI(GetMethodName, method, &name, &descriptor, &generic), "%s %s %s",
          returned_text(name).s, returned_text(descriptor).s, returned_text(generic).s);
    check_declaring_class(method);
    jint modifiers = -1;
    CHECK("GetMethodModifiers", JVMTI(GetMethodModifiers, method, &modifiers), "%s",
          bit_names(modifiers, modifier_names).s);
    jboolean answer = UNSET;
    CHECK("IsMethodNative", JVMTI(IsMethodNative, method, &answer), "%s", boolean_name(answer));
    answer = UNSET;
    CHECK("IsMethodObsolete", JVMTI(IsMethodObsolete, method, &answer), "%s", boolean_name(answer));
    check_synthetic(method);
    check_code(method);
}

NATIVE(void, MethodQueries_readTables, jclass type, jstring name) {
    jmethodID method = find_method(type, string_text(jni, name).s);
    if (method) check_tables(method);
}

NATIVE(void, MethodQueries_askIfSynthetic, jclass type, jstring name) {
    jmethodID method = find_method(type, string_text(jni, name).s);
    if (method) check_synthetic(method);
}

NATIVE(void, MethodQueries_findDeclaringClass, jclass type, jstring name) {
    jmethodID method = JNI(GetMethodID, type, string_text(jni, name).s, "()V");
    if (no_exception(jni)) check_declaring_class(method);
}

NATIVE(void, MethodQueries_listInOrder, jclass type) {
    if (!HOLDS("", .can_maintain_original_method_order = 1) || !check_begin("GetClassMethods"))
        return;
    jint count = 0;
    jmethodID *methods = NULL;
    if (!check_succeeded(JVMTI(GetClassMethods, type, &count, &methods))) return;
    Bag names = {0};
    for (jint i = 0; i < count; i++)
        bag_add(&names, method_name(methods[i]));
    deallocate((void *)methods);
    check_result("%s", bag_in_order(&names).s);
}

NATIVE(void, MethodQueries_callThroughListedId, jclass type) {
    jmethodID method = find_method(type, "bare");
    if (!method) return;
    OBSERVE("GetClassMethods", "%d", JNI(CallStaticIntMethod, type, method));
    no_exception(jni);
}

static void leave_out_optional_outputs(jmethodID method) {
    static const char *const outputs[] = {"name", "descriptor", "generic"};
    for (int i = 0; i < COUNT_OF(outputs); i++) {
        char *string = not_set;
        CHECK(ID("GetMethodName/only-%s", outputs[i]),
              JVMTI(GetMethodName, method, i == 0 ? &string : NULL, i == 1 ? &string : NULL,
                    i == 2 ? &string : NULL),
              "%s", returned_text(string).s);
    }
}

// Outputs of calls that should fail. Nothing reads them.
static struct {
    char *string;
    jint number;
    jlocation location;
    jboolean answer;
    jclass type;
    jvmtiLineNumberEntry *lines;
    jvmtiLocalVariableEntry *variables;
} out;

#define BAD_METHOD_OR_RESULT(function, method, result) \
    (BAD("null-method", function, NULL, result), BAD("null-result", function, method, NULL))

static void call_badly_with_capabilities(jmethodID method) {
    if (HOLDS("IsMethodSynthetic", .can_get_synthetic_attribute = 1))
        BAD_METHOD_OR_RESULT(IsMethodSynthetic, method, &out.answer);
    if (HOLDS("GetLineNumberTable", .can_get_line_numbers = 1)) {
        BAD("null-method", GetLineNumberTable, NULL, &out.number, &out.lines);
        BAD("null-count", GetLineNumberTable, method, NULL, &out.lines);
        BAD("null-result", GetLineNumberTable, method, &out.number, NULL);
    }
    if (HOLDS("GetLocalVariableTable", .can_access_local_variables = 1)) {
        BAD("null-method", GetLocalVariableTable, NULL, &out.number, &out.variables);
        BAD("null-count", GetLocalVariableTable, method, NULL, &out.variables);
        BAD("null-result", GetLocalVariableTable, method, &out.number, NULL);
    }
}

static void call_without_capabilities(jmethodID method) {
    jvmtiEnv *bare = new_environment();
    if (!bare) return;
    CHECK_ERROR("no-capability/IsMethodSynthetic",
                CALL(bare, IsMethodSynthetic, method, &out.answer));
    CHECK_ERROR("no-capability/GetLineNumberTable",
                CALL(bare, GetLineNumberTable, method, &out.number, &out.lines));
    CHECK_ERROR("no-capability/GetLocalVariableTable",
                CALL(bare, GetLocalVariableTable, method, &out.number, &out.variables));
    REQUIRE(CALL(bare, DisposeEnvironment));
}

NATIVE(void, MethodQueries_makeBadCalls, jclass type) {
    jmethodID method = find_method(type, "tabled");
    if (!method) return;
    leave_out_optional_outputs(method);
    BAD("null-method", GetMethodName, NULL, &out.string, NULL, NULL);
    BAD_METHOD_OR_RESULT(GetMethodDeclaringClass, method, &out.type);
    BAD_METHOD_OR_RESULT(GetMethodModifiers, method, &out.number);
    BAD_METHOD_OR_RESULT(GetMaxLocals, method, &out.number);
    BAD_METHOD_OR_RESULT(GetArgumentsSize, method, &out.number);
    BAD_METHOD_OR_RESULT(IsMethodNative, method, &out.answer);
    BAD_METHOD_OR_RESULT(IsMethodObsolete, method, &out.answer);
    BAD("null-method", GetMethodLocation, NULL, &out.location, &out.location);
    BAD("null-start", GetMethodLocation, method, NULL, &out.location);
    BAD("null-end", GetMethodLocation, method, &out.location, NULL);
    call_badly_with_capabilities(method);
    call_without_capabilities(method);
}

ON_LOAD {
    WANT(.can_get_synthetic_attribute = 1, .can_get_line_numbers = 1,
         .can_access_local_variables = 1, .can_maintain_original_method_order = 1);
}
