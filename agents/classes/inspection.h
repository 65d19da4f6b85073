// Outlines a loaded class from what the functions of the Class, Field and Method groups say of it.
#ifndef CLASSES_INSPECTION_H
#define CLASSES_INSPECTION_H

#include "classes/read_class.h"

// True if the call succeeded. Otherwise the part is absent, or holds the error.
static inline bool told(Member *member, Aspect aspect, jvmtiError error) {
    if (error != JVMTI_ERROR_ABSENT_INFORMATION) member->parts[aspect].error = error;
    return error == JVMTI_ERROR_NONE;
}

// Deallocates the string, which may be NULL.
static inline void add_string(Member *member, Aspect aspect, char *string) {
    if (string) add_entry(member, aspect, digest_string(string));
    deallocate(string);
}

// Of the name inside "Lname;". Deallocates the signature.
static inline Digest digest_signature(char *signature) {
    Chars all = chars_of(signature);
    bool is_class = all.length > 2 && all.start[0] == 'L' && all.start[all.length - 1] == ';';
    Digest digest = is_class ? digest_class((Chars){all.start + 1, all.length - 2}) : 0;
    deallocate(signature);
    return digest;
}

// Deletes the reference to the declaring class.
static inline void add_declarer(JNIEnv *jni, Member *member, jclass declarer, jclass type) {
    add_entry(member, ASPECT_DECLARER, JNI(IsSameObject, declarer, type));
    JNI(DeleteLocalRef, declarer);
}

// Deallocates the three strings.
static inline Member *add_named(Outline *outline, MemberKind kind, char *name, char *descriptor,
                                char *generic) {
    Member *member = add_member(outline, kind, chars_of(name), chars_of(descriptor));
    add_string(member, ASPECT_Signature, generic);
    deallocate(name);
    deallocate(descriptor);
    return member;
}

static inline void inspect_field(JNIEnv *jni, Outline *outline, jclass type, jfieldID id,
                                 int position) {
    char *name = NULL, *descriptor = NULL, *generic = NULL;
    jvmtiError error = JVMTI(GetFieldName, type, id, &name, &descriptor, &generic);
    Member *field = add_named(outline, OF_FIELD, name, descriptor, generic);
    if (told(field, ASPECT_PRESENCE, error)) add_entry(field, ASPECT_PRESENCE, (Digest)position);
    jint flags = 0;
    if (told(field, ASPECT_FLAGS, JVMTI(GetFieldModifiers, type, id, &flags)))
        add_entry(field, ASPECT_FLAGS, (Digest)(flags & ~FLAG_SYNTHETIC));
    jclass declarer = NULL;
    if (told(field, ASPECT_DECLARER, JVMTI(GetFieldDeclaringClass, type, id, &declarer)))
        add_declarer(jni, field, declarer, type);
    jboolean is = false;
    if (told(field, ASPECT_Synthetic, JVMTI(IsFieldSynthetic, type, id, &is)) && is)
        set_synthetic(field);
}

static inline void inspect_lines(Member *method, jmethodID id, const Places *places) {
    jint count = 0;
    jvmtiLineNumberEntry *table = NULL;
    if (!told(method, ASPECT_LineNumberTable, JVMTI(GetLineNumberTable, id, &count, &table)))
        return;
    for (jint i = 0; i < count; i++) {
        add_entry(method, ASPECT_LineNumberTable,
                  digest_line(places, table[i].start_location, table[i].line_number));
    }
    deallocate(table);
}

static inline void inspect_variables(Member *method, jmethodID id, const Places *places) {
    jint count = 0;
    jvmtiLocalVariableEntry *table = NULL;
    if (!told(method, ASPECT_LocalVariableTable, JVMTI(GetLocalVariableTable, id, &count, &table)))
        return;
    for (jint i = 0; i < count; i++) {
        const jvmtiLocalVariableEntry *it = &table[i];
        char *types[] = {it->signature, it->generic_signature};
        for (int is_generic = 0; is_generic < COUNT_OF(types); is_generic++) {
            if (!types[is_generic]) continue;
            add_entry(method,
                      is_generic ? ASPECT_LocalVariableTypeTable : ASPECT_LocalVariableTable,
                      digest_variable(places, it->start_location, it->length, chars_of(it->name),
                                      chars_of(types[is_generic]), it->slot));
            deallocate(types[is_generic]);
        }
        deallocate(it->name);
    }
    deallocate(table);
}

// `pool` has read the result of GetConstantPool, if there is one.
static inline void inspect_code(Member *method, jmethodID id, const Reader *pool) {
    jint slots = 0;
    if (told(method, ASPECT_MAX_LOCALS, JVMTI(GetMaxLocals, id, &slots)))
        add_entry(method, ASPECT_MAX_LOCALS, (Digest)slots);
    if (told(method, ASPECT_ARGUMENT_SLOTS, JVMTI(GetArgumentsSize, id, &slots)))
        add_entry(method, ASPECT_ARGUMENT_SLOTS, (Digest)slots);
    jint length = 0;
    unsigned char *code = NULL;
    if (!told(method, ASPECT_Code, JVMTI(GetBytecodes, id, &length, &code))) return;
    Reader reader = *pool;
    reader.bytes = code;
    reader.at = 0;
    reader.end = length;
    Places places = take_instructions(&reader, method, (uint32_t)length);
    jlocation first = -1, last = -1;
    if (told(method, ASPECT_EXTENT, JVMTI(GetMethodLocation, id, &first, &last)))
        add_entry(method, ASPECT_EXTENT, first == 0 && last == length - 1);
    inspect_lines(method, id, &places);
    inspect_variables(method, id, &places);
    free(places.numbers);
    deallocate(code);
}

