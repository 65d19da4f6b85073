// A reference is the index of a cell and the serial that the cell had when it was given out.
// The cells of a thread, the global ones and the weak ones each form a chain, oldest first.
#include "jni/references.h"

#include "jni/cells.h"
#include "runtime/heap.h"
#include "runtime/members.h"
#include "util/report.h"

// The first four are the values of jobjectRefType. The others open a local frame.
typedef enum { CELL_FREE, CELL_LOCAL, CELL_GLOBAL, CELL_WEAK, CELL_CALL, CELL_PUSHED } CellKind;

typedef struct {
    Object *object;
    Thread *owner;
    Frame *frame;
    uint32_t previous, next; // 0 for none; free cells are chained by `previous`
    uint32_t serial;
    uint8_t kind;
} Cell;

// Handles look aligned, as agents that keep flags in the low bits of a pointer expect.
#define INDEX_SHIFT 3
#define MAX_CELLS (UINT32_C(1) << 24)
// The high halves of ids, which no address and no serial has.
#define METHOD_MARK UINT32_C(0x4D000000)
#define FIELD_MARK UINT32_C(0x46000000)
#define SERIAL_LIMIT UINT32_C(0x40000000)

static Cell *cells;
static uint32_t cell_count = 1, cell_capacity;
static uint32_t last_free, last_global, last_weak;

static void *make_handle(uint32_t high, uint32_t index) {
    return (void *)((uintptr_t)high << 32 | (uintptr_t)index << INDEX_SHIFT);
}

static uint32_t handle_index(const void *handle) {
    return (uint32_t)(uintptr_t)handle >> INDEX_SHIFT;
}

static uint32_t last_local(const Thread *thread) {
    return (uint32_t)(uintptr_t)thread->local_references;
}

static uint32_t chain_end(const Cell *member) {
    if (member->owner) return last_local(member->owner);
    return member->kind == CELL_GLOBAL ? last_global : last_weak;
}

static void set_chain_end(const Cell *member, uint32_t index) {
    if (member->owner)
        member->owner->local_references = (void *)(uintptr_t)index;
    else
        *(member->kind == CELL_GLOBAL ? &last_global : &last_weak) = index;
}

static uint32_t take_cell(void) {
    uint32_t index = last_free;
    if (index) {
        last_free = cells[index].previous;
        return index;
    }
    if (cell_count == MAX_CELLS)
        fatal("native code holds %u JNI references, which is the limit", MAX_CELLS);
    if (cell_count >= cell_capacity) {
        cell_capacity = cell_capacity ? 2 * cell_capacity : 256;
        cells = must_realloc(cells, cell_capacity * sizeof *cells);
    }
    cells[cell_count].serial = 0;
    return cell_count++;
}

static uint32_t add_cell(CellKind kind, Thread *owner, Object *object) {
    ASSERT_BATON();
    uint32_t index = take_cell();
    Cell *cell = &cells[index];
    *cell = (Cell){.object = object,
                   .owner = owner,
                   .frame = owner ? owner->context.top : NULL,
                   .serial = cell->serial % (SERIAL_LIMIT - 1) + 1,
                   .kind = kind};
    cell->previous = chain_end(cell);
    if (cell->previous) cells[cell->previous].next = index;
    set_chain_end(cell, index);
    return index;
}

static void free_cell(uint32_t index) {
    Cell *cell = &cells[index];
    if (cell->previous) cells[cell->previous].next = cell->next;
    if (cell->next)
        cells[cell->next].previous = cell->previous;
    else
        set_chain_end(cell, cell->previous);
    *cell = (Cell){.previous = last_free, .serial = cell->serial};
    last_free = index;
}

static Cell *cell_of(jobject reference) {
    uint32_t index = handle_index(reference);
    if (index == 0 || index >= cell_count) return NULL;
    Cell *cell = &cells[index];
    bool is_reference = cell->kind >= CELL_LOCAL && cell->kind <= CELL_WEAK;
    return is_reference && make_handle(cell->serial, index) == reference ? cell : NULL;
}

Object *dereference(jobject reference) {
    const Cell *cell = cell_of(reference);
    return cell ? cell->object : NULL;
}

jobjectRefType reference_type(jobject reference) {
    const Cell *cell = cell_of(reference);
    return cell ? (jobjectRefType)cell->kind : JNIInvalidRefType;
}

