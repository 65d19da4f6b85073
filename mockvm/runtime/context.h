// A stack of frames: all that the runtime knows of a thread. Frames live on the C heap, so a
// context can go on on any task.
#pragma once

#include "runtime/class.h"

// The stages of a frame.
enum {
    FRAME_LOCKING,  // synchronized, and not the owner yet
    FRAME_ENTERING, // before its first instruction or its native code
    FRAME_RUNNING,
};

typedef struct Frame {
    struct Frame *caller;
    Method *method;
    Value *sp;     // just past the top operand; a call's arguments stay there until it returns
    Object *lock;  // of a synchronized method
    int32_t depth; // the oldest frame has 1
    uint16_t pc;   // the instruction that is about to run or is under way; 0 in a native method
    uint8_t stage;
    bool called_from_c : 1; // by call_method, not by an instruction of its caller
    bool wants_pop_event : 1;
    bool has_locked : 1;  // may own a monitor
    bool events_sent : 1; // SingleStep and Breakpoint, for this instruction
    Value slots[];        // the locals, then the operands; only the arguments of a native method
} Frame;

typedef enum { REQUEST_NONE, REQUEST_POP, REQUEST_RETURN } Request;

struct Context {
    Frame *top;
    Object *exception; // pending
    Object *reported;  // the exception of the last Exception event, until it is caught
    struct Held *held;
    // Set by a debugger, and obeyed before the thread's next instruction in the frame concerned.
    Object *stop;       // an exception to throw
    Value early_result; // for REQUEST_RETURN
    int32_t stop_depth, request_depth;
    uint8_t request;
    // A blocking operation sets this to leave the interpreter, and is run again afterwards.
    bool unmounting;
    int32_t pins;       // C frames that keep the thread on its task
    int32_t stack_left; // of the thread's budget: see stack_size.h
};

// A collection may come in allocate_object and its like, and in whatever runs Java code, blocks or
// sends an event. The collector cannot see the variables of C code, so HOLD keeps
// the object in a variable, whatever is assigned to it later, alive to the end of the block.
typedef struct Held {
    Context *context;
    Object **variable;
    struct Held *next;
} Held;

void hold_variable(Held *held, Context *context, Object **variable);
void release_held(Held *held);

#define HOLD(owner, variable)                                    \
    __attribute__((cleanup(release_held))) Held held_##variable; \
    hold_variable(&held_##variable, (owner), &(variable))

static inline int context_depth(const Context *context) {
    return context->top ? context->top->depth : 0;
}

// 0 is the top. NULL past the oldest frame.
Frame *context_frame(const Context *context, int depth);

// The kind of a local or an operand as the frame stands, by its index in `slots`. KIND_NONE
// outside.
Kind frame_slot_kind(const Frame *frame, int slot);
// How many of `slots` are locals, and how many are in use with the operands.
int frame_local_count(const Frame *frame);
int frame_slot_count(const Frame *frame);

// Whether the top frame can be dropped so that its caller makes the call again.
bool frame_can_be_retried(const Frame *frame);
// Both apply to the top frame, which must not be native.
void context_request_pop(Context *context);
void context_request_return(Context *context, Value result);

// Thrown when the frame that is on top now, or an older one, next runs.
void context_request_stop(Context *context, Object *exception);

// Copies the arguments. NULL, with StackOverflowError or a linkage error, if it cannot be called.
Frame *context_push(Context *context, Method *method, const Value *arguments);
void context_pop(Context *context);
