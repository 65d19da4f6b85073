// Reads the program. jvmti_gate/hunting/program.py writes it, and describes its lines.
#include "hunt/program.h"

Program program;

static const char *next_word(void) {
    const char *word = strtok(NULL, " \n");
    return word ? word : "";
}

static int next_number(void) {
    Operand operand;
    return find_operand(&operand, next_word()) ? (int)operand.constant : 0;
}

static bool take_capability(void) {
    jvmtiEnv **env = next_number() ? &second : &jvmti;
    Operand capability;
    if (!*env && (*java_vm)->GetEnv(java_vm, (void **)env, JVMTI_VERSION_11)) return false;
    if (!find_operand(&capability, next_word()) || !capability.constant) return true;
    return !(**env)->AddCapabilities(*env, (const void *)(intptr_t)capability.constant);
}

static bool read_actor(void) {
    if (program.actor_count == MAX_ACTORS) return false;
    Actor *actor = &program.actors[program.actor_count++];
    actor->trigger = (Trigger)next_number();
    actor->subject = next_number();
    actor->rounds_left = next_number();
    actor->is_attendant = next_number();
    actor->is_trusted = next_number();
    actor->first = actor->end = program.instruction_count;
    return true;
}

static bool read_use(Instruction *instruction, const char *name) {
    if (instruction->use_count == MAX_USES) return false;
    Use *use = &instruction->uses[instruction->use_count++];
    if (!find_use(use, name)) return false;
    instruction->has_call |= *name < 'a';
    for (const char *word = next_word(); *word; word = next_word()) {
        if (use->operand_count == MAX_OPERANDS) return false;
        if (!find_operand(&use->operands[use->operand_count++], word)) return false;
    }
    return true;
}

static bool read_line(const char *keyword, int version) {
    Instruction *last =
        program.instructions + (program.instruction_count ? program.instruction_count - 1 : 0);
    if (strcmp(keyword, "scenario") == 0) {
        program.seed = (unsigned)next_number();
        program.millis = next_number();
        program.patience = next_number();
        program.suspends = next_number();
        redefines = next_number();
    } else if (strcmp(keyword, "takes") == 0) {
        take_capability();
    } else if (strcmp(keyword, "actor") == 0) {
        return read_actor();
    } else if (strcmp(keyword, "instruction") == 0) {
        if (program.instruction_count == MAX_INSTRUCTIONS || !program.actor_count) return false;
        program.instructions[program.instruction_count++].is_possible = version >= next_number();
        program.actors[program.actor_count - 1].end++;
    } else if (!program.instruction_count) {
        return false;
    } else if (strcmp(keyword, "needs") == 0) {
        last->is_possible &= take_capability();
    } else {
        return read_use(last, keyword);
    }
    return true;
}

bool read_program(int version) {
    FILE *file = fopen("program", "r");
    if (!file) return false;
    char line[512];
    bool is_read = true;
    for (int number = 1; is_read && fgets(line, sizeof line, file); number++) {
        is_read = read_line(strtok(line, " \n"), version);
        if (!is_read)
            (void)fprintf(stderr, "jvmti-gate hunt: bad line %d of the program\n", number);
    }
    return fclose(file) == 0 && is_read;
}
