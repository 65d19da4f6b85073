#include "ids.h"

#include <string.h>

#include "asking.h"
#include "findings.h"
#include "memory.h"

// Past this many members, further ones are not checked.
enum { MOST_MEMBERS = 1 << 17, ACC_STATIC = 0x0008 };

typedef struct {
    Registered registered;
    jweak class; // NULL for a bare field id, and for a method that only JVMTI has been given
    bool is_static;
    const char *descriptor;
    char name[]; // and then the descriptor
} Member;

// A VM may give one field id to fields of different classes, so an id can have several records.
static Registry methods, fields;

// Takes over the class, the name and the descriptor.
static Member *add_member(const AgentCall *call, Registry *registry, const void *id, jclass class,
                          jint modifiers, char *name, char *descriptor) {
    size_t name_size = strlen(name) + 1, descriptor_size = strlen(descriptor) + 1;
    Member *member = new_record(sizeof *member + name_size + descriptor_size);
    memcpy(member->name, name, name_size);
    member->descriptor = memcpy(member->name + name_size, descriptor, descriptor_size);
    member->is_static = modifiers & ACC_STATIC;
    member->class = vm_jni.NewWeakGlobalRef(call->jni, class);
    registry_add(registry, &member->registered, id);
    vm_jni.DeleteLocalRef(call->jni, class);
    forget_answer(name);
    forget_answer(descriptor);
    return member;
}

static Member *learn_method(const AgentCall *call, jmethodID method) {
    jclass class;
    jint modifiers;
    char *name, *descriptor;
    if (methods.count >= MOST_MEMBERS || !ASK(GetMethodModifiers, method, &modifiers) ||
        !ASK(GetMethodDeclaringClass, method, &class) ||
        !ASK(GetMethodName, method, &name, &descriptor, NULL))
        return NULL;
    return add_member(call, &methods, method, class, modifiers, name, descriptor);
}

static Member *learn_field(const AgentCall *call, jclass holder, jfieldID field) {
    jclass class;
    jint modifiers;
    char *name, *descriptor;
    if (fields.count >= MOST_MEMBERS || !ASK(GetFieldModifiers, holder, field, &modifiers) ||
        !ASK(GetFieldDeclaringClass, holder, field, &class) ||
        !ASK(GetFieldName, holder, field, &name, &descriptor, NULL))
        return NULL;
    return add_member(call, &fields, field, class, modifiers, name, descriptor);
}

static bool is_unloaded(const AgentCall *call, const Member *member) {
    return member->class && vm_jni.IsSameObject(call->jni, member->class, NULL);
}

// Whether the member's class is still loaded, and the holder has the member.
static bool belongs_to(const AgentCall *call, const Member *member, jobject holder, bool is_class) {
    if (is_class && member->class && vm_jni.IsSameObject(call->jni, holder, member->class))
        return true;
    jclass class = member->class ? vm_jni.NewLocalRef(call->jni, member->class) : NULL;
    if (!class) return false;
    bool belongs = is_class ? vm_jni.IsAssignableFrom(call->jni, holder, class)
                            : vm_jni.IsInstanceOf(call->jni, holder, class);
    vm_jni.DeleteLocalRef(call->jni, class);
    return belongs;
}

static bool check_id_value(AgentCall *call, const char *name, const void *id) {
    if (!id && !call->is_jvmti) finding(call, BAD_ARGUMENT, "the %s id is NULL", name);
    if (is_poison(id))
        finding(call, USE_AFTER_DEALLOCATE, "the %s id was read from deallocated memory", name);
    return id && !call->is_faulted && !call->is_silent && can_ask(call);
}

// Some VMs answer for a stale id from the memory that it had, and may give that to a new method.
static bool is_of_loaded_class(const AgentCall *call, jmethodID method) {
    jint count = 0;
    jclass class, *loaded = NULL;
    bool is_loaded = false;
    if (vm_jni.PushLocalFrame(call->jni, 1) != JNI_OK) return true;
    if (ASK(GetLoadedClasses, &count, &loaded) && ASK(GetMethodDeclaringClass, method, &class))
        for (jint i = 0; i < count && !is_loaded; i++)
            is_loaded = vm_jni.IsSameObject(call->jni, loaded[i], class);
    vm_jni.PopLocalFrame(call->jni, NULL);
    forget_answer((void *)loaded);
    return is_loaded || !count;
}

