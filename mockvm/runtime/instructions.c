// The instructions that may resolve, allocate, call, block or throw. Each leaves its operands in
// place until nothing more can collect, since the collector reads the stack as it was before.
#include "classfile/opcodes.h"
#include "runtime/access.h"
#include "runtime/call_sites.h"
#include "runtime/exceptions.h"
#include "runtime/heap.h"
#include "runtime/hooks.h"
#include "runtime/interpreter.h"
#include "runtime/intrinsics.h"
#include "runtime/library.h"
#include "runtime/loader.h"
#include "runtime/members.h"
#include "runtime/resolve.h"

#define INCOMPATIBLE "java/lang/IncompatibleClassChangeError"

// The instruction under way. Its version stays the same even if the class is redefined meanwhile.
typedef struct {
    Context *context;
    Frame *frame;
    Version *version;
    const uint8_t *at;
} Step;

static uint16_t operand(const Step *step) {
    return read_u2(step->at + 1);
}

static void finish(const Step *step, int popped, Value result, int result_width) {
    Frame *frame = step->frame;
    if (step->context->exception) return;
    frame->sp -= popped;
    if (result_width) *frame->sp = result;
    frame->sp += result_width;
    frame->pc += instruction_length(step->at - frame->pc, frame->pc);
}

static void load_constant(const Step *step) {
    uint16_t index = *step->at == OP_LDC ? step->at[1] : operand(step);
    finish(step, 0, resolve_constant(step->context, step->version, index),
           1 + (*step->at == OP_LDC2_W));
}

static void refuse_array_access(const Step *step, const Value *operands) {
    const Object *array = operands[0].ref;
    if (!array) {
        throw_null_pointer(step->context);
    } else if (array->class->component && (uint32_t)operands[1].i >= (uint32_t)array->length) {
        throw_index_out_of_bounds(step->context, operands[1].i, array->length);
    } else if (*step->at == OP_AASTORE && array->class->element_type == 'L') {
        throw_new(step->context, "java/lang/ArrayStoreException", "%s",
                  class_java_name(operands[2].ref->class));
    } else {
        throw_new(step->context, "java/lang/VerifyError", "%s is not the array that is needed",
                  class_java_name(array->class));
    }
}

static bool check_static(Context *context, uint16_t access, bool wanted, const Class *class,
                         Symbol name) {
    if (!(access & ACC_STATIC) != wanted) return true;
    throw_new(context, INCOMPATIBLE, "%s.%s is %sstatic", class_java_name(class), name,
              wanted ? "not " : "");
    return false;
}

static void access_field(const Step *step, bool is_static, bool writes) {
    Context *context = step->context;
    Field *field = resolve_field(context, step->version, operand(step));
    if (!field || !check_static(context, field->access, is_static, field->class, field->name))
        return;
    if (writes && !check_write_access(context, step->frame->method, field)) return;
    int width = kind_width(field->kind), popped = !is_static + (writes ? width : 0);
    const Value *operands = step->frame->sp - popped;
    Object *holder = is_static ? NULL : operands[0].ref;
    if (is_static ? !initialize_class(context, field->class)
                  : !require_instance(context, holder, field->class))
        return;
    if (writes) {
        Value value = value_narrow(operands[!is_static], field->type);
        if (field->modification_watches) NOTIFY(field_modification, context, field, holder, value);
        *field_value(field, holder) = value;
    } else if (field->access_watches) {
        NOTIFY(field_access, context, field, holder);
    }
    finish(step, popped, *field_value(field, holder), writes ? 0 : width);
}

static Method *call_site(const Step *step) {
    Method *target = map_get(&step->version->call_sites, step->at);
    if (target) return target;
    target = link_call_site(step->context, step->version, operand(step));
    // Of threads that race to link, the first wins.
    Method *earlier = map_get(&step->version->call_sites, step->at);
    if (target && !earlier) map_put(&step->version->call_sites, step->at, target);
    return target && earlier ? earlier : target;
}

static Method *call_target(const Step *step) {
    Context *context = step->context;
    if (*step->at == OP_INVOKEDYNAMIC) return call_site(step);
    Method *method = resolve_method(context, step->version, operand(step));
    bool is_static = *step->at == OP_INVOKESTATIC;
    if (!method || !check_static(context, method->access, is_static, method->class, method->name))
        return NULL;
    if (is_static) return initialize_class(context, method->class) ? method : NULL;
    const Object *receiver = step->frame->sp[-method->argument_slots].ref;
    if (receiver && *step->at != OP_INVOKESPECIAL)
        return select_method(context, receiver->class, method);
    return require_instance(context, receiver, method->class) ? method : NULL;
}

