// Lambdas and method references. The site's class implements the interface, and has a field for
// each captured value. It needs no constructor, since the site fills the fields in itself.
#include "runtime/site.h"

enum { FLAG_SERIALIZABLE = 1, FLAG_MARKERS = 2, FLAG_BRIDGES = 4 };
enum { ARGUMENT_ERASED_TYPE, ARGUMENT_HANDLE, ARGUMENT_ACTUAL_TYPE, ARGUMENT_FLAGS };
// Beyond the arguments: a new object and its copy, and a wide value on its way to a narrow one.
enum { SPARE_STACK = 4 };

// The method behind the lambda.
typedef struct {
    HandleKind kind;
    const Constant *member;
    Symbol class_name;
    Symbol descriptor; // with the receiver as a parameter, and a new object as the result
} Target;

static Symbol type_text(const char *type) {
    return symbol_of(type, descriptor_skip(type) - type);
}

static Symbol type_of_class(Symbol name) {
    return name[0] == '[' ? name : symbol_format("L%s;", name);
}

static Symbol captured_name(int index) {
    return symbol_format("arg$%d", index + 1);
}

static bool find_target(const Site *site, Target *target) {
    const Constant *handle = site_argument(site, ARGUMENT_HANDLE, CONSTANT_METHOD_HANDLE);
    if (!handle || handle->first < HANDLE_INVOKE_VIRTUAL) return false;
    const Constant *member = &site->host->constants[handle->second];
    Symbol class_name = member_class_name(site->host, member), descriptor = member->descriptor;
    if (handle->first == HANDLE_NEW_INVOKE_SPECIAL) {
        int up_to_result = descriptor_result(descriptor) - descriptor;
        descriptor = symbol_format("%.*s%s", up_to_result, descriptor, type_of_class(class_name));
    } else if (handle->first != HANDLE_INVOKE_STATIC) {
        descriptor = symbol_format("(%s%s", type_of_class(class_name), descriptor + 1);
    }
    *target = (Target){handle->first, member, class_name, descriptor};
    return true;
}

// javac makes a special handle only for a private method, which a virtual call selects as well.
static void emit_call(ClassWriter *writer, const Target *target) {
    const Constant *member = target->member;
    uint16_t index =
        pool_member(writer, member->tag, target->class_name, member->name, member->descriptor);
    if (target->kind == HANDLE_INVOKE_STATIC) {
        emit_u2(writer, OP_INVOKESTATIC, index);
    } else if (target->kind == HANDLE_NEW_INVOKE_SPECIAL) {
        emit_u2(writer, OP_INVOKESPECIAL, index);
    } else if (member->tag == CONSTANT_METHOD) {
        emit_u2(writer, OP_INVOKEVIRTUAL, index);
    } else {
        emit_u2(writer, OP_INVOKEINTERFACE, index);
        bytes_add_u1(&writer->code, descriptor_parameter_slots(target->descriptor));
        bytes_add_u1(&writer->code, 0);
    }
}

static void emit_arguments(const Site *site, Symbol erased, Symbol actual, const Target *target) {
    ClassWriter *writer = site->writer;
    const char *actual_type = actual + 1, *wanted = target->descriptor + 1;
    int index = 0, slot = 1;
    FOR_EACH_PARAMETER(type, site->descriptor) {
        emit(writer, OP_ALOAD_0);
        emit_member(writer, OP_GETFIELD, site->class_name, captured_name(index++), type_text(type));
        wanted = descriptor_skip(wanted);
    }
    FOR_EACH_PARAMETER(type, erased) {
        slot = emit_load(writer, *type, slot);
        emit_conversion(writer, type, actual_type);
        emit_conversion(writer, actual_type, wanted);
        actual_type = descriptor_skip(actual_type);
        wanted = descriptor_skip(wanted);
    }
}

