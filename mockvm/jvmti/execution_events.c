// Sends the events that need no request: SingleStep, MethodEntry, MethodExit, Exception and
// ExceptionCatch.
#include "classfile/opcodes.h"
#include "jvmti/events.h"
#include "runtime/hooks.h"
#include "runtime/settings.h"
#include "threads/fault_points.h"

static bool is_at_int_load(const Frame *frame) {
    uint8_t opcode = frame->method->code->bytes[frame->pc];
    return opcode == OP_ILOAD || (opcode >= OP_ILOAD_0 && opcode <= OP_ILOAD_3);
}

static void send_single_step(Context *context) {
    if (settings.choices.int_loads_unstepped && is_at_int_load(context->top)) return;
    Thread *self = thread_of_context(context);
    jmethodID method = method_id(context->top->method);
    jlocation location = context->top->pc;
    FOR_EACH_LISTENER(env, JVMTI_EVENT_SINGLE_STEP, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_SINGLE_STEP);
        DELIVER(&to, env, SingleStep, to.jni, to.thread, method, location);
    }
}

static void send_method_entry(Context *context) {
    Thread *self = thread_of_context(context);
    jmethodID method = method_id(context->top->method);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_METHOD_ENTRY, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_METHOD_ENTRY);
        DELIVER(&to, env, MethodEntry, to.jni, to.thread, method);
    }
}

static void send_method_exit(Context *context, bool by_exception, Value result) {
    Thread *self = thread_of_context(context);
    jmethodID method = method_id(context->top->method);
    char type = context->top->method->result_type;
    // The specification leaves the result undefined after an exception, and agents expect zero.
    if (by_exception) result = LONG_VALUE(0);
    fault_points.describes_exit(self, &by_exception, &result);
    FOR_EACH_LISTENER(env, JVMTI_EVENT_METHOD_EXIT, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_METHOD_EXIT);
        jvalue value = {.j = by_exception ? result.j : 0};
        if (!by_exception && type != 'V') value = to_jvalue(self, result, type);
        DELIVER(&to, env, MethodExit, to.jni, to.thread, method, by_exception, value);
    }
}

static void send_exception(Context *context, Object *exception, Method *catcher,
                           uint32_t catch_pc) {
    Thread *self = thread_of_context(context);
    jmethodID method = method_id(context->top->method);
    jlocation location = context->top->pc;
    jmethodID catch_method = catcher ? method_id(catcher) : NULL;
    jlocation catch_location = catcher ? catch_pc : 0;
    FOR_EACH_LISTENER(env, JVMTI_EVENT_EXCEPTION, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_EXCEPTION);
        jobject thrown = new_local(self, exception);
        DELIVER(&to, env, Exception, to.jni, to.thread, method, location, thrown, catch_method,
                catch_location);
    }
}

static void send_exception_catch(Context *context, Object *exception) {
    Thread *self = thread_of_context(context);
    jmethodID method = method_id(context->top->method);
    jlocation location = context->top->pc;
    FOR_EACH_LISTENER(env, JVMTI_EVENT_EXCEPTION_CATCH, self) {
        Delivery to;
        delivery_begin(&to, self, JVMTI_EVENT_EXCEPTION_CATCH);
        jobject caught = new_local(self, exception);
        DELIVER(&to, env, ExceptionCatch, to.jni, to.thread, method, location, caught);
    }
}

static void listen(void) {
    vm_events.single_step = event_wanted(JVMTI_EVENT_SINGLE_STEP) ? send_single_step : NULL;
    vm_events.method_entry = event_wanted(JVMTI_EVENT_METHOD_ENTRY) ? send_method_entry : NULL;
    vm_events.method_exit = event_wanted(JVMTI_EVENT_METHOD_EXIT) ? send_method_exit : NULL;
    vm_events.exception = event_wanted(JVMTI_EVENT_EXCEPTION) ? send_exception : NULL;
    vm_events.exception_catch =
        event_wanted(JVMTI_EVENT_EXCEPTION_CATCH) ? send_exception_catch : NULL;
}

const Group execution_events_group = {.listen = listen};