static inline void inspect_method(JNIEnv *jni, Outline *outline, jclass type, jmethodID id,
                                  int position, const Reader *pool) {
    enum { FLAG_ABSTRACT = 0x400 };
    char *name = NULL, *descriptor = NULL, *generic = NULL;
    jvmtiError error = JVMTI(GetMethodName, id, &name, &descriptor, &generic);
    Member *method = add_named(outline, OF_METHOD, name, descriptor, generic);
    if (told(method, ASPECT_PRESENCE, error)) add_entry(method, ASPECT_PRESENCE, 0);
    add_position(outline, method, position);
    jint flags = 0;
    if (told(method, ASPECT_FLAGS, JVMTI(GetMethodModifiers, id, &flags)))
        add_entry(method, ASPECT_FLAGS, (Digest)(flags & ~FLAG_SYNTHETIC));
    jclass declarer = NULL;
    if (told(method, ASPECT_DECLARER, JVMTI(GetMethodDeclaringClass, id, &declarer)))
        add_declarer(jni, method, declarer, type);
    jboolean is = false;
    if (told(method, ASPECT_Synthetic, JVMTI(IsMethodSynthetic, id, &is)) && is)
        set_synthetic(method);
    if (told(method, ASPECT_NATIVE, JVMTI(IsMethodNative, id, &is)) && is)
        add_entry(method, ASPECT_NATIVE, true);
    if (told(method, ASPECT_OBSOLETE, JVMTI(IsMethodObsolete, id, &is)) && is)
        add_entry(method, ASPECT_OBSOLETE, true);
    if (!(flags & (FLAG_NATIVE | FLAG_ABSTRACT))) inspect_code(method, id, pool);
}

static inline void inspect_interfaces(JNIEnv *jni, Member *self, jclass type) {
    jint count = 0;
    jclass *all = NULL;
    if (JNI(PushLocalFrame, 1) != JNI_OK) return;
    if (told(self, ASPECT_INTERFACES, JVMTI(GetImplementedInterfaces, type, &count, &all))) {
        for (jint i = 0; i < count; i++) {
            char *signature = NULL;
            REQUIRE(JVMTI(GetClassSignature, all[i], &signature, NULL));
            add_entry(self, ASPECT_INTERFACES, digest_signature(signature));
        }
        deallocate((void *)all);
    }
    JNI(PopLocalFrame, NULL);
}

static inline void inspect_head(JNIEnv *jni, Outline *outline, jclass type) {
    Member *self = add_member(outline, OF_CLASS, chars_of(""), chars_of(""));
    char *string = NULL, *generic = NULL;
    if (told(self, ASPECT_NAME, JVMTI(GetClassSignature, type, &string, &generic))) {
        add_entry(self, ASPECT_NAME, digest_signature(string));
        add_string(self, ASPECT_Signature, generic);
    }
    if (told(self, ASPECT_SourceFile, JVMTI(GetSourceFileName, type, &string)))
        add_string(self, ASPECT_SourceFile, string);
    if (told(self, ASPECT_SourceDebugExtension, JVMTI(GetSourceDebugExtension, type, &string)))
        add_string(self, ASPECT_SourceDebugExtension, string);
    jint minor = 0, major = 0;
    if (told(self, ASPECT_VERSION, JVMTI(GetClassVersionNumbers, type, &minor, &major)))
        add_entry(self, ASPECT_VERSION, digest_version(minor, major));
    inspect_interfaces(jni, self, type);
}

// The class must be prepared. The caller frees the outline. A function whose capability is lacking
// leaves its error in the part.
static inline Outline inspect_class(JNIEnv *jni, jclass type) {
    Outline outline = {0};
    inspect_head(jni, &outline, type);
    jint count = 0;
    jfieldID *fields = NULL;
    if (REQUIRE(JVMTI(GetClassFields, type, &count, &fields))) {
        for (jint i = 0; i < count; i++)
            inspect_field(jni, &outline, type, fields[i], i);
        deallocate((void *)fields);
    }

    Reader pool = {0};
    unsigned char *bytes = NULL;
    bool has_pool = HAS(.can_get_constant_pool = 1);
    if (has_pool && JVMTI(GetConstantPool, type, &count, &pool.end, &bytes)) {
        outline.flaw = "GetConstantPool gives an error";
    } else if (has_pool) {
        pool.bytes = bytes;
        take_pool(&pool, count > 0 ? count : 0);
        if (pool.at != pool.end) note_flaw(&pool, "the pool does not match its length");
        outline.flaw = pool.flaw;
    }
    jmethodID *methods = NULL;
    if (REQUIRE(JVMTI(GetClassMethods, type, &count, &methods))) {
        for (jint i = 0; i < count; i++)
            inspect_method(jni, &outline, type, methods[i], i, &pool);
        deallocate((void *)methods);
    }
    free_reader(&pool);
    deallocate(bytes);
    return outline;
}

#endif