// The interface's method, or one of its bridges.
static bool add_forwarder(const Site *site, const Constant *erased_type) {
    const Constant *actual_type = site_argument(site, ARGUMENT_ACTUAL_TYPE, CONSTANT_METHOD_TYPE);
    Target target;
    if (!erased_type || !actual_type || !find_target(site, &target)) return false;
    Symbol erased = erased_type->text, actual = actual_type->text;
    const char *result = descriptor_result(erased),
               *target_result = descriptor_result(target.descriptor);
    int count = descriptor_parameter_count(erased);
    if (count != descriptor_parameter_count(actual) ||
        count + descriptor_parameter_count(site->descriptor) !=
            descriptor_parameter_count(target.descriptor) ||
        (*target_result == 'V' && *result != 'V')) {
        return false;
    }

    ClassWriter *writer = site->writer;
    if (target.kind == HANDLE_NEW_INVOKE_SPECIAL) {
        emit_u2(writer, OP_NEW, pool_class(writer, target.class_name));
        emit(writer, OP_DUP);
    }
    emit_arguments(site, erased, actual, &target);
    emit_call(writer, &target);
    if (*result != 'V') emit_conversion(writer, target_result, result);
    emit_return(writer, *result);
    writer_add_method(writer, ACC_PUBLIC, site->name, erased,
                      descriptor_parameter_slots(target.descriptor) + SPARE_STACK,
                      descriptor_parameter_slots(erased) + 1);
    return true;
}

// A lambda that captures nothing is the same object each time.
static void add_shared_instance(const Site *site) {
    ClassWriter *writer = site->writer;
    const char *type = descriptor_result(site->descriptor);
    writer_add_field(writer, ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "INSTANCE", type);
    emit_u2(writer, OP_NEW, pool_class(writer, site->class_name));
    emit_member(writer, OP_PUTSTATIC, site->class_name, "INSTANCE", type);
    emit(writer, OP_RETURN);
    writer_add_method(writer, ACC_STATIC, "<clinit>", "()V", 1, 0);
    emit_member(writer, OP_GETSTATIC, site->class_name, "INSTANCE", type);
}

static void add_captured_fields(const Site *site) {
    ClassWriter *writer = site->writer;
    int index = 0, slot = 0;
    emit_u2(writer, OP_NEW, pool_class(writer, site->class_name));
    FOR_EACH_PARAMETER(type, site->descriptor) {
        Symbol name = captured_name(index++);
        writer_add_field(writer, ACC_PRIVATE, name, type_text(type));
        emit(writer, OP_DUP);
        slot = emit_load(writer, *type, slot);
        emit_member(writer, OP_PUTFIELD, site->class_name, name, type_text(type));
    }
}

bool write_lambda(const Site *site) {
    const char *interface = descriptor_result(site->descriptor);
    if (*interface != 'L') return false;
    writer_add_interface(site->writer, descriptor_class_name(interface));
    if (site->descriptor[1] == ')') {
        add_shared_instance(site);
    } else {
        add_captured_fields(site);
    }
    emit(site->writer, OP_ARETURN);
    add_site_method(site, SPARE_STACK);
    return add_forwarder(site, site_argument(site, ARGUMENT_ERASED_TYPE, CONSTANT_METHOD_TYPE));
}

static bool add_marker(const Site *site, const Constant *interface) {
    if (interface) writer_add_interface(site->writer, interface->text);
    return interface;
}

// The arguments from `*next` on are a count and that many constants.
static bool add_each(const Site *site, uint32_t *next, ConstantTag tag,
                     bool (*add)(const Site *site, const Constant *constant)) {
    const Constant *count = site_argument(site, (*next)++, CONSTANT_INTEGER);
    if (!count) return false;
    for (uint64_t left = count->bits; left > 0; left--) {
        if (!add(site, site_argument(site, (*next)++, tag))) return false;
    }
    return true;
}

bool write_alternative_lambda(const Site *site) {
    const Constant *flags = site_argument(site, ARGUMENT_FLAGS, CONSTANT_INTEGER);
    uint32_t next = ARGUMENT_FLAGS + 1;
    if (!flags || !write_lambda(site)) return false;
    if ((flags->bits & FLAG_MARKERS) && !add_each(site, &next, CONSTANT_CLASS, add_marker))
        return false;
    if (flags->bits & FLAG_SERIALIZABLE) writer_add_interface(site->writer, "java/io/Serializable");
    return !(flags->bits & FLAG_BRIDGES) ||
           add_each(site, &next, CONSTANT_METHOD_TYPE, add_forwarder);
}
