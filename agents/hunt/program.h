// A scenario as the driver has lowered it, read from the file `program` in the working directory.
#ifndef HUNT_PROGRAM_H
#define HUNT_PROGRAM_H

#include "hunt/round.h"

enum { MAX_ACTORS = 64, MAX_INSTRUCTIONS = 512, MAX_USES = 32, MAX_OPERANDS = 6 };

// A constant, or else the expression on that line of operands.def.
typedef struct {
    int line;
    jlong constant;
} Operand;

// A guard, a call or an action, with its arguments. It returns false to end the instruction.
typedef struct {
    bool (*run)(Round *r, const jlong *values);
    bool is_guard;
    int operand_count;
    Operand operands[MAX_OPERANDS];
} Use;

typedef struct {
    // False if the VM lacks a capability or the version for it.
    bool is_possible;
    bool has_call;
    int use_count;
    Use uses[MAX_USES];
} Instruction;

typedef enum { AT_SETUP, IN_AGENT_THREAD, IN_TARGET, AT_LAP_END, AT_EVENT } Trigger;

typedef struct {
    Trigger trigger;
    // The target, or the number of the event.
    int subject;
    // It is no line of the scenario but serves an oracle, so it must never miss a round.
    bool is_attendant;
    // It relies on the threads that it suspends to stay so.
    bool is_trusted;
    int first, end;
    atomic_int rounds_left;
} Actor;

typedef struct {
    unsigned seed;
    int millis, patience;
    bool suspends;
    int actor_count, instruction_count;
    Actor actors[MAX_ACTORS];
    Instruction instructions[MAX_INSTRUCTIONS];
} Program;

extern Program program;

// Also takes the capabilities that the program asks for. False if the file is malformed.
bool read_program(int version);
// False if the word is none that the tables of dispatch.c have.
bool find_use(Use *use, const char *name);
bool find_operand(Operand *operand, const char *word);
jlong value_of(Round *r, const Operand *operand);

#endif