Thread *reference_owner(jobject reference) {
    const Cell *cell = cell_of(reference);
    return cell ? cell->owner : NULL;
}

static jobject new_reference(CellKind kind, Thread *owner, Object *object) {
    if (!object) return NULL;
    uint32_t index = add_cell(kind, owner, object);
    return make_handle(cells[index].serial, index);
}

jobject new_local(Thread *self, Object *object) {
    if (object && !self) fatal("a thread that is not attached cannot have a local reference");
    return new_reference(CELL_LOCAL, self, object);
}

jobject new_global(Object *object) {
    return new_reference(CELL_GLOBAL, NULL, object);
}

jweak new_weak(Object *object) {
    return new_reference(CELL_WEAK, NULL, object);
}

void delete_reference(jobject reference) {
    if (cell_of(reference)) free_cell(handle_index(reference));
}

LocalMark push_locals(Thread *self) {
    return self ? add_cell(CELL_CALL, self, NULL) : 0;
}

void pop_locals(Thread *self, LocalMark mark) {
    if (!self) return;
    for (uint32_t index; (index = last_local(self));) {
        free_cell(index);
        if (index == mark) break;
    }
}

void free_locals(Thread *self) {
    pop_locals(self, 0);
}

void push_local_frame(Thread *self) {
    add_cell(CELL_PUSHED, self, NULL);
}

void pop_local_frame(Thread *self) {
    uint32_t index = last_local(self);
    while (index && cells[index].kind == CELL_LOCAL)
        index = cells[index].previous;
    if (index && cells[index].kind == CELL_PUSHED) pop_locals(self, index);
}

static uint32_t chain_start(uint32_t index) {
    while (index && cells[index].previous)
        index = cells[index].previous;
    return index;
}

void for_each_local(Thread *thread, void (*visit)(Object *object, Frame *frame, void *data),
                    void *data) {
    for (uint32_t index = chain_start(last_local(thread)); index; index = cells[index].next)
        if (cells[index].object) visit(cells[index].object, cells[index].frame, data);
}

void for_each_global(void (*visit)(Object *object, void *data), void *data) {
    for (uint32_t index = chain_start(last_global); index; index = cells[index].next)
        visit(cells[index].object, data);
}

void mark_references(void) {
    for (uint32_t index = 1; index < cell_count; index++)
        if (cells[index].kind != CELL_WEAK) mark_object(cells[index].object);
}

void clear_dead_references(void) {
    for (uint32_t index = last_weak; index; index = cells[index].previous)
        if (cells[index].object && !cells[index].object->marked) cells[index].object = NULL;
}

jmethodID method_id(const Method *method) {
    return method ? make_handle(METHOD_MARK, method->id) : NULL;
}

jfieldID field_id(const Field *field) {
    return field ? make_handle(FIELD_MARK, field->id) : NULL;
}

static bool is_id(const void *id, uint32_t mark, const Vector *members) {
    return handle_index(id) < members->count && make_handle(mark, handle_index(id)) == id;
}

Method *method_of_id(jmethodID id) {
    return is_id(id, METHOD_MARK, &all_methods) ? loaded_method(handle_index(id)) : NULL;
}

Field *field_of_id(jfieldID id) {
    return is_id(id, FIELD_MARK, &all_fields) ? loaded_field(handle_index(id)) : NULL;
}

const Method *unloaded_method_of_id(jmethodID id) {
    bool is_stale = is_id(id, METHOD_MARK, &all_methods) && !method_of_id(id);
    return is_stale ? all_methods.items[handle_index(id)] : NULL;
}

const Field *unloaded_field_of_id(jfieldID id) {
    bool is_stale = is_id(id, FIELD_MARK, &all_fields) && !field_of_id(id);
    return is_stale ? all_fields.items[handle_index(id)] : NULL;
}

jvalue to_jvalue(Thread *self, Value value, char type) {
    jvalue result = {.j = 0};
    switch (type) {
    case 'V': break;
    case 'Z': result.z = (jboolean)value.i; break;
    case 'B': result.b = (jbyte)value.i; break;
    case 'C': result.c = (jchar)value.i; break;
    case 'S': result.s = (jshort)value.i; break;
    case 'I': result.i = value.i; break;
    case 'J': result.j = value.j; break;
    case 'F': result.f = value.f; break;
    case 'D': result.d = value.d; break;
    default: result.l = new_local(self, value.ref);
    }
    return result;
}
