#include "recorder/constants.h"

#include "recorder/chunk_file.h"
#include "recorder/encoding.h"
#include "recorder/schema.h"
#include "runtime/loader.h"

// As deep as the JDK records by default.
#define MAX_FRAMES 64

typedef struct {
    Map constants; // for the things that hold no Described of their own
    int64_t last_key;
    Bytes due;
    uint32_t due_count;
} Pool;

static Pool pools[TYPE_LIMIT];

static Described *constant_for(TypeId type, const void *thing) {
    Described *constant = map_get(&pools[type].constants, thing);
    if (!constant) map_put(&pools[type].constants, thing, constant = NEW(Described));
    return constant;
}

// A key is never given to another thing: a reader keeps the constants of the chunk before.
static bool is_first_mention(TypeId type, Described *constant) {
    if (!constant->key) constant->key = ++pools[type].last_key;
    if (constant->epoch == recording_epoch) return false;
    constant->epoch = recording_epoch;
    return true;
}

// The fields must follow, and what they name must have been mentioned by now.
static Bytes *describe(TypeId type, const Described *constant) {
    pools[type].due_count++;
    put_number(&pools[type].due, constant->key);
    return &pools[type].due;
}

static int64_t mention_group(GroupIdentity *group) {
    if (!group) return 0;
    if (is_first_mention(TYPE_GROUP, &group->constant)) {
        int64_t parent = mention_group(group->parent);
        Bytes *out = describe(TYPE_GROUP, &group->constant);
        put_number(out, parent);
        put_text(out, group->name);
    }
    return group->constant.key;
}

int64_t mention_thread(Identity *thread) {
    if (!thread) return 0;
    if (is_first_mention(TYPE_THREAD, &thread->constant)) {
        int64_t group = mention_group(thread->group);
        Bytes *out = describe(TYPE_THREAD, &thread->constant);
        // The host's own id would make two recordings of one seed differ.
        put_text(out, thread->is_virtual ? NULL : thread->name);
        put_number(out, thread->is_virtual ? 0 : thread->java_id);
        put_text(out, thread->name);
        put_number(out, thread->java_id);
        put_number(out, group);
        bytes_add_u1(out, thread->is_virtual);
    }
    return thread->constant.key;
}

static int64_t mention_loader(const Loader *loader) {
    Described *constant = constant_for(TYPE_LOADER, loader);
    if (is_first_mention(TYPE_LOADER, constant)) {
        int64_t type = mention_class(loader->object ? loader->object->class : NULL);
        Bytes *out = describe(TYPE_LOADER, constant);
        put_number(out, type);
        put_text(out, loader == &boot_loader ? "bootstrap" : NULL);
    }
    return constant->key;
}

int64_t mention_class(const Class *class) {
    if (!class) return 0;
    Described *constant = constant_for(TYPE_CLASS, class);
    if (is_first_mention(TYPE_CLASS, constant)) {
        int64_t loader = mention_loader(class->loader);
        Bytes *out = describe(TYPE_CLASS, constant);
        put_number(out, loader);
        put_text(out, class->name);
        put_number(out, class_modifiers(class));
        bytes_add_u1(out, class->hidden);
    }
    return constant->key;
}

static int64_t mention_method(const Method *method) {
    Described *constant = constant_for(TYPE_METHOD, method);
    if (is_first_mention(TYPE_METHOD, constant)) {
        int64_t class = mention_class(method->class);
        Bytes *out = describe(TYPE_METHOD, constant);
        put_number(out, class);
        put_text(out, method->name);
        put_text(out, method->descriptor);
        put_number(out, method->access);
        bytes_add_u1(out, method->class->hidden);
    }
    return constant->key;
}

// Stacks are told apart by this alone. It is FNV-1a, over whole words.
static uint64_t hash_of_frames(const Frame *frame, int count) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (; frame && count-- > 0; frame = frame->caller) {
        const uint64_t words[] = {frame->method->id, (uintptr_t)frame->method->code, frame->pc};
        for (size_t i = 0; i < COUNT_OF(words); i++)
            hash = (hash ^ words[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

int64_t mention_stack(const Frame *top) {
    if (!top) return 0;
    uint64_t hash = hash_of_frames(top, MAX_FRAMES + 1);
    Described *constant = constant_for(TYPE_STACK, (const void *)(uintptr_t)(hash ? hash : 1));
    if (!is_first_mention(TYPE_STACK, constant)) return constant->key;
    int count = top->depth < MAX_FRAMES ? top->depth : MAX_FRAMES;
    Bytes *out = describe(TYPE_STACK, constant);
    bytes_add_u1(out, count < top->depth);
    put_number(out, count);
    for (const Frame *frame = top; count-- > 0; frame = frame->caller) {
        const Code *code = frame->method->code;
        put_number(out, mention_method(frame->method));
        put_number(out, code ? code_line_at(code, frame->pc) : -1);
        put_number(out, frame->pc);
        put_text(out, code ? "Interpreted" : "Native");
    }
    return constant->key;
}

void write_descriptions(void) {
    Bytes out = {0};
    int count = 0;
    for (TypeId type = 0; type < TYPE_LIMIT; type++) {
        Pool *pool = &pools[type];
        if (!pool->due_count) continue;
        count++;
        put_number(&out, type);
        put_number(&out, pool->due_count);
        bytes_add(&out, pool->due.data, pool->due.length);
        pool->due.length = pool->due_count = 0;
    }
    if (count) chunk_add_constants(&out, count);
    bytes_clear(&out);
}
