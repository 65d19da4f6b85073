// A method is "compiled" when it becomes hot: it gets a block of memory with room for each byte of
// its code. The first hot method of each descriptor also gets an adapter, which is dynamic code.
#include "jvmti/compiled_code.h"

#include "classfile/opcodes.h"
#include "jvmti/events.h"
#include "jvmti/functions.h"
#include "runtime/hooks.h"

enum { BYTES_PER_BYTECODE = 4, ADAPTER_SIZE = 64, INTERPRETER_SIZE = 4096 };

// Never freed, so that no address is used twice, and a listener that blocks keeps a good one.
typedef struct {
    Method *method; // NULL for dynamic code
    Symbol name;    // of dynamic code
    const Code *source;
    bool unloaded;
    jint size;
    uint8_t bytes[];
} Blob;

static Vector blobs;
static Vector retired; // the unloaded blobs whose event is still to come
static Map adapters;   // by descriptor

static Blob *new_blob(jint size) {
    Blob *blob = must_calloc(1, sizeof(Blob) + size);
    blob->size = size;
    vector_push(&blobs, blob);
    return blob;
}

static int event_of(const Blob *blob) {
    return blob->method ? JVMTI_EVENT_COMPILED_METHOD_LOAD : JVMTI_EVENT_DYNAMIC_CODE_GENERATED;
}

// The caller frees the map, which has an entry for each instruction.
static jvmtiAddrLocationMap *location_map(const Blob *blob, jint *length) {
    const Code *code = blob->source;
    jvmtiAddrLocationMap *map = NEW_ARRAY(jvmtiAddrLocationMap, code->length);
    *length = 0;
    for (uint32_t pc = 0; pc < code->length; pc += instruction_length(code->bytes, pc))
        map[(*length)++] = (jvmtiAddrLocationMap){blob->bytes + pc * BYTES_PER_BYTECODE, pc};
    return map;
}

static void send_blob(Env *env, Thread *self, const Blob *blob) {
    if (blob->unloaded || !event_enabled(env, event_of(blob), NULL)) return;
    Delivery to;
    delivery_begin(&to, self, event_of(blob));
    if (!blob->method) {
        DELIVER(&to, env, DynamicCodeGenerated, blob->name, blob->bytes, blob->size);
        return;
    }
    // The callback may use the method's id, also if GenerateEvents has found an unreachable class.
    new_local(self, blob->method->class->mirror);
    jint length;
    jvmtiAddrLocationMap *map = location_map(blob, &length);
    DELIVER(&to, env, CompiledMethodLoad, method_id(blob->method), blob->size, blob->bytes, length,
            map, NULL);
    free(map);
}

static void announce(Thread *self, const Blob *blob) {
    FOR_EACH(Env, env, &environments) send_blob(env, self, blob);
}

static Blob *new_dynamic_code(Symbol name, jint size) {
    Blob *blob = new_blob(size);
    blob->name = name;
    return blob;
}

static void compile(Context *context, Method *method) {
    if (!method->code || method->obsolete) return;
    Thread *self = thread_of_context(context);
    if (!map_get(&adapters, method->descriptor)) {
        Blob *adapter =
            new_dynamic_code(symbol_format("adapter %s", method->descriptor), ADAPTER_SIZE);
        map_put(&adapters, method->descriptor, adapter);
        announce(self, adapter);
    }
    Blob *blob = new_blob((jint)method->code->length * BYTES_PER_BYTECODE);
    blob->method = method;
    blob->source = method->code;
    announce(self, blob);
}

// It compiles with no listener too, for an agent that comes later and calls GenerateEvents.
void start_compiler(void) {
    vm_events.method_hot = compile;
    announce(NULL, new_dynamic_code(symbol("Interpreter"), INTERPRETER_SIZE));
}

void retire_compiled_code(const Class *class) {
    FOR_EACH(Blob, blob, &blobs) {
        if (!blob->method || blob->method->class != class || blob->unloaded) continue;
        blob->unloaded = true;
        blob->method->call_count = 0;
        vector_push(&retired, blob);
    }
}

void announce_retired_code(Thread *self) {
    // A callback may collect or let another thread do so, which retires and announces more.
    Vector due = retired;
    retired = (Vector){0};
    FOR_EACH(Blob, blob, &due) {
        FOR_EACH_LISTENER(env, JVMTI_EVENT_COMPILED_METHOD_UNLOAD, NULL) {
            Delivery to;
            delivery_begin(&to, self, JVMTI_EVENT_COMPILED_METHOD_UNLOAD);
            DELIVER(&to, env, CompiledMethodUnload, method_id(blob->method), blob->bytes);
        }
    }
    vector_clear(&due);
}

void discard_compiled_code(Thread *self, const Class *class) {
    retire_compiled_code(class);
    announce_retired_code(self);
}

jvmtiError jvmti_GenerateEvents(Env *env, jvmtiEvent event_type) {
    int event = (int)event_type;
    if (!is_event(event)) return JVMTI_ERROR_INVALID_EVENT_TYPE;
    if (event == JVMTI_EVENT_COMPILED_METHOD_LOAD) {
        if (!env->capabilities.can_generate_compiled_method_load_events)
            return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
    } else if (event != JVMTI_EVENT_DYNAMIC_CODE_GENERATED) {
        return JVMTI_ERROR_ILLEGAL_ARGUMENT;
    }
    // What is compiled meanwhile has its own event.
    for (uint32_t i = 0, count = blobs.count; i < count; i++) {
        if (event_of(blobs.items[i]) == event) send_blob(env, thread_current(), blobs.items[i]);
    }
    return JVMTI_ERROR_NONE;
}
