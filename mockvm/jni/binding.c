// Finding the code of a native method: by its mangled name, or through RegisterNatives.
#include <stdio.h>

#include "jni/entry.h"
#include "jni/natives.h"
#include "runtime/exceptions.h"
#include "runtime/hooks.h"
#include "runtime/library_gaps.h"
#include "runtime/members.h"
#include "util/report.h"

Vector native_method_prefixes;

static void add_text(Bytes *name, const char *text) {
    bytes_add(name, text, strlen(text));
}

// Class files hold well-formed modified UTF-8, so a unit takes at most three bytes.
static uint16_t next_unit(const char **text) {
    uint8_t first = (uint8_t)*(*text)++;
    if (first < 0x80) return first;
    int more = first < 0xE0 ? 1 : 2;
    unsigned unit = first & (0x3F >> more);
    while (more-- && **text)
        unit = unit << 6 | (*(*text)++ & 0x3F);
    return (uint16_t)unit;
}

static void add_mangled(Bytes *name, const char *text, const char *end) {
    while (text < end) {
        uint16_t unit = next_unit(&text);
        bool is_letter = (unit | 0x20) >= 'a' && (unit | 0x20) <= 'z';
        char escape[sizeof "_0ffff"];
        if (is_letter || (unit >= '0' && unit <= '9')) {
            bytes_add_u1(name, (uint8_t)unit);
            continue;
        }
        switch (unit) {
        case '/': add_text(name, "_"); break;
        case '_': add_text(name, "_1"); break;
        case ';': add_text(name, "_2"); break;
        case '[': add_text(name, "_3"); break;
        default: snprintf(escape, sizeof escape, "_0%04x", unit); add_text(name, escape);
        }
    }
}

static void *find_symbol(const Method *method, Bytes *name) {
    bytes_add_u1(name, 0);
    name->length--;
    return find_native_symbol(method->class->loader, (const char *)name->data);
}

// Tries the short name, and then the long one, which has the parameter types.
static void *find_code(const Method *method, const char *method_name) {
    Bytes name = {0};
    add_text(&name, "Java_");
    add_mangled(&name, method->class->name, strchr(method->class->name, 0));
    add_text(&name, "_");
    add_mangled(&name, method_name, strchr(method_name, 0));
    void *code = find_symbol(method, &name);
    if (!code) {
        add_text(&name, "__");
        add_mangled(&name, method->descriptor + 1, descriptor_result(method->descriptor) - 1);
        code = find_symbol(method, &name);
    }
    bytes_clear(&name);
    return code;
}

// The name of the Java method that agents have wrapped around a renamed native one, or NULL.
// The prefix that was applied last is outermost.
static const char *wrapper_name(const Method *method) {
    const char *name = method->name;
    for (uint32_t at = native_method_prefixes.count; at-- > 0;) {
        const char *prefix = native_method_prefixes.items[at];
        if (strncmp(name, prefix, strlen(prefix)) == 0) name += strlen(prefix);
    }
    const Method *wrapper = declared_method(method->class, symbol(name), method->descriptor);
    return wrapper && !(wrapper->access & ACC_NATIVE) ? name : NULL;
}

static void bind(Context *context, Method *method, void *code) {
    NOTIFY(native_bind, context, method, &code);
    method->native_code = code;
    if (verbose.jni) report("[jni] bound %s", method_title(method));
}

bool bind_by_name(Context *context, Method *method) {
    void *code = find_code(method, method->name);
    const char *unprefixed = code ? NULL : wrapper_name(method);
    if (unprefixed) code = find_code(method, unprefixed);
    if (code) bind(context, method, code);
    if (method->native_code) return true;
    throw_new(context, "java/lang/UnsatisfiedLinkError", "%s", method_title(method));
    return false;
}

// The method itself if it is native, or else the native one that it wraps, or NULL.
static Method *wrapped_native(Method *method) {
    for (uint32_t at = 0; !(method->access & ACC_NATIVE); at++) {
        if (at == native_method_prefixes.count) return NULL;
        const char *prefix = native_method_prefixes.items[at];
        Symbol name = symbol_format("%s%s", prefix, method->name);
        Method *inner = declared_method(method->class, name, method->descriptor);
        if (inner) method = inner;
    }
    return method;
}

static jint JNICALL RegisterNatives(JNIEnv *env, jclass clazz, const JNINativeMethod *methods,
                                    jint count) {
    ENTER(env);
    Class *class = class_argument(call, clazz);
    if (count > 0) require_pointer(call, methods, "the array of methods");
    for (jint at = 0; at < count; at++) {
        const JNINativeMethod *entry = &methods[at];
        require_pointer(call, entry->name, "a method's name");
        require_pointer(call, entry->signature, "a method's signature");
        Method *named = find_method(class, symbol(entry->name), symbol(entry->signature));
        Method *method = named ? wrapped_native(named) : NULL;
        if (!method) {
            report_lacking_member(call->name, class, "native method", entry->name,
                                  entry->signature);
            throw_new(call->context, "java/lang/NoSuchMethodError", "%s.%s%s is %s",
                      class_java_name(class), entry->name, entry->signature,
                      named ? "not native" : "not found");
            return JNI_ERR;
        }
        if (entry->fnPtr)
            bind(call->context, method, entry->fnPtr);
        else
            method->native_code = NULL;
    }
    return JNI_OK;
}

static jint JNICALL UnregisterNatives(JNIEnv *env, jclass clazz) {
    ENTER(env);
    Class *class = class_argument(call, clazz);
    FOR_EACH(Method, method, &class->methods) method->native_code = NULL;
    return JNI_OK;
}

void install_native_functions(JniTable *table) {
    INSTALL(RegisterNatives);
    INSTALL(UnregisterNatives);
}
