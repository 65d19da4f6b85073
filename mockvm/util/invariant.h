// Rules of the mock that its own code must keep. A build with -DCHECK_INVARIANTS checks them, and
// the builds for the sanitizers and for coverage are such. In any other the conditions are not
// evaluated.
#pragma once

#ifdef CHECK_INVARIANTS
#define INVARIANTS_ARE_CHECKED 1
#else
#define INVARIANTS_ARE_CHECKED 0
#endif

// `rule` says what must hold, as a sentence for the message.
#define INVARIANT(condition, rule) \
    (INVARIANTS_ARE_CHECKED && !(condition) ? invariant_broken(rule, __FILE__, __LINE__) : (void)0)

// Prints the rule and aborts.
_Noreturn void invariant_broken(const char *rule, const char *file, int line);

// Code is "undisturbed" if it relies on no other thread running and no object being freed
// meanwhile. So it must not block, pass a switch point, collect, or call Java code or an agent.
extern int undisturbed_sections;

#define UNDISTURBED(statement)                              \
    do {                                                    \
        if (INVARIANTS_ARE_CHECKED) undisturbed_sections++; \
        statement;                                          \
        if (INVARIANTS_ARE_CHECKED) undisturbed_sections--; \
    } while (0)
