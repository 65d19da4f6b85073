// Giving back what a successful call has allocated. The Round's `out` has its results, in order.
#include "hunt/helpers.h"

void free_output(Round *r, int index) {
    if (!r->error) FREE(r->out[index].pointer);
}

void free_name(Round *r, int is_group) {
    void *info = &r->out[0];
    if (!r->error)
        FREE(is_group ? ((jvmtiThreadGroupInfo *)info)->name : ((jvmtiThreadInfo *)info)->name);
}

void free_usage(Round *r) {
    jvmtiMonitorUsage *usage = (void *)&r->out[0];
    if (!r->error) FREE(usage->waiters), FREE(usage->notify_waiters);
}

void free_variables(Round *r) {
    jvmtiLocalVariableEntry *table = r->out[1].pointer;
    for (int i = 0; !r->error && i < r->out[0].count; i++)
        FREE(table[i].name), FREE(table[i].signature), FREE(table[i].generic_signature);
    free_output(r, 1);
}

void free_properties(Round *r) {
    char **names = r->out[1].pointer;
    for (int i = 0; !r->error && i < r->out[0].count; i++)
        FREE(names[i]);
    free_output(r, 1);
}

static void free_parameters(jvmtiParamInfo *parameters, jint count) {
    for (int i = 0; i < count; i++)
        FREE(parameters[i].name);
    FREE(parameters);
}

void free_extension_functions(Round *r) {
    jvmtiExtensionFunctionInfo *table = r->out[1].pointer;
    for (int i = 0; !r->error && i < r->out[0].count; i++) {
        FREE(table[i].id), FREE(table[i].short_description), FREE(table[i].errors);
        free_parameters(table[i].params, table[i].param_count);
    }
    free_output(r, 1);
}

void free_extension_events(Round *r) {
    jvmtiExtensionEventInfo *table = r->out[1].pointer;
    for (int i = 0; !r->error && i < r->out[0].count; i++) {
        FREE(table[i].id), FREE(table[i].short_description);
        free_parameters(table[i].params, table[i].param_count);
    }
    free_output(r, 1);
}