// Has the VM look at an id that the validator has no good record of.
static bool vm_knows_method(AgentCall *call, jmethodID method, const Member *unloaded) {
    MistakeKind kind = unloaded ? STALE_ID : WRONG_ID;
    Finding suspicion = suspect(call, kind, "the VM crashed when asked about a method id");
    jvmtiError error = (*own_jvmti)->GetMethodModifiers(own_jvmti, method, &(jint){0});
    if (unloaded && error == JVMTI_ERROR_NONE && !is_of_loaded_class(call, method))
        error = JVMTI_ERROR_INVALID_METHODID;
    acquit(&suspicion);
    if (error != JVMTI_ERROR_INVALID_METHODID) return error == JVMTI_ERROR_NONE;
    if (unloaded)
        finding(call, STALE_ID, "the class of the method %s has been unloaded", unloaded->name);
    else
        finding(call, STALE_ID, "the method's class has been unloaded, or this is no method id");
    return false;
}

void gives_method(AgentCall *call, jmethodID method) {
    if (!method || !can_ask(call)) return;
    const Member *known = registry_find(&methods, method);
    if (!known || !known->class || is_unloaded(call, known)) learn_method(call, method);
}

// Asking for a method's class can race with its unloading, and crash some VMs. So where native code
// only describes a method, the validator leaves its class alone too.
void check_method(AgentCall *call, jmethodID method) {
    const Member *known = registry_find(&methods, method);
    if ((known && !known->class) || !check_id_value(call, "method", method)) return;
    if ((known && !is_unloaded(call, known)) || methods.count >= MOST_MEMBERS) return;
    if (vm_knows_method(call, method, known))
        registry_add(&methods, new_record(sizeof(Member) + 1), method);
}

static const Member *callable_method(AgentCall *call, jmethodID method) {
    if (!check_id_value(call, "method", method)) return NULL;
    const Member *known = registry_find(&methods, method);
    if (known && !known->class) known = NULL;
    if (known && !is_unloaded(call, known)) return known;
    return vm_knows_method(call, method, known) ? learn_method(call, method) : NULL;
}

static char type_letter(const char *descriptor) {
    return *descriptor == '[' ? 'L' : *descriptor;
}

static const char *after_type(const char *descriptor) {
    descriptor += strspn(descriptor, "[");
    return *descriptor == 'L' ? strchr(descriptor, ';') + 1 : descriptor + 1;
}

static void check_arguments(AgentCall *call, const Member *method, const Invocation *invocation) {
    const jvalue *array = invocation->array;
    va_list *list = invocation->list;
    if (!list && !array && method->descriptor[1] != ')')
        finding(call, BAD_ARGUMENT, "the array of arguments is NULL");
    for (const char *type = method->descriptor + 1; *type != ')' && !call->is_faulted;
         type = after_type(type)) {
        jvalue value = array ? *array++ : (jvalue){0};
        switch (list ? type_letter(type) : 0) {
        case 0: break;
        case 'L': value.l = va_arg(*list, jobject); break;
        case 'J': value.j = va_arg(*list, jlong); break;
        case 'F':
        case 'D': value.d = va_arg(*list, double); break;
        default: value.i = va_arg(*list, jint);
        }
        if (type_letter(type) == 'L')
            check_reference(call, "an argument", value.l, ANY_OBJECT, MAY_BE_NULL);
    }
}

