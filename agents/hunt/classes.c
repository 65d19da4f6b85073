// Picking classes and their members, and making new versions of classes.
#include "hunt/helpers.h"

// The round's local reference keeps the class loaded, and so its ids valid.
static bool pick_class(Round *r, jclass klass) {
    r->method = NULL;
    r->field = NULL;
    return (r->klass = klass) != NULL;
}

bool pick_work_class(Round *r) {
    return pick_class(r, work_class);
}

bool pick_fresh_class(Round *r) {
    return pick_class(r, static_object(r, "fresh", "Ljava/lang/Object;"));
}

bool pick_any_class(Round *r) {
    jclass *classes = NULL;
    jint count = 0;
    if (JVMTI(GetLoadedClasses, &count, &classes) || !count) return false;
    jclass picked = classes[below(count)];
    for (int i = 0; i < count; i++)
        if (classes[i] != picked) JNI(DeleteLocalRef, classes[i]);
    FREE(classes);
    return pick_class(r, picked);
}

bool pick_event_class(Round *r) {
    return pick_class(r, r->event.klass);
}

// `method` is a name and a descriptor, as in "next(I)V".
bool pick_method(Round *r, const char *method) {
    char name[32] = "";
    strncat(name, method, strcspn(method, "("));
    r->location = 0;
    return (r->method = JNI(GetMethodID, r->klass, name, strchr(method, '('))) != NULL;
}

bool pick_any_method(Round *r) {
    jmethodID *methods = NULL;
    jint count = 0;
    if (JVMTI(GetClassMethods, r->klass, &count, &methods)) return false;
    if (count) r->method = methods[below(count)];
    r->location = 0;
    FREE(methods);
    return count > 0;
}

bool pick_event_method(Round *r) {
    jclass klass = NULL;
    if (JVMTI(GetMethodDeclaringClass, r->event.method, &klass)) return false;
    pick_class(r, klass);
    r->method = r->event.method;
    r->location = 0;
    return true;
}

bool has_method(Round *r) {
    return r->method != NULL;
}

bool has_code(Round *r) {
    jlocation start = -1, end = -1;
    return !JVMTI(GetMethodLocation, r->method, &start, &end) && start == 0;
}

// Every version of a class has its instructions at the same places.
bool pick_line(Round *r) {
    jvmtiLineNumberEntry *lines = NULL;
    jint count = 0;
    if (JVMTI(GetLineNumberTable, r->method, &count, &lines)) return false;
    if (count) r->location = lines[below(count)].start_location;
    FREE(lines);
    return count > 0;
}

bool pick_any_field(Round *r) {
    jfieldID *fields = NULL;
    jint count = 0;
    if (JVMTI(GetClassFields, r->klass, &count, &fields)) return false;
    if (count) r->field = fields[below(count)];
    FREE(fields);
    return count > 0;
}

bool pick_field(Round *r, const char *name) {
    return (r->field = JNI(GetFieldID, r->klass, name, "I")) != NULL;
}

bool has_field(Round *r) {
    return r->field != NULL;
}

bool is_modifiable(Round *r) {
    jboolean modifiable = JNI_FALSE;
    return !JVMTI(IsModifiableClass, r->klass, &modifiable) && modifiable;
}

// Gives the constant 0x5EED0000 of a class file another last byte, and returns the new value.
static jint change_edition(unsigned char *bytes, jint size) {
    int edition = 1 + below(100);
    for (int i = 0; i + 4 < size; i++)
        if (memcmp(bytes + i, "\3\x5E\xED", 4) == 0) bytes[i + 4] = (unsigned char)edition;
    return 0x5EED0000 + edition;
}

// A new version of the picked class, whose class file is in that field.
bool make_definition(Round *r, const char *field) {
    jbyteArray file = static_object(r, field, "[B");
    jint size = JNI(GetArrayLength, file);
    unsigned char *bytes = malloc(size);
    JNI(GetByteArrayRegion, file, 0, size, (jbyte *)bytes);
    r->edition = change_edition(bytes, size);
    r->definition = (jvmtiClassDefinition){r->klass, size, bytes};
    return true;
}

void free_definition(Round *r) {
    free((void *)r->definition.class_bytes);
}

// In a ClassFileLoadHook. It leaves alone the classes of the library, which lack the constant.
void change_class_file(Round *r) {
    if (!memmem(r->event.class_file, r->event.class_file_size, "\3\x5E\xED", 4)) return;
    if (JVMTI(Allocate, r->event.class_file_size, r->event.new_class_file)) return;
    memcpy(*r->event.new_class_file, r->event.class_file, r->event.class_file_size);
    change_edition(*r->event.new_class_file, r->event.class_file_size);
    *r->event.new_class_file_size = r->event.class_file_size;
}
