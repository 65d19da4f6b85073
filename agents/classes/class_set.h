// The native half of classfiles.ClassSet. An agent includes it once and calls use_class_sets.
#ifndef CLASSES_CLASS_SET_H
#define CLASSES_CLASS_SET_H

#include "classes/comparison.h"
#include "classes/inspection.h"
#include "classes/replacer.h"
#include "classes/rewriter.h"

static void compare_files(JNIEnv *jni, Comparison *comparison, jobjectArray expected,
                          jobjectArray actual) {
    for (jint i = 0, count = JNI(GetArrayLength, expected); i < count; i++) {
        Outline wanted = outline_of_file(jni, expected, i);
        compare_class(comparison, wanted, outline_of_file(jni, actual, i));
    }
}

// Either prints a check for each question and returns NULL, or returns the objections.
static jstring conclude(JNIEnv *jni, const Comparison *comparison, bool prints) {
    if (prints) report_answers(comparison);
    return prints ? NULL : JNI(NewStringUTF, objections(comparison).s);
}

NATIVE(jstring, classfiles_ClassSet_compareContent, jobjectArray expected, jobjectArray actual,
       jboolean prints) {
    uint64_t unseen = ABOUT(VERSION) - ABOUT(DEPRECATED); // the bits between the two
#define AS_QUESTION(name, is_essential) \
    QUESTION(#name, ABOUT(name), OF_ANY, (is_essential) ? IF_EITHER : IF_OTHER),
    Question questions[] = {
        QUESTION("form", 0, OF_ANY, IF_EITHER),
        QUESTION("header", ABOUT(VERSION) | ABOUT(NAME) | ABOUT(FLAGS) | ABOUT(SUPERTYPES),
                 OF_CLASS, IF_EITHER),
        QUESTION("fields", ABOUT(PRESENCE) | ABOUT(FLAGS), OF_FIELD, IF_EITHER),
        QUESTION("methods", ABOUT(PRESENCE) | ABOUT(FLAGS), OF_METHOD, IF_EITHER),
        QUESTION("components", ABOUT(PRESENCE), OF_COMPONENT, IF_EITHER),
        QUESTION("frame-sizes", ABOUT(MAX_STACK) | ABOUT(MAX_LOCALS), OF_METHOD, IF_EITHER),
        QUESTION("handlers", ABOUT(HANDLERS), OF_METHOD, IF_EITHER),
        QUESTION("other-attributes", unseen, OF_ANY, IF_OTHER),
        EACH_ATTRIBUTE(AS_QUESTION)};
#undef AS_QUESTION
    Comparison comparison = {questions, COUNT_OF(questions), 0};
    compare_files(jni, &comparison, expected, actual);
    return conclude(jni, &comparison, prints);
}

NATIVE(void, classfiles_ClassSet_checkPresence, jobjectArray expected, jobjectArray actual,
       jobjectArray attributes) {
    int count = JNI(GetArrayLength, attributes);
    Question *questions = zeroed(count, sizeof(Question));
    Text *names = zeroed(count, sizeof(Text));
    for (int i = 0; i < count; i++) {
        jstring name = element_at(jni, attributes, i);
        names[i] = string_text(jni, name);
        JNI(DeleteLocalRef, name);
        uint64_t aspect = (uint64_t)1 << aspect_named(chars_of(names[i].s));
        questions[i] = (Question)QUESTION(names[i].s, aspect, OF_ANY, IF_ABSENT);
        // Nothing shows this attribute without the capability, so a VM has no reason to keep it.
        questions[i].needs.can_get_source_debug_extension = aspect == ABOUT(SourceDebugExtension);
    }
    Comparison comparison = {questions, count, 0};
    compare_files(jni, &comparison, expected, actual);
    report_answers(&comparison);
    free(questions);
    free(names);
}

static bool is_prepared(jclass type) {
    jint status = 0;
    return REQUIRE(JVMTI(GetClassStatus, type, &status)) && status & JVMTI_CLASS_STATUS_PREPARED;
}

static void compare_inspected(JNIEnv *jni, Comparison *comparison, jobjectArray classes,
                              jobjectArray files) {
    for (jint i = 0, count = JNI(GetArrayLength, classes); i < count; i++) {
        jclass type = element_at(jni, classes, i);
        if (is_prepared(type)) {
            Outline expected = outline_of_file(jni, files, i);
            compare_class(comparison, expected, inspect_class(jni, type));
        }
        JNI(DeleteLocalRef, type);
    }
}

#define OF(kind, id, aspects, ...) QUESTION(id, aspects, OF_##kind, IF_EITHER, __VA_ARGS__)

// A location is known by its instruction, so the tables of locations need the bytecodes too.
NATIVE(jstring, classfiles_ClassSet_compareFunctions, jobjectArray classes, jobjectArray files,
       jboolean prints) {
    Question questions[] = {
        OF(CLASS, "GetConstantPool", 0, .can_get_constant_pool = 1),
        OF(CLASS, "GetClassSignature", ABOUT(NAME) | ABOUT(Signature)),
        OF(CLASS, "GetClassVersionNumbers", ABOUT(VERSION)),
        OF(CLASS, "GetImplementedInterfaces", ABOUT(INTERFACES)),
        OF(CLASS, "GetSourceFileName", ABOUT(SourceFile), .can_get_source_file_name = 1),
        OF(CLASS, "GetSourceDebugExtension", ABOUT(SourceDebugExtension),
           .can_get_source_debug_extension = 1),
        OF(FIELD, "GetClassFields", ABOUT(PRESENCE)),
        OF(FIELD, "GetFieldName", ABOUT(Signature)),
        OF(FIELD, "GetFieldModifiers", ABOUT(FLAGS)),
        OF(FIELD, "GetFieldDeclaringClass", ABOUT(DECLARER)),
        OF(FIELD, "IsFieldSynthetic", ABOUT(Synthetic), .can_get_synthetic_attribute = 1),
        OF(METHOD, "GetClassMethods/list", ABOUT(PRESENCE)),
        OF(CLASS, "GetClassMethods/order", ABOUT(ORDER_OF_NAMES),
           .can_maintain_original_method_order = 1),
        OF(METHOD, "GetMethodName", ABOUT(Signature)),
        OF(METHOD, "GetMethodModifiers", ABOUT(FLAGS)),
        OF(METHOD, "GetMethodDeclaringClass", ABOUT(DECLARER)),
        OF(METHOD, "IsMethodSynthetic", ABOUT(Synthetic), .can_get_synthetic_attribute = 1),
        OF(METHOD, "IsMethodNative", ABOUT(NATIVE)),
        OF(METHOD, "IsMethodObsolete", ABOUT(OBSOLETE)),
        OF(METHOD, "GetMaxLocals", ABOUT(MAX_LOCALS)),
        OF(METHOD, "GetArgumentsSize", ABOUT(ARGUMENT_SLOTS)),
        OF(METHOD, "GetMethodLocation", ABOUT(EXTENT), .can_get_bytecodes = 1),
        OF(METHOD, "GetBytecodes", ABOUT(Code), .can_get_bytecodes = 1, .can_get_constant_pool = 1),
        OF(METHOD, "GetLineNumberTable", ABOUT(LineNumberTable), .can_get_bytecodes = 1,
           .can_get_line_numbers = 1),
        OF(METHOD, "GetLocalVariableTable",
           ABOUT(LocalVariableTable) | ABOUT(LocalVariableTypeTable), .can_get_bytecodes = 1,
           .can_access_local_variables = 1),
    };
    Comparison comparison = {questions, COUNT_OF(questions), 0};
    compare_inspected(jni, &comparison, classes, files);
    return conclude(jni, &comparison, prints);
}

NATIVE(void, classfiles_ClassSet_checkOrder, jobjectArray classes, jobjectArray files) {
    Question question = OF(CLASS, "GetClassMethods", ABOUT(ORDER_OF_METHODS),
                           .can_maintain_original_method_order = 1);
    Comparison comparison = {&question, 1, 0};
    compare_inspected(jni, &comparison, classes, files);
    report_answers(&comparison);
}

// Of which ID stands for which method. 0 if the class is not prepared.
NATIVE(jlong, classfiles_ClassSet_digestMethodIds, jclass type) {
    jint count = 0;
    jmethodID *methods = NULL;
    if (!is_prepared(type) || !REQUIRE(JVMTI(GetClassMethods, type, &count, &methods))) return 0;
    Digest digest = 1;
    for (jint i = 0; i < count; i++)
        digest += mix((uintptr_t)methods[i], digest_string(method_with_descriptor(methods[i]).s));
    deallocate((void *)methods);
    return (jlong)digest;
}

NATIVE(jboolean, classfiles_ClassSet_beginCheck, jstring id) {
    return check_begin("%s", string_text(jni, id).s);
}

NATIVE(void, classfiles_ClassSet_endCheck, jstring observed) {
    check_result("%s", string_text(jni, observed).s);
}

// The names of the classes in a file's pool that start with the prefix, each followed by a ';'.
NATIVE(jstring, classfiles_ClassSet_classesNamedIn, jbyteArray file, jstring prefix) {
    Text start = string_text(jni, prefix);
    size_t start_length = strlen(start.s), length = 0;
    Reader reader = {0};
    unsigned char *bytes = copy_bytes(jni, file, &reader.end);
    reader.bytes = bytes;
    take_head(&reader);
    char *names = zeroed(reader.end, 1);
    for (int index = 1; index < reader.pool.count; index++) {
        jint offset = reader.entry_offsets[index];
        if (offset < 0 || reader.pool.bytes[offset] != TAG_CLASS) continue;
        Chars name = class_name_at(&reader, index);
        size_t size = (size_t)name.length;
        if (size < start_length || memcmp(name.start, start.s, start_length) != 0) continue;
        // Entries may share a text, so the names could be longer than the file.
        if (length + size >= (size_t)reader.end) break;
        memcpy(names + length, name.start, size);
        length += size;
        names[length++] = ';';
    }
    jstring result = JNI(NewStringUTF, names);
    free(names);
    free_reader(&reader);
    free(bytes);
    return result;
}

static void use_class_sets(void) {
    use_replacer();
    WANT(.can_get_source_file_name = 1, .can_get_source_debug_extension = 1,
         .can_get_constant_pool = 1, .can_get_synthetic_attribute = 1,
         .can_maintain_original_method_order = 1, .can_get_bytecodes = 1, .can_get_line_numbers = 1,
         .can_access_local_variables = 1);
}

#endif