void check_invocation(AgentCall *call, Invocation invocation) {
    CallStyle style = invocation.style;
    bool has_receiver =
        (style == VIRTUAL_CALL || style == NONVIRTUAL_CALL) &&
        check_reference(call, "the object", invocation.receiver, ANY_OBJECT, NOT_NULL);
    bool has_class = style != VIRTUAL_CALL &&
                     check_reference(call, "the class", invocation.class, A_CLASS, NOT_NULL);
    const Member *method = callable_method(call, invocation.method);
    if (!method) return;
    const char *name = method->name;
    char result = type_letter(strrchr(method->descriptor, ')') + 1);
    if (method->is_static != (style == STATIC_CALL))
        finding(call, WRONG_ID, "the method %s is %s", name,
                method->is_static ? "static" : "not static");
    else if (style == CONSTRUCTOR_CALL && strcmp(name, "<init>") != 0)
        finding(call, WRONG_ID, "the method %s is no constructor", name);
    else if (style != CONSTRUCTOR_CALL && result != invocation.result)
        finding(call, WRONG_ID, "the method %s%s has another type of result", name,
                method->descriptor);
    else if (has_receiver && !belongs_to(call, method, invocation.receiver, false))
        finding(call, WRONG_ID, "the object is a %s, which has no such method %s",
                class_title_of(call, invocation.receiver).text, name);
    else if (has_class && !belongs_to(call, method, invocation.class, true))
        finding(call, WRONG_ID, "the class %s has no such method %s",
                class_title(invocation.class).text, name);
    check_arguments(call, method, &invocation);
}

static const Member *field_of(const AgentCall *call, jobject holder, bool is_class,
                              jfieldID field) {
    const Member *member = registry_find(&fields, field);
    while (member && !belongs_to(call, member, holder, is_class))
        member = registry_older(&member->registered);
    return member;
}

void gives_field(AgentCall *call, jclass class, jfieldID field) {
    if (!field ||
        (can_ask(call) && (field_of(call, class, true, field) || learn_field(call, class, field))))
        return;
    gives_bare_field(field);
}

static bool is_bare(jfieldID field) {
    const Member *member = registry_find(&fields, field);
    while (member && member->class)
        member = registry_older(&member->registered);
    return member || fields.count >= MOST_MEMBERS;
}

void gives_bare_field(jfieldID field) {
    if (field && !is_bare(field)) registry_add(&fields, new_record(sizeof(Member) + 1), field);
}

// For an id that may have come from anywhere, only the VM can say whether the holder has the field.
static const Member *ask_for_field(AgentCall *call, jobject holder, bool is_static,
                                   jfieldID field) {
    jclass class = is_static ? holder : vm_jni.GetObjectClass(call->jni, holder);
    jboolean is_array = false;
    Finding suspicion = suspect(call, WRONG_ID, "the VM crashed when asked about a field id");
    bool is_missing =
        ASK(IsArrayClass, class, &is_array) &&
        (is_array || (*own_jvmti)->GetFieldModifiers(own_jvmti, class, field, &(jint){0}) ==
                         JVMTI_ERROR_INVALID_FIELDID);
    const Member *member = is_missing ? NULL : learn_field(call, class, field);
    acquit(&suspicion);
    if (is_missing)
        finding(call, WRONG_ID, "%s has no field with this id", class_title(class).text);
    if (!is_static) vm_jni.DeleteLocalRef(call->jni, class);
    return member;
}

void check_field(AgentCall *call, jobject holder, jfieldID field, bool is_static, char type) {
    bool is_class = is_static || !type;
    bool has_holder = check_reference(call, is_class ? "the class" : "the object", holder,
                                      is_class ? A_CLASS : ANY_OBJECT, NOT_NULL);
    if (!check_id_value(call, "field", field) || !has_holder) return;
    const Member *newest = registry_find(&fields, field);
    const Member *member = field_of(call, holder, is_class, field);
    if (!member && (!newest || is_bare(field)))
        member = ask_for_field(call, holder, is_class, field);
    else if (!member && is_unloaded(call, newest))
        finding(call, STALE_ID, "the class of the field %s has been unloaded", newest->name);
    else if (!member)
        finding(call, WRONG_ID, "%s has no such field %s",
                (is_class ? class_title(holder) : class_title_of(call, holder)).text, newest->name);
    if (!member || !type) return;
    if (member->is_static != is_static)
        finding(call, WRONG_ID, "the field %s is %s", member->name,
                is_static ? "not static" : "static");
    else if (type_letter(member->descriptor) != type)
        finding(call, WRONG_ID, "the field %s has the type %s", member->name, member->descriptor);
}