static void create_object(const Step *step) {
    Class *class = resolve_class(step->context, step->version, operand(step));
    if (!class || !initialize_class(step->context, class)) return;
    finish(step, 0, REF_VALUE(allocate_object(step->context, class)), 1);
}

static Object *allocate_dimensions(Context *context, Class *class, const Value *lengths,
                                   int count) {
    Object *array = allocate_array(context, class, lengths[0].i);
    HOLD(context, array);
    for (int32_t i = 0; !context->exception && count > 1 && i < array->length; i++) {
        array->fields[i].ref =
            allocate_dimensions(context, class->component, lengths + 1, count - 1);
    }
    return array;
}

static void create_array(const Step *step) {
    Class *class = *step->at == OP_NEWARRAY
                       ? primitive_class("ZCFDBSIJ"[step->at[1] - 4])
                       : resolve_class(step->context, step->version, operand(step));
    if (!class) return;
    int count = *step->at == OP_MULTIANEWARRAY ? step->at[3] : 1;
    if (*step->at != OP_MULTIANEWARRAY) class = array_class_of(class);
    const Value *lengths = step->frame->sp - count;
    // A negative length is refused even beneath an empty dimension.
    for (int i = 1; i < count; i++) {
        if (lengths[i].i < 0 && !allocate_array(step->context, class, lengths[i].i)) return;
    }
    finish(step, count, REF_VALUE(allocate_dimensions(step->context, class, lengths, count)), 1);
}

static void test_class(const Step *step, Object *object) {
    Class *class = object ? resolve_class(step->context, step->version, operand(step)) : NULL;
    bool matches = class && is_instance(object, class);
    if (*step->at == OP_INSTANCEOF) {
        finish(step, 1, INT_VALUE(matches), 1);
    } else if (class && !matches) {
        throw_new(step->context, "java/lang/ClassCastException",
                  "class %s cannot be cast to class %s", class_java_name(object->class),
                  class_java_name(class));
    } else {
        finish(step, 0, VOID_VALUE, 0);
    }
}

static void use_monitor(const Step *step, Object *object) {
    if (!object) {
        throw_null_pointer(step->context);
    } else if (*step->at == OP_MONITORENTER) {
        step->frame->has_locked = true;
        if (!vm_hooks.monitor_enter(step->context, object)) return;
    } else if (!vm_hooks.monitor_exit(step->context, object)) {
        throw_new(step->context, "java/lang/IllegalMonitorStateException",
                  "current thread is not owner");
    }
    finish(step, 1, VOID_VALUE, 0);
}

void run_instruction(Context *context, Frame *frame) {
    const Step step = {context, frame, frame->method->version,
                       frame->method->code->bytes + frame->pc};
    const Value *sp = frame->sp;
    uint8_t opcode = *step.at;
    switch (opcode) {
    case OP_LDC ... OP_LDC2_W: load_constant(&step); break;
    case OP_IALOAD ... OP_SALOAD: refuse_array_access(&step, sp - 2); break;
    case OP_IASTORE ... OP_SASTORE:
        refuse_array_access(&step, sp - 3 - (opcode == OP_LASTORE || opcode == OP_DASTORE));
        break;
    case OP_ARRAYLENGTH: refuse_array_access(&step, (Value[3]){sp[-1]}); break;
    case OP_IDIV ... OP_LREM:
        throw_new(context, "java/lang/ArithmeticException", "/ by zero");
        break;
    case OP_GETSTATIC ... OP_PUTFIELD:
        access_field(&step, opcode <= OP_PUTSTATIC,
                     opcode == OP_PUTSTATIC || opcode == OP_PUTFIELD);
        break;
    case OP_INVOKEVIRTUAL ... OP_INVOKEDYNAMIC: {
        Method *target = call_target(&step);
        if (target) context_push(context, target, sp - target->argument_slots);
        break;
    }
    case OP_NEW: create_object(&step); break;
    case OP_NEWARRAY:
    case OP_ANEWARRAY:
    case OP_MULTIANEWARRAY: create_array(&step); break;
    case OP_ATHROW:
        if (require_instance(context, sp[-1].ref, library.throwable))
            context->exception = sp[-1].ref;
        context->reported = NULL;
        break;
    case OP_CHECKCAST:
    case OP_INSTANCEOF: test_class(&step, sp[-1].ref); break;
    case OP_MONITORENTER:
    case OP_MONITOREXIT: use_monitor(&step, sp[-1].ref); break;
    default: throw_new(context, "java/lang/VerifyError", "opcode %d is not supported", opcode);
    }
}
